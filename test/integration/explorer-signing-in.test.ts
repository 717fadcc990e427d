import { expect, test } from 'vitest';
import { eventually, PHONE, startExplorer } from '../support/explorer.js';
import { startProvider } from '../support/identity-provider.js';
import { useService } from '../support/service.js';

const service = useService();
const start = (context) => startExplorer(context, { clock: service.clock });

const ACCOUNT = /your account$/;

async function invite({ page, dialog, press, submit }) {
  await press('Invite people');
  await press('Make a link');
  const link = await dialog.getByLabel('Invitation link').inputValue();
  await submit('Done');
  return link.replace(new URL(page.url()).origin, '');
}

test('someone makes a space and invites a colleague, who types a name and is in', async (context) => {
  const { visit, expectFailures } = await start(context);
  expectFailures(/status of 404/);
  const name = '<i>Thé</i> team';
  const owner = await visit('/', { id: 'ann', name: 'Ann', roles: ['contributor'] });
  await owner.choose(/switch space$/, 'New space');
  await owner.dialog.getByLabel('Name').fill(name);
  expect(await owner.dialog.getByLabel('Address').inputValue()).toBe('i-the-i-team');
  await owner.dialog.getByLabel('Address').fill('team');
  await owner.press('Create');
  await owner.link('invite your team').click();
  const invitation = await invite(owner);
  await owner.sees('For 1 more person');
  await owner.isAccessible();
  await service.in('team').as('ann').believe('ours', { text: 'Only the team sees this' });

  const cleo = await visit('/spaces/team/', undefined, { viewport: PHONE });
  await cleo.sees('This space is private, or does not exist');
  await cleo.isAccessible();
  await cleo.go(invitation);
  await cleo.press('Join');
  await cleo.sees('Write your name first');
  await cleo.sees(`You are invited to “${name}”`);
  expect(cleo.page.url()).not.toContain('invitation');
  await cleo.isAccessible();
  await cleo.page.getByLabel('Your name').fill('Cleo');
  await cleo.press('Join');
  await cleo.link('Only the team sees this').click();
  await cleo.button('Add a pro').waitFor();
  await cleo.sees(name, cleo.page.getByRole('banner'));
  const links = await cleo.page
    .locator('a')
    .evaluateAll((all) => all.map((each) => each.getAttribute('href')));
  expect(links.filter((link) => !link.startsWith('/spaces/team/'))).toEqual([]);

  // The confined token counts nowhere else, and still leads back.
  await cleo.go('/');
  await cleo.button('Sign in').waitFor();
  await cleo.choose(/switch space$/, name);
  await cleo.choose(ACCOUNT, 'Sign out');
  await cleo.sees('you will need a new link');
  await cleo.submit('Cancel');
  await cleo.go(invitation);
  await cleo.sees('Only the team sees this');
  const latecomer = await visit(invitation);
  await latecomer.sees('This invitation does not work');

  await owner.choose('Actions for Cleo', 'Change roles');
  await owner.dialog.getByLabel('Teacher').check();
  await owner.submit('Save');
  await owner.sees('Contributor, Teacher');
  await owner.choose('Actions for Cleo', 'New sign-in link');
  await owner.press('Make a link');
  const again = new URL(await owner.dialog.getByLabel('Invitation link').inputValue());
  await owner.submit('Done');
  const laptop = await visit(again.pathname + again.hash);
  await laptop.press('Sign in as Cleo');
  await laptop.link('Class').waitFor();
  await cleo.page.reload();
  await cleo.sees('a newer link has replaced your sign-in');

  await invite(owner);
  // Until the list is refreshed, it may still have Cleo's link.
  await owner.sees('For 1 more person');
  await owner.press('Withdraw');
  await owner.choose('Actions for Cleo', 'Remove');
  await owner.submit('Remove');
  await owner.sees('1 member');
  expect(await owner.region('Open invitations').count()).toBe(0);
  await owner.choose('Actions for this space', 'Add someone who has an account');
  await owner.dialog.getByLabel('Account id').fill('dee');
  await owner.isAccessible();
  await owner.submit('Add');
  await owner.sees('dee', owner.region('2 members'));
  await owner.choose('Actions for this space', 'Delete this space');
  await owner.dialog.getByRole('textbox').fill('team');
  await owner.press('Delete for good');
  await owner.sees('Nothing here yet');
  expect(await owner.itemsOf(/switch space$/)).toEqual(['Default', 'New space…']);
});

test('a pupil’s link at the teacher’s computer says whom it signs in, and signing out leaves nobody signed in', async (context) => {
  await service.verifier.import('Pupil,Sums /10\nAnn,9\n');
  const { code } = await service.admin.get(
    'mutation { createSpaceInvitation(roles: [], personId: "Ann") { code } }',
  );
  const { go, region, button, sees, press, choose, submit } = await (
    await start(context)
  ).visit('/', { id: 'me', roles: ['admin'] });
  await go(`/#invitation=${code}`);
  await sees('would be signed in as them instead');
  await press('Sign in as Ann');
  await sees('Sums', region('Shown so far'));
  await choose(ACCOUNT, 'Sign out');
  await submit('Sign out');
  await button('Sign in').waitFor();
});

