// What the host may ask of DSH to fork a session. host/fork does the planning.

import { randomUUID } from 'node:crypto';
import { checkAtBoot, lineOf } from './line.js';
import { readLog, readReply, readSession } from './fork-log.js';
import { offerModels } from './models.js';
import { hasHistory, seedOf } from './fork-seed.js';

/** @typedef {{ provider: string, model: string, reasoningEffort?: string }} Selection */

const wrongHistory = () => Object.assign(new Error('wrong history'), { code: 'WRONG_HISTORY' });

/**
 * Makes a child from the parts that DSH's own fork uses. That fork cuts differently on each line, copies
 * the prompts that were waiting, and has listed its child, which cannot be deleted, before it can be checked.
 * @param {import('./index.js').Context} ctx
 * @param {{ id: string, cut: import('./fork-seed.js').Cut }} request
 */
async function forkSession(ctx, { id: parent, cut }) {
  const { header, events } = await readSession(ctx, parent);
  const { provider, model } = ctx.get('agentDefaultModel').currentSelection();
  const sessionId = `session-${randomUUID()}`;
  await lineOf(ctx).createAgent(ctx, {
    sessionId,
    seed: seedOf(events, cut),
    meta: { cwd: header.cwd, parentSession: parent },
    agentOptions: { provider, model },
    preset: cut.preset,
    check(agent) {
      if (!hasHistory(lineOf(ctx).eventsOf(agent.session), cut.history)) throw wrongHistory();
    },
  });
  // After 0.1.0 a child's inbox holds what was waiting at the cut.
  ctx.get('agents').get(sessionId).inbox.clear();
  const workspaces = ctx.get('workspaceRegistry').list();
  await workspaces.find((/** @type {any} */ w) => w.sessionIds.includes(parent))?.attachSession(sessionId);
  return sessionId;
}

/**
 * @param {import('./index.js').Context} ctx
 * @param {import('./effort.js').Effort} effort
 * @param {any} start see Start in host/dsh
 */
async function startTurn(ctx, effort, { id, history, title, settings, selection, retake, context, prompt }) {
  const agent = await lineOf(ctx).agentOf(ctx, id);
  // Other plugins have seen the child since it was checked. From here to the prompt, nothing else runs.
  if (!hasHistory(lineOf(ctx).eventsOf(agent.session), history)) {
    await ctx.get('workspaceRegistry').archiveSession(id);
    throw wrongHistory();
  }
  for (const { type, data } of settings) agent.session.append(type, data);
  agent.inbox.clear(); // an earlier try may have got as far as the context
  ctx.get('sessionTitle')?.rename(agent.session, title);
  lineOf(ctx).selectModel(ctx, agent, selection);
  for (const message of context) agent.inject(message);
  effort.noteRetake(agent.session, retake);
  agent.followup(prompt);
}

/**
 * @param {import('./index.js').Context} ctx
 * @param {import('./host.js').Host} host
 * @param {import('./effort.js').Effort} effort
 */
export function offerForks(ctx, host, effort) {
  checkAtBoot(ctx);
  offerModels(ctx, host);

  host.operations.readLog = (request) => readLog(ctx, request);
  host.operations.readReply = (request) => readReply(ctx, request);
  host.operations.forkSession = (request) => forkSession(ctx, request);
  host.operations.startTurn = (start) => startTurn(ctx, effort, start);

  host.operations.findSessions = async (/** @type {{ ids: string[] }} */ { ids }) => {
    const archived = new Set(ctx.get('workspaceRegistry')?.archivedSessionIds);
    const wanted = ids.filter((id) => !archived.has(id));
    if (wanted.every((id) => ctx.get('sessions').get(id))) return wanted; // listing reads every stored header
    /** @type {{ header: { id: string } }[]} */
    const listed = await ctx.get('sessionQuery').listSessions();
    const stored = new Set(listed.map(({ header }) => header.id));
    return wanted.filter((id) => stored.has(id));
  };
}
