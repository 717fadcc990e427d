import { Upload } from 'lucide-react';
import { type DragEvent, type ReactNode, useState } from 'react';
import { Title } from '../parts/states.js';
import { useMay } from '../session/session.js';
import { FileCard } from './file-card.js';
import { useImporter } from './files.js';

export function ImportPage(): ReactNode {
  const [importer, may, [isOver, setOver]] = [useImporter(), useMay(), useState(false)];
  if (!may.import)
    return (
      <section className="card narrow stack">
        <Title>Import</Title>
        <p>
          Contributors can import debates, and teachers markbooks. Sign in as one, or ask an admin for that
          role.
        </p>
      </section>
    );
  function drag(event: DragEvent): void {
    event.preventDefault();
    setOver(event.type === 'dragover');
    if (event.type === 'drop') importer.add([...event.dataTransfer.files]);
  }
  const kinds = [
    may.contribute && 'Debates from Kialo, Argdown or AIF.',
    may.teach && 'Markbooks as CSV or Excel, and lists of topics with their prerequisites.',
  ];
  return (
    <>
      <Title>Import</Title>
      <label className={isOver ? 'drop over' : 'drop'} onDragOver={drag} onDragLeave={drag} onDrop={drag}>
        <Upload aria-hidden />
        <b>Drop files here, or choose them</b>
        <span className="muted">
          {kinds.filter(Boolean).join(' ')} You see a preview before anything is stored.
        </span>
        <input
          type="file"
          multiple
          onChange={({ target }) => {
            importer.add([...(target.files ?? [])]);
            // Otherwise choosing the same file again would go unnoticed.
            target.value = '';
          }}
        />
      </label>
      {importer.ready.length > 1 && (
        <p>
          <button className="primary" onClick={() => importer.importAll(importer.ready)}>
            Import the {importer.ready.length} that are ready
          </button>
        </p>
      )}
      {importer.entries.map((entry) => (
        <FileCard key={entry.key} entry={entry} importer={importer} />
      ))}
    </>
  );
}
