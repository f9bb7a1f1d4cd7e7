// Ask again and Why?, on sessions that real DSH held.
import fs from 'node:fs';
import path from 'node:path';
import { captured, dumpDir, getJson, hostsOf, postJson } from '../rig/dumps.js';
import { expect, test } from '../rig/fixtures.js';
import { solidImage } from '../rig/image.js';
import { waitFor } from '../rig/wait.js';

const RULE = 'Always edit with streams.';
// The command does not hold the rule, so that only its result does.
const READ_NOTES = String.raw`Read the notes [[bash printf 'Notes\nBe kind.\nAlways edit with %s.\nTest it.\n' streams]] [[say Read.]]`;
const FIX = `Fix the typo [[when ${RULE} => I will run sed on it.]] [[say I will open the editor.]]`;

/** Runs turns in a new session, and gives the newest call. */
async function stage(dsh, ...prompts) {
  const session = await dsh.createSession();
  await session.rename('Notes'); // so that no title call comes between
  for (const prompt of prompts) await session.prompt(...[prompt].flat());
  await captured(dsh, session);
  const { calls } = await getJson(dsh, `calls?id=${session.id}`);
  const call = { id: session.id, seq: calls.at(-1).seq };
  const query = new URLSearchParams(call);
  const { pieces } = await getJson(dsh, `seen?${query}`);
  return {
    session,
    call,
    pieces,
    result: pieces.find(({ type }) => type === 'tool'),
    options: () => getJson(dsh, `ask-options?${query}`),
    stored: async () => (await getJson(dsh, `experiments?${query}`)).experiments,
  };
}

/** What the model has received from no session. */
const unowned = async (dsh) => (await dsh.model.requests()).filter(({ sessionId }) => !sessionId);

async function endsWithoutRepeating(dsh, app) {
  const { page } = app;
  const { session, call, options, stored } = await stage(dsh, 'Hello');
  const { prompt } = await options();
  const saying = (text) => ({ ...call, times: 3, replace: [{ i: prompt, text }] });
  const calls = (count) => waitFor(`call ${count}`, async () => (await unowned(dsh)).length === count);

  const limited = await postJson(dsh, 'ask', saying('Hello [[fail 429]]'));
  expect(limited).toMatchObject({ ok: true, stopped: 'failed', calls: 1 });

  await app.open(session);
  await page.getByRole('button', { name: 'What the model saw' }).click();
  await page.getByRole('button', { name: `Edit message ${prompt + 1}` }).click();
  await page.getByRole('textbox', { name: /^Text of/ }).fill('Hello [[say So far]] [[hang]]');
  await page.getByRole('button', { name: 'Ask again…' }).click();
  await page.getByRole('button', { name: 'Ask', exact: true }).click();
  await expect(page.locator('.rt-ask-answer').first()).toContainText('So far');
  await page.goto('about:blank');
  await expect.poll(async () => (await stored())[0]).toMatchObject({ stopped: 'cancelled', calls: 1 });

  const cutOff = postJson(dsh, 'ask', saying('Hello [[hang]]'));
  await calls(3);
  process.kill(hostsOf(dsh)[0].pid, 'SIGKILL');
  expect(await cutOff).toMatchObject({ ok: false, code: 'HOST_DOWN' });
  await expect.poll(async () => (await stored())?.[0]).toMatchObject({ stopped: 'unended', calls: 1 });
  expect(await unowned(dsh)).toHaveLength(3);
}

