// The answers about a call, on sessions that real DSH held.
import { readFile } from 'node:fs/promises';
import { captured, getJson, postJson } from '../rig/dumps.js';
import { expect, test } from '../rig/fixtures.js';

/** @typedef {import('../rig/dsh.js').Dsh} Dsh @typedef {import('../rig/session.js').Session} Session */

/** @param {Dsh} dsh @param {string} route @param {object} [body] */
const api = (dsh, route, body) => (body ? postJson(dsh, route, body) : getJson(dsh, route));

/** The calls of a session, once all are captured. @param {Dsh} dsh @param {Session} session */
async function callsOf(dsh, session) {
  await captured(dsh, session);
  const reply = await api(dsh, `calls?id=${session.id}`);
  return { ...reply, chat: reply.calls.filter(({ purpose }) => purpose === 'chat') };
}

/** @param {import('@playwright/test').Page} page */
function controls(page) {
  const dialog = page.locator('dialog');
  return {
    dialog,
    answer: dialog.getByRole('tabpanel'),
    replies: page.getByRole('button', { name: 'What the model saw' }),
    rows: page.getByRole('grid', { name: 'Calls' }).getByRole('row'),
    /** @param {string} name */
    ask: (name) => dialog.getByRole('tab', { name }).click(),
    /** @param {string} name */
    view: (name) => page.getByRole('navigation', { name: 'Views' }).getByRole('button', { name }).click(),
  };
}

test('each way to miss the cache is explained, appending is no cause, and prices can be edited', async ({
  startDsh,
  appFor,
  page,
}) => {
  const dsh = await startDsh();
  const session = await dsh.createSession();
  const { dialog, answer, rows, ask, view, replies } = controls(page);
  await session.prompt('Count [[bash seq 100000 102000]]');
  await session.prompt('Once more [[flaky]]');
  const appending = await callsOf(dsh, session);
  expect(appending.calls.flatMap(({ causes }) => causes)).toEqual([]);
  expect(appending.misses).toEqual([]);

  await session.prompt('Later [[cache-miss]]');
  await session.selectModel(dsh.models.pro);
  await session.prompt('Think harder');
  await dsh.restart();
  await session.command('/plan');
  await session.prompt('Plan it');
  await api(dsh, 'inspector', { externalThinking: true });
  // So large a prompt makes DSH prune the long tool result before the next turn.
  await session.prompt('Think first [[usage {"input":990000,"cached":64,"output":5}]]');
  await session.prompt('Go on');
  await session.command('/compact');
  await session.prompt('And now?');

  const { chat } = await callsOf(dsh, session);
  const opening = (turn) => chat.find((call) => call.turn === turn);
  expect([3, 4, 5, 6, 7, 8].map((turn) => opening(turn).causes)).toEqual([
    [],
    ['model', 'system'], // DSH names the model in its system prompt
    ['system'],
    ['system', 'tools'],
    ['rewritten'],
    ['compaction'],
  ]);

  const app = appFor(dsh);
  await app.open(session);
  // The turn's miss is in its first call, and the reply is from its second.
  await replies.last().click();
  await ask('Cache');
  await expect(answer).toContainText('Compaction replaced the history with a summary');
  await ask('Compaction');
  await expect(answer.locator('section', { hasText: 'The summary that replaced them' })).toContainText(
    (await session.requests('compaction'))[0].reply,
  );
  await expect(answer.locator('section', { hasText: /^Dropped:/ })).toContainText('Think harder');
  await answer.getByRole('button', { name: '102000', exact: true }).click();
  await expect(answer).toContainText('No message of this call holds this text.');
  await expect(answer).toContainText(new RegExp(`Left at call ${opening(8).seq} .*: Compacted`));
  await page.keyboard.press('Escape');

  await app.openTab('LLM Dump');
  await view('Calls');
  await expect(rows.filter({ hasText: 'Failed' })).toHaveCount(1);
  await expect(rows.filter({ hasText: 'Title' })).toHaveCount(1);
  const misses = page.getByRole('region', { name: 'Dearest misses' }).getByRole('button');
  const costs = (await misses.allTextContents()).map((text) => Number(text.split('$')[1]));
  expect(costs).toEqual(costs.toSorted((a, b) => b - a));
  for (const [turn, ...said] of [
    [
      3,
      'Nothing in the prefix changed as DSH built it, and the provider still missed. The session had been idle for',
    ],
    [4, `The model changed from ${dsh.models.flash} to ${dsh.models.pro}`],
    [5, 'The system prompt changed,', 'You are in plan mode'],
    [6, 'The tool definitions changed', 'Addedthink'],
    [7, 'An earlier tool result was pruned', 'tool result middle pruned'],
  ]) {
    await misses.filter({ has: page.getByText(String(opening(turn).seq), { exact: true }) }).click();
    for (const words of [...said, /which cost about \$0\.\d+ extra/])
      await expect(answer).toContainText(words);
    if (turn !== 7) await page.keyboard.press('Escape');
  }
  await dialog.getByRole('button', { name: 'What was dropped' }).click();
  await expect(answer).toContainText('Pruned: 1 tool result');
  await expect(answer.locator('del').first()).toContainText('100700');
  await page.keyboard.press('Escape');

  await page.getByRole('button', { name: /^Prices of/ }).click();
  for (const period of ['Off-peak', 'Peak'])
    await dialog.getByLabel(`${period} · Output`, { exact: true }).first().fill('1000000');
  await dialog.getByRole('button', { name: 'All calls' }).click();
  await dialog.getByLabel('Date').fill('2027-03-04');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('button', { name: 'Prices of 2027-03-04' })).toBeVisible();
  await expect(rows.nth(1)).toContainText(`$${chat[0].tokens.output}.00`);
});

