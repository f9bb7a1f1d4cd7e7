// Edit, Retry and the pager in DSH's chat, judged by what the model receives.
import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { captured, postJson } from '../rig/dumps.js';
import { expect, test } from '../rig/fixtures.js';
import { solidImage } from '../rig/image.js';
import { bodyWithoutClock } from '../rig/model.js';
import { writePlugin } from '../rig/neighbour.js';

/** @typedef {import('../rig/app.js').App} App @typedef {import('../rig/session.js').Session} Session */

/** @param {import('@playwright/test').Page} page */
function controls(page) {
  const dialog = page.locator('dialog');
  return {
    dialog,
    editor: dialog.getByRole('textbox'),
    send: dialog.getByRole('button', { name: 'Fork and send' }),
    retries: page.getByRole('button', { name: /^Retry with/ }),
    options: page.getByRole('button', { name: 'Retry options' }),
    /** @param {string} text */
    pencil: (text) =>
      page.locator('.rt-wrapped', { hasText: text }).getByRole('button', { name: 'Edit message' }),
    /** @param {number} at @param {number} of */
    pager: (at, of) => page.getByRole('group', { name: `version ${at} of ${of}` }),
  };
}

/**
 * Waits until the page has left a session for its child, and the child's turn has ended.
 * @param {App} app @param {Session} parent @param {number} turn
 */
async function childOf(app, parent, turn) {
  await expect.poll(async () => (await app.currentSession()).id).not.toBe(parent.id);
  const child = await app.currentSession();
  await child.waitForTurn(turn);
  return child;
}

/** @param {Session} session */
const bodies = async (session) => (await session.requests('chat')).map(bodyWithoutClock);

/** @param {Session} session */
const calledTool = (session) =>
  expect.poll(async () => (await session.events()).some(({ type }) => type === 'tool/call')).toBe(true);

test('edits of edits and retries page as versions, and outlive the plugin', async ({
  startDsh,
  appFor,
  page,
}) => {
  const dsh = await startDsh();
  const app = appFor(dsh);
  const { dialog, editor, send, retries, pencil, pager } = controls(page);
  const parent = await app.open();
  await app.prompt('one');
  await app.prompt('two-two');
  await app.prompt('later [[long 6000]]');
  const [, original] = await bodies(parent);
  const log = await parent.events();

  await pencil('two-two').focus();
  await expect(pencil('two-two')).toHaveCSS('opacity', '1');
  await page.keyboard.press('Enter');
  await expect(editor).toBeFocused();
  await expect(editor).toHaveValue('two-two');
  await editor.fill('three');
  await page.keyboard.press('Control+Enter');
  const edited = await childOf(app, parent, 2);
  expect(await bodies(edited)).toEqual([original.replace('two-two', 'three')]);

  await pencil('three').click();
  await editor.fill('four');
  await send.click();
  const again = await childOf(app, edited, 2);
  expect(await bodies(again)).toEqual([original.replace('two-two', 'four')]);

  await expect(page.getByText('About “four”')).toBeVisible();
  await page.locator('[data-turn-tail="2"]').locator(retries).dblclick();
  const retried = await childOf(app, again, 2);
  expect(await bodies(retried)).toEqual(await bodies(again));
  await expect(dialog).toHaveCount(0);
  expect((await dsh.listSessions()).filter((session) => !session.blank)).toHaveLength(4);
  expect(await parent.events()).toEqual(log);

  await expect(pager(4, 4)).toHaveText('v4 · 4/4');
  await dsh.call('workspace/archiveSession', { sessionId: edited.id });
  await expect(pager(3, 3)).toHaveText('v4 · 3/3');
  await page.goto('about:blank');
  await dsh.restart();
  await app.open(retried);
  await pager(3, 3).getByRole('button', { name: 'Previous version' }).click();
  await expect(pager(2, 3).getByRole('button', { name: 'Previous version' })).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(pager(1, 3)).toBeInViewport();
  expect((await app.currentSession()).id).toBe(parent.id);

  await page.goto('about:blank');
  await dsh.stop();
  await dsh.installation.removePlugin();
  await dsh.start();
  for (const [session, prompt] of /** @type {const} */ ([
    [parent, 'two-two'],
    [retried, 'four'],
  ])) {
    await app.open(session);
    await expect(page.getByText(prompt, { exact: true })).toBeAttached();
    expect((await app.prompt('go on')).data.reason.kind).toBe('completed');
  }
});

