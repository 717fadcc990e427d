import type { Runtime } from '../../db/request-view.js';
import type { Embedder } from '../../embedding/embedder.js';
import {
  deleteOrphans,
  embeddedRevision,
  outOfStep,
  saveEmbeddedRevision,
  saveEmbeddings,
  textsToEmbed,
} from '../store/embeddings.js';

export const BATCH_SIZE = 32;

/**
 * The statements of one space that await an embedding, or its removal. Writers do nothing for it: it compares what each
 * revision has changed, or all if it cannot tell. So it resumes after a restart, and follows other instances.
 */
export class Backlog {
  private readonly ids = new Set<string>();
  private lastSeen?: number;
  private looking?: Promise<void>;
  private working?: Promise<void>;

  constructor(
    private readonly runtime: Runtime,
    private readonly embedder: Embedder,
  ) {}

  get size(): number {
    return this.ids.size;
  }

  /** Takes one step, and with nothing left stores how far the space has come. */
  async advance(): Promise<void> {
    await this.look();
    if (this.size > 0) await this.work();
    if (this.size === 0 && this.lastSeen !== undefined)
      await saveEmbeddedRevision(this.runtime.database, this.lastSeen);
  }

  /** A look that is under way may have begun before the caller's last write. */
  async lookAfresh(): Promise<void> {
    await this.looking;
    await this.look();
  }

  private look(): Promise<void> {
    const look = async (): Promise<void> => {
      const { revision, changedIds } = await this.runtime.feed.changesSince(
        this.lastSeen ?? (await embeddedRevision(this.runtime.database)),
      );
      for (const id of await outOfStep(this.runtime.database, changedIds)) this.ids.add(id);
      this.lastSeen = revision;
    };
    return (this.looking ??= look().finally(() => (this.looking = undefined)));
  }

  work(): Promise<void> {
    return (this.working ??= this.embedBatch().finally(() => (this.working = undefined)));
  }

  private async embedBatch(): Promise<void> {
    const ids: string[] = [];
    for (const id of this.ids) if (ids.push(id) === BATCH_SIZE) break;
    const due = await textsToEmbed(this.runtime.database, ids);
    if (due.length < ids.length) await deleteOrphans(this.runtime.database, ids);
    if (due.length > 0) {
      const vectors = await this.embedder.embed(
        due.map(({ text }) => text),
        'background',
      );
      await saveEmbeddings(
        this.runtime.database,
        due.map((each, index) => ({ ...each, vector: [...(vectors[index] ?? [])] })),
      );
    }
    // One may have been edited or deleted while it was being embedded.
    const again = new Set(await outOfStep(this.runtime.database, ids));
    for (const id of ids) if (!again.has(id)) this.ids.delete(id);
  }
}