test('a reply leads to its exact request, and a selected phrase to where it came from', async ({
  dsh,
  app,
  page,
}) => {
  const session = await dsh.createSession();
  const { dialog, answer, replies, ask } = controls(page);
  await session.prompt('Look [[bash echo "order $((4000 + 107)) 超时"]] [[say Same answer]]');
  await session.prompt('Which? [[say Same answer]]');
  await session.prompt('Say it [[say It was `4`107]]');
  const { chat } = await callsOf(dsh, session);
  await app.open(session);

  for (const turn of [1, 2]) {
    await page
      .getByText('Same answer', { exact: true })
      .nth(turn - 1)
      .hover();
    await replies.nth(turn - 1).click();
    await expect(dialog.getByRole('heading', { level: 2 })).toHaveText(
      `Call ${chat[turn].seq} · turn ${turn}`,
    );
    await expect(answer.getByRole('button', { name: /^\d+ User/ })).toHaveCount(turn);
    await page.keyboard.press('Escape');
  }

  await page.getByText('It was 4107', { exact: true }).evaluate((paragraph) => {
    getSelection().setBaseAndExtent(
      paragraph.querySelector('code'),
      0,
      paragraph,
      paragraph.childNodes.length,
    );
  });
  await replies.last().click();
  await expect(dialog.getByRole('textbox')).toHaveValue('4107');
  await expect(answer).toContainText('This is a text match, not a cause.');
  await expect(answer.locator('.rt-x-stay', { hasText: 'order 4107 超时' })).toContainText(
    `Came in with call ${chat[1].seq} (turn 1`,
  );

  await page.keyboard.press('Home');
  const { input, cached } = (await session.requests('chat')).at(-1).usage;
  await expect(answer).toContainText(
    `${(input + cached).toLocaleString('en')} prompt tokens by the provider's count`,
  );
  await answer.getByRole('button', { name: /System prompt/ }).click();
  await expect(answer.locator('pre')).toContainText('DeepSeek Harness');
  await answer.getByRole('button', { name: /^2 Tool definitions/ }).click();
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await answer.getByRole('button', { name: 'Copy', exact: true }).last().click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toContain('"parameters": {');
  const download = page.waitForEvent('download');
  await answer.getByRole('button', { name: 'Download as JSON' }).click();
  const { request } = await api(dsh, `request?id=${session.id}&seq=${chat.at(-1).seq}`);
  expect(JSON.parse(await readFile(await (await download).path(), 'utf8'))).toEqual(request);

  await ask('Diff');
  await expect(answer).toContainText('unchanged messages');
  await expect(answer.locator('ins').filter({ hasText: 'Say it' })).toHaveCount(1);
});