test('the editor keeps its draft, refuses an empty prompt and removes attachments', async ({
  app,
  dsh,
  page,
}) => {
  const { dialog, editor, send, pencil, pager } = controls(page);
  const images = [1, 2, 3].map((n) => solidImage({ rgb: [n * 80, 0, 0], name: `${n}.png` }));
  const parent = await dsh.createSession();
  await parent.prompt('look', { images });
  await parent.prompt('plain');
  await app.open(parent);
  const sessions = (await dsh.listSessions()).length;

  await pencil('plain').click();
  await editor.fill('  ');
  await expect(send).toBeDisabled();
  await editor.press('Control+Enter');
  await editor.fill('草稿');
  for (const composing of [{ isComposing: true }, { keyCode: 229 }]) {
    for (const key of [{ key: 'Enter' }, { key: 'Enter', ctrlKey: true }, { key: 'Escape' }])
      await editor.dispatchEvent('keydown', { ...key, ...composing });
  }
  await editor.press('Escape');
  await expect(pencil('plain')).toBeFocused();
  await app.openTab('LLM Dump');
  await app.openTab('Chat');
  await pencil('plain').click();
  await expect(editor).toHaveValue('草稿');
  await dialog.getByRole('button', { name: 'Cancel' }).click();
  expect(await dsh.listSessions()).toHaveLength(sessions);

  await pencil('look').click();
  await dialog.getByRole('button', { name: 'Remove 2.png' }).dblclick();
  await send.click();
  const child = await childOf(app, parent, 1);
  const imagesOf = async (/** @type {Session} */ session) =>
    (await session.requests('chat'))[0].messages.flatMap((message) => message.images ?? []);
  const [first, , third] = await imagesOf(parent);
  expect(third).toBeDefined();
  expect(await imagesOf(child)).toEqual([first, third]);
  await expect(pager(2, 2)).toBeVisible();
});

test('a file attached in the composer goes along', async ({ app, page }) => {
  const { dialog, send, options } = controls(page);
  const parent = await app.open();
  await page
    .locator('input[type=file]')
    .first()
    .setInputFiles({ name: 'notes.txt', mimeType: 'text/plain', buffer: Buffer.from('hello') });
  await app.composer.fill('read this');
  await parent.turn(() => page.getByRole('button', { name: 'Send message' }).click());
  await options.last().click();
  await expect(dialog.getByRole('listitem')).toHaveText('notes.txt');
  await send.click();
  const [original] = await bodies(parent);
  expect(original).toContain('notes.txt');
  expect(await bodies(await childOf(app, parent, 1))).toEqual([original]);
});

test('Retry names its model, warns of tools and steering, and offers another model @0.1', async ({
  app,
  dsh,
  page,
}) => {
  const { dialog, send, retries, pencil } = controls(page);
  const parent = await dsh.createSession();
  await parent.send('write [[bash echo once >> a.txt; until [ -e go ]; do sleep 0.05; done]]');
  await calledTool(parent);
  await parent.send('hurry', { mode: 'steer' });
  await writeFile(path.join(dsh.workspace, 'go'), '');
  await parent.waitForTurn(1);
  await app.open(parent);

  await pencil('hurry').click();
  await expect(dialog).toContainText('cannot be edited alone');
  await page.keyboard.press('Escape');

  await expect(retries).toHaveAccessibleName(/^Retry with \S+ · High$/);
  await retries.click();
  await expect(dialog).toContainText('Files are not rolled back');
  await expect(dialog).toContainText('The 1 message you sent while this turn ran will not be sent again');
  expect((await app.currentSession()).id).toBe(parent.id);
  await dialog.getByRole('combobox', { name: 'Model' }).selectOption({ index: 1 });
  await dialog.getByRole('combobox', { name: 'Reasoning effort' }).selectOption('max');
  await send.click();
  const child = await childOf(app, parent, 1);
  const requests = await child.requests('chat');
  expect(requests).toMatchObject(Array(2).fill({ model: dsh.models.pro, effort: 'max' }));
  expect(String(requests[1].raw)).not.toContain('hurry');
  expect(await readFile(path.join(dsh.workspace, 'a.txt'), 'utf8')).toBe('once\nonce\n');
  await expect(page.getByRole('button', { name: /v4.pro.*max/i }).last()).toBeVisible();
});

