import { writeXlsx } from 'hucre/xlsx';
import { expect, test } from 'vitest';
import { loadSeeds } from '../../src/app/seeds.js';
import { range } from '../support/debates.js';
import { eventually, PHONE, startExplorer } from '../support/explorer.js';
import { useService } from '../support/service.js';

const service = useService();
const start = (context) => startExplorer(context, { clock: service.clock });

const TOPIC = 'Actions for this topic';
const TEACHER = { id: 'teacher', roles: ['verifier'] };

test('a teacher imports topics and marks, answers what they leave open, and corrects a result in the grid', async (context) => {
  // These come first by name, and have nothing to do with the class.
  await service.verifier.import(
    `prerequisite,concept\n${range(70)
      .map((n) => `Art ${n},Art ${n + 1}\n`)
      .join('')}`,
  );
  const { visit } = await start(context);
  const { page, dialog, region, link, button, sees, press, submit, choose, upload, isAccessible } =
    await visit('/class', TEACHER);
  await sees('No results yet');
  await link('Import marks').click();
  const workbook = (...pupils) =>
    writeXlsx({ sheets: [{ name: '7B', rows: [['Pupil', 'Ratios', 'Sums', 'Volumes'], ...pupils] }] });
  await upload({
    '7b.xlsx': await workbook(['Ann', 5, 9, ''], ['Ben', '', 1, '']),
    'topics.csv': Buffer.from('\uFEFFRatios,Sums\nVolumes,Ratios\n', 'utf16le'),
    'broken.json': '{',
  });
  await sees('Line 1', region('broken.json').getByRole('alert'));
  await press('The second column is the prerequisite');
  await page.getByLabel('The marks are out of').fill('10');
  await press('Go on');
  await sees('A markbook, with 3 results.');
  await sees('2 new people: Ann; Ben');
  expect(await page.locator('main').textContent()).not.toMatch(/--|grill|modality/);
  expect(await service.cypher('MATCH (v:Verification) RETURN v')).toEqual([]);
  await isAccessible();
  await press('Import the 2 that are ready');
  await link('Open the class').waitFor();

  await upload({
    '7b.xlsx': await workbook(['Ann', '5/10', '9/10', ''], ['Ben', '', '1/10', ''], ['Cy', '', '', '11/10']),
  });
  await sees(/Line 4: Volumes: "11\/10" is above its maximum/);
  await upload({
    '7b.xlsx': await workbook(['Ann', '5/10', '9/10', ''], ['Ben', '', '1/10', ''], ['Cy', '', '', '8/10']),
  });
  await press('Import');
  await link('Open the class').click();
  await sees('3 pupils, 3 topics');
  expect(await page.locator('.upright').allTextContents()).toEqual(['Sums', 'Ratios', 'Volumes']);
  for (const cell of [
    'Ann, Sums: Shown',
    'Ann, Ratios: Partly, ready to learn',
    'Ben, Sums: Not shown, ready to learn',
  ])
    await button(cell).waitFor();
  const shapes = await page.locator('.legend svg').evaluateAll((all) => all.map((each) => each.innerHTML));
  expect(new Set(shapes).size).toBe(6);
  await isAccessible();

  await press(/^Ann, Sums/);
  await submit('Close');
  await page.locator('td button:focus').waitFor();
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await sees('Ben: Sums', dialog);
  await press('Retract…');
  await submit('Retract');
  await press('Add a result…');
  await dialog.getByLabel('Note').fill('Retest');
  await submit('Add');
  await sees('Retest', dialog);
  await isAccessible();
  await press('Close');
  await button('Ben, Sums: Shown').waitFor();

  await link('Ann').click();
  await button('Sums: Shown', region('Shown so far')).waitFor();
  await button('Ratios: Partly', region('To learn next')).waitFor();
  const topics = page.getByRole('group', { name: 'Topics' }).getByRole('link');
  await eventually(async () => (await topics.allInnerTexts()).sort()).toEqual(['Ratios', 'Sums', 'Volumes']);
  await isAccessible();

  const [{ id: conceptId }] = (await service.anyone.get('{ concepts(search: "Ratios") { nodes { id } } }'))
    .nodes;
  service.passDays(1);
  await service.verifier.record({
    personId: 'Ann',
    conceptId,
    modality: 'GRILL_RECALL',
    result: 'DEMONSTRATED',
  });
  await page.getByLabel('Another pupil').fill('ann');
  await press('Show');
  await button('Ratios: Shown', region('Shown so far')).waitFor();

  await topics.filter({ hasText: 'Volumes' }).click();
  await choose(TOPIC, 'Edit');
  await dialog.getByLabel('What it covers').fill('Cubes and cones');
  await isAccessible();
  await submit('Save');
  await sees('Cubes and cones', region('Learning path'));
  async function addLink(how, name) {
    await choose(TOPIC, 'Prerequisites and other links');
    await dialog.getByLabel('Add a link').selectOption(how);
    await dialog.getByLabel('Which topic?').fill(name);
    await dialog.getByRole('radio', { name, exact: true }).check();
    await submit('Save');
  }
  await addLink('It needs', 'Art 0');
  await sees('Art 0', region('Learning path'));
  await addLink('It is part of', 'Art 70');
  await addLink('It is helped by', 'Sums');
  await choose(TOPIC, 'Prerequisites and other links');
  await dialog.getByRole('spinbutton', { name: 'It is part of “Art 70”' }).fill('0.9');
  await press('Remove: It needs “Art 0”');
  await isAccessible();
  await submit('Save');
  expect(
    await service.cypher(`MATCH (:Concept {name: "Volumes"})-[link]-(:Concept)
      RETURN startNode(link).name + " " + type(link) + " " + link.inferenceStrength AS link ORDER BY link`),
  ).toEqual([
    { link: 'Ratios PREREQUISITE_OF 0.4' },
    { link: 'Sums RELATED_TO 0.2' },
    { link: 'Volumes COMPONENT_OF 0.9' },
  ]);

  await link('The class').click();
  await press('Checklists');
  await dialog.getByLabel('Name').fill('Maths club');
  await submit('Open');
  await press('Choose its topics');
  await press('Save');
  await sees('Add a topic first.', dialog);
  for (const name of ['Sums', 'Ratios']) {
    await dialog.getByLabel('Add a topic').fill(name);
    await press(name, dialog);
    await dialog.locator('[type=search]:focus').waitFor();
  }
  await isAccessible();
  await submit('Save');
  const lineOf = (name) => region('Who is ready').getByRole('listitem').filter({ hasText: name });
  await sees(/^Ready$/, lineOf('Ann'));
  await sees('Still to show: Ratios', lineOf('Ben'));
  await isAccessible();
  await press('Change its topics');
  await press('Remove Ratios');
  await submit('Save');
  await sees(/^Ready$/, lineOf('Ben'));
  await press('Change its topics');
  await dialog.getByLabel('Evidence').fill('0.9');
  await dialog.getByLabel('Add a topic').fill('Art 70');
  await press('Art 70', dialog);
  await submit('Save');
  await sees('with evidence of 0.9 or more', region('What it needs'));
  await sees('Still to show: Sums, Art 70', lineOf('Ann'));
  await link('Art 70').click();
  await choose(TOPIC, 'Delete');
  await press('Delete');
  await sees('The checklist "Maths club" needs this topic.', dialog);
});

