import fs from 'node:fs';
import path from 'node:path';
import {
  dumpDir,
  getJson,
  hashOf,
  hostsOf,
  readDump,
  readLines,
  setEnabled,
  testPlugin,
} from '../rig/dumps.js';
import { expect, test } from '../rig/fixtures.js';
import { bodyWithoutClock, solidImage } from '../rig/index.js';

const chatCalls = (dsh, id) => readDump(dumpDir(dsh, id)).filter(({ top }) => !top.purpose);
const status = (dsh) => () => getJson(dsh, 'status');

/** Every call that the witness plugin saw is stored once, whole, with its response and under its right hash. */
function expectAllStored(dsh) {
  const sent = Object.groupBy(readLines(path.join(dsh.home, 'witness.jsonl')), ({ sessionId }) => sessionId);
  expect(Object.keys(sent)).not.toEqual([]);
  for (const [id, requests] of Object.entries(sent)) {
    const stored = readDump(dumpDir(dsh, id));
    expect(stored.map(({ request }) => request)).toEqual(requests);
    expect(stored.map(({ seq, sha1, response }) => [seq, sha1, response?.request])).toEqual(
      requests.map((request, i) => [i + 1, hashOf(request), hashOf(request)]),
    );
  }
}

test('every kind of call is stored as it was made @0.1 @0.1.5', async ({ startDsh, line }) => {
  const dsh = await startDsh({ extraPlugins: [testPlugin('witness')] });
  const session = await dsh.createSession();
  await session.prompt('看 😀 [[bash echo hi]] [[slow 30]] [[long 4000]]', { images: [solidImage()] });
  await session.prompt('Retried [[flaky]]');
  await session.command('/compact');
  await session.prompt('Failed [[fail 400]]');
  await session.send('Aborted [[say Half an answer]] [[hang]]');
  await expect
    .poll(async () => JSON.stringify(await session.requests('chat')))
    .toContain('"reply":"Half an answer"');
  await session.cancel();
  const parent = await dsh.createSession();
  await parent.prompt('Delegate [[subagent Count]]');
  const { sessionId: child } = await dsh.waitForRequest(({ reply }) => reply.startsWith('About “Count'));
  await expect
    .poll(async () => (await getJson(dsh, `stream?id=${child}`)).meta)
    .toMatchObject({ parent: parent.id, subagent: true });
  await dsh.stop();

  expectAllStored(dsh);
  const purposes = readDump(dumpDir(dsh, session.id)).flatMap(({ top }) => top.purpose ?? []);
  expect(purposes).toEqual([...(line === '0.1.5' ? [] : ['session-title']), 'compaction']);
  const responses = chatCalls(dsh, session.id).map(({ response }) => response);
  expect(responses).toMatchObject([
    { reason: { kind: 'tool-calls' }, interrupted: false, usage: { outputTokens: expect.any(Number) } },
    { reason: { kind: 'stop' }, blocks: [{ type: 'reasoning' }, { type: 'text' }] },
    { reason: { kind: 'error', failure: { status: 503 } }, interrupted: true },
    { reason: { kind: 'stop' } },
    { reason: { kind: 'error', failure: { status: 400 } }, blocks: [] },
    { interrupted: true },
  ]);
  expect(responses[1].firstTokenMs).toBeGreaterThan(0);
  expect(responses[1].ms).toBeGreaterThan(responses[1].firstTokenMs);
  expect(responses[4]).not.toHaveProperty('firstTokenMs');
  for (const file of ['', ...fs.readdirSync(dumpDir(dsh, session.id))]) {
    expect(fs.statSync(path.join(dumpDir(dsh, session.id), file)).mode & 0o077, file).toBe(0);
  }
  await expect.poll(() => hostsOf(dsh)).toEqual([]);
});

test('the model receives the same bytes with and without the plugin', async ({ startDsh }) => {
  const dsh = await startDsh();
  const chat = async () => {
    await dsh.model.reset();
    const session = await dsh.createSession();
    await session.prompt('Look around [[bash echo nothing here]] [[long 3000]]');
    await session.prompt('And now?');
    return { id: session.id, bodies: (await session.requests('chat')).map(bodyWithoutClock) };
  };
  const withPlugin = await chat();
  await dsh.stop();
  await dsh.installation.removePlugin();
  await dsh.start();
  const without = await chat();

  expect(chatCalls(dsh, withPlugin.id)).toHaveLength(3);
  expect(fs.existsSync(dumpDir(dsh, without.id))).toBe(false);
  expect(without.bodies).toEqual(withPlugin.bodies);
});

test('a headless run is stored to its last reply @0.1', async ({ startDsh }) => {
  const dsh = await startDsh({ web: false, extraPlugins: [testPlugin('witness')] });
  expect(await dsh.headless('Greet [[bash echo hello]] [[long 900000]]')).toMatchObject({
    code: 0,
    forced: false,
  });
  expect(await dsh.headless('Fail [[fail 400]]')).toMatchObject({ code: 1, forced: false });

  await expect.poll(() => hostsOf(dsh)).toEqual([]);
  expectAllStored(dsh);
  const replies = fs.readdirSync(dumpDir(dsh)).flatMap((id) => chatCalls(dsh, id).at(-1).response.blocks);
  expect(replies.at(-1).text).toHaveLength(900000);
});