test('failed and stopped turns can be retried; one that DSH opened says why not @0.1', async ({
  app,
  dsh,
  page,
}) => {
  const { dialog, send, retries } = controls(page);
  const failed = await app.open();
  await app.prompt('broken [[fail 400]]');
  const row = page.locator('.rt-retake-failed');
  await captured(dsh, failed);
  await row.getByRole('button', { name: 'What the model saw' }).click();
  await expect(dialog).toContainText('broken [[fail 400]]');
  await page.keyboard.press('Escape');
  await row.locator(retries).click();
  expect(await bodies(await childOf(app, failed, 1))).toEqual(await bodies(failed));

  const stopped = await dsh.createSession();
  await stopped.send('wait [[bash until [ -e resume ]; do sleep 0.05; done]]');
  await calledTool(stopped);
  await stopped.cancel();
  await writeFile(path.join(dsh.workspace, 'resume'), '');
  await app.open(stopped);
  await retries.click();
  await send.click();
  expect((await bodies(await childOf(app, stopped, 1)))[0]).toEqual((await bodies(stopped))[0]);

  const delegating = await dsh.createSession();
  await delegating.prompt('delegate [[subagent help [[bash until [ -e done ]; do sleep 0.05; done]]]]');
  await writeFile(path.join(dsh.workspace, 'done'), '');
  await delegating.waitForTurn(2);
  await app.open(delegating);
  await page.locator('[data-turn-tail="2"]').locator(retries).click();
  await expect(dialog).toContainText('DSH started this turn by itself');
  await expect(send).toHaveCount(0);
});

test('a retry whose reply is lost makes one child, however often it is sent', async ({ app, page }) => {
  const { dialog, send, retries, pager } = controls(page);
  const parent = await app.open();
  await app.prompt('once only');
  let made = '';
  await page.route(
    '**/api/dsh-dumps/fork',
    async (route) => {
      made = (await (await route.fetch()).json()).child;
      await route.abort('connectionreset');
    },
    { times: 1 },
  );
  await retries.click();
  await expect(dialog.getByRole('alert')).toBeVisible();
  await send.click();
  const child = await childOf(app, parent, 1);
  expect(child.id).toBe(made);
  expect(await bodies(child)).toEqual(await bodies(parent));

  await pager(2, 2).getByRole('button', { name: 'Previous version' }).click();
  await expect(pager(1, 2)).toBeVisible();
  await retries.click();
  await expect(pager(3, 3)).toBeVisible();
});

test('a long session costs one request, and its oldest turn can be edited and paged @0.1', async ({
  app,
  dsh,
  page,
}) => {
  const { editor, pencil, retries, pager } = controls(page);
  const parent = await dsh.createSession();
  for (let turn = 1; turn <= 60; turn++) await parent.send(`prompt ${turn}.`);
  await parent.waitForTurn(60);
  /** @type {string[]} */
  const asked = [];
  page.on(
    'request',
    (request) => /dsh-dumps\/(turns|fork|versions)/.test(request.url()) && asked.push(request.url()),
  );
  await app.open(parent);
  await expect(retries.last()).toBeAttached();
  await expect(pencil('prompt 2.')).toHaveCount(0);
  const pencils = page.getByRole('button', { name: 'Edit message' });
  while ((await pencil('prompt 2.').count()) === 0) {
    const shown = await pencils.count();
    await page.getByRole('button', { name: /earlier|older/i }).dispatchEvent('click');
    await expect.poll(() => pencils.count()).toBeGreaterThan(shown);
  }
  expect(asked).toHaveLength(1);

  await pencil('prompt 2.').click();
  await editor.fill('changed');
  await editor.press('Meta+Enter');
  const [, original] = await bodies(parent);
  const child = await childOf(app, parent, 2);
  expect(await bodies(child)).toEqual([original.replace('prompt 2.', 'changed')]);

  await app.open(child); // so that the page has forgotten the parent's history
  await pager(2, 2).getByRole('button', { name: 'Previous version' }).click();
  await expect(pager(1, 2).getByRole('button', { name: 'Next version' })).toBeFocused();
  await expect(pager(1, 2)).toBeInViewport();
});

