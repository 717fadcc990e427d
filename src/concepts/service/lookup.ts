import type { RequestContext } from '../../api/request-context.js';
import { notFound } from '../../common/errors.js';
import { checkFirst, type Page, type PageRequest, readPage } from '../../common/paging.js';
import { id as anId, searchText, validate } from '../../common/validation.js';
import { wordPattern } from '../../common/word-pattern.js';
import type { QueryRunner } from '../../db/database.js';
import { bundlesByName, type StoredBundle } from '../store/bundles.js';
import {
  conceptCount,
  type ConceptFilter,
  conceptRows,
  conceptsById,
  neighbourCounts,
  neighbourRows,
  type Side,
  type StoredConcept,
} from '../store/concepts.js';
import { linksAt, type StoredConceptLink } from '../store/links.js';

export function findConcept({ view }: RequestContext, id: string): Promise<StoredConcept | undefined> {
  return view.load(conceptsById, validate(anId, id, 'id'));
}

export async function getConcept(context: RequestContext, id: string): Promise<StoredConcept> {
  return (await findConcept(context, id)) ?? Promise.reject(notFound('concept', id));
}

export function getConcepts(context: RequestContext, ids: readonly string[]): Promise<StoredConcept[]> {
  return Promise.all(ids.map((id) => getConcept(context, id)));
}

/** For a write, which reads through its own transaction. */
export async function requireConcepts(runner: QueryRunner, ids: readonly string[]): Promise<void> {
  const stored = await conceptsById(runner, ids);
  const unknown = ids.find((id) => !stored.has(id));
  if (unknown !== undefined) throw notFound('concept', unknown);
}

export function listConcepts(
  { view }: RequestContext,
  filter: ConceptFilter,
  request: PageRequest,
): Promise<Page<StoredConcept>> {
  return readPage(request, {
    order: 'concepts',
    keyType: 'string',
    read: (window) => conceptRows(view, filter, window),
    count: () => conceptCount(view, filter),
  });
}

export function searchConcepts(
  context: RequestContext,
  search: string,
  request: PageRequest,
  filter?: Omit<ConceptFilter, 'words'>,
): Promise<Page<StoredConcept>> {
  const words = validate(searchText, search, 'search').toLowerCase().match(/\S+/g) ?? [];
  return listConcepts(
    context,
    { ...filter, words: words.map((text) => ({ text, pattern: wordPattern(text) })) },
    request,
  );
}

export function listNeighbours(
  { view }: RequestContext,
  id: string,
  side: Side,
  request: PageRequest,
): Promise<Page<StoredConcept>> {
  return readPage(request, {
    order: side,
    keyType: 'string',
    read: (window) => view.load(neighbourRows, id, side, window),
    count: async () => (await view.load(neighbourCounts, id))?.[side],
  });
}

export async function listLinks(
  { view }: RequestContext,
  id: string,
  first: number,
): Promise<StoredConceptLink[]> {
  return (await view.load(linksAt, id, checkFirst(first))) ?? [];
}

export function findBundle({ view }: RequestContext, name: string): Promise<StoredBundle | undefined> {
  return view.load(bundlesByName, validate(anId, name, 'name'));
}

export async function getBundle(context: RequestContext, name: string): Promise<StoredBundle> {
  return (await findBundle(context, name)) ?? Promise.reject(notFound('bundle', name, 'name'));
}
