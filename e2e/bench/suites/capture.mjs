// What capture costs DSH's main thread, deferred work and acknowledgements included.
import { channel } from 'node:diagnostics_channel';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { readLines } from '../../rig/dumps.js';
import { median } from '../bench.mjs';
import { deepFreeze, withPlugin } from '../../rig/plugin.js';

const [WARM_UP, CALLS] = [300, 200];

/**
 * Publishes what Node's fetch does of a request. Sending one would add noise many times the size of what is measured.
 * @param {Buffer} body
 */
function reportPost(body) {
  const headers = ['content-type', 'application/json', 'x-api-key', 'a-key-for-the-bench'];
  const address = { origin: 'http://127.0.0.1', path: '/v1/messages' };
  const request = { ...address, method: 'POST', headers, contentLength: body.length };
  const response = {
    statusCode: 200,
    headers: ['content-type', 'text/event-stream'].map((text) => Buffer.from(text)),
  };
  channel('undici:request:create').publish({ request });
  channel('undici:request:bodyChunkSent').publish({ request, chunk: body });
  channel('undici:request:bodySent').publish({ request });
  channel('undici:request:headers').publish({ request, response });
}

/** @param {Buffer} body */
async function* reply(body) {
  reportPost(body);
  yield { type: 'block-start', index: 0, blockType: 'text' };
  for (let i = 0; i < 20; i++) yield { type: 'text-delta', index: 0, text: 'word ' };
  yield { type: 'block-end', index: 0, block: { type: 'text', text: 'word '.repeat(20) } };
  yield { type: 'usage', usage: { inputTokens: 1, outputTokens: 20 } };
  yield { type: 'finish', reason: { kind: 'stop' } };
}

/**
 * Requests of one size, each with two messages that the last did not have, and, as DSH has, a new tools array.
 * @param {any[]} values a corpus's stored values
 * @param {number} bytes
 */
function requests(values, bytes) {
  const [tools, ...messages] = values.filter((value) => value.role !== 'system');
  /** @type {unknown[]} */
  const history = [];
  for (let size = 0; size < bytes; size += JSON.stringify(history.at(-1)).length)
    history.push(deepFreeze(messages.shift()));
  const toolHistory = deepFreeze({ tools, updates: [] });
  return messages.slice(0, WARM_UP + CALLS).map((_, i) =>
    Object.freeze({
      ...{
        provider: 'deepseek',
        model: 'deepseek-flash',
        sessionId: 'bench',
        signal: new AbortController().signal,
      },
      messages: Object.freeze([...history, ...messages.slice(2 * i, 2 * i + 2).map(deepFreeze)]),
      tools: deepFreeze(structuredClone(tools)),
      toolHistory,
    }),
  );
}

/** The CPU time of this thread so far. Unlike the clock, it stands still while the host has the core. */
function threadMs() {
  // Linux brings a thread's figure up to date only at a tick, some 4 ms apart, or when asked for the whole process's.
  process.cpuUsage();
  const { user, system } = process.threadCpuUsage();
  return (user + system) / 1000;
}

/** The median CPU time of serializing a request. @param {object[]} list */
function stringifyMs(list) {
  const times = list.map((options) => {
    const before = threadMs();
    JSON.stringify(options);
    return threadMs() - before;
  });
  return median(times);
}

/** The median CPU time of one call. @param {import('../../rig/plugin.js').StreamHook} hook @param {any[]} list */
async function busyPerCall(hook, list) {
  const busy = [];
  for (const options of list) {
    const { model, messages, tools } = options;
    const body = Buffer.from(JSON.stringify({ model, messages, tools }));
    const before = threadMs();
    for await (const chunk of hook(options, () => reply(body))) void chunk;
    await sleep(8); // long enough for the acknowledgement
    busy.push(threadMs() - before);
  }
  return median(busy.slice(WARM_UP));
}

/** @param {any[]} values @param {number} bytes */
async function measure(values, bytes) {
  const list = requests(values, bytes);
  const bare = await busyPerCall((_options, next) => next(), list);
  const hooked = await withPlugin({}, async (hook, home) => {
    const busy = await busyPerCall(hook, list);
    await sleep(500);
    const stored = readLines(path.join(home, 'llm-dumps/bench/wire.jsonl')).filter(
      ({ parts }) => parts,
    ).length;
    if (stored !== list.length) throw new Error(`${stored} of ${list.length} calls were stored`);
    return busy;
  });
  return { added: hooked - bare, stringify: stringifyMs(list.slice(0, CALLS)) };
}

/** @param {import('../bench.mjs').Bench} bench */
export default async function capture(bench) {
  const values = readLines(path.join(bench.corpus('large').dir, 'objects.jsonl')).map(({ v }) => v);
  const [one, four] = [await measure(values, 1e6), await measure(values, 4e6)];
  bench.faster('added per call at 1 MB, against one JSON.stringify', one.added, one.stringify, 5);
  bench.within('added per call at 4 MB, against 1 MB', four.added, one.added, 2);
}
