import fs from 'node:fs';
import path from 'node:path';
import { expectAccessible } from '../rig/axe.js';
import { captured, getJson, hashOf, sessionWithDump } from '../rig/dumps.js';
import { expect, test } from '../rig/fixtures.js';
import { solidImage } from '../rig/index.js';

const rowsOf = (page) => page.locator('.rt-row');
const rowWith = (page, text) => rowsOf(page).filter({ hasText: text });

test('a chat with a tool and a compaction is listed as the model was sent it @0.1', async ({
  app,
  dsh,
  page,
}) => {
  const session = await app.open();
  await app.prompt('Do the sum [[bash echo $((6 * 7))]] [[long 3000]]');
  await app.prompt('Thank you [[say You are welcome]]');
  await session.command('/compact');
  await app.prompt('Carry on [[say Carrying on]]');
  await captured(dsh, session);
  await expect(page.getByRole('tab')).toContainText(['Chat', 'Trajectory', 'LLM Dump']);
  await app.openTab('LLM Dump');

  await expect(page.getByRole('tab', { name: '2 · Compacted' })).toHaveAttribute('aria-selected', 'true');
  await expect(rowWith(page, 'compact-checkpoint')).toContainText('Context');
  await page.getByTitle('Hide: Context').click();
  await expect(rowsOf(page)).toHaveText([
    /System prompt · /,
    /Tool definitions\d+ tools/,
    /AssistantYou are welcome/,
    /UserCarry on/,
    /Carrying on.*Newest reply/,
  ]);
  await page.getByRole('tab', { name: '1 · Start' }).click();
  await expect(rowsOf(page)).toHaveText([
    /System/,
    /Tool definitions/,
    /UserDo the sum/,
    /Assistant→ bash\(/,
    /Tool resultbash echo .*42/,
    /AssistantThe quick/,
    /UserThank you/,
  ]);

  await rowsOf(page).first().click();
  const [request] = await session.requests('chat');
  await expect.poll(() => page.locator('.rt-parts pre').textContent()).toBe(request.messages[0].text);
});

test('what a pruning carried over is one row, which the keyboard opens', async ({ app, dsh, page }) => {
  const session = await dsh.createSession();
  await session.prompt('Count [[bash seq 100000 102000]]');
  // So large a prompt makes DSH prune the long tool result before the next turn.
  await session.prompt('Once more [[usage {"input":990000,"cached":64,"output":5}]]');
  await session.prompt('Go on');
  await captured(dsh, session);
  await app.open(session);
  await app.openTab('LLM Dump');

  await expect(page.getByRole('tab', { name: '2 · Results pruned' })).toBeVisible();
  await expect(rowsOf(page).first()).toContainText(/\d+ messages carried over/);
  await expect(rowWith(page, 'Tool result')).toHaveCount(1);
  await expect(rowWith(page, 'UserCount')).toHaveCount(0);
  await page.getByRole('treegrid').focus();
  for (const key of ['Home', 'Enter', 'Space']) await page.keyboard.press(key);
  await expect(rowWith(page, 'UserCount')).toHaveAttribute('aria-selected', 'true');
  await expect(rowWith(page, 'Tool result')).toHaveAttribute('aria-selected', 'false');
  await expectAccessible(page, '.rt-tab');
});

test('the list follows a live chat and keeps its place and selection', async ({ app, dsh, page }) => {
  const session = await app.open();
  await app.prompt(`Work ${'[[bash echo step]] '.repeat(14)}`);
  await captured(dsh, session);
  await app.openTab('LLM Dump');
  const list = page.getByRole('treegrid');
  await expect(rowWith(page, 'Work')).not.toHaveCount(0);
  await list.evaluate((element) => element.scrollTo(0, 150));
  await page.getByLabel('Select message 9', { exact: true }).click();
  await page.getByLabel('Select message 12', { exact: true }).click({ modifiers: ['Shift'] });
  const total = Number(await list.getAttribute('aria-rowcount'));

  await session.prompt('More [[say The later answer]]');
  await expect(list).toHaveAttribute('aria-rowcount', String(total + 2));
  expect(await list.evaluate((element) => element.scrollTop)).toBe(150);
  await expect(page.getByRole('row', { selected: true })).toHaveCount(4);

  await app.openTab('Chat');
  await app.openTab('LLM Dump');
  await expect(page.getByText('4 selected')).toBeVisible();
  await expect.poll(() => list.evaluate((element) => element.scrollTop)).toBe(150);

  await page.getByRole('button', { name: 'Jump to end' }).click();
  await session.prompt('Fail [[say Half of it]] [[cut]]');
  await expect(rowWith(page, 'Interrupted')).toBeInViewport();
  await expect(rowWith(page, 'Newest reply')).toContainText('Half of it');
});

test('the keyboard opens, copies and selects; images show and markup stays text', async ({
  dsh,
  app,
  page,
  context,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const markup = '<img src=x onerror="throw 1"><b>bold</b>';
  const session = await dsh.createSession();
  await session.prompt(markup, { images: [solidImage()] });
  await captured(dsh, session);
  await app.open(session);
  await app.openTab('LLM Dump');
  await expect(rowWith(page, markup).first()).toBeVisible();

  await page.getByRole('button', { name: 'JSON', exact: true }).focus();
  for (const key of ['Tab', 'Home', 'ArrowDown', 'ArrowDown', 'Enter', 'Space'])
    await page.keyboard.press(key);
  await expect(page.locator('.rt-parts pre')).toHaveText(markup);
  await expect(page.locator('.rt-parts img')).toHaveJSProperty('naturalWidth', 96);
  await expect(page.getByRole('row', { selected: true })).toContainText(markup);
  await page.keyboard.press('j');
  await expect(page.locator('.rt-parts pre')).toContainText('"role": "user"');
  await page.keyboard.press('c');
  await expect(page.getByRole('button', { name: 'Copied' })).toBeVisible();
  expect(JSON.parse(await page.evaluate(() => navigator.clipboard.readText()))).toEqual(
    (await getJson(dsh, `entry?id=${session.id}&i=2`)).entry.content,
  );

  await page.evaluate(() => {
    const { clipboard } = navigator;
    globalThis.readClipboard = () => clipboard.readText();
    delete Navigator.prototype.clipboard; // as on plain HTTP
  });
  for (const key of ['j', 'End', 'ArrowRight', 'c']) await page.keyboard.press(key);
  await expect.poll(() => page.evaluate(() => globalThis.readClipboard())).toContain('(take ');
  await expect(page.locator('.rt-part-reasoning')).toBeInViewport();
  await expectAccessible(page, '.rt-tab');
  await app.setTheme('dark');
  await app.setLanguage('zh');
  await app.openTab('LLM Dump');
  await expect(rowWith(page, '最新回复')).toBeVisible();
  await expectAccessible(page, '.rt-tab');
});

test('a giant message has a bounded preview and an exact download', async ({ dsh, app, page }) => {
  const v = {
    role: 'tool',
    content: [{ type: 'text', text: `${'长 line 😀\n'.repeat(1_500_000)}the end\ud83d` }],
  };
  const session = await sessionWithDump(dsh, (dir) => {
    fs.mkdirSync(dir);
    fs.writeFileSync(path.join(dir, 'objects.jsonl'), `${JSON.stringify({ h: hashOf(v), v })}\n`);
    fs.writeFileSync(
      path.join(dir, 'requests.jsonl'),
      `${JSON.stringify({ seq: 1, prefixLen: 0, suffix: [hashOf(v)] })}\nnoise\n`,
    );
  });
  await app.open(session);
  await app.openTab('LLM Dump');
  await expect(page.getByText('1 place in this dump cannot be read')).toBeVisible();
  await rowWith(page, '长 line').click();

  await expect(page.getByText('Only the start is shown')).toBeVisible();
  await expect(page.locator('.rt-body mark')).toHaveText('\\ud83d');
  expect((await page.locator('.rt-parts').textContent()).length).toBeLessThan(100_000);
  await page.getByRole('button', { name: 'JSON', exact: true }).click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Download' }).click(),
  ]);
  expect(hashOf(JSON.parse(fs.readFileSync(await download.path(), 'utf8')))).toBe(hashOf(v));
});