test('a host that is killed, or replaced as the plugin is switched off and on, loses nothing', async ({
  startDsh,
}) => {
  const dsh = await startDsh({ extraPlugins: [testPlugin('witness')] });
  const session = await dsh.createSession();
  const interfere = async (prompt, interference) => {
    const before = hostsOf(dsh)[0];
    const turn = session.prompt(`${prompt} [[long 400]] [[chunks 40]] [[slow 60]]`);
    await expect.poll(() => JSON.stringify(chatCalls(dsh, session.id))).toContain(prompt);
    await interference(before);
    expect((await turn).data.reason.kind).toBe('completed');
    await expect.poll(() => hostsOf(dsh).map(({ pid }) => pid === before.pid)).toEqual([false]);
  };
  await interfere('Killed', ({ pid }) => process.kill(pid, 'SIGKILL'));
  await interfere('Replaced', async () => {
    await setEnabled(dsh, false);
    await setEnabled(dsh, true);
  });
  await expect.poll(status(dsh)).toMatchObject({ host: 'running' });
  await session.prompt('Afterwards');
  await dsh.stop();

  expectAllStored(dsh);
  const texts = chatCalls(dsh, session.id).map(({ response }) => response.blocks.at(-1).text.length);
  expect(texts.slice(0, 2)).toEqual([400, 400]);
});

test('what had streamed is stored when DSH is killed', async ({ startDsh }) => {
  const dsh = await startDsh();
  const session = await dsh.createSession();
  await session.send('Talk [[long 24000]] [[chunks 2400]] [[slow 50]]');
  // By the time DSH has logged this much, the first batches have long been sent.
  await dsh.waitForRequest(({ kind }) => kind === 'chat');
  await (await dsh.createSession()).prompt('Meanwhile [[chunks 20]] [[slow 60]]');
  process.kill(dsh.process.pid, 'SIGKILL');

  await expect.poll(() => hostsOf(dsh)).toEqual([]);
  const [{ response }] = chatCalls(dsh, session.id);
  expect(response).toMatchObject({ reason: null, interrupted: true });
  expect(response.blocks).not.toEqual([]);
});

test('the chat goes on, and the tab says so, when the folder or the host is unusable', async ({
  startDsh,
  appFor,
  page,
}) => {
  const dsh = await startDsh();
  const app = appFor(dsh);
  const session = await app.open();
  fs.mkdirSync(dumpDir(dsh), { recursive: true });
  fs.writeFileSync(dumpDir(dsh, session.id), 'a file where the folder belongs');
  await app.prompt('One [[say The first answer]]');
  await expect(page.getByText('The first answer', { exact: true })).toBeVisible();
  await app.openTab('LLM Dump');
  await expect(page.getByText('2 model calls could not be captured')).toBeVisible();

  fs.rmSync(dumpDir(dsh, session.id));
  const [{ pid, executable }] = hostsOf(dsh);
  fs.renameSync(executable, `${executable}.away`);
  process.kill(pid, 'SIGKILL');
  await expect.poll(status(dsh)).toMatchObject({ host: 'down' });
  expect((await app.prompt('Two')).data.reason.kind).toBe('completed');
  await expect(page.getByText('1 model call not captured yet')).toBeVisible();

  fs.renameSync(`${executable}.away`, executable);
  await expect(page.getByRole('row', { name: /The first answer/ }).last()).toBeVisible();
  await expect.poll(status(dsh)).toMatchObject({ host: 'running', captured: 1, waiting: 0, missed: 2 });
});

test('with the plugins it replaces active, DSH boots and the tab says what to do', async ({
  startDsh,
  appFor,
  page,
}) => {
  const dsh = await startDsh({ extraPlugins: [testPlugin('llm-dump')] });
  await dsh.stop();
  await dsh.installation.addPlugin(testPlugin('dump-manager')); // after ours, so that it would be the one to collide
  await dsh.start();
  const app = appFor(dsh);
  const session = await app.open();
  await app.prompt('Hello');
  await app.openTab('LLM Dump');

  await expect(page.getByText('dsh-llm-dump is active')).toBeVisible();
  await expect(page.getByText('remove dsh-dump-manager')).toBeVisible();
  expect(await getJson(dsh, 'overview')).toMatchObject({ from: 'dump-manager' });
  expect(fs.existsSync(dumpDir(dsh, session.id))).toBe(false);

  await dsh.installation.configure({
    patch: ['test-llm-dump', 'test-dump-manager'].map((id) => ({ id, disabled: true })),
  });
  await expect.poll(status(dsh)).toMatchObject({ rivals: { llmDump: false, dumpManager: false } });
  await app.prompt('Now it is ours');
  await expect(page.getByRole('row', { name: /Now it is ours/ }).first()).toBeVisible();
});
