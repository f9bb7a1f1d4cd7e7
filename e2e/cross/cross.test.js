// The hosts of other platforms, each under an emulator, in place of the native one in a real DSH.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { after, before, describe, test } from 'node:test';
import {
  captured,
  dumpDir,
  getJson,
  hashOf,
  postJson,
  readDump,
  readLines,
  testPlugin,
} from '../rig/dumps.js';
import { solidImage, startDsh, waitFor } from '../rig/index.js';
import { emulators } from './emulators.js';

const PASSWORD = 'tiger4711lily';

/** Replaces the installed host by the emulator's script, and returns its path. */
function replaceHost(dsh, { script }) {
  const [host] = fs.globSync(
    path.join(dsh.home, 'profiles/web/node_modules/dsh-retake/static/dist/*/dsh-retake'),
  );
  fs.rmSync(host); // it is a hard link into pnpm's store
  fs.writeFileSync(host, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  return host;
}

/** The content of a dump's plain files, by name. */
function filesOf(dsh, session) {
  const cwd = dumpDir(dsh, session.id);
  const names = fs.globSync('*.jsonl', { cwd });
  return Object.fromEntries(names.map((name) => [name, fs.readFileSync(path.join(cwd, name), 'utf8')]));
}

for (const emulator of emulators) {
  describe(emulator.platform, () => {
    let dsh, host, session, calls;

    function command(...args) {
      const env = { PATH: process.env.PATH, DSH_HOME: dsh.home, ...emulator.env };
      return spawnSync(host, args, { env, cwd: dsh.workspace, encoding: 'utf8' });
    }

    /** The output of a command that must succeed. */
    function output(...args) {
      const { status, stdout, stderr } = command(...args);
      assert.equal(status, 0, `${args.join(' ')}: ${stdout}${stderr}`);
      return stdout;
    }

    /** The reply of a route that must succeed: a POST if there is a body. */
    async function api(route, body) {
      const reply = await (body ? postJson(dsh, route, body) : getJson(dsh, route));
      assert.ok(reply.ok, `${route}: ${reply.error}`);
      return reply;
    }

    async function startWeb() {
      await dsh.start();
      await waitFor('the host', async () => (await api('status')).host === 'running');
    }

    before(async () => {
      emulator.start?.();
      dsh = await startDsh({
        line: '0.2',
        web: false,
        env: emulator.env,
        extraPlugins: [testPlugin('witness')],
      });
      await dsh.installation.prepare('web');
      host = replaceHost(dsh, emulator);
      await startWeb();
    });

    after(async () => {
      await dsh?.close();
      emulator.stop?.();
    });

    test('it is that platform which runs', async () => {
      const [{ finding }] = JSON.parse(command('doctor', '--json').stdout).checks;
      assert.ok(finding.includes(emulator.platform), finding);
    });

    test('captures each call as it was made', async () => {
      session = await dsh.createSession();
      await session.prompt(`看 😀 [[bash echo DB_PASSWORD=${PASSWORD}]] [[long 4000]]`, {
        images: [solidImage()],
      });
      await session.prompt('Retried [[flaky]] [[cache-miss]]');
      await session.command('/compact');
      await session.prompt('Last [[say The end.]]');
      await session.rename('订单: a/b?');
      await captured(dsh, session);

      calls = readDump(dumpDir(dsh, session.id));
      const witnessed = readLines(path.join(dsh.home, 'witness.jsonl'));
      assert.deepEqual(
        calls.map(({ request, sha1 }) => [request, sha1]),
        witnessed.map((request) => [request, hashOf(request)]),
      );
      assert.equal((await api('status')).missed, 0);
    });

    test('reads them through the routes and the command line', async () => {
      const { id } = session;
      const last = calls.at(-1);
      const { entries, damage } = await api(`stream?id=${id}`);
      assert.deepEqual([entries.at(-1).summary, damage], ['The end.', []]);
      assert.deepEqual((await api(`request?id=${id}&seq=${last.seq}`)).request, last.request);
      assert.ok((await api('spend?since=7d&tz=Asia/Shanghai')).total.cost > 0);

      const received = (await session.requests('chat')).at(-1);
      assert.equal(output('request', 'latest', '--wire'), String(received.raw));
      assert.equal(JSON.parse(output('calls', 'latest', '--json')).total, calls.length);
      assert.match(output('search', '看 😀'), /看 😀/);
      assert.equal(JSON.parse(output('verify', '--json')).sessions[0].requests, calls.length);
    });

    test('exports each format, masked', async () => {
      for (const kind of ['transcript', 'payload', 'html']) {
        const { files } = await api('export', { id: session.id, kind, all: true });
        const text = files.map((file) => fs.readFileSync(emulator.localPath(file), 'utf8')).join('');
        assert.ok(text.includes('DB_PASSWORD=[MASKED') && !text.includes(PASSWORD), kind);
      }
      output('export', 'latest', '-o', 'report.md');
      output('export', 'latest', '-o', 'report.md', '--force');
      assert.match(fs.readFileSync(path.join(dsh.workspace, 'report.md'), 'utf8'), /The end\./);
    });

    test('stores a setting twice, and a retry', async () => {
      await api('prefs', { addTerm: 'one' });
      assert.deepEqual((await api('prefs', { addTerm: 'two' })).prefs.sharing.terms, ['one', 'two']);
      const { child } = await api('fork', { id: session.id, turn: 3 });
      await dsh.session(child).waitForTurn(3);
      await captured(dsh, dsh.session(child));
      assert.equal((await api(`versions?id=${child}`)).versions.length, 2);
    });

    test('goes on with the dump after a restart', async () => {
      await dsh.stop();
      await startWeb();
      await session.prompt('After the restart');
      await captured(dsh, session);
      assert.equal(readDump(dumpDir(dsh, session.id)).length, calls.length + 1);
      output('verify');
    });

    // DSH's host has the session open meanwhile, which is what Windows minds.
    test('packs, reads the pack in place, and unpacks to the same bytes', async () => {
      const plain = filesOf(dsh, session);
      const { entries } = await api(`stream?id=${session.id}`);
      const packed = JSON.parse(output('pack', '--all', '--json'));
      assert.equal(packed.sessions.length, 2);
      assert.ok(packed.after < packed.before / 2, JSON.stringify(packed));
      assert.deepEqual(filesOf(dsh, session), {});
      assert.deepEqual((await api(`stream?id=${session.id}`)).entries, entries);
      output('verify');

      output('unpack', '--all');
      assert.deepEqual(filesOf(dsh, session), plain);
    });

    test('goes on with a session that is packed', async () => {
      output('pack', '--all');
      await session.prompt('After the pack [[say Still here.]]');
      const newest = async () => (await api(`stream?id=${session.id}`)).entries.at(-1).summary;
      await waitFor('the new call', async () => (await newest()) === 'Still here.');
      assert.equal((await api('status')).missed, 0);
      output('verify');
    });

    test('deletes a dump or says why not, and leaves its fork whole', (t) => {
      const others = () =>
        JSON.parse(output('verify', '--json')).sessions.filter(({ id }) => id !== session.id);
      const [fork] = others();
      const { status, stderr } = command('delete', session.id, '--yes');
      assert.deepEqual(others(), [fork]);
      if (emulator.removeAllError?.test(stderr)) {
        t.diagnostic("The emulator fails Go's os.RemoveAll, so the files were not removed.");
        assert.notEqual(status, 0);
        return;
      }
      assert.equal(status, 0, stderr);
      assert.equal(fs.existsSync(dumpDir(dsh, session.id)), false);
    });
  });
}
