// What is particular to DSH 0.1.0 in its process.

import { randomUUID } from 'node:crypto';
import { pipeline, Readable } from 'node:stream';
import { failure } from './replies.js';

export const SESSION_API = 'apiProxy';

const LOOPBACK_PEER = /^(::1|(::ffff:)?127(\.\d+){3})$/;
const LOOPBACK_HOST = /^(localhost|\[::1\]|127(\.\d{1,3}){3})(:\d+)?$/i;

/**
 * DSH 0.1 has no login and checks nothing on a plugin's route, so we admit no more than its own API does.
 * @param {{ socket: { remoteAddress?: string }, headers: import('node:http').IncomingHttpHeaders }} request
 */
export function isTrusted({ socket, headers: { host = '', origin, 'sec-fetch-site': site } }) {
  return (
    LOOPBACK_PEER.test(socket.remoteAddress ?? '') &&
    LOOPBACK_HOST.test(host) &&
    (origin === undefined || URL.parse(origin)?.host === host.toLowerCase()) &&
    (site === undefined || site === 'same-origin' || site === 'none')
  );
}

/**
 * Serves everything under a prefix. Unlike an exact route, a prefix cannot collide with one of
 * dsh-dump-manager's, which would stop DSH from booting.
 * @param {import('./index.js').Context} web
 * @param {string} path
 * @param {(request: Request) => Promise<Response>} fetch
 * @returns {(routes: string[]) => void} has nothing to add, since the prefix covers every route
 */
export function mount(web, path, fetch) {
  /** @param {import('node:http').IncomingMessage} incoming @param {import('node:http').ServerResponse} outgoing */
  async function handler(incoming, outgoing) {
    let response;
    if (!isTrusted(incoming)) response = failure(403, 'forbidden');
    else if (incoming.method !== 'GET' && incoming.method !== 'POST')
      response = failure(405, 'method not allowed');
    else response = await fetch(toRequest(incoming, outgoing));
    outgoing.writeHead(response.status, Object.fromEntries(response.headers));
    if (response.body) pipeline(Readable.fromWeb(/** @type {any} */ (response.body)), outgoing, () => {});
    else outgoing.end();
  }
  web.effect(() => web.webServer.register({ kind: 'prefix', path, handler }));
  return () => {};
}

/** @param {import('node:http').IncomingMessage} incoming @param {import('node:http').ServerResponse} outgoing */
function toRequest(incoming, outgoing) {
  const gone = new AbortController();
  outgoing.on('close', () => outgoing.writableEnded || gone.abort());
  const { method, headers, url = '' } = incoming;
  const body = method === 'POST' ? Readable.toWeb(incoming) : undefined;
  const init = /** @type {RequestInit} */ ({ method, headers, body, duplex: 'half', signal: gone.signal });
  return new Request(new URL(url, 'http://localhost'), init);
}

/** @type {typeof import('./dsh-0.2.js').needs} */
export const needs = ['sessionPersistence.inspect', 'apiProxy.sessions.models'];

/** @type {typeof import('./dsh-0.2.js').eventsOf} */
export const eventsOf = (session) => session.events;

/** Whether an event is the last that a fork inherited. @param {{ seq: number }} event @param {any} header */
export const endsSeed = (event, header) => event.seq + 1 === header.seedLength;

/**
 * Not the query's `readSession`, which first lists every stored session, and fails if one of them is damaged.
 * @type {typeof import('./dsh-0.2.js').querySession}
 */
export async function querySession(ctx, id) {
  try {
    const { meta: header, events } = await ctx.get('sessionPersistence').inspect(id);
    return { header, events };
  } catch (/** @type {any} */ error) {
    if (error?.message === `session "${id}" not found`) error.code = 'SESSION_QUERY_SESSION_NOT_FOUND';
    throw error;
  }
}

/** @type {typeof import('./dsh-0.2.js').createAgent} */
export async function createAgent(ctx, { preset, check, meta, ...options }) {
  const presets = ctx.get('agentPresets');
  const agentPreset = (await presets?.resolve(preset))?.id;
  // Through the root, since an agent ends with the plugin that made it.
  await ctx.root.get('agents').create({
    ...options,
    meta: { ...meta, seedLength: options.seed.length, ...(agentPreset && { agentPreset }) },
    /** @param {import('./index.js').Context} agentCtx */
    async setup(agentCtx) {
      check(agentCtx.agent);
      await presets?.mount(agentCtx, agentPreset);
    },
  });
}

/**
 * This changes nothing, but loads the agent and has it follow its session's model, not the default.
 * @param {import('./index.js').Context} ctx
 * @param {string} sessionId
 */
async function readModels(ctx, sessionId) {
  const { result } = await ctx
    .get('apiProxy')
    .sessions.models({ rpcId: randomUUID(), payload: { sessionId } });
  if (!result.ok) throw new Error(result.error.message);
  return result.value;
}

/** @type {typeof import('./dsh-0.2.js').agentOf} */
export async function agentOf(ctx, sessionId) {
  await readModels(ctx, sessionId);
  return ctx.get('agents').get(sessionId);
}

/** @type {typeof import('./dsh-0.2.js').selectionOf} */
export const selectionOf = async (ctx, agent) => (await readModels(ctx, agent.session.id)).current;

/**
 * DSH's own `selectModel` also saves the choice as the user's default. So the first step is
 * overridden instead, after which the session follows the request that it has logged.
 * @type {typeof import('./dsh-0.2.js').selectModel}
 */
export function selectModel(_ctx, agent, selection) {
  const { provider, model } = selection;
  let turnsStarted = 0;
  /** A turn that is stopped before its reply logs no end, so the start of another counts too. @param {string} type */
  const endsStep = (type) =>
    type === 'step/end' || type === 'turn/end' || (type === 'turn/start' && ++turnsStarted > 1);
  /** @param {string} event @param {(value: any) => unknown} change */
  const override = (event, change) =>
    agent.ctx.on(event, async (/** @type {any[]} */ ...args) => change(await args.at(-1)()), {
      prepend: true,
    });
  const disposers = [
    override('system-prompt/assemble', (built) => ({
      ...built,
      variables: { ...built.variables, provider, model },
    })),
    override('agent/request', ({ reasoningEffort, ...config }) => ({ ...config, ...selection })),
    agent.ctx.on(
      'session/event',
      (/** @type {unknown} */ session, /** @type {{ type: string }} */ { type }) => {
        if (session === agent.session && endsStep(type)) disposers.forEach((dispose) => dispose());
      },
    ),
  ];
}
