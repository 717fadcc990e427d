/** A JSON object in pieces, with each item of its lists on a line of its own, so that it streams and diffs well. */
export function* jsonPieces(file: object): Generator<string> {
  let separator = '{';
  for (const [name, value] of Object.entries(file) as [string, unknown][]) {
    if (value === undefined) continue;
    yield `${separator}\n  ${JSON.stringify(name)}: `;
    separator = ',';
    if (typeof value === 'object' && value !== null && Symbol.iterator in value) {
      yield* listPieces(value as Iterable<unknown>);
    } else {
      yield JSON.stringify(value);
    }
  }
  yield '\n}\n';
}

function* listPieces(items: Iterable<unknown>): Generator<string> {
  let separator = '[';
  for (const item of items) {
    yield `${separator}\n    ${JSON.stringify(item)}`;
    separator = ',';
  }
  yield separator === '[' ? '[]' : '\n  ]';
}
