import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expectAccessible } from '../rig/axe.js';
import { captured, getJson, hostsOf, postJson, readLines, testPlugin } from '../rig/dumps.js';
import { expect, test } from '../rig/fixtures.js';

const AWKWARD_PROMPT = 'Think in {{x}}, {{ y }} and {{model}} first: $& 想';

const auditLines = (dir) => readLines(path.join(dir, 'audit.jsonl'));
const consumed = (dsh) => readLines(path.join(dsh.home, 'consumer.json'))[0];
const offersThink = (request) =>
  JSON.parse(request.raw).tools.some((tool) => (tool.function ?? tool).name === 'think');

const save = async (dsh, changes) =>
  expect(await postJson(dsh, 'inspector', changes)).toMatchObject({ ok: true });

/** Waits until DSH has taken up an edit of the profile, during which its routes are briefly away. */
const expectLocked = (dsh, locked) =>
  expect(async () => expect(await getJson(dsh, 'inspector')).toMatchObject({ locked })).toPass();

/** Runs a turn, which must succeed, and returns the effort that the model was asked for. */
async function effortOfTurn(session) {
  expect((await session.prompt('Go on')).data.reason.kind).toBe('completed');
  return (await session.requests('chat')).at(-1).effort;
}

/** Every session gets a forced effort, and its own back, also across forks and a restart. */
async function forceAndRestore(dsh) {
  const [plain, picky] = [await dsh.createSession(), await dsh.createSession()];
  expect(await effortOfTurn(plain)).toBe('high');
  await picky.selectModel(dsh.models.flash, 'max');
  expect(await effortOfTurn(picky)).toBe('max');

  await save(dsh, { reasoningEffort: 'none' });
  expect([await effortOfTurn(plain), await effortOfTurn(picky), await effortOfTurn(picky)]).toEqual([
    'off',
    'off',
    'off',
  ]);
  const fork = dsh.session((await dsh.call('session/fork', { sessionId: picky.id })).sessionId);
  const { child } = await postJson(dsh, 'fork', { id: plain.id, turn: 2, effort: 'low' });
  expect(
    (await dsh.waitForRequest(({ sessionId, kind }) => sessionId === child && kind === 'chat')).effort,
  ).toBe('low');

  const retried = dsh.session((await postJson(dsh, 'fork', { id: picky.id, turn: 2 })).child);
  await retried.waitForTurn(2);
  await captured(dsh, retried);
  // The title is read from DSH's cache of the session, which DSH writes a moment after a rename.
  await expect.poll(async () => (await getJson(dsh, `stream?id=${retried.id}`)).meta.title).toMatch(/^v2 · /);

  await dsh.restart();
  await save(dsh, { reasoningEffort: 'medium' });
  expect(await effortOfTurn(plain)).toBe('high');
  expect((await getJson(dsh, 'status')).inspector).toEqual([
    expect.stringMatching(/"medium" is left out .* off, low, high, max/),
  ]);
  await save(dsh, { reasoningEffort: null });
  expect([await effortOfTurn(fork), await effortOfTurn(picky), await effortOfTurn(picky)]).toEqual([
    'max',
    'max',
    'max',
  ]);
  expect(await effortOfTurn(retried)).toBe('max');
  expect(await getJson(dsh, 'inspector')).toMatchObject({
    problems: [],
    efforts: ['off', 'low', 'high', 'max'],
  });
}

/** The note beside DSH's model picker says which effort will be sent. */
async function followInComposer(app) {
  const { dsh, page } = app;
  const earlier = await dsh.createSession();
  await earlier.selectModel(dsh.models.flash, 'high'); // a new session starts with the last pick
  const session = await app.open();
  const note = page.locator('.rt-effort-sent');
  const picker = page.getByRole('button', { name: /flash/i }).and(page.locator(':not(.rt)')).last();
  expect(await effortOfTurn(session)).toBe('high');

  await save(dsh, { reasoningEffort: 'max' });
  await app.composer.click();
  await expect(note).toHaveText('Sends Max');
  expect(await effortOfTurn(session)).toBe('max');

  await save(dsh, { reasoningEffort: null });
  await expect(note).toHaveText('Sends High');
  await expect(picker).toContainText('Max');
  expect(await effortOfTurn(session)).toBe('high');
  await expect(note).toHaveCount(0);
  await expect(picker).toContainText('High');

  await save(dsh, { reasoningEffort: 'max' });
  await session.selectModel(dsh.models.flash, 'low');
  await page.getByRole('tab', { name: 'Chat' }).click();
  await expect(note).toHaveText('Sends Max');
}