test('a pupil on a phone sees their own learning, and nobody else’s', async (context) => {
  await loadSeeds(service.graph);
  const { visit } = await start(context);
  const pupil = { id: 'example-reader-2', roles: [] };
  const { page, go, dialog, region, link, button, sees, press, submit, isAccessible } = await visit(
    '/trust',
    pupil,
    {
      viewport: PHONE,
      colorScheme: 'dark',
    },
  );
  await region('Shown so far').getByRole('button').first().click();
  expect(await page.getByRole('button', { name: /Retract|Add a result/ }).count()).toBe(0);
  await page.keyboard.press('Escape');
  const sharing = page.getByLabel(/add weight to my votes/);
  const wasShared = await sharing.isChecked();
  await sharing.click();
  await eventually(() => sharing.isChecked()).toBe(!wasShared);
  await isAccessible();
  await press('Checklists');
  await dialog.getByLabel('Name').fill('judge-a-trial');
  await isAccessible();
  await submit('Open');
  await sees('Still to show', region('Are you ready?'));
  expect(await button(/its topics/).count()).toBe(0);
  await isAccessible();
  await go('/trust?search=controlled');
  await link(/Controlled trials/).click();
  await sees('Sampling', region('Learning path'));
  await go('/trust?person=example-reader-1');
  await sees('Results are private', page.getByRole('alert'));
  await go('/class');
  await sees('The class is for its teachers');
});

test('a preview warns of what a file would reword or remove, and such a file is not imported with others', async (context) => {
  const tea = (reason) => `[Tea]: Thé is best.\n  + <A>: ${reason}\n`;
  await service.admin.import(`${tea('It passed the review.')}  - It stains.\n`, 'tea.argdown');
  const [{ id }] = await service.cypher('MATCH (a:Argument {title: "A"}) RETURN a.id AS id');
  await service.bob.vote(id, 'UP');
  const { visit } = await start(context);
  const { region, link, sees, press, upload } = await visit('/import', { id: 'me', roles: ['admin'] });
  await upload({
    'tea.argdown': tea('It failed the review.'),
    'one.argdown': '[One]: One.',
    'two.argdown': '[Two]: Two.',
  });
  await sees('“It passed the review.” becomes “It failed the review.”');
  await sees('This removes 1 statement');
  await press('Import the 2 that are ready');
  await link('Two.', region('two.argdown')).waitFor();
  expect((await service.anyone.get(`{ argument(id: "${id}") { text } }`)).text).toBe('It passed the review.');
  await press('Import anyway');
  await link('Thé is best.').click();
  await sees('It failed the review.', region('Pros'));
});
