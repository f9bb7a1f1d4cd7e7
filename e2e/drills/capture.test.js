// Faults during capture, with the plugin's real Node half and a real host.
import assert from 'node:assert/strict';
import { ChildProcess, execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { asPost, dumpDir, ownHost } from '../rig/dumps.js';
import { withPlugin } from '../rig/plugin.js';
import { waitFor } from '../rig/wait.js';
import { seeded, settled, statusOf, sum, Talker } from './traffic.js';

/** The sessions make hundreds of calls a second. On a slow machine they would overrun the bounded queue. */
const roomInTheQueue = (get) => waitFor('room in the queue', async () => (await statusOf(get)).waiting < 100);

async function untilOneIsStored(get) {
  const { captured } = await statusOf(get);
  while ((await statusOf(get)).captured === captured) await sleep(2);
}

async function untilWaitingAreStored(get) {
  const { captured, missed, waiting } = await statusOf(get);
  await waitFor('the waiting calls', async () => {
    const now = await statusOf(get);
    return now.captured + now.missed >= captured + missed + waiting;
  });
}

/** Keeps some sessions talking while the fault lasts. Each waits for `ready` before a call. */
async function talkDuring(hook, sessions, fault, ready) {
  const talkers = Array.from({ length: sessions }, (_, i) => new Talker(hook, `s${i}`, i));
  let talking = true;
  const running = talkers.map(async (talker) => {
    while (talking) await ready().then(() => talker.call());
  });
  await fault().finally(() => (talking = false));
  await Promise.all(running);
  return talkers;
}

test('a host that is killed at 200 moments stores every call', (t) => {
  t.mock.method(console, 'warn', () => {});
  return withPlugin({}, async (hook, home, get) => {
    const below = seeded(99);
    let pid = ownHost();
    const spawned = t.mock.method(ChildProcess.prototype, 'spawn'); // asking `ps` each time would take longer
    const killHosts = async () => {
      for (let kills = 1; kills <= 200; kills++) {
        // A call is given up on after 20 hosts, and on a busy machine as many in a row may die before they read it.
        if (kills % 10 === 0) await untilWaitingAreStored(get);
        // Three of four hosts get to store a call first, since the pause before a restart grows until one does.
        else if (kills % 4 !== 0) await untilOneIsStored(get);
        await sleep(below(15));
        process.kill(pid, 'SIGKILL');
        while (spawned.mock.callCount() < kills) await sleep(5);
        pid = spawned.mock.calls.at(-1).this.pid;
      }
    };
    const talkers = await talkDuring(hook, 3, killHosts, () => roomInTheQueue(get));
    const { captured, missed } = await settled(get);
    const [made, stored] = [
      sum(talkers.map(({ sent }) => sent.size)),
      sum(talkers.map((talker) => talker.countStored(home))),
    ];
    t.diagnostic(`${made} calls: ${stored} stored whole, ${missed} counted as missed`);
    assert.deepEqual({ stored, captured, missed }, { stored: made, captured: made, missed: 0 });
    assert.ok(made >= 400, 'too few calls were under way for the kills to hit');
  });
});

// A limit on file size fails a write partway, as a full disk does, and needs no privilege.
test(
  'a disk that fills and is freed costs only the calls between',
  { skip: process.platform !== 'linux' },
  (t) => {
    t.mock.method(console, 'warn', () => {});
    return withPlugin({}, async (hook, home, get) => {
      const limit = (size) => execFileSync('prlimit', ['--pid', String(ownHost()), `--fsize=${size}:`]);
      const talker = new Talker(hook, 'filling', 1);
      const talk = async (calls) => {
        for (let i = 0; i < calls; i++) await talker.call();
        return settled(get);
      };
      limit(20_000);
      const full = await talk(60);
      assert.match(full.missError, /file too large/);
      limit('unlimited');
      const freed = await talk(20);

      t.diagnostic(`80 calls: ${freed.captured} stored whole, ${freed.missed} counted as missed`);
      assert.deepEqual([freed.missed, freed.captured + freed.missed], [full.missed, 80]);
      assert.equal(talker.countStored(home), freed.captured);
      assert.deepEqual((await (await get('stream?id=filling')).json()).damage, []);
    });
  },
);

test('20 sessions stream while a large one is exported and a live one deleted', (t) =>
  withPlugin({}, async (hook, home, get) => {
    const generator = path.join(import.meta.dirname, '../bench/make-dumps.mjs');
    const size = process.env.DRILL_CORPUS ?? 'large';
    const { firstId: id } = JSON.parse(
      execFileSync(process.execPath, [generator, dumpDir({ home }), '--size', size]),
    );
    let exported;
    const untilStored = async (calls) => {
      const { captured } = await statusOf(get);
      await waitFor(`${calls} more calls`, async () => (await statusOf(get)).captured >= captured + calls);
    };
    const fault = async () => {
      await untilStored(200);
      const exporting = get('export', asPost({ id, all: true }));
      assert.equal((await get('delete', asPost({ id: 's0' }))).status, 200);
      exported = await (await exporting).json();
      await untilStored(300);
    };
    const talkers = await talkDuring(hook, 20, fault, () => roomInTheQueue(get));
    const { captured, missed } = await settled(get);

    const made = talkers.map(({ sent }) => sent.size);
    const [ofDeleted, ...ofOthers] = talkers.map((talker) => talker.countStored(home));
    t.diagnostic(`${sum(made)} calls: ${captured} stored whole, ${missed} counted as missed`);
    assert.deepEqual([captured, ofOthers], [sum(made), made.slice(1)]);
    assert.ok(ofDeleted > 0 && ofDeleted < made[0]);
    assert.equal(fs.statSync(exported.files[0]).size, exported.totalBytes);
  }));
