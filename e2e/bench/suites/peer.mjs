// One long session of real DSH, recorded by the plugin and by claude-tap. It reads /proc, so it needs Linux.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { dumpDir, hostsOf, readLines } from '../../rig/dumps.js';
import { startDsh, waitFor } from '../../rig/index.js';
import { line02 } from '../../rig/line-0.2.js';
import { root } from '../../rig/paths.js';
import { median, time } from '../bench.mjs';
import { ClaudeTap } from '../claude-tap.mjs';
import { executable } from '../host.mjs';

/** @typedef {import('../../rig/dsh.js').Dsh} Dsh */

const CALLS = 200;
const ROUNDS = 9;
const LINES_PER_READ = 70;
const SESSION_TIMEOUT_MS = 600_000;
const COLLECTOR = JSON.stringify(path.join(import.meta.dirname, '../collect-on-signal.cjs'));
const NODE_OPTIONS = `${line02.env?.NODE_OPTIONS} --expose-gc --require ${COLLECTOR}`;

/** The CPU time of all of a process's threads, in milliseconds. @param {number} pid */
function cpuMs(pid) {
  const stat = fs.readFileSync(`/proc/${pid}/stat`, 'utf8');
  const [user, system] = stat.split(') ')[1].split(' ').slice(11, 13);
  return 10 * (Number(user) + Number(system));
}

/** @param {string} dir */
function megabytesIn(dir) {
  const entries = fs.readdirSync(dir, { recursive: true, withFileTypes: true });
  const files = entries
    .filter((entry) => entry.isFile())
    .map((file) => path.join(file.parentPath, file.name));
  return files.reduce((sum, file) => sum + fs.statSync(file).size, 0) / 1e6;
}

/** Copies this project's Go source into the workspace, and scripts a turn that reads a file with each call. @param {Dsh} dsh */
function stageTurn(dsh) {
  // The last two calls leave a mark and answer.
  const files = fs
    .globSync('{host,shared}/**/*.go', { cwd: root })
    .toSorted()
    .slice(0, CALLS - 2);
  for (const file of files) fs.cpSync(path.join(root, file), path.join(dsh.workspace, file));
  const reads = files.map(
    (file) => `[[tool read ${JSON.stringify({ file_path: file, limit: LINES_PER_READ })}]]`,
  );
  return `Review the source. ${reads.join(' ')} [[bash touch done]]`;
}

/**
 * Runs the turn, and gives the CPU time that it cost DSH and the recorder's own process.
 * @param {Dsh} dsh @param {number} [recorder] a pid
 */
async function runTurn(dsh, recorder) {
  const prompt = stageTurn(dsh);
  const session = await dsh.createSession();
  await session.rename('A review'); // so that there is no title call
  await sleep(1000); // DSH finishes starting
  // A full collection costs about as much as recording does, so no DSH may start nearer to one than another.
  process.kill(Number(dsh.process?.pid), 'SIGUSR2');
  await sleep(2000);
  const used = () => ({ dsh: cpuMs(Number(dsh.process?.pid)), recorder: recorder ? cpuMs(recorder) : 0 });
  const before = used();
  await session.send(prompt);
  // Asking DSH whether the turn has ended would cost it more than recording does.
  await waitFor('the last tool', () => fs.existsSync(path.join(dsh.workspace, 'done')), SESSION_TIMEOUT_MS);
  await sleep(2000); // the answer, and what is done in the background
  const after = used();
  await session.waitForTurn(1);
  return { id: session.id, dshMs: after.dsh - before.dsh, recorderMs: after.recorder - before.recorder };
}

/** @param {string} recorder @param {number} calls */
function checkRecorded(recorder, calls) {
  if (calls !== CALLS) throw new Error(`${recorder} recorded ${calls} of ${CALLS} calls`);
}

/**
 * Runs the turn in three DSHs at once: with the plugin, behind claude-tap, and bare. What the plugin adds to Node is
 * the difference from the bare one's CPU time, so it includes compiling and collecting. Run one after the other, they
 * would differ by more than that through noise alone.
 * @param {string} dir
 */
