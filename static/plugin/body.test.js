import assert from 'node:assert/strict';
import test from 'node:test';
import { HeldBody, sharedEnds } from './body.js';

const numbers = (count) => Buffer.from(Array.from({ length: count }, (_, i) => i).join());

/** What the host makes of a change. */
const applied = ({ start, end, middle }, base) =>
  Buffer.concat([base.subarray(0, start), middle, base.subarray(base.length - end)]);

test('a body that is mostly another keeps only its own bytes', () => {
  const around = (middle) => Buffer.from(`${'a'.repeat(5000)}${middle}${'z'.repeat(5000)}`);
  const held = new HeldBody(around('second'));
  held.borrow(around('the first'));
  assert.ok(held.bytes().equals(around('second')) && held.size < 100);
});

test("of a session's bodies only the newest is kept whole, and each is told against any other", () => {
  const sent = [numbers(5000)];
  for (let i = 1; i < 40; i++) {
    const last = sent.at(-1);
    const at = (i * 7919) % last.length;
    const removed = i % 3 === 0 ? 90 : 0;
    sent.push(Buffer.concat([last.subarray(0, at), Buffer.from(`edit ${i}`), last.subarray(at + removed)]));
  }
  const held = sent.map((bytes) => new HeldBody(bytes));
  for (let i = 1; i < held.length; i++) held[i].follow(held[i - 1]);

  assert.ok(held.slice(0, -1).every(({ size }) => size < 300));
  for (const [i, body] of held.entries()) {
    assert.ok(body.bytes().equals(sent[i]));
    assert.ok(body.changeFrom(HeldBody.NONE).middle.equals(sent[i]));
    for (const [j, base] of held.entries())
      assert.ok(applied(body.changeFrom(base), sent[j]).equals(sent[i]));
  }
});

test('a body that shares little with the one before leaves both whole', () => {
  const [before, compacted] = [new HeldBody(numbers(5000)), new HeldBody(Buffer.alloc(3000, 'x'))];
  compacted.follow(before);
  assert.deepEqual([before.size, compacted.size], [before.length, 3000]);
});

test('the shared ends of two bodies are shared, never overlap, and miss little', () => {
  const base = Buffer.from(Array.from({ length: 20_000 }, (_, i) => i).join());
  for (const at of [0, 31, 32, 40_000, base.length]) {
    for (const [added, removed] of [
      ['', 0],
      ['new', 0],
      ['', 5000],
    ]) {
      const body = Buffer.concat([base.subarray(0, at), Buffer.from(added), base.subarray(at + removed)]);
      const { start, end } = sharedEnds(body, base);
      const middle = body.subarray(start, body.length - end);
      assert.ok(
        body.equals(Buffer.concat([base.subarray(0, start), middle, base.subarray(base.length - end)])),
      );
      assert.ok(middle.length < 70 && start + end <= Math.min(body.length, base.length));
    }
  }
});