test('two versions of a turn are compared, and the fork pays only for its own calls @0.1', async ({
  dsh,
  app,
  page,
}) => {
  const parent = await dsh.createSession();
  const { dialog, answer, replies, ask, view } = controls(page);
  await parent.prompt('Hello [[say Hi]]');
  await parent.prompt('缓存多久过期 [[say 大约五分钟后过期]]');
  const text = '缓存何时过期 [[bash true]] [[say 大约十分钟后过期]]';
  const child = dsh.session((await api(dsh, 'fork', { id: parent.id, turn: 2, text })).child);
  await child.waitForTurn(2);
  const [inParent, inChild] = [await callsOf(dsh, parent), await callsOf(dsh, child)];
  expect(inChild.chat).toMatchObject([
    {
      turn: 2,
      causes: [],
      cache: { verdict: 'intact', againstId: parent.id, against: inParent.chat[0].seq },
    },
    { turn: 2 },
  ]);

  await app.open(child);
  await test.step("at a phone's width, every action under a reply can be reached", async () => {
    const wide = page.viewportSize();
    await page.setViewportSize({ width: 320, height: 700 });
    const buttons = replies.last().locator('xpath=ancestor::*[@class][1]').getByRole('button');
    await replies.last().scrollIntoViewIfNeeded();
    expect(await buttons.count()).toBeGreaterThan(6);
    for (const button of await buttons.all()) await expect(button).toBeInViewport({ ratio: 1 });
    await page.setViewportSize(wide);
  });
  await replies.last().click();
  await ask('Compare versions');
  const row = (name) => answer.getByRole('row').filter({ has: page.getByRole('rowheader', { name }) });
  await expect(row('Tools used').getByRole('cell')).toHaveText(['none', 'bash × 1']);
  await expect(row('Answer').locator('del, ins')).toHaveText(['五', '十']);
  await expect(answer.locator('del').filter({ hasText: '多久' })).toHaveCount(1);
  await page.keyboard.press('Escape');

  await page.getByText('Hi', { exact: true }).hover();
  await replies.first().click();
  await expect(dialog).toContainText('This call was made in another session');
  await page.keyboard.press('Escape');

  await app.openTab('LLM Dump');
  await view('Calls');
  const figure = (name) => page.locator('.rt-calls-totals .rt-x-figure', { hasText: name }).locator('dd');
  await expect(figure(/^Calls/)).toHaveText(String(inChild.total));
  await expect(figure('2 related sessions')).toHaveText(
    `$${(inParent.totals.cost + inChild.totals.cost).toFixed(4)}`,
  );

  // A fork of the first turn inherits nothing, and on DSH 0.1 it is a new session.
  const again = dsh.session((await api(dsh, 'fork', { id: parent.id, turn: 1 })).child);
  await again.waitForTurn(1);
  const [first] = (await callsOf(dsh, again)).chat;
  expect(first.cache).toMatchObject({ againstId: parent.id, against: inParent.chat[0].seq });
  const { runs } = await api(dsh, `compare?id=${again.id}&seq=${first.seq}`);
  expect(runs.map((run) => run.captured && run.id)).toEqual([parent.id, again.id]);
});

test('Calls follows the chat under a solid head, and a failed call has its details', async ({
  app,
  dsh,
  page,
}) => {
  const { dialog, rows, view } = controls(page);
  const session = await dsh.createSession();
  await session.prompt(`Work ${'[[bash true]] '.repeat(12)}[[no-usage]]`);
  await app.open(session);
  await app.openTab('LLM Dump');
  await view('Calls');
  await expect(page.getByText('Not in the cost: 1 call without usable token counts.')).toBeVisible();
  await app.prompt('Fail [[fail 400]]');
  await rows.filter({ hasText: 'Failed' }).click();
  await expect(dialog.getByRole('alert')).toContainText(/HTTP status400Error code\w+/);
  await page.keyboard.press('Escape');

  const list = page.getByRole('grid', { name: 'Calls' });
  await list.evaluate((element) => element.scrollTo(0, 45));
  await expect(list).toHaveJSProperty('scrollTop', 45);
  await list.getByRole('columnheader', { name: 'Model' }).click({ trial: true });

  await page.getByRole('img', { name: 'Prompt size per call' }).click({ position: { x: 5, y: 40 } });
  await expect(dialog.getByRole('heading', { level: 2 })).toContainText('Call 1 · turn 1');
});

test('a search hit leads to its match, here and in a session that shares it @0.1', async ({
  app,
  dsh,
  page,
}) => {
  const { view } = controls(page);
  const word = `w${Date.now()}x`; // in no session of another test
  const parent = await dsh.createSession();
  await parent.prompt(`Count [[bash seq 1800; printf '%s\\n' ${word} end; seq 100]] [[say Counted]]`);
  await parent.prompt('Next');
  const child = dsh.session((await api(dsh, 'fork', { id: parent.id, turn: 2 })).child);
  await child.waitForTurn(2);
  for (const session of [parent, child]) await captured(dsh, session);
  await app.open(child);
  await app.openTab('LLM Dump');
  await view('Search');

  const field = page.getByRole('search').getByRole('textbox');
  const hit = page.getByRole('button', { name: /^Tool result .*\+1 session/ });
  const mark = page.locator('.rt-parts mark');
  await field.focus();
  await page.keyboard.insertText(`1800\n${word.toUpperCase()} `);
  await page.getByRole('button', { name: 'All sessions' }).click();
  await expect(page.getByRole('status').filter({ hasText: /^1 hit/ })).toBeVisible();
  await hit.click();
  await expect(mark).toHaveText(`1800 ${word}`);
  await expect(mark).toBeInViewport();

  await page.getByRole('button', { name: 'Show in the transcript' }).click();
  await expect(page.getByRole('treegrid').locator(mark)).toBeInViewport();
  await view('Search');
  await app.openTab('Chat');
  await app.openTab('LLM Dump');
  await expect(field).toHaveValue(/^1800/);

  await hit.click();
  await page.getByRole('button', { name: 'Open the session' }).click();
  await expect(page.getByRole('treegrid').locator(mark)).toBeInViewport();
  expect((await app.currentSession()).id).toBe(parent.id);
});
