// The list of calls, held against what the scripted model billed under each provider's cache rules.
import { dumpDir, getJson, readDump, testPlugin } from '../rig/dumps.js';
import { expect, test } from '../rig/fixtures.js';
import { waitFor } from '../rig/index.js';
import { claude, sessionOn, startWithClaude } from '../rig/routes.js';

// The worker's DSH belongs to this file alone, because of its options.
test.use({ dshOptions: { web: false, extraPlugins: [testPlugin('changes'), testPlugin('router')] } });
test.beforeAll(({ sharedDsh }) => startWithClaude(sharedDsh));
test.beforeEach(({ dsh }) => dsh.model.reset());

const deepseek = (model, reasoningEffort) => ({ provider: 'deepseek-official', model, reasoningEffort });
const promptTokens = ({ input, cached, written = 0 }) => input + cached + written;

/** The plugin's account of a session beside the model's, once their totals have been found equal. */
async function accounts(dsh, session) {
  const billed = (await dsh.model.requests()).map(({ usage }) => usage);
  const reply = await waitFor('the calls to be stored', async () => {
    const ended = readDump(dumpDir(dsh, session.id)).every(({ response }) => response);
    const listed = await getJson(dsh, `calls?id=${session.id}`);
    return ended && listed.totals.calls >= billed.length && listed;
  });
  const sum = (count) => billed.reduce((total, usage) => total + count(usage), 0);
  expect(reply.totals).toMatchObject({
    calls: billed.length,
    cached: sum(({ cached }) => cached),
    uncached: sum(({ input, written = 0 }) => input + written),
    output: sum(({ output }) => output),
    unpriced: 0,
  });
  return { billed, totals: reply.totals, calls: reply.calls.filter(({ forwardedTo }) => !forwardedTo) };
}

test('a call that a plugin forwards is billed once, and compared with its like', async ({ dsh }) => {
  const session = await sessionOn(dsh, { provider: 'router', model: dsh.models.pro });
  await session.prompt('One [[bash echo 1]]');
  await session.prompt('Two');
  const { calls, totals } = await accounts(dsh, session);
  expect(calls.map(({ cache }) => cache.verdict)).toEqual(['first', 'intact', 'intact']);
  expect(totals.misses).toBe(0);
});

test('a change of effort is named as the cause of its miss', async ({ dsh }) => {
  const session = await sessionOn(dsh, deepseek(dsh.models.flash, 'high'));
  await session.prompt('One');
  await session.selectModel(dsh.models.flash, 'max');
  await session.prompt('Two');
  const { calls, billed } = await accounts(dsh, session);
  expect(billed[1].cached).toBe(0);
  expect(calls[1].cache).toMatchObject({ verdict: 'broken', causes: ['effort'], oldEffort: 'high' });
  expect(calls[1].cache.lostTokens / promptTokens(billed[0])).toBeCloseTo(1, 1);
});

for (const model of ['flash', 'pro']) {
  test(`a tool added on ${model} is a break only where it is not deferred`, async ({ dsh }) => {
    const session = await sessionOn(dsh, deepseek(dsh.models[model], 'high'));
    await session.prompt('One');
    await session.command(`/add-tool late_on_${model}`);
    await session.prompt('Two');
    const [, request] = await session.requests();
    const deferred = model === 'flash';
    expect(request.tools).toContain(`late_on_${model}`);
    expect(request.raw.includes('"defer_loading":true')).toBe(deferred);

    const { calls, totals } = await accounts(dsh, session);
    expect([calls[1].cache.verdict, calls[1].causes, totals.misses]).toEqual(
      deferred ? ['intact', [], 0] : ['broken', ['tools'], 1],
    );
  });
}

test("Claude's writes have their own price, and writing it all again is a miss", async ({ dsh }) => {
  const session = await sessionOn(dsh, claude);
  await session.prompt('One');
  await session.prompt('Two [[idle 6]]');
  await session.prompt('Three [[idle 4]]');
  const { calls, billed } = await accounts(dsh, session);
  expect(billed.map(({ cached }) => cached > 0)).toEqual([false, false, true]);
  expect(calls.map(({ cache }) => cache.verdict)).toEqual(['first', 'provider', 'intact']);
  for (const [i, { input, cached, written, output }] of billed.entries()) {
    expect(calls[i].cost * 1e6).toBeCloseTo(3 * input + 0.3 * cached + 3.75 * written + 15 * output);
  }
  const { lostTokens, lostCost } = calls[1].cache;
  expect(lostTokens).toBe(promptTokens(billed[0]));
  expect(lostCost * 1e6).toBeCloseTo(lostTokens * (3.75 - 0.3));
});
