import { expect, onTestFinished, test, vi } from 'vitest';
import { loadSeeds } from '../../src/app/seeds.js';
import { blocksIn, PAGES } from '../support/docs.js';
import { useModel } from '../support/model.js';
import { startInstance, useService } from '../support/service.js';
import { socketOf } from '../support/sockets.js';

const service = useService();
const model = useModel();
const pages = [...PAGES.keys()].filter((path) =>
  blocksIn(path).some(({ language }) => language === 'graphql'),
);

async function firstUpdateOf(instance, subscription) {
  const next = socketOf(instance.url).start(subscription);
  let update;
  void next().then((heard) => (update = heard));
  let voter = 0;
  await vi.waitFor(async () => {
    await instance.as(`voter${voter++}`, 'contributor').vote('disabled-access', 'UP');
    expect(update).toBeDefined();
  }, 60_000);
  return update;
}

test.each(pages)('the GraphQL in %s runs on the example data, and answers as shown', async (path) => {
  const instance = await startInstance({ clock: service.clock, embedder: model.embedder });
  onTestFinished(instance.stop);
  await loadSeeds(instance.graph);
  const blocks = blocksIn(path);
  for (const [index, { language, text }] of blocks.entries()) {
    if (language !== 'graphql') continue;
    // A page shows the markbook first, and imports it after its topics.
    for (const [number, sheet] of blocks.slice(0, index).toReversed().entries())
      if (sheet.language === 'csv') await instance.admin.import(sheet.text, `sheet ${number}`);
    const answer = await (text.startsWith('subscription')
      ? firstUpdateOf(instance, text)
      : instance.admin.send(text));
    expect(answer.errors, text).toBeUndefined();
    expect(Object.values(answer.data), text).not.toContain(null);
    if (blocks[index + 1]?.text.includes('"data"'))
      expect(answer).toEqual(JSON.parse(blocks[index + 1].text));
  }
});