test('an effort holds for every session, and the composer says so @0.1', async ({ startDsh, appFor }) => {
  const dsh = await startDsh();
  await test.step('forced and restored', () => forceAndRestore(dsh));
  await test.step('in the composer', () => followInComposer(appFor(dsh)));
});

test('every switch holds from the first step of a headless run @0.1', async ({ startDsh }) => {
  const config = {
    reasoningEffort: 'none',
    externalThinking: true,
    thinkPrompt: AWKWARD_PROMPT,
    persistSession: true,
  };
  const dsh = await startDsh({ web: false, config, extraPlugins: [testPlugin('consumer')] });
  expect(await dsh.headless('Hello')).toMatchObject({ code: 0, forced: false });

  const requests = await dsh.model.requests({ kind: 'chat' });
  expect(requests.map((request) => [request.effort, offersThink(request)])).toEqual([
    ['off', true],
    ['off', true],
  ]);
  expect(requests[0].messages[0].text).toContain(AWKWARD_PROMPT);
  expect(requests[1].messages.at(-1)).toMatchObject({ role: 'tool', text: 'Noted.' });

  const dir = path.join(dsh.home, 'dsh-retake/audit');
  const lines = auditLines(dir);
  const { thoughts } = JSON.parse(lines.find(({ tag }) => tag === 'think').payload.arguments);
  expect(consumed(dsh)).toMatchObject({
    flushed: true,
    traffic: { thinkCalls: 1, thinkChars: thoughts.length },
  });
  expect(lines.map(({ seq }) => seq)).toEqual(lines.map((_, i) => i + 1));
  expect(lines.find(({ tag }) => tag === 'consumer').payload.self).toBe('[Circular]');
  expect(fs.statSync(path.join(dir, 'audit.jsonl')).mode & 0o777).toBe(0o600);
});

test('the audit log is whole and in order across a killed host, and stays out of git', async ({
  startDsh,
}) => {
  const dsh = await startDsh({ config: { persistSession: true, logDir: '.dsh-inspector' } });
  const git = (...args) => execFileSync('git', args, { cwd: dsh.workspace, encoding: 'utf8', stdio: 'pipe' });
  git('init');
  const session = await dsh.createSession();
  const turn = session.prompt('Talk [[bash echo hi]] [[chunks 30]] [[slow 40]]');
  await dsh.waitForRequest(({ messages }) => messages.at(-1).role === 'tool');
  process.kill(hostsOf(dsh)[0].pid, 'SIGKILL');
  await turn;
  const events = await session.events();
  await dsh.stop();

  const lines = auditLines(path.join(dsh.workspace, '.dsh-inspector'));
  expect(lines.map(({ seq }) => seq)).toEqual(lines.map((_, i) => i + 1));
  const story = lines.map(({ tag, payload }) => (tag === 'session/event' ? payload.type : tag));
  const landmarks = ['turn/start', 'reasoning', 'assistant/message', 'tool/result', 'turn/end'];
  expect(story.filter((step) => landmarks.includes(step)).join(' ')).toMatch(
    /^turn\/start (reasoning )+assistant\/message (reasoning )?tool\/result (reasoning )+assistant\/message turn\/end/,
  );
  expect(lines.map(({ payload }) => payload)).toEqual(
    expect.arrayContaining(events.filter(({ type }) => landmarks.includes(type))),
  );
  expect(git('status', '--porcelain')).toBe('');
});

test('bad settings are named, good ones apply live, and the tab shows thoughts and traffic', async ({
  startDsh,
  appFor,
}) => {
  const config = {
    persistSession: true,
    logDir: '/dev/null/audit',
    externalThinking: 'yes',
    thinkPromt: 'typo',
  };
  const dsh = await startDsh({ config, extraPlugins: [testPlugin('consumer')] });
  const app = appFor(dsh);
  await test.step('bad settings', () => surviveBadSettings(app));
  await test.step('the settings page and the tab', () => switchOnThePage(app));
});

