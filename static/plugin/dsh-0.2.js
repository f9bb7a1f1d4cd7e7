// What is particular to DSH 0.2 in its process. DSH 0.1.5 has the same services.

/** The service that the web UI works on sessions through. A headless DSH has none. */
export const SESSION_API = 'sessionController';

/** @param {import('./index.js').Context} web */
export const canMount = (web) => web.connection.fetch?.register !== undefined;

/**
 * Serves routes under a prefix, behind DSH's own login and source checks. This line wants each by its name.
 * @param {import('./index.js').Context} web
 * @param {string} prefix
 * @param {(request: Request) => Promise<Response>} fetch
 * @returns {(routes: string[]) => void} adds those of the routes that are new
 */
export function mount(web, prefix, fetch) {
  const mounted = new Set();
  return (routes) => {
    for (const route of routes) {
      if (mounted.has(route)) continue;
      const path = `${prefix}/${route}`;
      web.connection.fetch.register({ path, methods: ['GET', 'POST'], requestBody: 'buffered', fetch });
      mounted.add(route);
    }
  };
}

/** The methods that this file calls for a fork. Those of the controller's `agents` are private to DSH. */
export const needs = [
  'sessionQuery.observeSession',
  'sessionController.resolveAgent',
  'sessionController.agents.composeAgent',
  'sessionController.agents.ctx.get',
];

/** @param {any} session one that DSH has in memory @returns {import('./fork-log.js').SessionEvent[]} */
export const eventsOf = (session) => session.snapshotEvents?.() ?? session.events;

/** The folder of the logs, which is private to DSH's file storage on every line. @param {any} persistence */
export const logRootOf = ({ root }) => (typeof root === 'string' ? root : undefined);

/** Whether an event is the last that a fork inherited. @param {{ type: string, data: any }} event */
export const endsSeed = ({ type, data }) => type === 'session/end-seed' && data.inherited;

/** Whether a session is a branch whose header names no parent, as after 0.2.1-rc.3. @param {any} header */
export const hidesSource = (header) => header.isSeeded === true && !header.parentSession;

/** The request option of that name, which older builds do not have. @param {any} session */
export const toolHistoryOf = (session) => session.toolHistory?.();

/**
 * What selects an agent's model in later builds. Those end a turn whose effort is changed in `agent/request`.
 * @param {any} agent
 * @returns {{ current(): any, select(selection: import('./fork.js').Selection): void } | undefined}
 */
export const selectorOf = (agent) => (agent.model?.select ? agent.model : undefined);

/**
 * Reads a session, stored or loaded. Not the query's `readSession`, which on 0.1.5 fails for a stored fork.
 * @param {import('./index.js').Context} ctx
 * @param {string} id
 * @returns {Promise<{ header: any, events: import('./fork-log.js').SessionEvent[] }>}
 */
export async function querySession(ctx, id) {
  const observation = await ctx.get('sessionQuery').observeSession(id, { projectionMode: 'none' });
  const { header, events } = observation;
  observation[Symbol.dispose]();
  return { header, events };
}

/**
 * @typedef {object} Child
 * @property {string} sessionId
 * @property {unknown[]} seed
 * @property {object} meta
 * @property {object} agentOptions
 * @property {string} [preset]
 * @property {(agent: any) => void} check runs before DSH stores or lists the session. If it throws, DSH does neither.
 */

/**
 * @param {import('./index.js').Context} ctx
 * @param {Child} child
 */
export async function createAgent(ctx, { preset, check, meta, ...options }) {
  const { agents } = ctx.get('sessionController');
  const { agentPreset, setup } = await agents.composeAgent(preset);
  // Through the controller's context, since an agent ends with the plugin that made it.
  await agents.ctx.get('agents').create({
    ...options,
    inheritedEventCount: options.seed.length,
    meta: { ...meta, isSeeded: true, ...(agentPreset && { agentPreset }) },
    /** @param {unknown} agentCtx @param {any} agent */
    setup(agentCtx, agent) {
      // Which of the two a build has shows only on an agent.
      if (!selectorOf(agent) && !agents.selectForNextRequest) throw new Error('it cannot select a model');
      check(agent);
      return setup(agentCtx, agent);
    },
  });
}

/** @param {import('./index.js').Context} ctx @param {string} id */
export async function agentOf(ctx, id) {
  const { agent, error } = await ctx.get('sessionController').resolveAgent(id);
  if (error) throw error;
  return agent;
}

/**
 * The model and effort that the composer shows.
 * @param {import('./index.js').Context} ctx
 * @param {any} agent
 * @returns {Promise<import('./fork.js').Selection>}
 */
export async function selectionOf(ctx, agent) {
  return selectorOf(agent)?.current() ?? ctx.get('sessionController').agents.selectionFor(agent).current;
}

/**
 * Not the controller's `selectModel`, which also saves the choice as the user's default.
 * @param {import('./index.js').Context} ctx
 * @param {any} agent
 * @param {import('./fork.js').Selection} selection
 */
export function selectModel(ctx, agent, selection) {
  const selector = selectorOf(agent);
  if (selector) selector.select(selection);
  else ctx.get('sessionController').agents.selectForNextRequest(agent, selection);
}