async function round(dir) {
  /** @type {Record<string, string>} */
  const env = { NODE_OPTIONS };
  const withPlugin = await startDsh({ line: '0.2', env: { NODE_OPTIONS } });
  const bare = await startDsh({ line: '0.2', plugin: false, env: { NODE_OPTIONS } });
  const behindTap = await startDsh({ line: '0.2', plugin: false, web: false, env });
  const all = [withPlugin, behindTap, bare];
  const tap = new ClaudeTap(dir, behindTap.model.url);
  try {
    await tap.ready();
    env.DEEPSEEK_BASE_URL = tap.url;
    await behindTap.start();
    const host = await waitFor('the host', () => hostsOf(withPlugin)[0]);
    const turns = [runTurn(withPlugin, host.pid), runTurn(behindTap, tap.pid), runTurn(bare)];
    const [ours, theirs, unrecorded] = await Promise.all(turns);
    await Promise.all(all.map((dsh) => dsh.stop()));
    checkRecorded('claude-tap', await tap.stop());
    checkRecorded('the plugin', readLines(path.join(dumpDir(withPlugin, ours.id), 'responses.jsonl')).length);

    /** @param {string[]} args */
    const command = (...args) =>
      execFileSync(executable, args, { env: { DSH_HOME: withPlugin.home }, stdio: 'pipe' });
    /** @param {number} run */
    const exportHtml = (run) =>
      command('export', ours.id, '--format', 'html', '-o', path.join(dir, `${run}.html`));
    const measured = {
      nodeMs: ours.dshMs - unrecorded.dshMs,
      tapNodeMs: theirs.dshMs - unrecorded.dshMs,
      hostMs: ours.recorderMs,
      tapMs: theirs.recorderMs,
      megabytes: megabytesIn(dumpDir(withPlugin)),
      tapMegabytes: megabytesIn(tap.store),
      reportMs: await time(5, exportHtml),
      tapReportMs: await time(1, () => tap.exportHtml(path.join(dir, 'tap.html'))),
    };
    command('pack', ours.id);
    return { ...measured, packedMegabytes: megabytesIn(dumpDir(withPlugin)) };
  } finally {
    await Promise.all([tap.stop(), ...all.map((dsh) => dsh.close())]);
  }
}

/** The mean of noisy figures, and its standard error. @param {number[]} figures */
function estimate(figures) {
  const { length } = figures;
  const mean = figures.reduce((sum, figure) => sum + figure, 0) / length;
  const variance = figures.reduce((sum, figure) => sum + (figure - mean) ** 2, 0) / (length - 1);
  return { mean, error: Math.round(Math.sqrt(variance / length)) };
}

/** @param {import('../bench.mjs').Bench} bench */
export default async function peer(bench) {
  /** @type {Awaited<ReturnType<typeof round>>[]} */
  const rounds = [];
  while (rounds.length < ROUNDS) {
    const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'dsh-retake-peer-'));
    rounds.push(await round(dir).finally(() => fs.rmSync(dir, { recursive: true })));
  }
  /** @param {keyof (typeof rounds)[number]} figure */
  const typical = (figure) => median(rounds.map((measured) => measured[figure]));
  const node = estimate(rounds.map(({ nodeMs }) => nodeMs));
  const tapNode = estimate(rounds.map(({ tapNodeMs }) => tapNodeMs));
  const nodeMs = Math.max(node.mean, 0); // less than nothing is noise

  const recording = `CPU to record ${CALLS} calls, against claude-tap`;
  bench.less(recording, typical('hostMs') + nodeMs, typical('tapMs'), 'ms', 5);
  bench.atMost('of that, the host', typical('hostMs'), 'ms');
  bench.atMost(`of that, Node (± ${node.error} ms)`, nodeMs, 'ms');
  bench.atMost(`not counted: what claude-tap adds to Node (± ${tapNode.error} ms)`, tapNode.mean, 'ms');
  bench.less('disk for them, unpacked', typical('megabytes'), typical('tapMegabytes'), 'MB', 5);
  bench.less('disk for them, packed', typical('packedMegabytes'), typical('tapMegabytes'), 'MB', 25);
  bench.faster('their HTML report, as a whole process', typical('reportMs'), typical('tapReportMs'), 50);
}