async function surviveBadSettings(app) {
  const { dsh, page } = app;
  const session = await app.open();
  expect((await app.prompt('Hello')).data.reason.kind).toBe('completed');
  expect(offersThink((await session.requests('chat'))[0])).toBe(false);
  await expect.poll(() => consumed(dsh)?.flushed).toContain('/dev/null');

  await app.openTab('LLM Dump');
  for (const problem of [
    'externalThinking must be true or false',
    'unknown key "thinkPromt"',
    'audit lines were not written',
    'has a cycle',
  ]) {
    await expect(page.getByText(problem)).toBeVisible();
    expect(dsh.output).toContain(problem);
  }

  const hosts = hostsOf(dsh);
  await dsh.installation.configure({ config: { externalThinking: true } });
  await expect(page.getByText('The inspector has a problem')).toBeHidden();
  await expectLocked(dsh, ['externalThinking']);
  expect(hostsOf(dsh), 'a config edit restarts nothing').toEqual(hosts);
  await app.prompt('Again');
  expect(offersThink((await session.requests('chat')).at(-1))).toBe(true);
}

async function switchOnThePage(app) {
  const { dsh, page } = app;
  await dsh.installation.configure({ config: { persistSession: false } });
  await expectLocked(dsh, ['persistSession']);
  const session = await app.open();
  await app.prompt('Untouched');
  const settings = await app.openSettings();
  await expect(settings.getByLabel('Reasoning effort')).toBeHidden();
  await settings.getByText('Advanced').press('Enter');
  await expect(settings.getByRole('switch', { name: 'Audit log' })).toBeDisabled();
  await expect(settings).toContainText('Switching changes the cached prefix');
  await settings.getByLabel('Reasoning effort').selectOption('low');
  await settings.getByRole('switch', { name: 'External thinking' }).click();
  await settings.getByLabel('Think prompt').fill(AWKWARD_PROMPT);
  await settings.getByRole('button', { name: 'Save' }).first().click();
  await expect(settings.getByRole('button', { name: 'Save' }).first()).toBeDisabled();
  await settings.getByLabel('Audit folder').fill('relative');
  await settings.getByLabel('Audit folder').press('Enter');
  await expect(settings.getByRole('alert')).toContainText('the path must be absolute');
  await expectAccessible(page, '.rt-settings');
  await page.keyboard.press('Escape');

  await app.openTab('LLM Dump');
  await page.getByRole('button', { name: 'Traffic' }).click();
  const share = page.getByRole('row', { name: 'How many turns began with think?' });
  await expect(share).toContainText('not offered');
  await session.prompt('Think it over');
  await expect(share).toContainText('1 of 1 (100%)');
  await expect(page.getByRole('row', { name: 'came from the cache' })).toContainText(/\d+%/);
  await page.getByText('All counts').click();
  await expect(page.getByRole('row', { name: 'Uses of the think tool' })).toContainText('1');
  await expectAccessible(page, '.rt-tab');
  const [untouched, thinking] = await session.requests('chat');
  expect([untouched, thinking].map((request) => [request.effort, offersThink(request)])).toEqual([
    ['high', false],
    ['low', true],
  ]);
  expect(JSON.stringify(thinking.messages)).toContain(AWKWARD_PROMPT);

  await page.getByRole('button', { name: 'Transcript', exact: true }).click();
  await page.locator('.rt-row', { hasText: '→ think(' }).click();
  await expect(page.locator('.rt-part-thought')).toContainText(
    'Thoughts that the model wrote into a tool call',
  );

  await save(dsh, { externalThinking: false, trafficAnalysis: false });
  await page.getByRole('button', { name: 'Traffic' }).click();
  await expect(page.getByText('Traffic analysis is off')).toBeVisible();
  await session.prompt('Plain again');
  expect(
    JSON.stringify(
      (await session.requests('chat')).at(-1).messages.findLast(({ role }) => role === 'system'),
    ),
  ).not.toContain('{{x}}');
  expect((await getJson(dsh, `traffic?id=${session.id}`)).session.sums.calls).toBe(4);
}
