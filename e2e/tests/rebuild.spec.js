import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { captured, dumpDir, getJson, postJson, readDump, testPlugin } from '../rig/dumps.js';
import { expect, test } from '../rig/fixtures.js';
import { solidImage } from '../rig/index.js';

/** Goes through what shapes a request, and returns the session and a fork of it. */
async function eventfulSession(dsh) {
  const session = await dsh.createSession();
  await session.prompt('One [[bash seq 5000]] [[flaky]]', { images: [solidImage()] });
  await session.prompt('Refused [[fail 400]]');
  await session.send('Aborted [[say Half an answer]] [[hang]]');
  await expect.poll(async () => JSON.stringify(await session.requests('chat'))).toContain('"reply":"Half an');
  await sleep(500); // DSH tells no one when it has read a chunk, and a cancel that overtakes one ends the stream unfinished
  await session.cancel();
  await session.command('/note A new section');
  await session.command('/add-tool extra');
  await session.prompt('Cut short [[cut]]');
  await dsh.restart();
  await session.selectModel(dsh.models.pro);
  await session.prompt('So large that DSH prunes [[usage {"input":990000,"cached":64,"output":5}]]');
  await session.prompt('Go on [[long 6000]]');
  await session.command('/compact');
  await session.prompt('After the summary');
  const fork = dsh.session((await dsh.call('session/fork', { sessionId: session.id })).sessionId);
  // In the foreground, so that its report starts no turn that a restart would cut.
  const task = { description: 'Delegated task', prompt: 'Look around', run_in_background: false };
  await fork.prompt(`In the fork [[tool subagent ${JSON.stringify(task)}]]`);
  await expect.poll(async () => (await dsh.listSessions()).some(({ running }) => running)).toBe(false);
  return { session, fork };
}

/** All but what DSH does not log: a title's usage and a summarizer's instruction. */
function essence({ top: { purpose }, sha1, request, turn, step, response }) {
  const { replyId, reason, usage, blocks } = response;
  const call = { purpose, turn, step, replyId, reason: reason.kind, blocks };
  if (purpose === 'session-title') return { ...call, sha1 };
  if (purpose === 'compaction')
    return { ...call, usage, request: { ...request, messages: request.messages.slice(0, -1) } };
  return { ...call, usage, sha1 };
}

const dumpIds = (dsh) => fs.readdirSync(dumpDir(dsh)).filter((name) => !name.includes('.'));
const readAll = (dsh) =>
  Object.fromEntries(dumpIds(dsh).map((id) => [id, readDump(dumpDir(dsh, id)).map(essence)]));

test('rebuilt calls equal the captured ones, hash for hash @0.1 @0.1.5', async ({ startDsh }) => {
  const dsh = await startDsh({ extraPlugins: [testPlugin('changes')] });
  const { session, fork } = await eventfulSession(dsh);
  await dsh.restart();
  const original = readAll(dsh);
  const received = (await dsh.model.requests()).length;
  expect(Object.keys(original)).toHaveLength(3);
  expect(await postJson(dsh, 'rebuild', { all: true })).toMatchObject({ calls: 0, checked: 3, failed: [] });

  for (const id of dumpIds(dsh)) fs.rmSync(dumpDir(dsh, id), { recursive: true });
  const estimate = await postJson(dsh, 'rebuild', { all: true, estimate: true });
  expect(dumpIds(dsh)).toEqual([]);
  expect(await postJson(dsh, 'rebuild', { all: true })).toEqual(estimate);
  expect(await postJson(dsh, 'rebuild', { all: true })).toMatchObject({ calls: 0, failed: [] });

  expect(readAll(dsh)).toEqual(original);
  expect(estimate.calls).toBe(Object.values(original).flat().length);
  expect(await dsh.model.requests()).toHaveLength(received);
  expect(await dsh.listSessions()).not.toContainEqual(
    expect.objectContaining({ sessionId: 'dsh-retake-replay' }),
  );
  const { sessions, total } = await getJson(dsh, 'overview');
  expect(sessions.find(({ id }) => id === fork.id).parent).toBe(session.id);
  expect(estimate.bytes / total).toBeCloseTo(1, 1);

  const { segments } = await getJson(dsh, `outline?id=${session.id}`);
  const rewrites = dsh.line === '0.1.5' ? ['compaction'] : ['pruned', 'compaction']; // the rig's 0.1.5 has no pruner
  expect(segments.map(({ cause }) => cause)).toEqual(expect.arrayContaining(rewrites));

  // A rebuilt request reaches the model as the original did.
  const { calls } = await getJson(dsh, `calls?id=${session.id}`);
  expect(calls.every(({ rebuilt }) => rebuilt)).toBe(true);
  expect(await postJson(dsh, 'ask', { id: session.id, seq: calls.at(-1).seq, times: 1 })).toMatchObject({
    ok: true,
  });
  const asked = (await dsh.model.requests()).at(-1);
  expect(asked.raw).toEqual((await session.requests('chat')).at(-1).raw);
});

