// A vote in the worst shapes of debate, and the memory of the service after all that it has served.
import { asFile, dice, statement } from './debates.js';
import { loaded } from './importing.js';
import { latencyOf, millisecondsOf, range } from './measure.js';
import { createVoters } from './operations.js';
import { sized } from './smoke.js';

const SHAPES = {
  'vote-10000-deep': { name: 'deep', reasons: sized(10_000, 30), targetOf: (n) => n - 1 },
  'vote-50000-wide': { name: 'wide', reasons: sized(50_000, 30), targetOf: () => 0 },
};

export async function benchExtremes(fixture) {
  const [service, vote] = [await loaded(fixture), await createVoters(fixture)];
  const figures = { 'memory-serving': await service.memory() };
  const importer = await (fixture.importer ?? service);
  for (const [title, { name, reasons, targetOf }] of Object.entries(SHAPES)) {
    const roll = dice(0.5);
    const statements = range(reasons + 1).map((n) =>
      statement(roll, `${name}${n}`, n > 0 ? `${name}${targetOf(n)}` : undefined),
    );
    await importer.importFile(asFile(statements), name);
    const cast = () => vote.ours(service, `${name}${reasons}`);
    figures[title] = { firstMs: await millisecondsOf(cast), ...(await latencyOf(cast, 9)) };
  }
  return { ...figures, 'memory-after-extremes': await service.memory() };
}
