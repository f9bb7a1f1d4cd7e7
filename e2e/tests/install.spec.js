import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { captured, dumpDir, getJson, hostsOf, readDump, setEnabled } from '../rig/dumps.js';
import { expect, test } from '../rig/fixtures.js';
import { root as project, tarball, toolPath } from '../rig/paths.js';

const run = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, encoding: 'utf8', stdio: 'pipe' }).trim();

/** Waits for the status to match. Until the plugin has loaded, its routes are missing too. */
const expectStatus = (dsh, expected, timeout = 15_000) =>
  expect(async () => expect(await getJson(dsh, 'status')).toMatchObject(expected)).toPass({ timeout });

/** The project's files as a clone would have them, with nothing built. */
function checkOut(dir) {
  for (const file of run(project, 'git', 'ls-files', '-co', '--exclude-standard').split('\n')) {
    if (fs.existsSync(path.join(project, file))) fs.cpSync(path.join(project, file), path.join(dir, file));
  }
  return dir;
}

/** The build takes modules and compiled packages from this machine's caches, and none from the network. */
const goCaches = () => ({
  ...JSON.parse(run(project, 'go', 'env', '-json', 'GOCACHE', 'GOMODCACHE')),
  GOPROXY: 'off',
});

test('an upgrade without execute bits runs; disabling and removal leave the dumps and no process @0.1', async ({
  startDsh,
}, testInfo) => {
  const dir = testInfo.outputPath();
  run(dir, 'tar', 'xzf', tarball);
  const manifest = JSON.parse(fs.readFileSync(path.join(dir, 'package/package.json'), 'utf8'));
  expect(manifest).not.toHaveProperty('scripts');
  fs.writeFileSync(
    path.join(dir, 'package/package.json'),
    JSON.stringify({ ...manifest, version: '99.0.0' }),
  );
  run(dir, 'sh', '-c', 'chmod a-x package/static/dist/*/dsh-retake && tar czf upgrade.tgz package');

  const dsh = await startDsh();
  const session = await dsh.createSession();
  await session.prompt('Before');
  await dsh.stop();
  await dsh.installation.addPlugin(path.join(dir, 'upgrade.tgz'));
  await dsh.start();
  await session.prompt('After');
  await expectStatus(dsh, { host: 'running', captured: 1 });
  expect(
    fs.readFileSync(path.join(hostsOf(dsh)[0].executable, '../../../../package.json'), 'utf8'),
  ).toContain('99.0.0');

  await setEnabled(dsh, false);
  await expect.poll(() => hostsOf(dsh)).toEqual([]);
  await session.prompt('Disabled');
  await setEnabled(dsh, true);
  await expectStatus(dsh, { host: 'running' });
  expect((await getJson(dsh, 'overview')).sessions).toHaveLength(1);

  await dsh.stop();
  await dsh.installation.removePlugin();
  await dsh.start();
  expect(hostsOf(dsh)).toEqual([]);
  expect(readDump(dumpDir(dsh, session.id)).filter(({ top }) => !top.purpose)).toHaveLength(2);
});

test('an install from git builds once, and keeps the calls made meanwhile', async ({
  startDsh,
  appFor,
  page,
}, testInfo) => {
  test.slow();
  const clone = checkOut(testInfo.outputPath('clone'));
  run(clone, 'git', 'init');
  run(clone, 'git', 'add', '-A');
  run(
    clone,
    'git',
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@example.invalid',
    'commit',
    '-m',
    'Snapshot',
  );
  // This `go` waits for a sign, so that the test can act while the build runs.
  const [gate, sign] = [testInfo.outputPath('gate'), testInfo.outputPath('sign')];
  const go = run(project, 'sh', '-c', 'command -v go');
  fs.mkdirSync(gate);
  fs.writeFileSync(
    path.join(gate, 'go'),
    `#!/bin/sh\nuntil [ -e '${sign}' ]; do sleep 0.1; done\nexec '${go}' "$@"\n`,
    { mode: 0o755 },
  );

  const dsh = await startDsh({
    plugin: `git+file://${clone}`,
    env: { ...goCaches(), PATH: gate + path.delimiter + toolPath },
  });
  const app = appFor(dsh);
  await app.open();
  await app.prompt('While it builds');
  await app.openTab('LLM Dump');
  await expect(page.getByText('being built from source')).toBeVisible();
  expect(dsh.output).toContain('downloads Go modules');

  fs.writeFileSync(sign, '');
  await expect(page.getByRole('row', { name: /User While it builds/ })).toBeVisible({ timeout: 240_000 });
  await dsh.restart();
  await expectStatus(dsh, { host: 'running' });
  expect(dsh.process.output).not.toContain('building');
});

test('a local folder says to use the tarball without Go, and builds with it', async ({
  startDsh,
  appFor,
  page,
}, testInfo) => {
  test.slow();
  const folder = checkOut(testInfo.outputPath('folder'));
  const withoutGo = toolPath.split(path.delimiter).filter((dir) => !fs.existsSync(path.join(dir, 'go')));
  const env = { ...goCaches(), PATH: withoutGo.join(path.delimiter) };
  const dsh = await startDsh({ plugin: folder, env });
  const app = appFor(dsh);
  await app.open();
  await app.prompt('No Go here');
  await app.openTab('LLM Dump');
  await expect(page.getByRole('alert')).toContainText(/Install the prebuilt tarball[^]*not captured: 2/);

  await page.close(); // the page of DSH 0.2 throws when DSH restarts under it, with or without a plugin
  env.PATH = toolPath;
  await dsh.restart();
  await expectStatus(dsh, { host: 'running' }, 240_000);
});

test('two DSH processes share one home', async ({ startDsh }) => {
  const dsh = await startDsh();
  await dsh.installation.prepare('headless');
  const session = await dsh.createSession();
  const steps = '[[slow 20]] [[bash true]] '.repeat(8);
  const [, headless] = await Promise.all([session.prompt(`Web ${steps}`), dsh.headless(`Headless ${steps}`)]);

  expect(headless.code).toBe(0);
  await captured(dsh, session);
  await expect.poll(async () => (await getJson(dsh, 'overview')).sessions).toHaveLength(2);
  for (const { id } of (await getJson(dsh, 'overview')).sessions) {
    expect(await getJson(dsh, `stream?id=${id}`)).toMatchObject({
      damage: [],
      segments: [{ cause: 'start' }],
    });
    expect(readDump(dumpDir(dsh, id)).filter(({ top }) => !top.purpose)).toHaveLength(9);
  }
});
