// Exports over HTTP, into the exports folder. The suite `long` has those of the longest sessions.
import fs from 'node:fs';
import path from 'node:path';
import { median, time } from '../bench.mjs';
import { withHost } from '../host.mjs';

/** @typedef {import('../bench.mjs').Corpus} Corpus */

const NEW_MESSAGES = { kind: 'otlp', content: true, newOnly: true };

/** @param {Corpus} corpus */
const clearExports = ({ home }) => fs.rmSync(path.join(home, 'exports'), { recursive: true, force: true });

/**
 * Times an export on a fresh host that has opened the session, and then its repeats.
 * @param {Corpus} corpus @param {string} route @param {object} options @param {number} repeats
 */
function measure(corpus, route, options, repeats = 9) {
  return withHost(corpus.home, async (host) => {
    await host.request(`stream?id=${corpus.id}&limit=1`);
    const times = [];
    for (let run = 0; run <= repeats; run++) {
      times.push(await time(1, () => host.request(route, { id: corpus.id, all: true, ...options })));
      clearExports(corpus);
    }
    return { first: times[0], repeat: median(times.slice(1)), peak: host.peakMiB() };
  });
}

/** Runs work while a word of every system prompt is a term, so that masking has something to replace.
 * @template T @param {Corpus} corpus @param {() => Promise<T>} work */
async function withTerm({ root }, work) {
  const prefs = path.join(root, 'ui.json');
  fs.writeFileSync(prefs, JSON.stringify({ sharing: { terms: ['coding agent'] } }));
  return work().finally(() => fs.rmSync(prefs));
}

/** @param {import('../bench.mjs').Bench} bench */
export default async function exports(bench) {
  const [small, large] = [bench.corpus('small'), bench.corpus('large')];
  /** @type {[name: string, route: string, options: object, target?: number, firstTarget?: number][]} */
  const cases = [
    ['transcript, unmasked', 'export', { mask: false }, 1.5],
    ['transcript, masked', 'export', {}, 2, 1],
    ['payloads, unmasked', 'export', { kind: 'payload', mask: false }, 2],
    ['payloads, masked', 'export', { kind: 'payload' }],
    ['messages as JSON, masked', 'export', { kind: 'json' }],
    ['HTML report, masked', 'export', { kind: 'html' }, 1, 0.5],
    ['traces', 'export', { kind: 'otlp' }, 2, 1],
    ['traces with new messages, masked', 'export', NEW_MESSAGES, 1, 0.5],
    ['review of a transcript', 'export', { deliver: 'review' }],
    ['newest turn, masked', 'latest', {}, 20],
  ];
  for (const [name, route, options, target, firstTarget] of cases) {
    const { first, repeat } = await measure(large, route, options);
    bench.faster(`large, ${name}, first`, first, bench.baseline(large), firstTarget);
    bench.faster(`large, ${name}, repeat`, repeat, bench.baseline(large), target);
  }
  const replacing = await withTerm(large, () => measure(large, 'export', {}));
  bench.faster('large, transcript, masked with findings, repeat', replacing.repeat, bench.baseline(large), 1);
  const checking = await withHost(large.home, async (host) => {
    const check = () => host.request(`entry?id=${large.id}&i=0&as=text&mask=review`);
    await host.request(`stream?id=${large.id}&limit=1`);
    return { first: await time(1, check), repeat: await time(9, check) };
  });
  bench.faster('large, the check before a Copy, first', checking.first, bench.baseline(large));
  bench.faster('large, the check before a Copy, repeat', checking.repeat, bench.baseline(large));
  const inSmall = await measure(small, 'export', {});
  bench.faster('small, transcript, masked, repeat', inSmall.repeat, bench.baseline(small));
}
