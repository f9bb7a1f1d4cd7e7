// Shapes that the generator lacks, written by real capture and read over HTTP from a fresh host.
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { dumpDir, readLines } from '../../rig/dumps.js';
import { deepFreeze, message, withPlugin } from '../../rig/plugin.js';
import { median, time } from '../bench.mjs';
import { withHost } from '../host.mjs';

/** @param {any} value a message of the corpus, in the dialect of DSH 0.2 */
function asDsh01({ role, content, source, toolCallId, isError, id }) {
  if (role !== 'tool') return deepFreeze({ content, source, role, id });
  return deepFreeze({
    source,
    content: [{ type: 'tool-result', toolCallId, content, isError }],
    role: 'user',
    id,
  });
}

/** Each yields the options of its calls, made from a corpus's values. @type {Record<string, (values: any[]) => Iterable<object>>} */
const SHAPES = {
  *'the 0.1 dialect, 23 MB'(values) {
    const [tools, system, ...messages] = values;
    let history = /** @type {object[]} */ ([]);
    for (const value of messages) {
      if (value.role === 'assistant') yield { system: system.content[0].text, tools, messages: history };
      history = [...(value.source.kind === 'compact-checkpoint' ? [] : history), asDsh01(value)];
    }
  },
  *'a 20 MB entry'(values) {
    const text = values
      .map((value) => value.content?.[0].text ?? '')
      .join('\n')
      .repeat(2)
      .slice(0, 19e6);
    const history = [message('user', 'Read it'), message('tool', text.toWellFormed())];
    for (let call = 0; call < 20; call++) yield { messages: [...history, ...Array(call).fill(history[0])] };
  },
  *'one segment of 50,000 entries'() {
    const history = [];
    for (let i = 0; i < 50_000; i++) {
      history.push(
        message(i % 2 ? 'assistant' : 'user', `Message ${i} of a session that is never compacted`),
      );
      if (i % 50 === 48) yield { messages: history };
    }
  },
  *'5,000 segments'() {
    for (let i = 0; i < 5000; i++) yield { messages: [message('user', `Version ${i}`)] };
  },
  *'2,000 calls that each replace the last message'() {
    const history = [];
    for (let i = 0; i < 2000; i++) {
      history.push(message('user', `Prompt ${i}`), message('assistant', `Reply ${i}`));
      yield { messages: [...history, message('user', `It is ${i} seconds past noon`)] };
    }
  },
  *'5,000 sessions'() {
    for (let i = 0; i < 5000; i++)
      yield { sessionId: i ? `s${i}` : 's', messages: [message('user', `Session ${i}`)] };
  },
};

/** On these, all work should be as fast as the baseline. */
const WITH_TARGET = ['5,000 segments', '2,000 calls that each replace the last message'];

const WORK = {
  'first 100 entries': ['stream?id=s&limit=100'],
  'an entry preview': ['entry?id=s&as=preview&i=1'],
  'first page of calls': ['calls?id=s&limit=100'],
  'a search': ['search?id=s&q=timeout'],
  'masked transcript': ['export', { id: 's', all: true }],
};
const WORK_ON_MANY = { overview: ['overview'], 'a search of all': ['search?q=session%204999'] };

/** @param {import('../bench.mjs').Bench} bench */
export default async function shapes(bench) {
  const values = deepFreeze(readLines(`${bench.corpus('large').dir}/objects.jsonl`).map(({ v }) => v));
  for (const [shape, calls] of Object.entries(SHAPES)) {
    await withPlugin({}, async (hook, home, get) => {
      const waiting = async () => (await (await get('status')).json()).waiting;
      for (const options of calls(values)) {
        const reply = /** @type {any} */ (ReadableStream).from([
          { type: 'finish', reason: { kind: 'stop' } },
        ]);
        for await (const chunk of hook({ model: 'deepseek-flash', sessionId: 's', ...options }, () => reply))
          void chunk;
        while ((await waiting()) > 20) await sleep(1);
      }
      while ((await waiting()) > 0) await sleep(1);

      const ofMany = fs.readdirSync(dumpDir({ home })).length > 1;
      for (const [work, [route, body]] of Object.entries(ofMany ? WORK_ON_MANY : WORK)) {
        const times = [];
        for (let run = 0; run < 3; run++) {
          const request = /** @type {[string, object?]} */ ([route, body]);
          times.push(await withHost(home, (host) => time(1, () => host.request(...request))));
        }
        if (ofMany) {
          bench.atMost(`${shape}: ${work}`, median(times), 'ms');
          continue;
        }
        const baseline = bench.baseline({ dir: dumpDir({ home }, 's') });
        bench.faster(
          `${shape}: ${work}`,
          median(times),
          baseline,
          WITH_TARGET.includes(shape) ? 1 : undefined,
        );
      }
    });
  }
}
