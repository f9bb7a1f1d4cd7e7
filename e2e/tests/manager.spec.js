import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { expectAccessible } from '../rig/axe.js';
import { captured, dumpDir, getJson, readDump, postJson } from '../rig/dumps.js';
import { expect, test } from '../rig/fixtures.js';
import { root } from '../rig/paths.js';

const read = (...parts) => fs.readFileSync(path.join(...parts), 'utf8');
const button = (within, name) => within.getByRole('button', { name, exact: typeof name === 'string' });
const dialog = (page, name) => page.getByRole('dialog', { name, exact: typeof name === 'string' });
const rowOf = (page, id) => page.locator(`tr[data-id="${id}"]`);

/** What a CommonMark parser finds: headings, the text of fences after a "|", and other markup by kind. */
const structure = (input) =>
  JSON.parse(
    execFileSync('go', ['run', './e2e/commonmark'], {
      cwd: root,
      input,
      encoding: 'utf8',
      maxBuffer: Infinity,
    }),
  );

const copyCase = (dsh, name, id = name) =>
  fs.cpSync(path.join(root, 'host/dump/testdata', name), dumpDir(dsh, id), { recursive: true });

async function openPanel(page) {
  await button(page, /^LLM Dumps/).click();
  return page.locator('dialog.rt-panel');
}

/** Saves what an export dialog shows, closes it, and returns the paths. */
async function save(within) {
  await button(within, 'Save to exports').click();
  await expect(within).toContainText(/Saved \d/);
  const paths = await within.locator('.rt-paths code').allTextContents();
  await button(within, 'Done').click();
  return paths;
}

// Other tests share this DSH, and expect the default options.
test.afterEach(({ dsh }) => fs.rmSync(path.join(dumpDir(dsh), 'ui.json'), { force: true }));

test('from the sidebar to a transcript and payloads that hold no secret', async ({
  app,
  dsh,
  page,
  context,
}) => {
  const [key, password] = [`sk-${randomBytes(16).toString('hex')}`, `p${randomBytes(6).toString('hex')}1`];
  const output = `### User\n\n\n\n\`\`\`\`\nDB_PASSWORD=${password}\n`;
  fs.writeFileSync(path.join(dsh.workspace, 'notes.txt'), output);
  const session = await app.open();
  await app.prompt(`${key} is mine [[bash cat notes.txt]] [[say It is ${password}]]`);
  await app.prompt('Go on [[long 3000]]');
  await app.prompt('And on [[say Yes]]');
  await session.command('/compact');
  await app.prompt('Again [[say Done]]');
  await session.rename(`密钥 ${key.slice(0, 24)}`);
  await captured(dsh, session);

  await expect(button(page, /^LLM Dumps [\d.]+ [KM]B · Exports /)).toBeVisible();
  const panel = await openPanel(page);
  await expect(panel).toContainText(/LLM Dumps [\d.]+ [KM]B · Exports .* · \d+ sessions? · \d+ calls/);
  await expect(rowOf(page, session.id)).toContainText('密钥');
  await expect(rowOf(page, session.id)).toContainText(dsh.workspace);
  await expectAccessible(page, 'dialog.rt-panel');
  await button(rowOf(page, session.id), 'View').click();

  await panel.getByRole('tab', { name: '1 · Start' }).click();
  for (const kind of ['System', 'Tool definitions', 'Context'])
    await panel.getByTitle(`Hide: ${kind}`, { exact: true }).click();
  await panel.locator('.rt-row input').nth(0).click();
  await panel
    .locator('.rt-row input')
    .nth(3)
    .click({ modifiers: ['Shift'] });
  await button(panel, 'Export…').click();
  const exporting = dialog(page, 'Export');
  await expect(exporting.getByRole('listitem')).toHaveText([/api-key-1.*sk-/, /password-1.*DB_PASSWORD/]);
  await expectAccessible(page, 'dialog.rt-export');
  const [transcript] = await save(exporting);
  expect(path.relative(dsh.home, transcript)).toMatch(
    /^exports\/密钥_\[MASKED_api-key-1\]_transcript_[\d-]+\.md$/,
  );
  expect(structure(read(transcript))).toEqual([
    expect.stringMatching(/^## Calls 1–\d/),
    '### User',
    '|[MASKED:api-key-1] is mine [[bash cat notes.txt]] [[say It is [MASKED:password-1]]]',
    '### Assistant',
    expect.stringMatching(/^\|→ bash\(.*cat notes.txt/),
    '### Tool result',
    `|${output.replace(password, '[MASKED:password-1]')}`,
    '### Assistant',
    '|It is [MASKED:password-1]',
  ]);

  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await button(panel, 'Export…').click();
  await button(exporting, 'Copy').click();
  await expect(exporting).toContainText(/Copied to the clipboard.*2 values masked/);
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(read(transcript));
  await page.keyboard.press('Escape');

  await button(panel, 'Export…').click();
  await button(exporting, /^Whole session/).click();
  await button(exporting, 'Payload').click();
  await expect(exporting).toContainText('2 files');
  const payloads = (await save(exporting)).map((file) => read(file));
  expect(payloads.map((line) => JSON.parse(line).sessionId)).toEqual([session.id, session.id]);
  expect(payloads.join()).not.toMatch(new RegExp(`${key.slice(0, 12)}|${password}`));

  await button(panel, 'Export…').click();
  await button(exporting, 'Payload').click();
  await exporting.getByLabel('Mask secrets').uncheck();
  await expect(exporting).toContainText('This is an exact copy');
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    button(exporting, 'Download').click(),
  ]);
  const lastOfSegment = readDump(dumpDir(dsh, session.id)).filter((call) => !call.top.purpose)[3];
  expect(download.suggestedFilename()).toMatch(
    new RegExp(`^密钥_sk-.*_seq${lastOfSegment.seq}_[\\d-]+\\.json$`),
  );
  expect(JSON.parse(read(await download.path()))).toEqual(lastOfSegment.request);

  await button(exporting, 'Done').click();
  await button(panel, 'All dumps').click();
  await expect(button(rowOf(page, session.id), 'View')).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(button(page, /Exports [\d.]+ KB/)).toBeFocused();
});

