// What a host costs while nobody uses it.
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { crowd } from '../crowd.mjs';
import { withHost } from '../host.mjs';

/** How often a page asks for the sizes in its sidebar. */
const POLL_MS = 4000;

/** @param {import('../host.mjs').Served} host @param {string} name */
const proc = (host, name) => fs.readFileSync(`/proc/${host.pid}/${name}`, 'utf8');

/** @param {import('../host.mjs').Served} host */
const memoryMiB = (host) => Number(/VmRSS:\s*(\d+)/.exec(proc(host, 'status'))?.[1]) / 1024;

/** @param {import('../host.mjs').Served} host */
function cpuMs(host) {
  const [userTicks, systemTicks] = proc(host, 'stat').split(' ').slice(13, 15);
  return 10 * (Number(userTicks) + Number(systemTicks));
}

/** @param {import('../bench.mjs').Bench} bench */
async function withOpenPage(bench) {
  const { home } = crowd(bench, { subagents: 0, forks: 20_000 });
  await sleep(POLL_MS); // the host scans a folder that has only just changed each time
  await withHost(home, async (host) => {
    const polls = 8;
    await host.request('totals');
    await sleep(POLL_MS);
    const before = cpuMs(host);
    for (let poll = 0; poll < polls; poll++) {
      await host.request('totals');
      await sleep(POLL_MS);
    }
    const share = (100 * (cpuMs(host) - before)) / (polls * POLL_MS);
    bench.atMost('an idle page with the panel shut, 20,000 sessions', share, '% of a core', 0.5);
  });
}

/** @param {import('../bench.mjs').Bench} bench */
function withNoPage(bench) {
  const { home, id } = bench.corpus('huge');
  return withHost(home, async (host) => {
    bench.atMost('a host that has just started', memoryMiB(host), 'MiB', 30);
    for (const route of [`stream?id=${id}`, `calls?id=${id}`, 'overview']) await host.request(route);
    await sleep(130_000); // idle sessions are dropped after two minutes
    const before = cpuMs(host);
    await sleep(30_000);
    bench.atMost('an idle host that has read huge', memoryMiB(host), 'MiB', 30);
    bench.atMost('its CPU time in 30 idle seconds', cpuMs(host) - before, 'ms', 0);
  });
}

/** @param {import('../bench.mjs').Bench} bench */
export default async function idle(bench) {
  await withOpenPage(bench);
  await withNoPage(bench);
}
