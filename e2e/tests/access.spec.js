import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import { hostsOf } from '../rig/dumps.js';
import { expect, test } from '../rig/fixtures.js';
import { startProxy } from '../rig/proxy.js';

/** Unlike fetch, this sends Host and Origin as given. */
async function statusOf(dsh, route, headers, method = 'GET') {
  const request = http.request(`${dsh.url}/api/dsh-dumps/${route}`, { method, headers });
  const [response] = await once(request.end(method === 'POST' ? '{}' : undefined), 'response');
  response.resume();
  return response.statusCode;
}

test('the routes admit no more than DSH does @0.1', async ({ dsh, line }) => {
  const { cookie } = dsh;
  for (const route of ['overview', 'status', 'ui/main.wasm']) {
    expect(await statusOf(dsh, route, { cookie })).toBe(200);
    expect(await statusOf(dsh, route, { cookie, origin: dsh.url, 'sec-fetch-site': 'same-origin' })).toBe(
      200,
    );
    expect(await statusOf(dsh, route, {})).toBe(line === '0.1' ? 200 : 401);
    for (const foreign of [
      { host: 'evil.example' },
      { host: '127.0.0.1.evil.example' },
      { origin: 'http://evil.example' },
      { origin: 'http://127.0.0.1:1' },
      { origin: 'null' },
      { 'sec-fetch-site': 'cross-site' },
    ]) {
      expect(await statusOf(dsh, route, { cookie, ...foreign }), JSON.stringify(foreign)).toBe(403);
    }
  }
  expect(await statusOf(dsh, 'overview', { cookie, 'content-type': 'text/plain' }, 'POST')).toBe(415);
  expect(await statusOf(dsh, 'overview', { cookie, 'content-type': 'application/json' }, 'POST')).toBe(405);
  expect(await statusOf(dsh, 'stream?id=..', { cookie })).toBe(400);
  expect(hostsOf(dsh)).toHaveLength(1); // which also shows that no token is on its command line
});

test('through a proxy the tab works as far as DSH has a login, and shows a refusal as one @0.1', async ({
  startDsh,
  page,
  line,
}) => {
  // The page of DSH 0.1 itself works only at the root, and in a secure context.
  const [name, prefix] = line === '0.1' ? ['dsh.localhost', ''] : ['dsh.test', '/tools/dsh'];
  const dsh = await startDsh({ flags: ['--trusted-host', name] });
  const proxy = await startProxy(dsh.url, prefix);
  try {
    await (await dsh.createSession()).prompt('Through the proxy');
    await page.goto(`http://${name}:${proxy.port}${prefix}/${new URL(dsh.loginUrl).search}`);
    // DSH 0.1 keeps its settings from a browser that is not on loopback, so it shows its first-run notice there.
    await page.addLocatorHandler(page.getByRole('button', { name: 'Continue' }), (button) => button.click());
    await page.getByText('Through the proxy').first().click();
    await page.getByRole('tab', { name: 'LLM Dump' }).click();
    if (line === '0.1') return await expect(page.getByRole('alert')).toContainText('HTTP 403');

    await page.getByRole('row', { name: /User Through the proxy/ }).click();

    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('button', { name: 'Download' }).click(),
    ]);
    expect(fs.readFileSync(await download.path(), 'utf8')).toBe('Through the proxy');
    expect(await page.evaluate(() => [typeof navigator.clipboard, typeof crypto.randomUUID])).toEqual([
      'undefined',
      'undefined',
    ]);
    await page.getByRole('treegrid').getByRole('button', { name: 'Copy' }).click();
    await expect(page.getByRole('button', { name: 'Copied' })).toBeVisible();
    expect(proxy.strays.filter((url) => url.includes('dsh-dumps'))).toEqual([]);

    await page.context().clearCookies();
    await expect(page.getByRole('alert').filter({ hasText: 'HTTP 401' })).toBeVisible();
  } finally {
    proxy.close();
  }
});

test("the tab and Retry work behind a shell like the desktop app's", async ({ dsh, page }) => {
  const shell = await startProxy(dsh.url, '', dsh.cookie);
  try {
    const session = await dsh.createSession();
    await session.prompt('On the desktop');
    await page.addInitScript(
      (sessionId) => localStorage.setItem('dsh.sessions.current', JSON.stringify({ sessionId })),
      session.id,
    );
    await page.goto(`http://127.0.0.1:${shell.port}/`);
    await page
      .getByRole('button', { name: /^Retry/ })
      .first()
      .click();
    await expect(page.getByText('(take 2)')).toBeVisible();
    await page.getByRole('tab', { name: 'LLM Dump' }).click();
    await expect(page.getByRole('row', { name: /take 2.*Newest reply/ })).toBeVisible();
  } finally {
    shell.close();
  }
});
