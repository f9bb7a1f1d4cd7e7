import assert from 'node:assert/strict';
import { EventEmitter } from 'node:events';
import test from 'node:test';
import { Post } from './http.js';
import { Outbox } from './outbox.js';
import { Scope } from './scope.js';
import { Tap } from './tap.js';
import { Traffic } from './traffic.js';
import { Watch } from './watch.js';

const text = (body, index = 0) => Object.freeze({ type: 'text-delta', index, text: body });

const tap = (stream, begin) => new Tap(stream, begin, new Scope({}));

function recorder() {
  const seen = [];
  return {
    seen,
    take: (chunk) => seen.push(chunk.text ?? chunk.type),
    end: ({ thrown }) => seen.push({ thrown }),
  };
}

test('a stream passes unchanged, whatever its sinks do', async () => {
  const chunks = [text('a'), text('b'), text('c', 1), null, { type: 'finish' }];
  const broken = { take: () => assert.fail('thrown on purpose') };
  const sink = recorder();
  const passed = await Array.fromAsync(tap(ReadableStream.from(chunks), () => new Watch([broken, sink])));
  assert.ok(passed.every((chunk, i) => chunk === chunks[i]) && passed.length === chunks.length);
  assert.deepEqual(sink.seen, ['ab', 'c', 'finish', { thrown: undefined }]);
});

test("a plugin's answer may be a plain array", async () => {
  const chunks = [text('a'), { type: 'finish' }];
  assert.deepEqual(await Array.fromAsync(tap(chunks, () => new Watch([]))), chunks);
});

test('an early end reaches the source, and an error the consumer', async () => {
  let closed = false;
  async function* source() {
    try {
      yield text('a');
      throw Object.assign(new Error('no adapter'), { code: 'E' });
    } finally {
      closed = true;
    }
  }
  const [abandoned, failed] = [recorder(), recorder()];
  for await (const chunk of tap(source(), () => new Watch([abandoned]))) if (chunk) break;
  assert.deepEqual([closed, abandoned.seen], [true, ['a', { thrown: undefined }]]);
  await assert.rejects(Array.fromAsync(tap(source(), () => new Watch([failed]))), { code: 'E' });
  assert.deepEqual(failed.seen, ['a', { thrown: { message: 'no adapter', code: 'E' } }]);
});

test('without a host, calls wait up to a bound and the rest are counted', () => {
  const sent = [];
  const host = Object.assign(new EventEmitter(), { connected: false, backlog: 0, error: 'down' });
  host.send = (head) => sent.push(head);
  host.together = (work) => work();
  const warnings = [];
  const outbox = new Outbox(host, (warning) => warnings.push(warning));
  const begin = () => outbox.begin({ sessionId: 's', messages: [] }, { id: crypto.randomUUID() });
  for (let i = 0; i < 512; i++) begin().end({ ms: 1 });
  assert.throws(begin, /down/);
  outbox.begin({ sessionId: 'another', messages: [] }, { id: 'has room' });
  for (let i = 0; i < 88; i++) outbox.miss('down');
  assert.deepEqual(outbox.counts(), { captured: 0, waiting: 512, missed: 88, missError: 'down' });
  assert.equal(warnings.length, 1);

  host.connected = true;
  host.emit('spawn');
  for (const { type, id } of sent) if (type === 'end') host.emit('ack', { id });
  assert.deepEqual(outbox.counts(), { captured: 512, waiting: 0, missed: 88, missError: 'down' });
});

test("a turn's steps go in one write, and none is serialized while the pipe is full", (t) => {
  t.mock.timers.enable({ apis: ['setTimeout'] });
  const writes = [];
  const host = Object.assign(new EventEmitter(), { connected: true, backlog: 0 });
  host.send = (head) => writes.at(-1).push(`${head.type} ${head.id}`);
  host.together = (work) => writes.push([]) && work();
  const outbox = new Outbox(host, assert.fail);
  const step = (id) => {
    const call = outbox.begin({ sessionId: 's', messages: [] }, { id, step: 1 });
    call.awaitReply();
    call.end({ ms: 1 });
    call.settleReply('reply');
  };
  step('1');
  step('2');
  t.mock.timers.tick(200);
  assert.deepEqual(writes.splice(0), [['call 1', 'end 1', 'call 2', 'end 2']]);

  host.backlog = 1 << 30;
  step('3');
  t.mock.timers.tick(200);
  assert.deepEqual(writes.flat(), []);
  host.backlog = 0;
  host.emit('drain');
  assert.deepEqual(writes.flat(), ['call 3', 'end 3']);
});

test('a new host is told every body that the last did not acknowledge, from nothing', () => {
  let posts = [];
  const host = Object.assign(new EventEmitter(), { connected: true, backlog: 0 });
  host.send = (head, parts) => head.type === 'post' && posts.push({ ...head, middle: parts[0] });
  host.together = (work) => work();
  const outbox = new Outbox(host, assert.fail);
  const bodies = [1, 2, 3].map((steps) => `${'a'.repeat(5000)}${'step '.repeat(steps)}${'z'.repeat(5000)}`);
  for (const [id, body] of bodies.entries()) {
    const call = outbox.begin({ sessionId: 's', messages: [] }, { id });
    const post = new Post({ origin: 'http://localhost', path: '/', headers: [], contentLength: body.length });
    outbox.addPost(call, post);
    post.addSent(body);
    call.end({ ms: 1 });
  }
  function received() {
    let last = '';
    return posts.map(({ start, end, middle }) => {
      last = last.slice(0, start) + atob(middle) + last.slice(last.length - end);
      return last;
    });
  }
  assert.deepEqual(received(), bodies);

  host.emit('ack', { id: 0 });
  posts = [];
  host.emit('spawn');
  assert.deepEqual(received(), bodies.slice(1));
  assert.ok(posts[1].middle.length < 100);
});

test('traffic tells missing usage from zero, and counts a turn by its first block', () => {
  const traffic = new Traffic();
  const think = {
    type: 'block-end',
    block: { type: 'tool-call', name: 'think', arguments: '{"thoughts":"abc"}' },
  };
  const answer = { type: 'block-end', block: { type: 'text' } };
  const call = (sessionId, ...chunks) => {
    const watch = new Watch([traffic.follow({ sessionId, tools: [{ name: 'think' }] })]);
    chunks.forEach((chunk) => watch.add(chunk));
    watch.end();
  };
  const reasoning = { type: 'reasoning-delta', index: 0, text: 'hm' };
  traffic.turnStarted('a');
  call('a', reasoning, reasoning, { type: 'block-end', block: { type: 'reasoning' } }, think);
  call('a', answer, { type: 'usage', usage: { inputTokens: 5, outputTokens: 0 } });
  traffic.turnStarted('b');
  call('b', answer, think, { type: 'usage', usage: { inputTokens: 0, outputTokens: 0 } });

  const byKind = { 'reasoning-delta': 2, 'block-end': 5, usage: 2 };
  assert.deepEqual(traffic.snapshot(), {
    calls: 3,
    chunks: 9,
    reasoningChars: 4,
    thinkCalls: 2,
    thinkChars: 6,
    byKind,
  });
  const { total, session } = traffic.read('b');
  assert.deepEqual([total.sums.turnsThought, total.sums.turnsOffered, total.sums.outputTokens], [1, 2, 0]);
  assert.equal(session.sums.inputTokens, undefined);
});
