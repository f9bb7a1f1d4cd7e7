// Listing many sessions over HTTP, against cat over their files; and summing a large family among them.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { median, time } from '../bench.mjs';
import { crowd } from '../crowd.mjs';
import { withHost } from '../host.mjs';

/** @param {import('../bench.mjs').Bench} bench */
async function listing(bench) {
  const { home, root } = bench.corpus('many');
  const files = fs.globSync('*/*.jsonl', { cwd: root });
  const cat = await time(7, () => execFileSync('cat', files, { cwd: root, stdio: 'ignore' }));
  await withHost(home, async (host) => {
    bench.faster('many, first overview', await time(1, () => host.request('overview')), cat);
    bench.faster('many, repeated overview', await time(41, () => host.request('overview')), cat, 8);
  });
}

/** @param {string} home */
function timeFamily(home) {
  return withHost(home, async (host) => {
    const ask = () => host.request('family?id=parent');
    const first = await time(1, ask);
    const { sessions } = JSON.parse(String(await ask()));
    if (sessions.length !== 501) throw new Error(`the family has ${sessions.length} sessions`);
    return { first, repeated: await time(41, ask) };
  });
}

/** @param {import('../bench.mjs').Bench} bench */
async function family(bench) {
  const alone = crowd(bench, { subagents: 500, forks: 0 });
  const crowded = crowd(bench, { subagents: 500, forks: 10_000 });
  await sleep(2500); // the host scans a folder that has only just changed each time
  const large = bench.corpus('large');
  const openings = [];
  for (let run = 0; run < 9; run++) {
    openings.push(
      await withHost(large.home, (host) => time(1, () => host.request(`stream?id=${large.id}&limit=100`))),
    );
  }
  const { first, repeated } = await timeFamily(crowded.home);
  bench.atMost('family, 500 subagents, 10,000 unrelated forks, fresh host', first, 'ms');
  bench.faster('the same, repeated, against opening large', repeated, median(openings), 1);
  bench.within(
    'the same, against no unrelated forks',
    repeated,
    (await timeFamily(alone.home)).repeated,
    1.5,
  );
}

/** @param {import('../bench.mjs').Bench} bench */
export default async function overview(bench) {
  await listing(bench);
  await family(bench);
}
