import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { createInterface } from 'node:readline';

const platform = `${process.platform}-${process.arch === 'x64' ? 'amd64' : process.arch}`;
export const dist = path.join(import.meta.dirname, '../../static/dist');
export const executable = path.join(dist, platform, 'dsh-retake');

/**
 * @typedef {object} Served
 * @property {(route: string, body?: object) => Promise<Buffer>} request throws unless the status is 200
 * @property {(route: string, body: object, bytes: number) => Promise<void>} skim reads so much of a reply, and hangs up
 * @property {number | undefined} pid
 * @property {() => number} peakMiB the most memory that the process has held (Linux)
 */

/**
 * Runs work against a freshly started `dsh-retake serve`.
 * @template T
 * @param {string} home
 * @param {(host: Served) => Promise<T>} work
 */
export async function withHost(home, work) {
  const child = spawn(executable, ['serve'], {
    env: { DSH_HOME: home },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const agent = new http.Agent({ keepAlive: true });
  try {
    const { url, token } = JSON.parse((await once(createInterface(child.stdout), 'line'))[0]);
    const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
    /** @param {string} route @param {object} [body] @returns {Promise<http.IncomingMessage>} */
    const send = async (route, body) => {
      const method = body ? 'POST' : 'GET';
      const sent = http.request(`${url}/api/dsh-dumps/${route}`, { agent, headers, method });
      const [response] = await once(sent.end(body && JSON.stringify(body)), 'response');
      return response;
    };
    return await work({
      async skim(route, body, bytes) {
        let left = bytes;
        for await (const chunk of await send(route, body)) {
          left -= chunk.length;
          if (left <= 0) return;
        }
        throw new Error(`${route}: the reply ended ${left} bytes early`);
      },
      async request(route, body) {
        const response = await send(route, body);
        /** @type {Buffer[]} */
        const chunks = [];
        await once(
          response.on('data', (/** @type {Buffer} */ chunk) => chunks.push(chunk)),
          'end',
        );
        if (response.statusCode !== 200) throw new Error(`${route}: ${response.statusCode} ${chunks}`);
        return Buffer.concat(chunks);
      },
      pid: child.pid,
      peakMiB: () =>
        Number(/VmHWM:\s*(\d+)/.exec(fs.readFileSync(`/proc/${child.pid}/status`, 'utf8'))?.[1]) / 1024,
    });
  } finally {
    agent.destroy();
    child.kill();
    await once(child, 'close');
  }
}
