// Checks the rig itself against stock DSH, so that a failure elsewhere points at the plugin.
import { expect, test } from '../rig/fixtures.js';
import { bodyWithoutClock, solidImage } from '../rig/index.js';

// The worker's DSH belongs to this file alone, because of its options, so its tests may change and restart it.
test.use({ dshOptions: { plugin: false } });

/** The messages of a request without the system prompt and DSH's injected context. */
const dialogue = (request) => request.messages.filter(({ role, injected }) => role !== 'system' && !injected);

test('a chat through the composer runs a tool and shows the answer', async ({ app, page }) => {
  const session = await app.open();
  await app.prompt('Do the sum [[bash echo $((6 * 7))]]');

  await expect(page.getByText('The last tool reported')).toContainText('42');
  const requests = await session.requests('chat');
  expect(requests).toHaveLength(2);
  expect(dialogue(requests[1])).toMatchObject([
    { role: 'user' },
    { role: 'assistant', toolCalls: [{ name: 'bash' }] },
    { role: 'tool', text: '42\n' },
  ]);
  expect(requests[1].usage.cached).toBeGreaterThan(0);
  await expect.poll(() => session.requests('title')).toMatchObject([{ reply: 'Do the sum' }]);
});

test('an earlier session opens in either language and theme', async ({ dsh, app, page }) => {
  const earlier = await dsh.createSession();
  await earlier.prompt('First [[say An earlier answer]]');
  await (await dsh.createSession()).prompt('Second');

  await app.open(earlier, { language: 'zh', theme: 'dark' });
  await expect(page.getByText('An earlier answer', { exact: true })).toBeVisible();
  await expect(page.getByRole('tab', { name: '轨迹' })).toBeVisible();
  await expect(page.locator('body')).toHaveAttribute('data-ds-dark-theme');

  await app.setLanguage('en');
  await app.setTheme('light');
  await app.openTab('Trajectory');
  await expect(page.getByRole('tab', { name: 'Trajectory' })).toHaveAttribute('aria-selected', 'true');
});

test('an image reaches the model', async ({ dsh }) => {
  const session = await dsh.createSession();
  await session.prompt('What colour is this?', { images: [solidImage()] });

  const [request] = await session.requests('chat');
  expect(dialogue(request)).toMatchObject([
    { text: 'What colour is this?', images: [{ mediaType: expect.stringMatching(/^image\//) }] },
  ]);
});

test('a compaction replaces the history', async ({ dsh }) => {
  const session = await dsh.createSession();
  await session.prompt('Write an essay [[long 4000]]');
  await session.prompt('Thank you');
  await session.command('/compact');
  await session.prompt('Carry on');

  const [compaction] = await session.requests('compaction');
  const last = (await session.requests('chat')).at(-1);
  expect(last.messages.find(({ injected }) => injected).text).toContain(compaction.reply);
  expect(dialogue(last).filter(({ role }) => role === 'user')).toMatchObject([{ text: 'Carry on' }]);
});

test('a subagent follows its own script', async ({ dsh }) => {
  const session = await dsh.createSession();
  await session.prompt('Delegate [[subagent Count [[bash echo three]]]]');

  const request = await dsh.waitForRequest(({ reply }) => reply.startsWith('About “Count”'));
  expect(request.reply).toContain('`three`');
  expect(await dsh.listSessions()).toContainEqual(
    expect.objectContaining({ sessionId: request.sessionId, parentSessionId: session.id }),
  );
});

test('failed, retried, cut and cancelled calls end their turns as scripted', async ({ dsh }) => {
  const session = await dsh.createSession();
  const outcome = async (prompt) => (await session.prompt(prompt)).data.reason;

  expect(await outcome('One [[fail 400]]')).toMatchObject({ error: { code: 'INVALID_REQUEST' } });
  expect(await outcome('Two [[flaky]]')).toEqual({ kind: 'completed' });
  expect(await outcome('Three [[cut]]')).toMatchObject({ error: { code: 'STREAM_CLOSED' } });
  await session.send('Four [[say Half an answer]] [[hang]]');
  await dsh.waitForRequest(({ reply }) => reply === 'Half an answer');
  expect((await session.cancel()).data.reason.kind).toBe('aborted');

  expect((await session.requests('chat')).map(({ status }) => status)).toEqual([400, 503, 200, 200, 200]);
});

test('a turn uses the chosen model and permission', async ({ dsh }) => {
  const session = await dsh.createSession();
  await session.prompt('Hello');
  await session.selectModel(dsh.models.pro, 'max');
  await session.command('/permission read-only');
  await session.prompt('Again [[say Done]]');

  const request = (await session.requests('chat')).at(-1);
  expect(request).toMatchObject({ model: dsh.models.pro, effort: 'max', reply: 'Done' });
  expect(request.raw.toString()).toContain('file policy: read-only');
});

test('a restart keeps the address and sessions, and a chat repeats byte for byte', async ({ dsh }) => {
  const chat = async () => {
    await dsh.model.reset();
    const session = await dsh.createSession();
    await session.prompt('Look around [[bash echo nothing here]]');
    await session.prompt('And now?');
    return { id: session.id, bodies: (await session.requests('chat')).map(bodyWithoutClock) };
  };
  const { url } = dsh;
  const before = await chat();

  expect(await dsh.stop()).toMatchObject({ code: 0, forced: false });
  await dsh.start();

  expect(dsh.url).toBe(url);
  expect((await dsh.listSessions()).map(({ sessionId }) => sessionId)).toContain(before.id);
  expect(before.bodies).toHaveLength(3);
  expect((await chat()).bodies).toEqual(before.bodies);
});

test('a headless run prints its answer', async ({ dsh }) => {
  const run = await dsh.headless('Greet me [[bash echo hello]]');
  expect(run).toMatchObject({ code: 0, forced: false, stdout: expect.stringContaining('`hello`') });
  expect((await dsh.headless('Fail [[fail 400]]')).code).toBe(1);
});
