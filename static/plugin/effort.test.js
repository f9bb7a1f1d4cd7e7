import assert from 'node:assert/strict';
import { EventEmitter } from 'node:events';
import test from 'node:test';
import { Effort } from './effort.js';
import { SessionEvents } from './events.js';

const CONFIG = { provider: 'p', model: 'm', reasoningEffort: 'high' };
const session = { id: 's', header: {} };

function steered(request) {
  const llm = { resolveModelInfo: async () => ({ reasoning: { efforts: [{ id: 'off' }, { id: 'high' }] } }) };
  const ctx = Object.assign(new EventEmitter(), { get: (name) => ({ llm })[name] });
  const problems = new Map();
  const report = (topic, problem) => (problem ? problems.set(topic, problem) : problems.delete(topic));
  const effort = new Effort(ctx, new SessionEvents(ctx), { operations: {}, request }, report);
  effort.follow({ effort: 'off', sessions: [] });
  return { effort, hook: (name, ...args) => ctx.listeners(name)[0](...args), problems };
}

test('a host that is down leaves the request as it was, which is said until it is back', async () => {
  let down = true;
  const { hook, problems } = steered(async () =>
    down ? Promise.reject(new Error('down')) : { effort: 'off' },
  );
  const request = () => hook('agent/request', { agent: { session } }, async () => CONFIG);
  assert.equal(await request(), CONFIG);
  assert.deepEqual([...problems.values()], ['reasoningEffort was not applied: down']);
  down = false;
  assert.equal((await request()).reasoningEffort, 'off');
  assert.equal(problems.size, 0);
});

test("a user's pick is told until the host has heard it", async () => {
  const told = [];
  const { hook } = steered(async ({ picked }) => {
    told.push(picked);
    if (told.length === 1) throw new Error('down');
    return {};
  });
  hook('session/event', session, { type: 'model/selection' });
  for (let i = 0; i < 3; i++) await hook('agent/request', { agent: { session } }, async () => CONFIG);
  assert.deepEqual(told, [true, true, false]);
});

test('the host is told of a retry, and of the turns since', async (t) => {
  const request = t.mock.fn(async () => ({}));
  const { effort, hook } = steered(request);
  effort.noteRetake(session, { effort: 'max' });
  for (const type of ['turn/start', 'turn/end', 'turn/start']) hook('session/event', session, { type });
  await hook('agent/request', { agent: { session } }, async () => CONFIG);
  assert.deepEqual(request.mock.calls[0].arguments[0].retake, {
    effort: 'max',
    turnsStarted: 2,
    turnsEnded: 1,
  });
});

test('where agents select their model, the effort is selected and the request hook changes nothing', async () => {
  const { hook } = steered(async () => ({ effort: 'off' }));
  let selection = CONFIG;
  const agent = { session, model: { current: () => selection, select: (next) => (selection = next) } };
  await hook('agent/created', { agent });
  assert.deepEqual(selection, { ...CONFIG, reasoningEffort: 'off' });
  assert.equal(await hook('agent/request', { agent }, async () => CONFIG), CONFIG);
});
