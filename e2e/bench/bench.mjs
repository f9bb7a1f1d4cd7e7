import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { rigDir } from '../rig/paths.js';

/** @param {number[]} list */
export const median = (list) => list.toSorted((a, b) => a - b)[list.length >> 1];

/**
 * The median time of some work, in milliseconds.
 * @param {number} runs
 * @param {(run: number) => unknown} work
 */
export async function time(runs, work) {
  const times = [];
  for (let run = 0; run < runs; run++) {
    const startedAt = performance.now();
    await work(run);
    times.push(performance.now() - startedAt);
  }
  return median(times);
}

/** @param {number} value */
const rounded = (value) => Number(value.toPrecision(3)).toLocaleString('en', { maximumFractionDigits: 4 });

/** @param {string} script @param {string[]} args */
const runScript = (script, ...args) =>
  JSON.parse(
    execFileSync(process.execPath, [path.join(import.meta.dirname, script), ...args], { encoding: 'utf8' }),
  );

/** @typedef {{ home: string, root: string, id: string, dir: string }} Corpus A DSH home of dumps, and its first session. */

/** The corpora, the baseline and the report of one run. */
export class Bench {
  met = 0;
  missed = 0;
  /** @type {Map<string, { medianMs: number, peakMiB: number }>} */
  #baselines = new Map();
  #seed;

  /** @param {string} seed */
  constructor(seed) {
    this.#seed = seed;
  }

  /** Generates a corpus, or finds it from an earlier run. @param {'small' | 'large' | 'huge' | 'pruned' | 'many'} size @returns {Corpus} */
  corpus(size) {
    const home = path.join(rigDir, 'corpora', `${size}-${this.#seed}`);
    const [root, summary] = [path.join(home, 'llm-dumps'), path.join(home, 'corpus.json')];
    if (!fs.existsSync(summary)) {
      fs.writeFileSync(
        summary,
        JSON.stringify(runScript('make-dumps.mjs', root, '--size', size, '--seed', this.#seed)),
      );
    }
    const id = JSON.parse(fs.readFileSync(summary, 'utf8')).firstId;
    return { home, root, id, dir: path.join(root, id) };
  }

  /** @param {string} dir */
  #replay(dir) {
    const measured = this.#baselines.get(dir) ?? runScript('replay-baseline.mjs', dir);
    this.#baselines.set(dir, measured);
    return measured;
  }

  /** Milliseconds that the baseline takes to open a corpus's first session. @param {{ dir: string }} corpus @returns {number} */
  baseline({ dir }) {
    return this.#replay(dir).medianMs;
  }

  /** Reports peak memory beside the baseline's. @param {string} work @param {number} mib @param {{ dir: string }} corpus @param {number} [limit] */
  memory(work, mib, { dir }, limit) {
    const { peakMiB } = this.#replay(dir);
    const cells = [work, `${rounded(mib)} MiB`, `${rounded(peakMiB)} MiB`, `${rounded(peakMiB / mib)}x less`];
    this.#row(cells, limit === undefined ? undefined : [`at most ${limit} MiB`, mib <= limit]);
  }

  /** Reports a time that should be `target` times faster than another. @param {string} work @param {number} ms @param {number} againstMs @param {number} [target] */
  faster(work, ms, againstMs, target) {
    const ratio = againstMs / ms;
    const cells = [work, `${rounded(ms)} ms`, `${rounded(againstMs)} ms`, `${rounded(ratio)}x faster`];
    this.#row(cells, target === undefined ? undefined : [`${target}x faster`, ratio >= target]);
  }

  /** Reports an amount that should be `target` times less than another. @param {string} work @param {number} value @param {number} against @param {string} unit @param {number} target */
  less(work, value, against, unit, target) {
    const ratio = against / value;
    const cells = [
      work,
      `${rounded(value)} ${unit}`,
      `${rounded(against)} ${unit}`,
      `${rounded(ratio)}x less`,
    ];
    this.#row(cells, [`${target}x less`, ratio >= target]);
  }

  /** Reports a time that should be at most `target` times another. @param {string} work @param {number} ms @param {number} againstMs @param {number} [target] */
  within(work, ms, againstMs, target) {
    const ratio = ms / againstMs;
    const cells = [work, `${rounded(ms)} ms`, `${rounded(againstMs)} ms`, `${rounded(ratio)}x the time`];
    this.#row(cells, target === undefined ? undefined : [`at most ${target}x`, ratio <= target]);
  }

  /** Reports a figure that should not pass `limit`. @param {string} work @param {number} value @param {string} unit @param {number} [limit] */
  atMost(work, value, unit, limit) {
    const cells = [work, `${rounded(value)} ${unit}`, '', ''];
    this.#row(cells, limit === undefined ? undefined : [`at most ${limit} ${unit}`, value <= limit]);
  }

  /** @param {string[]} cells @param {[target: string, met: boolean] | undefined} goal */
  #row(cells, goal) {
    if (goal) this[goal[1] ? 'met' : 'missed']++;
    console.log(`| ${[...cells, goal?.[0] ?? '', goal ? (goal[1] ? 'met' : 'MISSED') : ''].join(' | ')} |`);
  }
}