test('the chat works while the wasm loads, when it cannot, and after it has exited', async ({
  app,
  page,
}) => {
  const { promise: held, resolve: release } = Promise.withResolvers();
  await page.route('**/main.wasm', (route) => held.then(() => route.fulfill({ status: 500, body: 'no' })));
  const session = await app.open();
  await app.prompt('One [[say While it loads]]');
  await expect(page.getByText('While it loads', { exact: true })).toBeVisible();
  await app.openTab('LLM Dump');
  await expect(page.getByRole('status').filter({ hasText: 'Loading…' })).toBeVisible();
  release();
  await expect(page.getByRole('alert')).toContainText(
    /viewer is not running[^]*Model calls not captured: \d/,
  );

  await page.unroute('**/main.wasm');
  await page.addInitScript(() => {
    // Keeps hold of Go's one entry point, so that the test can hand it a message that is fatal.
    Object.defineProperty(globalThis, 'dshRetakeHandover', {
      configurable: true,
      get: () => globalThis.heldHandover,
      set(value) {
        globalThis.heldHandover = value;
      },
    });
  });
  await app.open(session);
  await app.openTab('LLM Dump');
  await expect(rowWith(page, 'Newest reply')).toBeVisible();
  await page.evaluate(() => globalThis.heldHandover.receive('not JSON', ''));
  await expect(page.getByRole('alert')).toContainText('viewer is not running');
  await app.openTab('Chat');
  await app.prompt('Two [[say After it exited]]');
  await expect(page.getByText('After it exited', { exact: true })).toBeVisible();
  await expect(page.getByText('While it loads', { exact: true })).toBeVisible();
});
