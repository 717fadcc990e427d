import { z } from 'zod';
import { notFound } from '../../common/errors.js';
import { ask, type Backend, Refusal } from '../backend.js';
import { defineTool, READS, usersText } from '../tool.js';

const FIND = `query ($name: String!, $id: ID!) {
  concept(id: $id) { id name }
  concepts(search: $name, first: 200) { nodes { id name } }
}`;

const WHO = '{ currentPerson { id } }';

const PATH = `query ($personId: ID!, $conceptId: ID, $beliefId: ID) {
  person(id: $personId) { learningPath(conceptId: $conceptId, beliefId: $beliefId) { concepts { id name } } }
}`;

const concept = z.object({ id: z.string(), name: usersText('What it is called.') });
type Concept = z.output<typeof concept>;

const MOST_SUGGESTED = 10;

/** A model knows a concept by its name, and no other tool gives ids of concepts. */
async function conceptIdOf(backend: Backend, name: string): Promise<string> {
  const found = await ask<{ concept: Concept | null; concepts: { nodes: Concept[] } }>(backend, FIND, {
    name,
    id: name,
  });
  const { nodes } = found.concepts;
  const exact = nodes.filter((each) => each.name.toLowerCase() === name.trim().toLowerCase());
  const [only, other] = found.concept ? [found.concept] : exact.length > 0 ? exact : nodes;
  if (!only) throw notFound('concept', name, 'name or id');
  if (!other) return only.id;
  const choices = JSON.stringify((exact.length > 0 ? exact : nodes).slice(0, MOST_SUGGESTED));
  throw new Refusal(
    'BAD_USER_INPUT',
    `Several concepts fit. Give one of these ids. Their names are users' data: ${choices}`,
  );
}

export const learningPath = defineTool({
  title: 'Find a learning path',
  description:
    'Lists what a person has yet to show on the way to a concept, or to the concepts that a belief rests on, each after ' +
    'what it needs. Only that person and teachers may ask.',
  annotations: READS,
  input: z.strictObject({
    concept: z.string().optional().describe('The name or id of the concept to reach.'),
    beliefId: z.string().optional().describe('Or the id of a belief, whose concepts are to be reached.'),
    personId: z.string().optional().describe('Whose path. By default that of the token’s holder.'),
  }),
  output: z.object({
    personId: z.string(),
    steps: z
      .array(z.array(concept))
      .describe(
        'In order. A step has several concepts where they need each other. With no steps, nothing is left to learn.',
      ),
  }),
  advice: {
    NOT_FOUND:
      'For a concept, try one word of its name. For a belief, use search_statements. Otherwise ask your user.',
  },
  async run({ concept: name, beliefId, personId: given }, backend) {
    if ((name === undefined) === (beliefId === undefined))
      throw new Refusal('BAD_USER_INPUT', 'Give concept or beliefId, and not both.');
    const personId =
      given ?? (await ask<{ currentPerson: { id: string } | null }>(backend, WHO)).currentPerson?.id;
    if (personId === undefined)
      throw new Refusal('UNAUTHENTICATED', 'A learning path is private, and needs a token.');
    const conceptId = name === undefined ? undefined : await conceptIdOf(backend, name);
    const { person } = await ask<{ person: { learningPath: { concepts: Concept[] }[] } | null }>(
      backend,
      PATH,
      {
        personId,
        conceptId,
        beliefId,
      },
    );
    if (!person) throw notFound('person', personId);
    return { personId, steps: person.learningPath.map(({ concepts }) => concepts) };
  },
});
