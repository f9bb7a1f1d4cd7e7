// A burst of large calls, and a DSH that exits without warning.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { channel } from 'node:diagnostics_channel';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import v8 from 'node:v8';
import vm from 'node:vm';
import { dumpDir, readLines } from '../rig/dumps.js';
import { message, withPlugin } from '../rig/plugin.js';
import { waitFor } from '../rig/wait.js';
import { settled } from './traffic.js';

v8.setFlagsFromString('--expose-gc');
const collect = vm.runInNewContext('gc');

function heldMiB() {
  collect();
  collect(); // buffers are freed a collection later
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return Math.round((heapUsed + arrayBuffers) / 2 ** 20);
}

/** Publishes what Node's fetch does of a request that is accepted. */
function reportPost(chunk) {
  const request = {
    origin: 'http://127.0.0.1',
    path: '/',
    method: 'POST',
    headers: [],
    contentLength: chunk.length,
  };
  channel('undici:request:create').publish({ request });
  channel('undici:request:bodyChunkSent').publish({ request, chunk });
  channel('undici:request:headers').publish({ request, response: { statusCode: 200, headers: [] } });
}

test('100 subagents that inherit 3.2 MB and start 5 ms apart are all stored, from little memory', (t) =>
  withPlugin({}, async (hook, home, get) => {
    const history = Array.from({ length: 100 }, (_, i) => message('user', `${i} ${'word '.repeat(6400)}`));
    const inherited = Buffer.from(`{"messages":[${history.map((one) => JSON.stringify(one))},`);
    const bodyOf = (task) => Buffer.concat([inherited, Buffer.from(`${JSON.stringify(task)}]}`)]);
    const answering = Promise.withResolvers();
    async function* answer(task) {
      reportPost(bodyOf(task));
      await answering.promise;
      yield { type: 'finish', reason: { kind: 'stop' } };
    }

    const before = heldMiB();
    const ids = Array.from({ length: 100 }, (_, i) => `subagent-${i}`);
    const calls = [];
    for (const sessionId of ids) {
      const task = message('user', sessionId);
      calls.push(Array.fromAsync(hook({ sessionId, messages: [...history, task] }, () => answer(task))));
      await sleep(5);
    }
    const held = heldMiB() - before;
    answering.resolve();
    await Promise.all(calls);
    const { captured, missed } = await settled(get);

    t.diagnostic(
      `${captured} stored, ${missed} missed; Node held ${held} MiB for 640 MB of requests and bodies`,
    );
    assert.deepEqual({ captured, missed }, { captured: 100, missed: 0 });
    assert.ok(held < 48);
    for (const id of [ids[0], ids[50], ids[99]]) {
      const stored = await (await get(`wire?id=${id}&seq=1&download=1`)).bytes();
      assert.ok(bodyOf(message('user', id)).equals(stored), `the body of ${id} differs`);
    }
  }));

test('a DSH that exits in the middle of a stream leaves the reply so far', async (t) => {
  const script = `
    import { withPlugin } from ${JSON.stringify(import.meta.resolve('../rig/plugin.js'))};
    await withPlugin({}, async (hook, home) => {
      const chunks = [{ type: 'text-delta', index: 0, text: 'Half' }];
      await hook({ sessionId: 's', messages: [] }, () => chunks).next();
      console.log(home);
      process.exit();
    });`;
  const home = String(spawnSync(process.execPath, ['--input-type=module', '-e', script]).stdout).trim();
  assert.ok(home);
  t.after(() => fs.rmSync(home, { recursive: true, maxRetries: 5 }));
  const dir = dumpDir({ home }, 's');
  const responses = path.join(dir, 'responses.jsonl');
  const reply = await waitFor('the reply', () => fs.existsSync(responses) && readLines(responses)[0]);
  assert.deepEqual([reply.blocks, reply.interrupted], [[{ type: 'text', text: 'Half' }], true]);
});
