import { append } from '../../common/collections.js';
import { notFound, PublicError } from '../../common/errors.js';
import type { ConceptRecord } from '../../concepts/core/records.js';
import { looseName, nearestTo } from '../../formats/learning/names.js';

type Named = Pick<ConceptRecord, 'id' | 'name'>;

/** Finds the concept that a sheet means by a topic, whatever its case, spaces or underscores. */
export class TopicMatcher {
  private readonly byLooseName = new Map<string, Named[]>();

  constructor(concepts: Iterable<Named>) {
    for (const concept of concepts) this.add(concept);
  }

  add(concept: Named): void {
    for (const key of new Set([concept.id, concept.name].map(looseName)))
      append(this.byLooseName, key, concept);
  }

  /** The concepts that it may mean. An id counts before a name, and the very spelling before a loose one. */
  matchesOf(topic: string): Named[] {
    const key = looseName(topic);
    const alike = this.byLooseName.get(key) ?? [];
    const tests = [
      ({ id }: Named) => id === topic,
      ({ name }: Named) => name === topic,
      ({ id }: Named) => looseName(id) === key,
    ];
    return tests.map((test) => alike.filter(test)).find(({ length }) => length > 0) ?? alike;
  }

  /** `most` is how many letters may differ. */
  nearestTo(topic: string, most: number): Named | undefined {
    return this.byLooseName.get(nearestTo(looseName(topic), this.byLooseName.keys(), most) ?? '')?.[0];
  }

  /** For a topic that does not mean just one concept. */
  errorFor(topic: string): PublicError {
    const ids = this.matchesOf(topic).map(({ id }) => JSON.stringify(id));
    if (ids.length > 1)
      return new PublicError(
        'BAD_USER_INPUT',
        `The topic ${JSON.stringify(topic)} may be the concept ${ids.slice(0, 5).join(' or ')}. Write one of those ids.`,
      );
    const [{ code, message }, nearest] = [notFound('concept', topic), this.nearestTo(topic, Infinity)];
    const name = nearest && nearest.name !== nearest.id ? ` (${nearest.name})` : '';
    return new PublicError(
      code,
      nearest ? `${message} The nearest is ${JSON.stringify(nearest.id)}${name}.` : message,
    );
  }
}