test('a turn is redone from a step, and its versions are followed @0.1.5', async ({ app, dsh, page }) => {
  const { dialog, editor, send, pager } = controls(page);
  const parent = await dsh.createSession();
  await parent.prompt('work [[bash echo first]] [[bash echo second]]');
  await captured(dsh, parent);
  await app.open(parent);

  const eye = page.getByRole('button', { name: 'What the model saw' }).last();
  await eye.click();
  const last = await dialog.getByRole('heading').first().textContent();
  await dialog.getByRole('button', { name: 'Previous call' }).click();
  await expect(dialog.getByRole('heading').first()).not.toHaveText(last);
  await dialog.getByRole('button', { name: 'Redo from this step' }).click();
  await expect(dialog.last()).toContainText('Redo from step 2');
  await expect(dialog.last()).toContainText('Files are not rolled back');
  await expect(editor).toBeFocused();
  await expect(send).toBeDisabled();
  await editor.fill('stop there');
  await page.keyboard.press('Control+Enter');
  const child = await childOf(app, parent, 2);
  const [{ messages }] = await child.requests('chat');
  const inputs = messages.filter(({ role, injected }) => ['user', 'tool'].includes(role) && !injected);
  expect(inputs.map(({ text }) => text.trim().split(' ')[0])).toEqual(['work', 'first', 'stop']);
  await expect(pager(2, 2)).toBeVisible();
  await expect(dialog).toHaveCount(0);
  await expect(page.locator('.rt-retake-failed'), 'the turn that was cut is no error').toHaveCount(0);

  // As from another page.
  const text = 'slowly [[bash until [ -e redone ]; do sleep 0.05; done]] [[say finished at last]]';
  await postJson(dsh, 'fork', { id: parent.id, turn: 1, text });
  await expect(pager(2, 3)).toBeVisible();
  await expect(page.getByText('About “stop there”')).toBeVisible();
  await eye.click();
  await dialog.getByRole('tab', { name: 'Compare versions' }).click();
  await expect(dialog.getByRole('row', { name: 'Starts at' }).getByRole('cell')).toHaveText([
    'Step 2',
    'Step 2',
  ]);
  await dialog.getByRole('combobox', { name: 'Version on the right' }).selectOption({ label: 'v3' });
  await expect(dialog).toContainText('v3 · slowly');
  await writeFile(path.join(dsh.workspace, 'redone'), '');
  await expect(dialog.getByRole('row', { name: /^Answer/ })).toContainText('finished at last');
});

test('beside a plugin that wraps the message and fails a send, the text and the child are kept', async ({
  startDsh,
  appFor,
  page,
}, testInfo) => {
  const neighbour = await writePlugin(testInfo.outputPath('neighbour'), {
    node: `let failed = false;
      ctx.on('agent/created', ({ agent }) => {
        if (!agent.session.header.parentSession) return;
        const followup = agent.followup.bind(agent);
        agent.followup = (message) => {
          if (failed) return followup(message);
          failed = true;
          throw new Error('the queue is shut');
        };
      });`,
    browser: `const { createElement } = require('react');
      const name = 'conversation.chat.node';
      const other = () => ctx.slots.entries(name).find((e) => e.options.key === 'user' && e.component !== Stamped);
      const Stamped = (props) => createElement('div', null, createElement(other().component, props), props.stamp);
      let registered = false;
      const register = () => {
        if (registered || !other()) return;
        registered = true;
        ctx.slots.register({ name, key: 'user', priority: -1, locale: other().locale, inject: () => ({ stamp: 'stamped' }) }, Stamped);
      };
      ctx.slots.subscribe(name, register);
      register();`,
  });
  const dsh = await startDsh({ extraPlugins: [neighbour] });
  const app = appFor(dsh);
  const { dialog, editor, send, pencil, pager } = controls(page);
  const parent = await app.open();
  await app.prompt('one');
  await expect(pencil('stamped')).toBeVisible();

  await pencil('one').click();
  await editor.fill('my careful words');
  await send.click();
  await expect(dialog.getByRole('alert')).toContainText('the queue is shut');
  await expect(editor).toHaveValue('my careful words');
  const sessions = (await dsh.listSessions()).length;
  await send.click();
  const child = await childOf(app, parent, 1);
  expect(await dsh.listSessions()).toHaveLength(sessions);
  expect(await bodies(child)).toEqual([expect.stringContaining('my careful words')]);
  await expect(pager(2, 2)).toBeVisible();
});

// Later builds of DSH 0.2 give the message such a slot.
test('a message with a child slot has a pencil until another plugin uses that slot', async ({
  startDsh,
  appFor,
  page,
}, testInfo) => {
  const neighbour = await writePlugin(testInfo.outputPath('neighbour'), {
    browser: `const { createElement } = require('react');
      const [name, child] = ['conversation.chat.node', 'neighbour.before'];
      const Message = ({ renderSlotChain }) => createElement('p', null, renderSlotChain(child, {}), 'drawn by the neighbour');
      const children = { [child]: { kind: 'chain', scope: 'session' } };
      ctx.slots.inject(name, () => ctx.slots.register({ name, key: 'user', priority: -1, children }, Message));
      window.useChildSlot = () => void ctx.slots.register({ name: child, select: () => true }, () => 'a badge, ');`,
  });
  const app = appFor(await startDsh({ extraPlugins: [neighbour] }));
  await app.open();
  await app.prompt('one');
  await expect(controls(page).pencil('drawn by the neighbour')).toBeVisible();
  await page.evaluate(() => globalThis.useChildSlot());
  await expect(page.getByText('a badge, drawn by the neighbour')).toBeVisible();
});
