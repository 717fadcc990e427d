/**
 * A JSON object in pieces, with each item of its lists on a line of its own, so that it streams and diffs well.
 * If it is indented, so is each field of an item.
 */
export function* jsonPieces(file: object, { isIndented = false } = {}): Generator<string> {
  let separator = '{';
  for (const [name, value] of Object.entries(file) as [string, unknown][]) {
    if (value === undefined) continue;
    yield `${separator}\n  ${JSON.stringify(name)}: `;
    separator = ',';
    if (typeof value === 'object' && value !== null && Symbol.iterator in value) {
      yield* listPieces(value as Iterable<unknown>, isIndented);
    } else {
      yield JSON.stringify(value);
    }
  }
  yield '\n}\n';
}

function* listPieces(items: Iterable<unknown>, isIndented: boolean): Generator<string> {
  let separator = '[';
  for (const item of items) {
    const json = isIndented
      ? JSON.stringify(item, undefined, 2).replaceAll('\n', '\n    ')
      : JSON.stringify(item);
    yield `${separator}\n    ${json}`;
    separator = ',';
  }
  yield separator === '[' ? '[]' : '\n  ]';
}
