import { totalmem } from 'node:os';

const MIB = 2 ** 20;
/** The page cache in neo4j.conf, and a little for Java itself. */
const BESIDE_HEAP_MIB = 512 + 128;
const SMALLEST_MIB = 256;
const LARGEST_GIB = 6;

/** The machine's memory in bytes, or the container's if that is less. */
export function hostMemory(): number {
  return Math.min(totalmem(), process.constrainedMemory() || Infinity);
}

/**
 * About half the memory. Java grows that far only for a large import, which takes about 2.2 GB for every 100,000
 * statements. But Neo4j refuses to start if the largest heap and the page cache together exceed the memory.
 */
export function defaultHeap(memoryBytes: number): string {
  const memory = memoryBytes / MIB;
  const gibibytes = Math.round(memory / 2 / 1024);
  if (gibibytes >= 2) return `${Math.min(gibibytes, LARGEST_GIB)}g`;
  return `${Math.floor(Math.max(SMALLEST_MIB, Math.min(memory / 2, memory - BESIDE_HEAP_MIB)))}m`;
}

/** A line to add to the error, if Neo4j's log says that it found too little memory. */
export function heapAdvice(log: string): string {
  return /exceeds physical memory|Could not reserve enough space/i.test(log)
    ? '\nIts heap and page cache do not fit in the memory. Set REASONGRAPH_NEO4J_HEAP to a smaller size, such as 512m.'
    : '';
}
