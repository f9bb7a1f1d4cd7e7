// The way to every view of the plugin and back, for checks that must reach them all.
import { captured, postJson } from './dumps.js';
import { solidImage } from './image.js';

/** @typedef {{ name: string, root: string, open: () => Promise<unknown>, close: () => Promise<unknown> }} Stop */

/**
 * Opens a session that gives every view something to show: tools, an image, a miss, a compaction and two versions.
 * @param {import('./app.js').App} app
 */
export async function stageTour(app) {
  const parent = await app.dsh.createSession();
  await parent.prompt('Read the log [[bash echo src/cart.js:12 timeout]] [[long 4000]]');
  await parent.prompt('Why? [[cache-miss]]');
  await parent.command('/compact');
  await parent.prompt('And this? DB_PASSWORD=tiger4711lily', { images: [solidImage()] });
  const { child } = await postJson(app.dsh, 'fork', { id: parent.id, turn: 3, text: 'And that?' });
  await app.dsh.session(child).waitForTurn(3);
  for (const session of [parent, app.dsh.session(child)]) await captured(app.dsh, session);
  await app.open(parent);
}

/** @param {import('./app.js').App} app @returns {Stop[]} */
export function tour(app) {
  const { page } = app;
  const dialog = page.locator('dialog').last();
  /** @param {string | RegExp} name @param {import('@playwright/test').Locator | typeof page} within */
  const press = (name, within = page) => within.getByRole('button', { name, exact: true }).last().click();
  const dismiss = async () => {
    while (await page.locator('dialog').count())
      await dialog.locator('.rt-dialog-head button').last().click();
  };

  /** @param {string} name @param {() => Promise<unknown>} open @returns {Stop} */
  const inDialog = (name, open) => ({ name, root: 'dialog:last-of-type', open, close: dismiss });
  /** @param {string} name @param {() => Promise<unknown>} [use] @returns {Stop} */
  const inTab = (name, use) => ({
    name,
    root: '.rt-tab',
    async open() {
      await app.openTab('LLM Dump');
      await press(name);
      await use?.();
    },
    close: () => app.openTab('Chat'),
  });
  const answers = [
    'What the model saw',
    'As sent',
    'Cache',
    'Diff',
    'Compaction',
    'Trace a phrase',
    'Ask again',
    'Why?',
    'Compare versions',
  ];

  return [
    inTab('Transcript', () => page.locator('.rt-chevron').first().waitFor()),
    inTab('Calls'),
    inDialog('Prices', async () => {
      await app.openTab('LLM Dump');
      await press('Calls');
      await press(/^Prices of/);
    }),
    inTab('Search', async () => {
      await page.locator('.rt-tab').getByRole('textbox').fill('timeout');
      await page.keyboard.press('Enter');
      await page.locator('.rt-tab mark').first().waitFor();
    }),
    inTab('Traffic'),
    inTab('Check for sent secrets', () => page.getByText('1 sent secret found').waitFor()),
    ...answers.map((name) =>
      inDialog(name, async () => {
        await press('What the model saw');
        await dialog.getByRole('tab', { name }).click();
      }),
    ),
    inDialog('Editor', async () => {
      await page.locator('.rt-wrapped').last().hover();
      await press('Edit message');
    }),
    inDialog('Retry options', () => press('Retry options')),
    inDialog('Redo from this step', async () => {
      await press('What the model saw');
      await press('Redo from this step', dialog);
    }),
    inDialog('Export this turn', () => press('Export this turn')),
    inDialog('A download with a secret', async () => {
      await press('What the model saw');
      await press('Download as JSON', dialog);
      await page.locator('.rt-handover').waitFor();
    }),
    inDialog('Panel', () => press(/^LLM Dumps/)),
    inDialog('Spend', async () => {
      await press(/^LLM Dumps/);
      await press('Spend', dialog);
      await press('Check for sent secrets', dialog);
      await dialog.getByText(/sent secrets? found/).waitFor();
    }),
    inDialog('Viewer in the panel', async () => {
      await press(/^LLM Dumps/);
      await press(/^View/, dialog);
    }),
    inDialog('Rebuild past sessions', async () => {
      await press(/^LLM Dumps/);
      await press('Rebuild past sessions', dialog);
      await dialog.getByRole('progressbar').waitFor({ state: 'hidden' });
    }),
    {
      name: 'Settings',
      root: '.rt-settings',
      open: () => app.openSettings(),
      close: () => page.keyboard.press('Escape'),
    },
  ];
}

/** Opens a stop and waits until it has loaded. @param {import('@playwright/test').Page} page @param {Stop} stop */
export async function visit(page, { root, open }) {
  await open();
  await page.locator(root).waitFor();
  await page.waitForFunction(
    (within) => !document.querySelector(`${within} :is(.rt-spinner, .rt-skeleton)`),
    root,
  );
}
