// The least that every DSH line must do: each place where the plugin shows itself opens, with real content.
import { captured } from '../rig/dumps.js';
import { expect, test } from '../rig/fixtures.js';

test('a chat shows in the tab, the panel and under its answer @0.1 @0.1.5', async ({ app, dsh, page }) => {
  const session = await app.open();
  await app.prompt('Smoke [[bash echo $((6 * 7))]]');
  await captured(dsh, session);
  const dialog = page.locator('dialog');

  await page.getByRole('button', { name: 'What the model saw' }).last().click();
  await expect(dialog).toContainText('Smoke');
  await page.keyboard.press('Escape');

  await app.openTab('LLM Dump');
  await expect(page.getByRole('row', { name: /The last tool reported.*42/ })).toBeVisible();

  await page.getByRole('button', { name: /^LLM Dumps/ }).click();
  await expect(dialog).toContainText('Smoke');
  await page.keyboard.press('Escape');

  await expect(await app.openSettings()).toBeVisible();
});