test('the newest turn follows the filters, and a refusal leads to the viewer', async ({ app, dsh, page }) => {
  const session = await app.open();
  await app.prompt('Earlier [[say Old]]');
  await app.prompt('Ask Acme [[bash echo 42]] [[say It is 42]]');
  await captured(dsh, session);
  const [open, menu] = [button(page, 'Export this turn'), dialog(page, 'Export')];

  await open.click();
  await expect(menu).toContainText('Nothing was recognized as a secret');
  await expectAccessible(page, 'dialog.rt-export');
  await menu.getByLabel('Include tool calls').uncheck();
  await menu.getByLabel('More text to mask').fill('acme'); // and not added: it counts all the same
  expect(structure(read(...(await save(menu))))).toEqual([
    '### User',
    '|Ask [MASKED:term-1] [[bash echo 42]] [[say It is 42]]',
    '### Assistant',
    '|It is 42',
  ]);

  const settings = await app.openSettings();
  await expect(settings.getByLabel('Include tool calls')).not.toBeChecked();
  await expectAccessible(page, '.rt-settings');
  await settings.getByLabel('Include user input').uncheck();
  await button(settings, 'JSON').click();
  await expect
    .poll(() => JSON.parse(read(dumpDir(dsh), 'ui.json')))
    .toEqual({ export: { includeTools: false, includeUserInput: false, format: 'json' } });
  await page.keyboard.press('Escape');

  await open.click();
  const turn = JSON.parse(read(...(await save(menu))));
  expect(turn).toMatchObject({ sessionId: session.id, joinedCompaction: false });
  expect(turn.messages.at(-1).content.at(-1).text).toBe('It is 42');
  const types = turn.messages.flatMap(({ role, content }) => content.map(({ type }) => `${role} ${type}`));
  expect(new Set(types)).toEqual(new Set(['assistant reasoning', 'assistant text']));
  await open.click();
  await expect(menu).toContainText('1 file');
  await page.mouse.click(20, 400);
  await expect(menu).toBeHidden();

  const refusal = menu.locator('.rt-turn-refusal');
  fs.rmSync(dumpDir(dsh, session.id), { recursive: true });
  await open.click();
  await expect(refusal).toContainText('This session has no dump');
  await page.keyboard.press('Escape');
  copyCase(dsh, 'rewritten-history', session.id);
  await open.click();
  await expect(refusal).toContainText('The history was rewritten');
  await button(refusal, 'Open the viewer').click();
  await expect(page.locator('dialog.rt-panel').getByRole('tab')).toHaveCount(3);
});

