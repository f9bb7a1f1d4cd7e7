// POST fork on real DSH, judged by what the model receives.
import { readFile, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { asPost, getJson } from '../rig/dumps.js';
import { expect, test } from '../rig/fixtures.js';
import { solidImage } from '../rig/image.js';
import { bodyWithoutClock } from '../rig/model.js';
import { writePlugin } from '../rig/neighbour.js';

/** @typedef {import('../rig/dsh.js').Dsh} Dsh @typedef {import('../rig/session.js').Session} Session */

/** @param {Dsh} dsh @param {object} body */
async function postFork(dsh, body) {
  const response = await dsh.fetch('/api/dsh-dumps/fork', asPost(body));
  return { status: response.status, ...(await response.json()) };
}

/** Forks, and waits for the child's turn to end. @param {Dsh} dsh @param {Session} parent @param {number} turn */
async function retake(dsh, parent, turn, more = {}) {
  const reply = await postFork(dsh, { id: parent.id, turn, ...more });
  expect(reply, reply.error).toMatchObject({ ok: true });
  const child = dsh.session(reply.child);
  await child.waitForTurn(more.step > 1 ? turn + 1 : turn);
  return { child, requests: await child.requests('chat') };
}

/** @param {Session} session @param {string} type */
const lastEvent = async (session, type) =>
  (await session.events()).findLast((event) => event.type === type)?.data;

/** @param {import('../rig/model.js').ModelRequest} request */
const prompts = ({ messages }) => messages.filter((m) => m.role === 'user' && !m.injected).map((m) => m.text);

test('a retry of any turn repeats its request byte for byte @0.1 @0.1.5', async ({ dsh }) => {
  const instructions = path.join(dsh.workspace, 'AGENTS.md');
  await writeFile(instructions, 'Answer briefly.');
  const parent = await dsh.createSession();
  await parent.rename('很长的标题'.repeat(30));
  await parent.prompt('first', { images: [solidImage()] });
  await parent.prompt('', { images: [solidImage({ rgb: [9, 9, 9] })] });
  await parent.prompt('failed [[fail 400]]');
  await parent.prompt('long [[long 9000]]');
  await parent.command('/compact');
  await parent.prompt('after the compaction');
  const [originals, log] = [await parent.requests('chat'), await parent.events()];

  const titles = new Set();
  for (const [i, original] of originals.entries()) {
    const { child, requests } = await retake(dsh, parent, i + 1);
    expect(requests.map(bodyWithoutClock), `turn ${i + 1}`).toEqual([bodyWithoutClock(original)]);
    titles.add((await lastEvent(child, 'session/title')).title);
  }
  expect(titles.size).toBe(5);
  expect(await parent.events()).toEqual(log);
  await rm(instructions);
});

test('a turn is retried while the parent runs, without what was queued or steered @0.1 @0.1.5', async ({
  dsh,
}) => {
  const parent = await dsh.createSession();
  await parent.send('one [[say waiting]] [[hang]]');
  await expect.poll(async () => (await parent.requests('chat')).length).toBe(1);
  await parent.cancel();
  const gate = path.join(dsh.workspace, 'gate');
  await parent.send('two [[bash until [ -e gate ]; do sleep 0.05; done]]');
  await expect.poll(() => lastEvent(parent, 'tool/call')).toBeTruthy();
  await parent.send('steered', { mode: 'steer' });
  await parent.send('three');
  await parent.send('four [[hang]]');
  await writeFile(gate, '');
  await expect.poll(async () => (await parent.requests('chat')).length).toBe(5);

  const queued = await retake(dsh, parent, 3);
  expect(queued.requests.map(bodyWithoutClock)).toEqual([
    bodyWithoutClock((await parent.requests('chat'))[3]),
  ]);
  expect(JSON.stringify(await queued.child.events())).not.toContain('four [[hang]]');
  await queued.child.prompt('next');
  expect(prompts((await queued.child.requests('chat'))[1]).slice(-2)).toEqual(['three', 'next']);

  const steered = await retake(dsh, parent, 2, { text: 'two again' });
  expect(steered.requests.map(prompts)).toEqual([['one [[say waiting]] [[hang]]', 'two again']]);
  const redone = await retake(dsh, parent, 2, { step: 2, text: 'corrected' });
  expect(prompts(redone.requests[0]).slice(-2)).toEqual(['steered', 'corrected']);
  const aborted = await retake(dsh, parent, 1, { text: 'one again' });
  expect(aborted.requests.map(prompts)).toEqual([['one again']]);
  await parent.cancel();
  await rm(gate);
});

test('a turn after one that was stopped before any reply is retried @0.1 @0.1.5', async ({ dsh }) => {
  const parent = await dsh.createSession();
  await parent.send('one [[slow 60000]]');
  await expect.poll(() => parent.requests('chat')).toHaveLength(1);
  await dsh.call('session/cancel', { sessionId: parent.id }); // DSH 0.1 logs no end for this turn
  await parent.prompt('two');
  const child = dsh.session((await postFork(dsh, { id: parent.id, turn: 2 })).child);
  const [, original] = await parent.requests('chat');
  await expect
    .poll(async () => (await child.requests('chat')).map(bodyWithoutClock))
    .toEqual([bodyWithoutClock(original)]);
});

test('the child keeps its preset and workspace, and never gains permission @0.1 @0.1.5', async ({
  dsh,
  line,
}) => {
  const parent = await dsh.createSession(line === '0.1.5' ? {} : { agentPreset: 'minimal' });
  await parent.command('/permission danger-full-access');
  await parent.prompt('one');
  await parent.command('/permission read-only');
  await parent.prompt('two');
  const originals = await parent.requests('chat');

  const first = await retake(dsh, parent, 1);
  expect(first.requests[0].tools).toEqual(originals[0].tools);
  expect(await first.child.command('/permission')).toContain('current preset read-only');
  const { workspace } = await dsh.call('workspace/create', { path: dsh.workspace });
  expect(workspace.sessionIds).toContain(first.child.id);

  // The notice of the changed approval policy was waiting beside this prompt.
  await parent.command('/permission workspace-write');
  const second = await retake(dsh, parent, 2);
  expect(second.requests.map(bodyWithoutClock)).toEqual([bodyWithoutClock(originals[1])]);
  expect(await second.child.command('/permission')).toContain('current preset read-only');
});

test('a retry keeps the model of its turn, and no choice changes the default @0.1 @0.1.5', async ({
  startDsh,
}) => {
  const dsh = await startDsh();
  const { flash, pro } = dsh.models;
  const parent = await dsh.createSession();
  await parent.prompt('one');
  await parent.selectModel(pro, 'max');
  await parent.prompt('two');
  await parent.selectModel(flash, 'low');
  const originals = await parent.requests('chat');

  for (const turn of [1, 2]) {
    const { requests } = await retake(dsh, parent, turn);
    expect(requests.map(bodyWithoutClock)).toEqual([bodyWithoutClock(originals[turn - 1])]);
  }
  const { child } = await retake(dsh, parent, 1, { model: pro, effort: 'off' });
  await dsh.installation.configure({ config: { reloaded: true } });
  await child.prompt('and then');
  const [chosen, later] = await child.requests('chat');
  expect(JSON.parse(String(chosen.raw))).toMatchObject({ model: pro, thinking: { type: 'disabled' } });
  expect(later).toMatchObject({ model: pro, effort: chosen.effort });

  const fresh = await dsh.createSession();
  await fresh.prompt('new');
  expect(await fresh.requests('chat')).toMatchObject([{ model: flash, effort: 'low' }]);
});

test('a stored session whose prompt has no rpcId is edited with capture off @0.1 @0.1.5', async ({
  startDsh,
}) => {
  const dsh = await startDsh({ web: false });
  await dsh.headless('from the terminal');
  await writeFile(path.join(dsh.home, 'llm-dumps', 'config.json'), '{"enabled":false}');
  await dsh.start();
  const [{ sessionId }] = await dsh.model.requests({ kind: 'chat' });
  const { child, requests } = await retake(dsh, dsh.session(sessionId), 1, { text: 'from the page' });
  expect(requests.map(prompts)).toEqual([['from the page']]);

  await dsh.restart(); // so that the child, too, is read from disk
  const again = await retake(dsh, child, 1);
  expect(again.requests.map(bodyWithoutClock)).toEqual(requests.map(bodyWithoutClock));
});

test('a refused fork says why and makes no session @0.1 @0.1.5', async ({ dsh }) => {
  const parent = await dsh.createSession();
  await parent.prompt('one');
  const { id } = parent;
  const sessions = (await dsh.listSessions()).length;
  for (const [body, status, error] of /** @type {const} */ ([
    [{ id: 'session-none', turn: 1 }, 404, 'DSH has no session "session-none"'],
    [{ id, turn: 2 }, 404, 'there is no turn 2'],
    [{ id, turn: 1, text: ' \n' }, 400, 'the prompt is empty'],
    [{ id, turn: 1, model: 'none' }, 400, 'DSH offers no model "none"'],
    [{ id, turn: 1, effort: 'medium' }, 400, 'has no effort "medium"'],
  ])) {
    expect(await postFork(dsh, body)).toMatchObject({ status, error: expect.stringContaining(error) });
  }
  expect(await dsh.listSessions()).toHaveLength(sessions);
  expect(dsh.output, 'the check at boot').not.toContain('this DSH lacks');
});

test('an edit leaves nothing of the old prompt in the child @0.1 @0.1.5', async ({ startDsh, line }) => {
  // Stock DSH 0.2 sends the session's log along with each request.
  const patch = line === '0.2' ? [{ id: 'session-log-deepseek', config: { enabled: true } }] : [];
  const dsh = await startDsh({ patch });
  const parent = await dsh.createSession();
  await parent.send('one secret-1 [[bash until [ -e gate ]; do sleep 0.05; done]]');
  await parent.send('two secret-2');
  await parent.send('three secret-3');
  await writeFile(path.join(dsh.workspace, 'gate'), '');
  await parent.waitForTurn(3);

  const first = await retake(dsh, parent, 1, { text: 'EDITED' });
  const second = await retake(dsh, parent, 2, { text: 'EDITED' });
  const redone = await retake(dsh, parent, 1, { step: 2, text: 'EDITED' });
  expect(first.requests.map(prompts)).toEqual([['EDITED']]);
  expect(second.requests.map(prompts)).toEqual([[expect.stringContaining('one'), 'EDITED']]);
  expect(String(second.requests[0].raw).includes('dsh_session_log')).toBe(line === '0.2');

  await dsh.restart();
  for (const [{ child }, gone] of [
    [first, /secret/],
    [second, /secret-[23]/],
    [redone, /secret-[23]/],
  ]) {
    await child.prompt('after a restart');
    const requests = await child.requests();
    expect(prompts(requests.at(-1)).slice(-2)).toEqual(['EDITED', 'after a restart']);
    expect(requests.map(({ raw }) => raw).join() + JSON.stringify(await child.events())).not.toMatch(gone);
  }
});

test('a redo goes on from any step with a correction, as a version @0.1 @0.1.5', async ({ dsh }) => {
  const parent = await dsh.createSession();
  await parent.prompt('one');
  await parent.prompt('two [[bash echo a >> steps; echo first]] [[bash echo b >> steps; echo second]]');
  await parent.prompt('three');
  const originals = (await parent.requests('chat')).slice(1, 4);
  const said = ({ messages }) => messages.filter((m) => !m.injected);

  let child;
  for (const [i, original] of originals.entries()) {
    const redone = await retake(dsh, parent, 2, { step: i + 1, text: 'No: stop here.' });
    const correction = expect.objectContaining({ role: 'user', text: 'No: stop here.' });
    expect(redone.requests.map(said), `step ${i + 1}`).toEqual([[...said(original), correction]]);
    child = redone.child;
  }
  expect(await readFile(path.join(dsh.workspace, 'steps'), 'utf8')).toBe('a\nb\n');
  const { versions } = await getJson(dsh, `versions?id=${child.id}`);
  expect(versions.map(({ step }) => step)).toEqual([undefined, 1, 2, 3]);

  const [corrected] = await child.requests('chat');
  const again = await retake(dsh, child, 3);
  expect(again.requests.map(bodyWithoutClock)).toEqual([bodyWithoutClock(corrected)]);
});

test('a child with the wrong history gets no prompt, and is not left behind @0.1 @0.1.5', async ({
  startDsh,
}, info) => {
  // By the session's title, it makes DSH cut late or adds a message to the child, or it takes a method away.
  const neighbour = await writePlugin(info.outputPath('neighbour'), {
    node: `let mode;
      ctx.on('session/event', (_, { type, data }) => {
        if (type !== 'session/title') return;
        mode = data.title;
        if (mode === 'lacking') Object.getPrototypeOf(ctx.get('workspaceRegistry')).archiveSession = undefined;
      });
      ctx.inject(['sessions'], ({ sessions }) => {
        const store = Object.getPrototypeOf(sessions);
        const { prepare } = store;
        store.prepare = function (id, options) {
          if (mode !== 'late') return prepare.call(this, id, options);
          const parent = sessions.get(options.meta.parentSession);
          const seed = parent.snapshotEvents?.() ?? parent.events;
          const meta = { ...options.meta, ...('seedLength' in options.meta && { seedLength: seed.length }) };
          return prepare.call(this, id, { seed, meta, inheritedEventCount: seed.length });
        };
      });
      ctx.on('agent/created', ({ agent }) => {
        const message = { id: 'm', role: 'user', source: { kind: 'user' }, content: [{ type: 'text', text: 'x' }] };
        if (mode === 'adding') agent.session.append('user/message', message, { surfaceOp: 'append' });
      });`,
  });
  const dsh = await startDsh({ extraPlugins: [neighbour] });
  const parent = await dsh.createSession();
  await parent.prompt('one');
  await parent.prompt('two');
  /** @param {string} mode */
  async function editWhile(mode) {
    await parent.rename(mode);
    return postFork(dsh, { id: parent.id, turn: 2, text: 'EDITED' });
  }

  expect(await editWhile('late')).toMatchObject({ status: 502, code: 'WRONG_HISTORY' });
  await dsh.restart();
  expect(await dsh.listSessions()).toMatchObject([{ sessionId: parent.id }]);

  expect(await editWhile('adding')).toMatchObject({ status: 502, code: 'WRONG_HISTORY' });
  const others = (await dsh.listSessions())
    .map(({ sessionId }) => sessionId)
    .filter((id) => id !== parent.id);
  const { archivedSessionIds } = await dsh.call('workspace/archiveSession', {
    sessionId: (await dsh.createSession()).id,
  });
  expect(archivedSessionIds).toEqual(expect.arrayContaining(others));

  expect(await editWhile('lacking')).toMatchObject({
    status: 501,
    error: expect.stringContaining('workspaceRegistry.archiveSession'),
  });
  expect(await dsh.model.requests({ kind: 'chat' })).toHaveLength(2);
});
