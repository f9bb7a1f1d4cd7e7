import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { captured, dumpDir, getJson, hostsOf, postJson, readDump, testPlugin } from '../rig/dumps.js';
import { expect, test } from '../rig/fixtures.js';
import { solidImage } from '../rig/index.js';

// DSH 0.1 runs on this same Node, and 0.2 brings its own.
const reportsBodies = process.versions.undici.localeCompare('7.11', 'en', { numeric: true }) >= 0;
test.skip(({ line }) => line === '0.1' && !reportsBodies, "this Node's fetch does not report bodies");

const chatCalls = (dsh, session) => readDump(dumpDir(dsh, session.id)).filter(({ top }) => !top.purpose);
const wireOf = (dsh, session, { seq }) => getJson(dsh, `wire?id=${session.id}&seq=${seq}`);

async function bodyOf(dsh, session, { seq }) {
  const response = await dsh.fetch(`/api/dsh-dumps/wire?id=${session.id}&seq=${seq}&download=1`);
  return response.text();
}

async function keepsEachBody(dsh) {
  const { line } = dsh;
  const session = await dsh.createSession();
  await session.prompt('看 😀 [[bash echo hi]] [[flaky]]', { images: [solidImage()] });
  await session.command('/compact');
  const turn = session.prompt('Killed [[long 400]] [[chunks 20]] [[slow 60]]');
  await expect.poll(() => JSON.stringify(chatCalls(dsh, session))).toContain('Killed');
  process.kill(hostsOf(dsh)[0].pid, 'SIGKILL');
  await turn;
  await session.prompt('Failed [[fail 400]]');
  await captured(dsh, session);

  const calls = readDump(dumpDir(dsh, session.id));
  const bodies = await Promise.all(calls.map((call) => bodyOf(dsh, session, call)));
  const received = (await session.requests()).map(({ raw }) => raw.toString());
  expect(bodies.toSorted()).toEqual(received.toSorted());

  const sent = await Promise.all(chatCalls(dsh, session).map((call) => wireOf(dsh, session, call)));
  expect(sent.map(({ status }) => status)).toEqual([200, 503, 200, 200, 400]);
  expect(sent.map(({ departures }) => departures)).toEqual(sent.map(() => undefined));
  expect(sent[0].url).toContain(dsh.model.url);
  expect(sent[0].extras.map((extra) => extra.path)).toEqual(line === '0.2' ? ['dsh_session_log'] : []);
  expect(JSON.parse(sent.at(-1).error)).toHaveProperty('error.message');
  const stored = fs.readFileSync(path.join(dumpDir(dsh, session.id), 'wire.jsonl'), 'utf8');
  expect(stored).not.toContain('scripted-model'); // the rig's API key
}

async function showsWhatWasSent(dsh, app) {
  const [{ line }, { page }] = [dsh, app];
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  const session = await dsh.createSession();
  await session.prompt("It's $HOME", { images: [solidImage()] });
  await session.selectModel(dsh.models.pro);
  await session.prompt('And now?');
  await captured(dsh, session);
  const [, last] = await session.requests('chat');

  await app.open(session);
  await page.getByRole('button', { name: 'What the model saw' }).last().click();
  const dialog = page.locator('dialog').last();
  const textOnly = line === '0.2'; // in the rig, both models of 0.1 take images
  expect(last.messages.flatMap(({ images }) => images)).toHaveLength(textOnly ? 0 : 1);
  await dialog.getByRole(textOnly ? 'button' : 'tab', { name: 'As sent' }).click();
  await expect(dialog.getByRole('tab', { name: 'As sent' })).toBeFocused();
  await expect(dialog.getByText('HTTP status')).toBeVisible();
  await expect(dialog.getByText('1 image of 1 went as a placeholder')).toHaveCount(textOnly ? 1 : 0);
  await dialog.getByRole('button', { name: /And now\?/ }).click();
  await expect(dialog.locator('.rt-body pre')).toContainText('"role": "user"');

  await dialog.getByRole('button', { name: 'Copy as curl' }).click();
  await expect(dialog.getByRole('button', { name: 'Copied' })).toBeVisible();
  const command = await page.evaluate(() => navigator.clipboard.readText());
  expect(command).toContain(`--url '${dsh.model.url}`);
  expect(command).toContain('"$API_KEY"');
  const piped = execFileSync('sh', { input: `curl() { cat; }\n${command}`, encoding: 'utf8' });
  expect(piped).toBe(last.raw.toString());

  // Back on flash, 0.2's adapter moves the changed system prompt behind the user's prompt.
  await session.selectModel(dsh.models.flash);
  await session.prompt('Back again');
  await captured(dsh, session);
  const { messages } = (await session.requests('chat')).at(-1);
  const { departures } = await wireOf(dsh, session, chatCalls(dsh, session).at(-1));
  expect([messages.at(-1).role, departures?.reordered]).toEqual(
    line === '0.2' ? ['system', true] : ['user', undefined],
  );
}

async function saysWhyABodyIsAbsent(dsh) {
  const session = await dsh.createSession();
  await session.rename('Canned'); // so that no title call is made
  await session.prompt('A canned answer');
  await expect
    .poll(() => wireOf(dsh, session, chatCalls(dsh, session).at(-1)))
    .toMatchObject({ code: 'BODY_UNSEEN' });
  await postJson(dsh, 'capture', { httpBodies: false });
  await session.prompt('Off');
  await expect
    .poll(() => wireOf(dsh, session, chatCalls(dsh, session).at(-1)))
    .toMatchObject({ code: 'BODY_UNRECORDED' });
}

test('HTTP bodies are kept and shown @0.1', async ({ startDsh, appFor, line }) => {
  const stock = line === '0.2' ? [{ id: 'session-log-deepseek', config: { enabled: true } }] : [];
  const dsh = await startDsh({ extraPlugins: [testPlugin('router')], patch: stock });
  await test.step('each is as the model got it, through a restart of the host', () => keepsEachBody(dsh));
  await test.step('As sent shows what the adapter changed, and its curl is given the same bytes', () =>
    showsWhatWasSent(dsh, appFor(dsh)));
  await test.step('a call without one says why', () => saysWhyABodyIsAbsent(dsh));
});