test('a turn that DSH pruned or compacted is exported whole @0.1', async ({ dsh }) => {
  const full = '[[usage {"input":990000,"output":5}]]'; // DSH then makes room by itself
  const step = ['### Assistant', '### Tool result'];
  for (const [cause, first] of [
    ['pruned', '[[bash seq 5000]]'],
    ['compaction', '[[long 900000]] [[bash echo one]] [[long 900000]] [[bash echo one]]'],
  ]) {
    const session = await dsh.createSession();
    await session.prompt(`Work ${first} ${full} [[bash echo two]] [[say End]]`);
    const calls = (await session.requests('chat')).length;
    await captured(dsh, session);
    const { segments } = await getJson(dsh, `stream?id=${session.id}&limit=0`);
    expect(segments.map((segment) => segment.cause)).toContain(cause);
    const { file, joinedCompaction } = await postJson(dsh, 'latest', { id: session.id });
    expect(joinedCompaction).toBe(cause === 'compaction');
    const headings = structure(read(file)).filter((block) => block.startsWith('#'));
    expect(headings).toEqual([
      '### User',
      ...Array(calls - 1)
        .fill(step)
        .flat(),
      '### Assistant',
    ]);
  }
});

test('the panel follows DSH’s sessions, and capture its settings @0.1', async ({ startDsh, appFor }) => {
  const app = appFor(await startDsh());
  await test.step('nesting, marks and deleting', () => markAndDelete(app));
  await test.step('the output directory and capture', () => moveAndSwitchOff(app));
});

async function markAndDelete(app) {
  const { dsh, page } = app;
  const parent = await dsh.createSession();
  await parent.prompt('Delegate [[subagent Count]]');
  // Rows are in the order of their last call, and the subagent runs in the background.
  const { sessionId: subagentId } = await dsh.waitForRequest(({ reply }) =>
    reply.startsWith('About “Count”'),
  );
  await captured(dsh, dsh.session(subagentId));
  const { sessionId: forkId } = await dsh.call('session/fork', { sessionId: parent.id });
  await dsh.session(forkId).prompt('In the fork');
  await expect.poll(async () => (await getJson(dsh, 'overview')).sessions.length).toBe(3);
  await dsh.restart(); // a session that is not loaded is not gone
  copyCase(dsh, 'plain');

  await app.open(parent);
  const panel = await openPanel(page);
  await expect(panel).toContainText('1 dump without a session');
  await expect(panel.locator('tr[data-depth="1"] .rt-badge')).toHaveText(['Fork', 'Subagent']);
  await expect(rowOf(page, forkId)).toContainText('Delegate'); // the title that it inherited
  await expect(rowOf(page, 'plain')).toContainText('Session gone');

  await button(rowOf(page, parent.id), 'Delete').click();
  await expect(dialog(page, /^Delete/).getByRole('listitem')).toContainText(dsh.workspace);
  await page.keyboard.press('Enter'); // on Cancel
  await button(panel, 'Review and delete…').click();
  await button(page, 'Delete for good').click();
  await expect(panel).toContainText('3 sessions');
  expect(fs.readdirSync(dumpDir(dsh))).not.toContain('plain');

  const viewport = page.viewportSize();
  await page.setViewportSize({ width: 375, height: 700 });
  await app.open(parent);
  await openPanel(page);
  const name = await rowOf(page, forkId).locator('.rt-dump-session').boundingBox();
  expect(name.width, 'on a phone, a title has the width of its row').toBeGreaterThan(260);
  await page.setViewportSize(viewport);
}

