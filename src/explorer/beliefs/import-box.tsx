import { type DragEvent, type ReactNode, useState } from 'react';
import { graphql, type ResultOf } from '../api/graphql.js';
import { messageOf, useAction } from '../api/hooks.js';
import { Problem } from '../parts/states.js';

const IMPORT = graphql(`
  mutation Import(
    $content: String!
    $documentId: ID
    $dryRun: Boolean!
    $prerequisiteColumn: PrerequisiteColumn
    $dateOrder: DateOrder
  ) {
    importDocument(
      content: $content
      documentId: $documentId
      dryRun: $dryRun
      prerequisiteColumn: $prerequisiteColumn
      dateOrder: $dateOrder
    ) {
      documentId
      created
      updated
      removed
      unchanged
      notes
    }
  }
`);

/** What a file may leave open. The refusal names the argument that settles it. */
const READINGS = [
  { name: 'The first column is the prerequisite', given: { prerequisiteColumn: 'FIRST' } },
  { name: 'The second column is the prerequisite', given: { prerequisiteColumn: 'SECOND' } },
  { name: 'Days come first', given: { dateOrder: 'DAY_FIRST' } },
  { name: 'Months come first', given: { dateOrder: 'MONTH_FIRST' } },
] as const;

type Reading = (typeof READINGS)[number]['given'];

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
  const [lastFile, setLastFile] = useState<File>();
  const refusal = action.error ? messageOf(action.error) : '';
  const readings = READINGS.filter(({ given }) => Object.keys(given).some((name) => refusal.includes(name)));

  async function importFile(file: File | undefined, reading?: Reading): Promise<void> {
    if (!file) return;
    setLastFile(file);
    const content = decode(new Uint8Array(await file.arrayBuffer()));
    const importing = async (dryRun: boolean): Promise<typeof report> =>
      (await action.run(IMPORT, { content, documentId: file.name, dryRun, ...reading }))?.importDocument;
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
        Drop a Kialo, Argdown, AIF, JSON or concept file here, or choose one:{' '}
        <input
          type="file"
          onChange={({ target }) => void importFile(target.files?.[0]).then(() => (target.value = ''))}
        />
      </label>
      {readings.length > 0 ? (
        <p role="alert">{refusal.replace(/Give --.*/, '')}</p>
      ) : (
        <Problem error={action.error} />
      )}
      {readings.length > 0 && (
        <p className="row">
          {readings.map(({ name, given }) => (
            <button key={name} onClick={() => void importFile(lastFile, given)}>
              {name}
            </button>
          ))}
        </p>
      )}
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