test('a token is taken however it is pasted, a refused one is dropped, and signing out reaches every tab', async (context) => {
  await service.ann.believe('b');
  const { visit, instance, expectFailures } = await start(context);
  expectFailures(/status of 401/);
  const token = await instance.tokens.sign({ id: 'dan', name: 'Dan', roles: ['contributor'] }, 60_000);
  const { page, dialog, button, sees, press, choose, openTab } = await visit('/');
  const other = await openTab('/debate?id=b');
  async function paste(text) {
    await press('Sign in');
    await dialog.getByLabel('Token or link').fill(text);
    await press('Sign in', dialog);
  }
  await paste('let me in');
  await sees('That is not a token');
  await press('Cancel');
  await paste(`${token.slice(0, -4)}AAAA`);
  await sees('The token was refused', page.getByRole('alert'));
  await sees('Belief b');

  for (const text of [
    `Bearer ${token}`,
    ` ${instance.url}/#token=${token}`,
    `"${token.slice(0, 60)}\n${token.slice(60)}"`,
  ]) {
    await paste(text);
    await other.button('Add a pro').waitFor();
    await choose(ACCOUNT, 'Sign out');
    await other.button('Sign in').waitFor();
    expect(await other.button('Add a pro').count()).toBe(0);
  }

  // A draft waits for its author to sign in again.
  await paste(token);
  await other.press('Add a pro');
  await other.page.getByLabel('Your pro').fill('Half a thought');
  service.passDays(1);
  await other.press('Post');
  await other.sees('Your sign-in has expired');
  await button('Sign in').waitFor();
  await paste(await instance.tokens.sign({ id: 'dan', roles: ['contributor'] }, 60_000));
  expect(await other.page.getByLabel('Your pro').inputValue()).toBe('Half a thought');
});

async function startWithProvider(context, options, variables) {
  const provider = await startProvider(options);
  const explorer = await startExplorer(
    context,
    {
      clock: () => new Date(),
      variables: {
        REASONGRAPH_JWT_SECRET: '',
        REASONGRAPH_JWKS_URL: `${provider.issuer}/jwks`,
        REASONGRAPH_JWT_ISSUER: provider.issuer,
        ...variables,
      },
    },
    [provider.issuer],
  );
  await provider.serve(explorer.instance.url);
  return { ...explorer, provider };
}

async function logIn({ page, button, press }, account) {
  await button('Sign in').first().click();
  await page.getByLabel('Account').fill(account);
  await press('Log in');
}

test('under single sign-on, an invited person signs in at the provider, joins, and stays signed in', async (context) => {
  // The provider and the browser go by the real time.
  service.passDays((Date.now() - service.clock()) / 86_400_000);
  await service.ann.get('mutation { createSpace(id: "team", name: "Team") { id } }');
  const owner = service.in('team').as('ann');
  const { code } = await owner.get('mutation { createSpaceInvitation(roles: ["contributor"]) { code } }');
  // Its tokens are always near their end, so that each request renews one.
  const { visit, provider, expectFailures } = await startWithProvider(
    context,
    { audience: 'reasongraph', tokenSeconds: 19 },
    { REASONGRAPH_JWT_AUDIENCE: 'reasongraph', REASONGRAPH_OIDC_CLIENT_ID: 'explorer' },
  );
  expectFailures(/status of 404/);
  const eve = await visit(`/spaces/team/#invitation=${code}`);
  await eve.sees('Sign in with your organisation’s account');
  await logIn(eve, 'eve');
  await eve.press('Join');
  await eve.press('New debate');
  await eve.dialog.getByLabel('Claim').fill('Signed in');
  await eve.submit('Start the debate');
  await eve.sees('by eve at work');
  expect(provider.grants).toEqual(expect.arrayContaining(['authorization_code', 'refresh_token']));

  await eve.choose(ACCOUNT, 'Sign out');
  await eve.sees('This space is private');
  await eventually(() => eve.page.evaluate('JSON.stringify(localStorage)')).not.toContain('eyJ');
  // The provider still knows this browser, and must ask who is at it.
  await eve.button('Sign in').first().click();
  await eve.press('Refuse');
  await eve.sees('Signing in did not work: You said no.');
  expect(eve.page.url()).toContain('/spaces/team/debate?id=');
});

test('with a provider whose access tokens are opaque, the audience is the client and the ID token is used', async (context) => {
  await service.ann.believe('b');
  const { visit, expectFailures } = await startWithProvider(
    context,
    {},
    { REASONGRAPH_JWT_AUDIENCE: 'explorer', REASONGRAPH_REQUIRE_TOKEN: 'true' },
  );
  expectFailures(/status of 401/);
  const fay = await visit('/debate?id=b');
  await fay.sees('Sign in to see this space');
  await logIn(fay, 'fay');
  await fay.button('Add a pro').waitFor();
  await fay.sees('fay at work');
});