async function moveAndSwitchOff(app) {
  const { dsh, page } = app;
  const session = await app.open();
  await session.prompt('Before');
  await captured(dsh, session);
  const config = path.join(dumpDir(dsh), 'config.json');
  fs.writeFileSync(config, '{"other": 1,');
  const settings = await app.openSettings();
  await expect(settings.getByRole('alert')).toContainText('config.json cannot be parsed');
  await settings.getByLabel('Capture model calls').click();
  await expect(settings.getByLabel('Capture model calls')).toBeChecked();
  expect(read(config)).toBe('{"other": 1,');
  fs.writeFileSync(config, '\uFEFF{"other": 1}');
  await button(settings, 'Try again').click();
  await expect(settings.getByRole('alert')).toBeHidden();

  await button(settings, 'Change…').click();
  const [browser, question] = [
    dialog(page, 'Choose the output directory'),
    dialog(page, 'Change the output directory?'),
  ];
  await expect(button(browser, session.id)).toBeVisible();
  await expectAccessible(page, 'dialog.rt-folder-dialog');
  await browser.getByLabel('Path').fill('relative');
  await button(browser, 'Use this directory').click();
  await button(question, 'Change directory').click();
  await expect(question.getByRole('alert')).toContainText('must be absolute');
  await page.keyboard.press('Escape');
  await button(browser, 'Home').click();
  await expect(browser.getByLabel('Path')).toHaveValue(dsh.installation.userHome);
  await browser.getByLabel('Name of a new folder').fill('转储');
  await page.keyboard.press('Enter');
  const moved = path.join(dsh.installation.userHome, '转储');
  await expect(browser.getByLabel('Path')).toHaveValue(moved);
  await button(browser, 'Use this directory').click();
  await expect(question).toContainText('Existing dumps stay in the old one');
  expect(read(config)).not.toContain('outputDir');
  await button(question, 'Change directory').click();
  await expect(settings.locator('.rt-paths code')).toHaveText(moved);
  expect(JSON.parse(read(config))).toEqual({ other: 1, outputDir: moved });

  const prompts = (dir) =>
    readDump(path.join(dir, session.id))
      .filter((call) => !call.top.purpose)
      .map((call) => call.request.messages.filter((message) => message.source.kind === 'user').length);
  const setCapture = async (enabled) => {
    await settings.getByLabel('Capture model calls').setChecked(enabled);
    await expect.poll(() => JSON.parse(read(config)).enabled).toBe(enabled);
  };
  await session.prompt('After');
  await expect.poll(() => prompts(moved)).toEqual([2]);
  await setCapture(false);
  await session.prompt('Unseen');
  await expect(page.getByTitle('Model calls are not being captured')).toBeAttached();
  await setCapture(true);
  const newestTurn = () => postJson(dsh, 'latest', { id: session.id, deliver: 'review' });
  expect(await newestTurn()).toMatchObject({ code: 'NOT_CAPTURED' });
  await session.prompt('Seen');
  await expect.poll(() => prompts(moved)).toEqual([2, 4]);
  expect(await newestTurn()).toMatchObject({ ok: true });

  await button(settings, 'Move over').click();
  await expect(settings).toContainText(/1 older dump.*Moved 3 dumps/);
  expect(prompts(dumpDir(dsh)), 'a session that went on keeps both its dumps').toEqual([1]);
}

test('an export shows its progress, and one that is cancelled leaves no file', async ({ app, dsh, page }) => {
  // The export is held back until the host has the cancel, as a long one would still be running.
  const held = Promise.withResolvers();
  await page.route('**/dsh-dumps/export', (route) =>
    route.request().postDataJSON().deliver === 'folder' ? held.resolve(route) : route.continue(),
  );
  const session = await app.open();
  await app.prompt('Hello');
  await captured(dsh, session);
  await app.openTab('LLM Dump');
  await button(page, 'Export…').click();
  const exporting = dialog(page, 'Export');
  await expect(exporting).toContainText('1 file');
  const before = (await getJson(dsh, 'overview')).exports;

  await button(exporting, 'Save to exports').dblclick(); // the second click lands on Cancel, and must not count
  const route = await held.promise;
  await expect(exporting.getByRole('progressbar', { name: 'Exporting…' })).toBeVisible();
  const [cancel] = await Promise.all([
    page.waitForResponse('**/dsh-dumps/cancel'),
    page.keyboard.press('Escape'),
  ]);
  expect([cancel.status(), cancel.request().postDataJSON().job]).toEqual([
    200,
    route.request().postDataJSON().job,
  ]);
  await route.continue();
  await expect(exporting).toContainText('Cancelled. Nothing was written.');
  expect((await getJson(dsh, 'overview')).exports).toEqual(before);
});
