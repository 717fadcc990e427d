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
      base64: true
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

/** The service works out the encoding, so the bytes go as they are. */
function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).replace(/^data:.*?(?:;base64,|$)/, ''));
    reader.onerror = () => reject(new Error(`${file.name} cannot be read.`));
    reader.readAsDataURL(file);
  });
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
    const content = await base64Of(file);
    const importing = async (dryRun: boolean): Promise<typeof report> =>
      (await action.run(IMPORT, { content, documentId: file.name, dryRun, ...reading }))?.importDocument;
    setReport(undefined);
    const trial = await importing(true);
    if (!trial) return;
    // Another debate may have come from a file of the same name.
    const warning = `This removes ${trial.removed} of what an earlier ${file.name} brought, with any votes. If it is another debate or class, cancel and rename the file.`;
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
        Drop a Kialo, Argdown, AIF or JSON file, a markbook or a list of topics here, or choose one:{' '}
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
