import assert from 'node:assert/strict';
import childProcess from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { PassThrough } from 'node:stream';
import test from 'node:test';
import { setImmediate as tick } from 'node:timers/promises';
import { Host, HostGone } from './host.js';

/** Starts a host whose process is three streams. */
function started(t, warn = assert.fail) {
  const pipe = () => Object.assign(new PassThrough(), { unref() {} });
  const pipes = { stdin: pipe(), stdout: pipe(), stderr: pipe() };
  const child = Object.assign(new EventEmitter(), pipes, { unref() {} });
  let options;
  t.mock.method(childProcess, 'spawn', (_file, _args, given) => {
    options = given;
    return child;
  });
  t.mock.method(fs, 'existsSync', () => true);
  t.mock.method(fs, 'statSync', () => ({ mode: 0o755 }));
  syncBuiltinESMExports();
  const host = new Host(warn);
  host.start();
  t.mock.restoreAll();
  syncBuiltinESMExports();
  return { host, child, options };
}

test('on Windows the host is detached, or it would end with DSH and lose the open replies', (t) => {
  const platform = Object.getOwnPropertyDescriptor(process, 'platform');
  t.after(() => Object.defineProperty(process, 'platform', platform));
  Object.defineProperty(process, 'platform', { value: 'win32' });
  assert.equal(started(t).options.detached, true);
});

test('a response that came while DSH was busy is in time', async (t) => {
  const { host, child } = started(t);
  // A port's messages, like a pipe's, are read only after the timers that are due.
  const { port1, port2 } = new MessageChannel();
  t.after(() => port1.close());
  port2.on('message', (line) => child.stdout.write(line));
  await tick();

  const response = host.request({ type: 'effort' }, { patienceMs: 1 });
  port1.postMessage('{"type":"response","request":1,"result":"off"}\n');
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
  assert.equal(await response, 'off');
});

test('a host that does not respond is given up on', async (t) => {
  await assert.rejects(started(t).host.request({ type: 'effort' }, { patienceMs: 1 }), HostGone);
});

/** Has the host ask for an operation that reports once, and answers when it is aborted. */
async function waitingOperation({ host, child }) {
  const asked = Promise.withResolvers();
  host.operations.wait = (args, { signal, report }) => {
    report(args);
    asked.resolve(signal);
    return once(signal, 'abort');
  };
  child.stdout.write('{"type":"ask","id":7,"operation":"wait","arguments":"half"}\n');
  return asked.promise;
}

for (const [cause, end] of Object.entries({
  'cancels it': ({ child }) => child.stdout.write('{"type":"cancel","id":7}\n'),
  dies: ({ child }) => child.emit('close', 1),
  'is stopped': ({ host }) => host.stop(),
})) {
  test(`an operation is aborted, and not answered, when the host ${cause}`, async (t) => {
    const link = started(t, () => {});
    t.after(() => link.host.stop());
    const signal = await waitingOperation(link);
    assert.equal(signal.aborted, false);
    end(link);
    await tick();
    assert.equal(signal.aborted, true);
    assert.equal(String(link.child.stdin.read()), '{"type":"progress","id":7,"parts":1}\n"half"\n');
  });
}
