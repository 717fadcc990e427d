import { type DragEvent, type ReactNode, useState } from 'react';
import { graphql, type ResultOf } from '../api/graphql.js';
import { useAction } from '../api/hooks.js';
import { Problem } from '../parts/states.js';

const IMPORT = graphql(`
  mutation Import($content: String!, $documentId: ID, $dryRun: Boolean!) {
    importDocument(content: $content, documentId: $documentId, dryRun: $dryRun) {
      documentId
      created
      updated
      removed
      unchanged
      notes
    }
  }
`);

/** UTF-16 by its mark, else UTF-8 if it is valid, else Windows-1252. */
function decode(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder('utf-16le').decode(bytes);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder('utf-16be').decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder('windows-1252').decode(bytes);
  }
}

export function ImportBox(): ReactNode {
  const action = useAction();
  const [report, setReport] = useState<ResultOf<typeof IMPORT>['importDocument']>();

  async function importFile(file: File | undefined): Promise<void> {
    if (!file) return;
    const content = decode(new Uint8Array(await file.arrayBuffer()));
    const importing = async (dryRun: boolean): Promise<typeof report> =>
      (await action.run(IMPORT, { content, documentId: file.name, dryRun }))?.importDocument;
    setReport(undefined);
    const trial = await importing(true);
    if (!trial) return;
    // Another debate may have come from a file of the same name.
    const warning = `This removes ${trial.removed} of what an earlier ${file.name} brought, with any votes. If it is another debate, cancel and rename the file.`;
    if (trial.removed === 0 || confirm(warning)) setReport(await importing(false));
  }

  function drop(event: DragEvent): void {
    event.preventDefault();
    void importFile(event.dataTransfer.files[0]);
  }

  return (
    <section
      className="card drop"
      aria-label="Import"
      onDragOver={(event) => event.preventDefault()}
      onDrop={drop}
    >
      <label>
        Drop a Kialo, Argdown, AIF or JSON file here, or choose one:{' '}
        <input
          type="file"
          onChange={({ target }) => void importFile(target.files?.[0]).then(() => (target.value = ''))}
        />
      </label>
      <Problem error={action.error} />
      <div role="status">
        {action.busy && <p>Importing…</p>}
        {report && !action.busy && (
          <>
            <p>
              {report.documentId}: {report.created} created, {report.updated} updated, {report.removed}{' '}
              removed, {report.unchanged} unchanged.
            </p>
            {report.notes.map((note) => (
              <p key={note} className="muted">
                {note}
              </p>
            ))}
          </>
        )}
      </div>
    </section>
  );
}
