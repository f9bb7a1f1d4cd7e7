// Packs: their size beside zstd's, the time to make them, and reading them in place.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import zlib from 'node:zlib';
import { captured, dumpDir, postJson } from '../../rig/dumps.js';
import { startDsh } from '../../rig/index.js';
import { rigDir, root } from '../../rig/paths.js';
import { median, time } from '../bench.mjs';
import { executable, withHost } from '../host.mjs';

const TURNS = 10;
const READS_PER_TURN = 19;
const FORKS = 50;
const QUERIES = ['Request', 'kalomi', 'no such phrase', '数据库连接'];

/** @param {string} dir */
function filesIn(dir) {
  const entries = fs.readdirSync(dir, { recursive: true, withFileTypes: true });
  return entries.filter((entry) => entry.isFile()).map((file) => path.join(file.parentPath, file.name));
}

/** @param {string} dir */
const kilobytesIn = (dir) => filesIn(dir).reduce((sum, file) => sum + fs.statSync(file).size, 0) / 1e3;

/** What `cat` of the files through `zstd -3 --long` gives, by the same library. @param {string} dir */
function kilobytesAsOneStream(dir) {
  const { ZSTD_c_compressionLevel, ZSTD_c_enableLongDistanceMatching, ZSTD_c_windowLog } = zlib.constants;
  const params = {
    [ZSTD_c_compressionLevel]: 3,
    [ZSTD_c_enableLongDistanceMatching]: 1,
    [ZSTD_c_windowLog]: 27,
  };
  const files = filesIn(dir).toSorted();
  return (
    zlib.zstdCompressSync(Buffer.concat(files.map((file) => fs.readFileSync(file))), { params }).length / 1e3
  );
}

/** Has real DSH read this project's source for 200 calls, then retries its turns, the later ones more often. */
async function captureFamily() {
  const kept = path.join(rigDir, 'corpora', 'family');
  const [alone, forked] = [path.join(kept, 'alone'), path.join(kept, 'forked')];
  if (fs.existsSync(forked)) return { alone, forked };
  const dsh = await startDsh({ line: '0.2' });
  try {
    const files = fs.globSync('{host,shared}/**/*.go', { cwd: root }).toSorted();
    const session = await dsh.createSession();
    await session.rename('A review'); // so that there is no title call
    for (let turn = 0; turn < TURNS; turn++) {
      const read = files.splice(0, READS_PER_TURN);
      for (const file of read) fs.cpSync(path.join(root, file), path.join(dsh.workspace, file));
      await session.prompt(
        read.map((file) => `[[tool read ${JSON.stringify({ file_path: file })}]]`).join(' '),
      );
    }
    await captured(dsh, session);
    fs.cpSync(dumpDir(dsh), alone, { recursive: true });
    for (let fork = 0; fork < FORKS; fork++) {
      const turn = TURNS - (fork % 2) * (fork % 7);
      const { child, error } = await postJson(dsh, 'fork', { id: session.id, turn, text: `Try ${fork}` });
      if (error) throw new Error(error);
      await dsh.session(child).waitForTurn(turn);
      await dsh.model.reset();
    }
    await dsh.stop();
    fs.cpSync(dumpDir(dsh), forked, { recursive: true });
    return { alone, forked };
  } finally {
    await dsh.close();
  }
}

/**
 * Runs work on a home that holds a packed copy of a dump root.
 * @param {string} plain @param {(home: string, packMs: number) => Promise<void>} work
 */
async function withPacked(plain, work) {
  const home = fs.mkdtempSync(path.join(os.tmpdir(), 'dsh-retake-packs-'));
  try {
    fs.cpSync(plain, path.join(home, 'llm-dumps'), { recursive: true });
    await work(home, await run(home, 'pack', '--all'));
  } finally {
    fs.rmSync(home, { recursive: true });
  }
}

/** @param {string} home @param {string[]} args */
const run = (home, ...args) =>
  time(1, () => execFileSync(executable, args, { env: { DSH_HOME: home }, stdio: 'pipe' }));

/** @param {string} home @param {string} route */
async function onFreshHost(home, route) {
  const times = [];
  while (times.length < 9) times.push(await withHost(home, (host) => time(1, () => host.request(route))));
  return median(times);
}

/** Times entries spread over a session, none of which was read before. @param {string} home @param {string} id */
function newEntry(home, id) {
  return withHost(home, async (host) => {
    const { total } = JSON.parse(String(await host.request(`stream?id=${id}&limit=100`)));
    for (let i = 0; i < 200; i++) await host.request(`stream?id=${id}&limit=0`); // warms the client's JIT
    return time(40, (i) => host.request(`entry?id=${id}&i=${Math.floor(((i + 1) * total) / 42)}`));
  });
}

/** @param {import('../bench.mjs').Bench} bench */
export default async function packs(bench) {
  const [large, huge] = [bench.corpus('large'), bench.corpus('huge')];
  const { alone, forked } = await captureFamily();
  const roots = {
    'a real session of 200 calls': alone,
    [`it and ${FORKS} forks`]: forked,
    large: large.root,
  };
  for (const [name, plain] of Object.entries(roots)) {
    await withPacked(plain, async (home, packMs) => {
      const [packed, stream] = [kilobytesIn(home), kilobytesAsOneStream(plain)];
      bench.atMost(`${name}: plain`, kilobytesIn(plain), 'KB');
      bench.atMost(`${name}: packed`, packed, 'KB');
      bench.atMost(`${name}: against cat through zstd -3 --long`, packed / stream, 'times', 2);
      bench.atMost(`${name}: pack`, packMs, 'ms');
      bench.atMost(`${name}: unpack`, await run(home, 'unpack', '--all'), 'ms');
    });
  }

  await withPacked(large.root, async (home) => {
    const [{ id }, baseline] = [large, bench.baseline(large)];
    const opened = await onFreshHost(home, `stream?id=${id}&limit=100`);
    bench.faster('packed large, first 100 messages, fresh host', opened, baseline, 5);
    bench.faster('packed large, a new message', await newEntry(home, id), baseline, 50);
    for (const query of QUERIES) {
      const ms = await onFreshHost(home, `search?id=${id}&limit=100&q=${encodeURIComponent(query)}`);
      bench.faster(`packed large, search for “${query}”, fresh host`, ms, baseline, 3);
    }
  });
  await withPacked(huge.root, async (home, packMs) => {
    bench.within('huge: pack', packMs, bench.baseline(huge));
    const opened = await onFreshHost(home, `stream?id=${huge.id}&limit=100`);
    bench.faster('packed huge, first 100 messages, fresh host', opened, bench.baseline(huge));
    await withHost(home, async (host) => {
      await host.request('export', { id: huge.id, all: true });
      bench.memory('packed huge, peak memory of an export', host.peakMiB(), huge, 130);
    });
  });
}
