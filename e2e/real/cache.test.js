// One session with a real model, whose every count and cache verdict is held against the server's own.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { dumpDir, getJson, postJson, readDump, testPlugin } from '../rig/dumps.js';
import { waitFor } from '../rig/wait.js';
import { startReal } from './real.js';

const TOLERANCE = 0.05;
// What the chat template puts around a message: its start, its role, two line breaks and its end.
const FRAME_TOKENS = 5;
// The plugin calls no smaller loss a miss.
const SMALLEST_MISS = 128;
const NOTE = '/note The ferry is called Isle of Lewis.';

let real;
let session;
/** The newest conversation call, as `step` gave it. */
let latest;

before(async () => {
  real = await startReal({ extraPlugins: [testPlugin('changes')], dir: process.env.REAL_DIR });
  session = await real.createSession();
});

after(() => real?.close());

/** A prompt of some 300 tokens, so that a lost message is well above rounding. */
function report(town) {
  const days = Array.from(
    { length: 14 },
    (_, i) => `On day ${i + 1} the ferry from ${town} left late, and the harbour master wrote down why.`,
  );
  return `${days.join('\n')}\nWhere did the ferry leave from?`;
}

/** Does something to its end, checks the counts of its calls, and gives the last as the server, the dump and the plugin have it. */
async function step(act) {
  const startedAt = Date.now();
  const known = real.llama.calls.length;
  await act();
  const dumped = await waitFor('the calls to be stored and logged', () => {
    const fresh = readDump(dumpDir(real.dsh, session.id)).filter(({ at }) => Date.parse(at) >= startedAt);
    const ended = fresh.length > 0 && fresh.every(({ response }) => response);
    return ended && real.llama.calls.length === known + fresh.length && fresh;
  });
  const calls = (await getJson(real.dsh, `calls?id=${session.id}`)).calls.slice(-dumped.length);
  const logged = real.llama.calls.slice(known);
  const counted = calls.map(({ tokens: { cached, uncached, output } }) => ({
    cached: cached ?? 0,
    uncached,
    output,
  }));
  assert.deepEqual(counted, logged);
  assert.equal(calls.at(-1).cost, null, 'a local model has no price');
  return { server: logged.at(-1), dumped: dumped.at(-1), call: calls.at(-1) };
}

const linesOf = (blocks) => blocks.flatMap(({ text = '' }) => text.split('\n'));

/** The tokens that the server worked through although an earlier call had already held them, by its own tokenizer. */
async function trulyLost(earlier, now) {
  const { request, response } = earlier.dumped;
  const sent = new Set([
    ...request.messages.flatMap(({ content }) => linesOf(content)),
    ...linesOf(response.blocks),
  ]);
  const oldIds = new Set(request.messages.map(({ id }) => id));
  let fresh = FRAME_TOKENS; // the opening of the reply
  for (const { id, role, content, source } of now.dumped.request.messages) {
    const lines = linesOf(content);
    // A summary has a new id, but may repeat the lines of the one that it replaces.
    const isNew = role === 'user' && !oldIds.has(id) && source?.kind !== 'compact-checkpoint';
    const freshLines = isNew ? lines : lines.filter((line) => !sent.has(line));
    fresh += (await real.llama.countTokens(freshLines.join('\n'))) + (isNew ? FRAME_TOKENS : 0);
  }
  return Math.max(now.server.uncached - fresh, 0);
}

/** Makes a conversation call, and checks its verdict, its causes and its loss. */
async function expectCall(t, act, { verdict, causes = [], misses }) {
  const earlier = latest;
  latest = await step(act);
  const truth = await trulyLost(earlier, latest);
  const { cache } = latest.call;
  const lost = cache.lostTokens ?? 0;
  t.diagnostic(
    `server ${JSON.stringify(latest.server)}, truly lost ${truth}; plugin ${JSON.stringify(cache)}`,
  );
  assert.deepEqual({ verdict: cache.verdict, causes: cache.causes ?? [] }, { verdict, causes });
  assert.equal(truth >= SMALLEST_MISS, misses, 'the step did not do to the cache what it was meant to');
  if (misses) assert.ok(Math.abs(lost - truth) <= TOLERANCE * truth, `${lost} lost tokens, not ${truth}`);
  else assert.equal(lost, 0);
}

const turn = (text) => async () =>
  assert.equal((await real.prompt(session, text)).data.reason.kind, 'completed');

test('the first call is counted as the server counted it', async () => {
  latest = await step(turn(report('Oban')));
  assert.equal(latest.call.cache.verdict, 'first');
});

test('tools that the template drops are not scaled into the count', async (t) => {
  const seen = await getJson(real.dsh, `seen?id=${session.id}&seq=1`);
  const system = seen.pieces.find(({ type }) => type === 'system');
  const truth = await real.llama.countTokens(linesOf(latest.dumped.request.messages[0].content).join('\n'));
  t.diagnostic(`the system prompt has ${truth} tokens, and is estimated at ${system.tokens}`);
  assert.deepEqual([seen.counted, seen.reported], [false, latest.server.uncached]);
  assert.ok(system.tokens > truth / 1.5 && system.tokens < truth * 1.5);
});

test('a turn that only appends loses nothing', (t) =>
  expectCall(t, turn(report('Mull')), { verdict: 'intact', misses: false }));

test('a changed section loses what follows it', async (t) => {
  await session.command(NOTE);
  await expectCall(t, turn(report('Skye')), { verdict: 'broken', causes: ['system'], misses: true });
});

/** Edits a turn, and goes on in the new version. */
const edit = (number, text) => async () => {
  await real.llama.callAfter(async () => {
    const { child } = await postJson(real.dsh, 'fork', { id: session.id, turn: number, text });
    session = real.dsh.session(child);
  });
  await session.waitForTurn(number);
};

test('an edit keeps what came before it', (t) =>
  expectCall(t, edit(3, report('Islay')), { verdict: 'intact', misses: false }));

test('an edit on a cold cache loses what came before it', async (t) => {
  await real.llama.restart();
  await expectCall(t, edit(3, report('Jura')), { verdict: 'provider', misses: true });
});

test('a restarted server has lost everything', async (t) => {
  await real.llama.restart();
  await expectCall(t, turn(report('Barra')), { verdict: 'provider', misses: true });
});

test('the summarizer reuses the conversation', async () => {
  const { call, server } = await step(() => session.command('/compact'));
  assert.ok(server.cached > 0.95 * (latest.server.cached + latest.server.uncached));
  assert.deepEqual([call.purpose, call.cache?.verdict, call.cache?.lostTokens], ['compaction', 'intact', 0]);
});

test('a compaction that keeps nothing loses nothing', (t) =>
  expectCall(t, turn(report('Harris')), { verdict: 'broken', causes: ['compaction'], misses: false }));

test('a compaction loses the messages that it keeps', async (t) => {
  latest = await step(turn(report('Lewis')));
  // Any history is now too long, and its last turn stays.
  const config = { thresholdRatio: 0.005, retainTokens: 250, compactionRetries: 0 };
  await real.reconfigure([{ id: 'compaction-basic', disabled: false, config }]);
  await session.command(NOTE); // which the restart has forgotten
  await expectCall(t, turn(report('Uist')), { verdict: 'broken', causes: ['compaction'], misses: true });
});
