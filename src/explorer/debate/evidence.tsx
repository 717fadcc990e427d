import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { graphql, type ResultOf } from '../api/graphql.js';
import { useRetrySafeId, useWholeList, useWrite } from '../api/hooks.js';
import { type Closable, DialogButton, FormDialog } from '../parts/dialog.js';
import { type Fields, instantOn, TextField, today } from '../parts/forms.js';
import { ActionMenu } from '../parts/menu.js';
import { PAGE } from '../parts/paging.js';
import { Muted, Problem } from '../parts/states.js';
import { dayOf, shortened, whole } from '../parts/words.js';
import { useDraft } from '../session/drafts.js';
import { useMay } from '../session/session.js';
import { attempt } from '../shell/toasts.js';
import { figureIn, RatingField } from '../editing/rating.js';
import { useMayJudge } from './votes.js';

const SOURCES = graphql(
  `
    fragment Sources on EvidenceConnection {
      pageInfo {
        ...Page
      }
      nodes {
        id
        title
        url
        publishedAt
        quality
        verified
        disputed
        repeated
        myReview
        myQuality
        viewerCanRemove
        author {
          id
        }
      }
    }
  `,
  [PAGE],
);

export const EVIDENCE = graphql(
  `
    fragment Evidence on Argument {
      id
      evidence(first: 50) {
        ...Sources
      }
    }
  `,
  [SOURCES],
);

const ALL_SOURCES = graphql(
  `
    query AllSources($id: ID!, $after: String) {
      argument(id: $id) {
        evidence(first: 200, after: $after) {
          ...Sources
        }
      }
    }
  `,
  [SOURCES],
);
const ADD = graphql(`
  mutation AddEvidence($id: ID!, $input: EvidenceInput!) {
    addEvidence(argumentId: $id, input: $input) {
      id
    }
  }
`);
const REVIEW = graphql(`
  mutation Review($id: ID!, $review: EvidenceReview, $quality: Float) {
    reviewEvidence(id: $id, review: $review, quality: $quality) {
      id
    }
  }
`);
const REMOVE = graphql(`
  mutation RemoveEvidence($id: ID!) {
    removeEvidence(id: $id) {
      id
    }
  }
`);

type Source = ResultOf<typeof SOURCES>['nodes'][number];

function AddDialog({ id, onClose }: Closable & { id: string }): ReactNode {
  const [write, withId] = [useWrite(), useRetrySafeId()];
  const [[title, setTitle], [url, setUrl]] = [useDraft('source', id), useDraft('address', id)];
  async function add(field: Fields): Promise<string | undefined> {
    if (!field('title')) return 'Say what the source is first.';
    // People leave the scheme out of an address that they type.
    const address = field('url').replace(/^(?=[\w-]+(\.[\w-]+)*\.[a-z]{2,}(\/|$))/i, 'https://');
    const input = withId({
      title: field('title'),
      url: address || null,
      publishedAt: instantOn(field('day')),
    });
    await write(ADD, { id, input });
    for (const clear of [setTitle, setUrl]) clear('');
    return undefined;
  }
  return (
    <FormDialog title="Add evidence" submit="Add" onSubmit={add} onClose={onClose}>
      <TextField
        name="title"
        label="Source"
        hint="A study, a report or a record."
        value={title}
        onText={setTitle}
      />
      <TextField name="url" label="Address (optional)" inputMode="url" value={url} onText={setUrl} />
      <TextField name="day" label="Published (optional)" type="date" max={today()} />
    </FormDialog>
  );
}

function QualityDialog({ source, onClose }: Closable & { source: Source }): ReactNode {
  const write = useWrite();
  const rate = (field: Fields): unknown =>
    write(REVIEW, { id: source.id, quality: figureIn(field, 'quality') });
  return (
    <FormDialog title="Rate this source" submit="Save" onSubmit={rate} onClose={onClose}>
      <RatingField
        name="quality"
        label="How good a source is it?"
        mine={source.myQuality}
        now={source.quality}
      />
    </FormDialog>
  );
}

function RemoveDialog({ source, onClose }: Closable & { source: Source }): ReactNode {
  const write = useWrite();
  return (
    <FormDialog
      title="Remove this source?"
      submit="Remove"
      isDangerous
      onSubmit={() => write(REMOVE, { id: source.id })}
      onClose={onClose}
    >
      <p>“{shortened({ text: source.title })}” goes with its reviews. This cannot be undone.</p>
    </FormDialog>
  );
}

/** Only a web address becomes a link. Any other, such as one written into the database by hand, stays text. */
function SourceName({ title, url }: Source): ReactNode {
  if (url && /^https?:\/\//i.test(url))
    return (
      <a href={url} rel="noreferrer nofollow ugc" target="_blank">
        {title}
      </a>
    );
  return url ? `${title} (${url})` : title;
}

function SourceRow({ source }: { source: Source }): ReactNode {
  const [write, mayJudge] = [useWrite(), useMayJudge(source.author)];
  const { id, myReview, verified, disputed, publishedAt } = source;
  const reviews = [
    ['VERIFIED', `Holds up ${verified}`],
    ['DISPUTED', `Disputed ${disputed}`],
  ] as const;
  return (
    <li className="line wraps">
      <div>
        <SourceName {...source} />
        <p className="facts">
          {publishedAt && <span>{dayOf(publishedAt)}</span>}
          <span>
            {source.repeated
              ? 'repeats an earlier source, so it does not count'
              : `quality ${whole(source.quality)}`}
          </span>
          {!mayJudge && (
            <span>
              {verified} say it holds up, {disputed} dispute it
            </span>
          )}
        </p>
      </div>
      <span className="row">
        {mayJudge && (
          <span className="segments">
            {reviews.map(([review, name]) => (
              <button
                key={review}
                aria-pressed={myReview === review}
                onClick={() =>
                  attempt(() => write(REVIEW, { id, review: myReview === review ? null : review }))
                }
              >
                {name}
              </button>
            ))}
          </span>
        )}
        <ActionMenu
          label={`Actions for the source ${shortened({ text: source.title }, 40)}`}
          actions={[
            mayJudge && {
              name: 'Rate its quality…',
              dialog: (props) => <QualityDialog source={source} {...props} />,
            },
            source.viewerCanRemove && {
              name: 'Remove…',
              isDangerous: true,
              dialog: (props) => <RemoveDialog source={source} {...props} />,
            },
          ]}
        />
      </span>
    </li>
  );
}

export function Evidence({ argument: { id, evidence } }: { argument: ResultOf<typeof EVIDENCE> }): ReactNode {
  const may = useMay();
  const all = useWholeList(ALL_SOURCES, { id }, ({ argument }) => argument?.evidence, {
    pause: !evidence.pageInfo.hasNextPage,
  });
  const sources = all.data ?? evidence.nodes;
  return (
    <section className="part" aria-label="Evidence">
      <div className="title">
        <h3>Evidence</h3>
        {may.contribute && (
          <DialogButton className="quiet" dialog={(props) => <AddDialog id={id} {...props} />}>
            <Plus aria-hidden /> Add evidence
          </DialogButton>
        )}
      </div>
      {sources.length === 0 && <Muted>It cites nothing yet.</Muted>}
      <ul className="lines">
        {sources.map((source) => (
          <SourceRow key={source.id} source={source} />
        ))}
      </ul>
      <Problem error={all.error} />
    </section>
  );
}
