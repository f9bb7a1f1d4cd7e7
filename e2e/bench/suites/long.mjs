// Every export of the two sessions of 20,000 calls: its memory, and its size against the dump's.
import fs from 'node:fs';
import path from 'node:path';
import { time } from '../bench.mjs';
import { withHost } from '../host.mjs';

const MOST_MIB = 130;

/** `once` marks the formats that give each message once. */
const EXPORTS = [
  { name: 'transcript', options: {}, once: true },
  { name: 'HTML report', options: { kind: 'html' }, once: true },
  { name: 'messages as JSON', options: { kind: 'json' } },
  { name: 'payloads', options: { kind: 'payload' } },
  { name: 'traces', options: { kind: 'otlp' } },
  { name: 'traces with new messages', options: { kind: 'otlp', content: true, newOnly: true } },
];

/** @param {string} dir */
const bytesIn = (dir) =>
  fs.readdirSync(dir).reduce((sum, file) => sum + fs.statSync(path.join(dir, file)).size, 0);

/** @param {import('../bench.mjs').Bench} bench */
export default async function long(bench) {
  for (const size of /** @type {const} */ (['huge', 'pruned'])) {
    const corpus = bench.corpus(size);
    const whole = { id: corpus.id, all: true };
    for (const { name, options, once } of EXPORTS) {
      await withHost(corpus.home, async (host) => {
        const ms = await time(1, () => host.request('export', { ...whole, ...options }));
        const folder = path.join(corpus.home, 'exports');
        const share = bytesIn(folder) / bytesIn(corpus.dir);
        fs.rmSync(folder, { recursive: true });
        bench.faster(`${size}, ${name}, first`, ms, bench.baseline(corpus));
        bench.atMost(`${size}, ${name}, size`, share, 'times the dump', once ? 1 : undefined);
        bench.memory(`${size}, ${name}, peak memory`, host.peakMiB(), corpus, MOST_MIB);
      });
    }
    await withHost(corpus.home, async (host) => {
      await host.skim('export', { ...whole, kind: 'otlp', content: true, deliver: 'reply' }, 1e9);
      bench.memory(
        `${size}, the first GB of traces with all messages, peak memory`,
        host.peakMiB(),
        corpus,
        MOST_MIB,
      );
    });
  }
}
