import fs from 'node:fs';
import path from 'node:path';
import { expectAccessible } from '../rig/axe.js';
import { captured, dumpDir, getJson, readDump } from '../rig/dumps.js';
import { expect, test } from '../rig/fixtures.js';

/** Makes a dump look as if its last call had been stored a month ago. */
function age(dir) {
  const then = new Date(Date.now() - 30 * 86_400_000);
  for (const name of fs.readdirSync(dir)) fs.utimesSync(path.join(dir, name), then, then);
}

test('an idle session is packed in one click, is read in place, and goes on', async ({
  startDsh,
  appFor,
}) => {
  const dsh = await startDsh({});
  const session = await dsh.createSession();
  // The panel offers only a saving of a megabyte or more.
  await session.prompt(`Read the log\n${'GET /cart 200\n'.repeat(50_000)}[[say Read.]]`);
  await captured(dsh, session);
  const dir = dumpDir(dsh, session.id);
  const before = readDump(dir).map(({ sha1 }) => sha1);
  await dsh.stop();
  age(dir);
  await dsh.start();

  const app = await appFor(dsh);
  const { page } = app;
  await app.open(session);
  await page.getByRole('button', { name: /^LLM Dumps/ }).click();
  const panel = page.locator('dialog.rt-panel');
  await expect(panel).toContainText(/1 session without a call for 7 days: packing takes .* down to about/);
  await expectAccessible(page, 'dialog.rt-panel');
  await page.screenshot({ path: test.info().outputPath('offer.png') });
  await panel.getByRole('button', { name: 'Pack idle sessions' }).press('Enter');
  await expect(panel).toContainText('Packed 1 session.');
  await expect(panel.getByText('Packed', { exact: true })).toBeVisible();
  expect(fs.existsSync(path.join(dir, 'objects.jsonl'))).toBe(false);
  expect(await getJson(dsh, 'packing')).toMatchObject({ enabled: true, idle: 0 });
  await page.keyboard.press('Escape');

  await app.openTab('LLM Dump');
  await expect(page.locator('.rt-tab')).toContainText('Read the log');

  await session.prompt('And now?');
  await expect.poll(async () => (await getJson(dsh, 'status')).captured).toBe(1);
  await expect(page.locator('.rt-tab')).toContainText('And now?');
  expect(readDump(dir).map(({ sha1 }) => sha1)).toEqual([...before, expect.any(String)]);
});
