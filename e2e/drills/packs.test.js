// Faults during pack, unpack and delete, with the real command line.
import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import test from 'node:test';
import { executable } from '../bench/host.mjs';
import { seeded } from './traffic.js';

const IDS = ['fork-1', 'fork-2', 'fork-3', 'parent'];
const CALL_FILES = ['objects.jsonl', 'requests.jsonl', 'responses.jsonl'];

/** A session, and forks that each hold the start of it. */
function makeFamily(root) {
  const generator = path.join(import.meta.dirname, '../bench/make-dumps.mjs');
  const { firstId } = JSON.parse(execFileSync(process.execPath, [generator, root, '--size', 'small']));
  for (const [i, id] of IDS.entries()) {
    fs.mkdirSync(path.join(root, id));
    for (const name of CALL_FILES) {
      const lines = fs.readFileSync(path.join(root, firstId, name), 'utf8').split('\n');
      fs.writeFileSync(path.join(root, id, name), `${lines.slice(0, 15 * (i + 1)).join('\n')}\n`);
    }
  }
  fs.rmSync(path.join(root, firstId), { recursive: true });
}

/** Every file under a folder but the locks, by its path. */
function filesIn(root) {
  const entries = fs.readdirSync(root, { recursive: true, withFileTypes: true });
  const paths = entries
    .filter((entry) => entry.isFile() && !entry.name.endsWith('.lock'))
    .map((entry) => path.join(entry.parentPath, entry.name));
  return new Map(paths.map((file) => [path.relative(root, file), fs.readFileSync(file)]));
}

class Home {
  constructor(t) {
    this.dir = fs.mkdtempSync(path.join(os.tmpdir(), 'dsh-retake-packs-'));
    t.after(() => fs.rmSync(this.dir, { recursive: true }));
    this.root = path.join(this.dir, 'llm-dumps');
    this.env = { DSH_HOME: this.dir, PATH: process.env.PATH };
    makeFamily(this.root);
    this.originals = filesIn(this.root);
  }

  run(...args) {
    return execFileSync(executable, args, { env: this.env, encoding: 'utf8' });
  }

  start(...args) {
    return spawn(executable, args, { env: this.env, stdio: 'ignore' });
  }

  /** Unpacks a copy, which must give the originals and nothing else. Only `mayBeGone` may be missing, and only whole. */
  checkNothingIsLost(mayBeGone) {
    const copy = path.join(this.dir, 'copy');
    fs.cpSync(this.root, copy, { recursive: true });
    this.run('unpack', '--all', '--dir', copy);
    const expected = new Map(this.originals);
    if (mayBeGone && !fs.existsSync(path.join(copy, mayBeGone))) {
      for (const name of CALL_FILES) expected.delete(path.join(mayBeGone, name));
    }
    const found = filesIn(copy);
    assert.deepEqual([...found.keys()].sort(), [...expected.keys()].sort());
    for (const [name, bytes] of expected) assert.ok(found.get(name).equals(bytes), `${name} differs`);
    fs.rmSync(copy, { recursive: true });
  }

  /** Brings a deleted session back. */
  restore(id) {
    if (fs.existsSync(path.join(this.root, id))) return;
    fs.mkdirSync(path.join(this.root, id));
    for (const name of CALL_FILES) {
      fs.writeFileSync(path.join(this.root, id, name), this.originals.get(path.join(id, name)));
    }
  }

  /** Kills a command once it has changed the disk so many times. Resolves to whether it was still running. */
  async killAfter(changes, ...args) {
    const folders = ['', '_packs', ...IDS].map((name) => path.join(this.root, name));
    const child = this.start(...args);
    const watchers = folders.map((folder) =>
      fs.watch(folder, () => changes-- === 0 && child.kill('SIGKILL')),
    );
    const [code, signal] = await once(child, 'exit');
    for (const watcher of watchers) watcher.close();
    assert.ok(signal || code === 0, `${args.join(' ')} exits with ${code}`);
    return signal !== null;
  }
}

test('200 kills during pack, unpack and delete lose nothing', async (t) => {
  const home = new Home(t);
  home.run('pack', 'parent');
  const below = seeded(7);
  const kills = { pack: 0, unpack: 0, delete: 0 };
  for (let round = 0; kills.pack + kills.unpack + kills.delete < 200; round++) {
    assert.ok(round < 2000, 'the commands end before they can be killed');
    const command = ['pack', 'unpack', 'pack', 'delete'][below(4)];
    const victim = command === 'delete' ? IDS[below(IDS.length)] : undefined;
    const args = victim ? [command, victim, '--yes'] : [command, '--all'];
    const killed = await home.killAfter(below(victim ? 8 : 40), ...args);
    if (killed) {
      kills[command]++;
      home.checkNothingIsLost(victim);
    }
    if (victim) home.restore(victim);
  }
  t.diagnostic(`kills: ${JSON.stringify(kills)}`);
  assert.ok(Object.values(kills).every((count) => count >= 10));
});

// A limit on file size fails a write partway, as a full disk does, and needs no privilege.
test('a full disk fails each command, and costs nothing', { skip: process.platform !== 'linux' }, (t) => {
  const home = new Home(t);
  function fails(...args) {
    const { status, stderr } = spawnSync('prlimit', ['--fsize=9000', executable, ...args], { env: home.env });
    assert.equal(status, 4);
    assert.match(String(stderr), /file too large/);
    return String(stderr);
  }
  fails('pack', '--all');
  assert.deepEqual([...filesIn(home.root).keys()].sort(), [...home.originals.keys()].sort());
  home.run('pack', '--all');
  fails('unpack', '--all');
  home.checkNothingIsLost();
  assert.match(fails('delete', 'parent', '--yes'), /still in a pack/);
  home.checkNothingIsLost('parent');
});

test('two hosts that pack and unpack at once lose nothing', async (t) => {
  const home = new Home(t);
  for (let round = 0; round < 10; round++) {
    const hosts = [home.start('pack', '--all'), home.start(round % 2 ? 'unpack' : 'pack', '--all')];
    const exits = await Promise.all(hosts.map((host) => once(host, 'exit')));
    assert.deepEqual(exits.flat(), [0, null, 0, null]);
    home.checkNothingIsLost();
    home.run('unpack', IDS[round % IDS.length], 'parent');
  }
});
