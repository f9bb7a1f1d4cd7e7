// Seeded conversations for the drills, and the check of what was stored of them.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { dumpDir, hashOf } from '../rig/dumps.js';
import { message } from '../rig/plugin.js';
import { waitFor } from '../rig/wait.js';

/** Returns a function that draws whole numbers below a limit. DRILL_SEED picks another sequence. */
export function seeded(salt) {
  let state = Number(process.env.DRILL_SEED ?? 1) * 1000 + salt;
  return (limit) => (state = (state * 48271) % 2147483647) % limit;
}

/** One session that grows, is sometimes rewritten, and remembers each call by its request's hash. */
export class Talker {
  sent = new Map();
  #history = [];

  constructor(hook, id, salt) {
    Object.assign(this, { hook, id, below: seeded(salt) });
  }

  async call() {
    const { below, id } = this;
    if (this.#history.length > 12) this.#history = this.#history.slice(below(12));
    this.#history.push(
      message('user', `${id} ${this.sent.size} ${'字'.repeat(below(10) ? below(500) : below(60_000))}`),
    );
    const options = Object.freeze({ model: 'm', sessionId: id, messages: Object.freeze([...this.#history]) });
    const reply = `reply ${this.sent.size}`;
    this.sent.set(hashOf(options), reply);
    async function* stream() {
      for (const text of reply.split(/(?= )/))
        yield await sleep(below(8), { type: 'text-delta', index: 0, text });
      yield { type: 'finish', reason: { kind: 'stop' } };
    }
    let received = '';
    for await (const chunk of this.hook(options, stream)) received += chunk.text ?? '';
    assert.equal(received, reply);
    this.#history.push(message('assistant', reply));
  }

  /** Checks that no stored call is wrong or doubled, and counts those that are stored whole. */
  countStored(home) {
    const rows = (name) =>
      fs
        .readFileSync(path.join(dumpDir({ home }, this.id), `${name}.jsonl`), 'utf8')
        .split('\n')
        .flatMap(parseUnlessTorn);
    const objects = new Map(rows('objects').map(({ h, v }) => [h, v]));
    const [requests, responses] = [rows('requests'), rows('responses')];
    let messages = [];
    for (const { prefixLen, suffix, top, sha1 } of requests) {
      messages = [...messages.slice(0, prefixLen), ...suffix.map((h) => objects.get(h))];
      assert.ok(
        hashOf({ ...top, messages }) === sha1 && this.sent.has(sha1),
        'a stored request was never sent',
      );
    }
    for (const { request, blocks } of responses) assert.equal(blocks[0].text, this.sent.get(request));
    assert.equal(
      new Set(requests.map(({ sha1 }) => sha1)).size,
      requests.length,
      'a request is stored twice',
    );
    assert.equal(
      new Set(responses.map(({ request }) => request)).size,
      responses.length,
      'a reply is stored twice',
    );
    return responses.length;
  }
}

function parseUnlessTorn(line) {
  try {
    return [JSON.parse(line)];
  } catch {
    return [];
  }
}

export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

export const statusOf = async (get) => (await get('status')).json();

/** The plugin's status, once no call is waiting. */
export const settled = (get) =>
  waitFor('the last acknowledgement', async () => {
    const status = await statusOf(get);
    return status.waiting === 0 && status.host === 'running' && status;
  });
