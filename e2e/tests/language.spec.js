import fs from 'node:fs';
import path from 'node:path';
import { captured, dumpDir } from '../rig/dumps.js';
import { expect, test } from '../rig/fixtures.js';

test("the host's errors are in the page's language, and a script's in English @0.1", async ({
  dsh,
  app,
  page,
}) => {
  const session = await app.open();
  await app.prompt('Hello');
  await captured(dsh, session);
  fs.appendFileSync(path.join(dumpDir(dsh, session.id), 'requests.jsonl'), '{"stray":true}\n');
  await app.setLanguage('zh');
  await app.openTab('LLM Dump');
  await expect(page.locator('.rt-tab')).toContainText('不是请求记录');

  const asScript = () => fetch('/api/dsh-dumps/outline?id=..').then((response) => response.json());
  expect(await page.evaluate(asScript)).toMatchObject({ error: 'invalid id', code: 'BAD_REQUEST' });

  await page.route(/dsh-dumps\/outline/, (route) =>
    route.continue({ url: route.request().url().replace(session.id, '..') }),
  );
  await page.reload();
  await app.openTab('LLM Dump');
  await expect(page.locator('.rt-tab').getByRole('alert')).toContainText('会话 id 无效');
});
