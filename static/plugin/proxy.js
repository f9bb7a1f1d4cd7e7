import { once } from 'node:events';
import { Agent, request as httpRequest } from 'node:http';
import { pipeline, Readable } from 'node:stream';

const RESTART_WAIT_MS = 1500;
const LANGUAGE_HEADER = 'dsh-retake-language';
const HOP_HEADERS = ['connection', 'keep-alive', 'transfer-encoding', 'date'];

// Not the global fetch or agent: DSH may send those through a proxy or an inspector, which would see the token.
const agent = new Agent({ keepAlive: true });

/** @param {Request} request */
export const wantsChinese = (request) => /^zh/i.test(request.headers.get(LANGUAGE_HEADER) ?? '');

/**
 * The one error that the host cannot word in the reader's language itself.
 * @param {Request} request
 * @param {string} cause empty while the host is starting
 */
function hostDown(request, cause) {
  if (wantsChinese(request)) return `dsh-retake 的后台进程未运行：${cause || '正在启动'}`;
  return `the dsh-retake host is not running: ${cause || 'it is starting'}`;
}

/**
 * Passes a request to the host and streams its reply back.
 * @param {import('./host.js').Host} host
 * @param {Request} request
 */
export async function forward(host, request) {
  if (!host.address)
    await once(host, 'hello', { signal: AbortSignal.timeout(RESTART_WAIT_MS) }).catch(() => {});
  if (!host.address) throw new Error(hostDown(request, host.error));

  const { pathname, search } = new URL(request.url);
  /** @type {Record<string, string>} */
  const headers = { authorization: `Bearer ${host.address.token}` };
  const bodyHeaders = request.body ? ['content-type', 'content-length'] : [];
  for (const name of [LANGUAGE_HEADER, ...bodyHeaders]) {
    const value = request.headers.get(name);
    if (value !== null) headers[name] = value;
  }
  const { method, signal } = request;
  const outgoing = httpRequest(host.address.url + pathname + search, { method, headers, agent, signal });
  outgoing.on('error', () => {}); // after the reply has begun, its body reports the error
  if (request.body) pipeline(Readable.fromWeb(/** @type {any} */ (request.body)), outgoing, () => {});
  else outgoing.end();

  const [incoming] = await once(outgoing, 'response');
  for (const name of HOP_HEADERS) delete incoming.headers[name];
  const body = /** @type {ReadableStream} */ (Readable.toWeb(incoming));
  return new Response(body, { status: incoming.statusCode, headers: incoming.headers });
}