test('gaps are filled, and the captured calls keep their numbers and their files', async ({ startDsh }) => {
  const dsh = await startDsh({});
  const session = await dsh.createSession();
  await session.rename('With gaps');
  for (const [turn, enabled] of [false, true, false, true].entries()) {
    await postJson(dsh, 'capture', { enabled });
    await session.prompt(`Prompt ${turn + 1}`);
    await expect.poll(async () => (await getJson(dsh, 'status')).captured).toBe(turn + 1);
  }
  const files = () =>
    ['objects', 'requests', 'responses'].map((name) =>
      fs.readFileSync(path.join(dumpDir(dsh, session.id), `${name}.jsonl`), 'utf8'),
    );
  const before = files();
  expect(await getJson(dsh, `past?id=${session.id}`)).toMatchObject({ missing: 2 });
  expect(await postJson(dsh, 'rebuild', { id: session.id })).toMatchObject({ calls: 2 });
  expect(files()).toEqual(before);

  await session.prompt('Prompt 5');
  await expect.poll(async () => (await getJson(dsh, 'status')).captured).toBe(5);
  const { calls } = await getJson(dsh, `calls?id=${session.id}`);
  expect(calls.map(({ turn, seq, rebuilt = false }) => [turn, seq, rebuilt])).toEqual([
    [1, 100_001, true],
    [2, 1, false],
    [3, 100_002, true],
    [4, 2, false],
    [5, 3, false],
  ]);
  expect(await getJson(dsh, `outline?id=${session.id}`)).toMatchObject({ segments: [{}], damageTotal: 0 });

  const { child } = await postJson(dsh, 'fork', { id: session.id, turn: 4 });
  await dsh.session(child).waitForTurn(4);
  await captured(dsh, dsh.session(child));
  await postJson(dsh, 'delete', { id: child });
  await session.send('Streaming [[say Half an answer]] [[hang]]');
  await dsh.waitForRequest((request) => JSON.stringify(request).includes('"reply":"Half an'));
  expect(await postJson(dsh, 'rebuild', { all: true })).toMatchObject({ calls: 0, deleted: 1 });
  expect(await postJson(dsh, 'rebuild', { id: child })).toMatchObject({ calls: 1 });
  await session.cancel();
  expect(await postJson(dsh, 'rebuild', { all: true })).toMatchObject({ calls: 0, deleted: 0 });
});

test('sessions from before the install are rebuilt, with a finding two clicks from the tab', async ({
  startDsh,
  appFor,
}) => {
  const dsh = await startDsh({ plugin: false });
  const sessions = [];
  for (const title of ['Opened', 'Listed', 'Damaged']) {
    const session = await dsh.createSession();
    await session.rename(title);
    await session.prompt(`About ${title} [[bash echo hi]]`);
    sessions.push(session);
  }
  const [opened, listed, damaged] = sessions;
  await opened.prompt('Read twice [[bash seq 2000]] [[bash seq 2000]]');
  await listed.prompt('Read twice [[bash seq 2 3000]] [[bash seq 2 3000]]');
  await dsh.stop();
  const log = fs.globSync(path.join(dsh.home, 'sessions/*', damaged.id, '*.jsonl*'))[0];
  const bytes = fs.readFileSync(log);
  const middle = Math.floor(bytes.length / 2);
  fs.writeFileSync(log, bytes.fill(0, middle, middle + 64));
  await dsh.installation.addPlugin();
  await dsh.start();

  const app = await appFor(dsh);
  const { page } = app;
  await app.open(opened);
  await app.openTab('LLM Dump');
  const tab = page.locator('.rt-tab');
  await expect(tab).toContainText("This session's 5 model calls can be rebuilt");
  await tab.getByRole('button', { name: "Rebuild from DSH's log" }).click();
  await expect(tab.locator('[data-kind="repeated-result"]')).toContainText('seq 2000');
  await expect(tab).toContainText('About Opened');
  await tab.getByRole('button', { name: 'Calls', exact: true }).click();
  await expect(tab.getByText('Rebuilt', { exact: true })).toHaveCount(5);

  await tab.getByRole('button', { name: 'Rebuild past sessions' }).click();
  const dialog = page.getByRole('dialog', { name: 'Rebuild past sessions' });
  await expect(dialog).toContainText(/1 session can be rebuilt.*Listed.*5 calls/);
  await expect(dialog).toContainText(damaged.id);
  await page.keyboard.press('Enter');
  await expect(dialog).toContainText('Rebuilt 1 session: 5 calls');
  await expect(dialog.locator('[data-kind="repeated-result"]', { hasText: 'seq 2 3000' })).toBeVisible();
  await page.screenshot({ path: test.info().outputPath('first-finding.png') });
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: /^LLM Dumps/ }).click();
  await expect(page.getByRole('table', { name: 'LLM Dumps' })).toContainText('Listed');
});
