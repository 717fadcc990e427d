import type { ReactNode } from 'react';
import { useClient } from 'urql';
import { graphql } from '../api/graphql.js';
import { useMay } from '../session/session.js';
import { type Closable, FormDialog } from './dialog.js';
import { download } from './download.js';
import { Choice, Choices } from './forms.js';

const EXPORT = graphql(`
  query Export($id: ID!, $format: DebateFormat!, $isQuestion: Boolean!) {
    belief(id: $id) @skip(if: $isQuestion) {
      export(format: $format)
    }
    debateQuestion(id: $id) @include(if: $isQuestion) {
      export(format: $format)
    }
  }
`);

const FORMATS = [
  { format: 'MARKDOWN', ending: 'md', label: 'Report', hint: 'One page of Markdown.' },
  {
    format: 'ARGDOWN',
    ending: 'argdown',
    label: 'Argdown',
    hint: 'Plain text that you can edit and import again.',
  },
  { format: 'CSV', ending: 'csv', label: 'Spreadsheet', hint: 'A row for each statement, as CSV.' },
  { format: 'MERMAID', ending: 'mmd', label: 'Mermaid', hint: 'A flowchart for wikis.' },
  { format: 'DOT', ending: 'dot', label: 'Graphviz', hint: 'A drawing.' },
  { format: 'AIF', ending: 'aif.json', label: 'AIF', hint: 'For other tools that map arguments.' },
  {
    format: 'JSON',
    ending: 'json',
    label: 'Everything',
    hint: 'Reasongraph JSON, which shows who voted how.',
  },
] as const;

interface Props extends Closable {
  id: string;
  name: string;
  isQuestion?: boolean;
}

export function ExportDialog({ id, name, isQuestion = false, onClose }: Props): ReactNode {
  const [client, may] = [useClient(), useMay()];
  const formats = FORMATS.filter(({ format }) => format !== 'JSON' || may.administer);
  async function save(chosen: string): Promise<string | undefined> {
    const { format, ending } = formats.find((each) => each.format === chosen) ?? FORMATS[0];
    const { data, error } = await client.query(EXPORT, { id, format, isQuestion });
    if (error) throw error;
    const text = (data?.belief ?? data?.debateQuestion)?.export;
    if (!text) return 'It has been deleted or hidden in the meantime.';
    download(name, ending, text);
    return undefined;
  }
  return (
    <FormDialog
      title="Export"
      submit="Download"
      onClose={onClose}
      onSubmit={(field) => save(field('format'))}
    >
      <Choices legend="Format">
        {formats.map(({ format, label, hint }, place) => (
          <Choice
            key={format}
            type="radio"
            name="format"
            value={format}
            defaultChecked={place === 0}
            {...{ label, hint }}
          />
        ))}
      </Choices>
    </FormDialog>
  );
}
