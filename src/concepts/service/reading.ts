import type { Call } from '../../api/call.js';
import { notFound } from '../../common/errors.js';
import { checkFirst, type Page, type PageRequest, readPage } from '../../common/paging.js';
import { id as anId, searchText, validate } from '../../common/validation.js';
import type { Runner } from '../../neo4j/database.js';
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

export function findConcept({ reader }: Call, id: string): Promise<StoredConcept | undefined> {
  return reader.load(conceptsById, validate(anId, id, 'id'));
}

export async function getConcept(call: Call, id: string): Promise<StoredConcept> {
  return (await findConcept(call, id)) ?? Promise.reject(notFound('concept', id));
}

export function getConcepts(call: Call, ids: readonly string[]): Promise<StoredConcept[]> {
  return Promise.all(ids.map((id) => getConcept(call, id)));
}

/** For a write, which has no reader. */
export async function requireConcepts(runner: Runner, ids: readonly string[]): Promise<void> {
  const stored = await conceptsById(runner, ids);
  const unknown = ids.find((id) => !stored.has(id));
  if (unknown !== undefined) throw notFound('concept', unknown);
}

export function listConcepts(
  { reader }: Call,
  filter: ConceptFilter,
  request: PageRequest,
): Promise<Page<StoredConcept>> {
  return readPage(request, {
    order: 'concepts',
    keyType: 'string',
    read: (window) => conceptRows(reader, filter, window),
    count: () => conceptCount(reader, filter),
  });
}

export function searchConcepts(
  call: Call,
  search: string,
  request: PageRequest,
): Promise<Page<StoredConcept>> {
  const words = validate(searchText, search, 'search').toLowerCase().match(/\S+/g) ?? [];
  return listConcepts(call, { words }, request);
}

export function listNeighbours(
  { reader }: Call,
  id: string,
  side: Side,
  request: PageRequest,
): Promise<Page<StoredConcept>> {
  return readPage(request, {
    order: side,
    keyType: 'string',
    read: (window) => reader.load(neighbourRows, id, side, window),
    count: async () => (await reader.load(neighbourCounts, id))?.[side],
  });
}

export async function listLinks({ reader }: Call, id: string, first: number): Promise<StoredConceptLink[]> {
  return (await reader.load(linksAt, id, checkFirst(first))) ?? [];
}

export function findBundle({ reader }: Call, name: string): Promise<StoredBundle | undefined> {
  return reader.load(bundlesByName, validate(anId, name, 'name'));
}

export async function getBundle(call: Call, name: string): Promise<StoredBundle> {
  return (await findBundle(call, name)) ?? Promise.reject(notFound('bundle', name, 'name'));
}