async function sendsAsItWasOrAsEdited(dsh) {
  const { session, call, pieces, result, options, stored } = await stage(dsh, READ_NOTES, [
    FIX,
    { images: dsh.line === '0.1' ? [] : [solidImage()] },
  ]);
  const original = (await session.requests()).at(-1);
  const events = await session.events();
  const ask = async (fields) => {
    const reply = await postJson(dsh, 'ask', { ...call, ...fields });
    expect(reply).toMatchObject({ ok: true, runs: [{ status: 'stop' }] });
    return { text: reply.runs[0].text, sent: (await unowned(dsh)).at(-1) };
  };

  await postJson(dsh, 'inspector', { reasoningEffort: 'off', externalThinking: true });
  expect((await ask({})).sent.raw.toString()).toBe(original.raw.toString());
  expect((await ask({ remove: [result.index] })).text).toBe('I will open the editor.');
  expect((await ask({ remove: [result.index - 1, 0] })).text).toBe('I will run sed on it.');

  const { named } = await options();
  const section = named.find(({ i }) => pieces[i].type === 'system');
  const { sent } = await ask({
    effort: 'max',
    remove: [named.find(({ name }) => name === 'read')],
    replace: [{ ...section, text: 'You are a teapot.' }],
  });
  expect(sent.effort).toBe('max');
  expect(sent.tools).toEqual(original.tools.filter((name) => name !== 'read'));
  expect(sent.messages[0].text).toMatch(/^You are a teapot\.\n\n./);

  const found = await postJson(dsh, 'bisect', { ...call, match: 'sed' });
  expect(found).toMatchObject({ verdict: 'found', pieces: [result.index], excerpt: RULE });

  expect(await session.events()).toEqual(events);
  expect(fs.existsSync(dumpDir(dsh, 'global'))).toBe(false);
  await dsh.restart();
  expect(await stored()).toHaveLength(5);
  const { totals } = await getJson(dsh, `calls?id=${call.id}`);
  expect(totals).toMatchObject({ calls: 3, experiments: { calls: found.calls + 4, uncounted: 0 } });

  if (dsh.line === '0.1') return; // its models take no images
  fs.rmSync(path.join(dsh.home, 'attachments'), { recursive: true });
  expect(await postJson(dsh, 'ask', call)).toMatchObject({ code: 'LOST_IMAGE' });
}

// Both halves disturb their DSH, so they share one of their own.
test('a call is asked again through DSH @0.1', async ({ startDsh, appFor }) => {
  const dsh = await startDsh();
  await test.step('a rate limit, a closed page or a killed host ends a run, and no call is repeated', () =>
    endsWithoutRepeating(dsh, appFor(dsh)));
  await test.step('it is sent as it was or as edited, and leaves no trace but its own', () =>
    sendsAsItWasOrAsEdited(dsh));
});

test('a guess is tested, and the cause of selected words is found', async ({ app, dsh, page }, testInfo) => {
  const { session, result } = await stage(dsh, READ_NOTES, FIX);
  const dialog = page.locator('dialog');
  const press = (name) => dialog.getByRole('button', { name, exact: true }).click();
  await app.open(session);

  await page.getByText('I will run sed on it.', { exact: true }).evaluate((reply) => {
    const words = document.createTreeWalker(reply, NodeFilter.SHOW_TEXT).nextNode();
    getSelection().setBaseAndExtent(words, 'I will '.length, words, 'I will run sed'.length);
  });
  await page
    .getByRole('button', { name: /^Why\?/ })
    .last()
    .click();
  await expect(dialog.getByRole('textbox', { name: 'Words from the reply' })).toHaveValue('run sed');
  await expect(dialog).toContainText(/At most 64 calls and about \$0\.\d+, if none hits the cache/);
  await press('Find the cause');
  await expect(dialog).toContainText(`The cause is line 3 of message ${result.position}.`);
  await expect(dialog.locator('.rt-x-snippet')).toHaveText(RULE);
  await expect(dialog).toContainText(`Without line 3 of message ${result.position}: said “run sed” in 0 of`);
  await page.screenshot({ path: testInfo.outputPath('cause.png') });

  await dialog.getByRole('tab', { name: 'What the model saw' }).click();
  await dialog.getByRole('checkbox', { name: `Send message ${result.position}`, exact: true }).press('Space');
  await press('Ask again…');
  await expect(dialog).toContainText(/6 calls: about \$0\.\d+ if none hits the cache/);
  await press('Ask');
  await expect(dialog).toContainText('Unchanged: said “run sed” in 3 of 3');
  await expect(dialog).toContainText(`Without message ${result.position}: said “run sed” in 0 of 3`);
  await page.screenshot({ path: testInfo.outputPath('again.png') });
});
