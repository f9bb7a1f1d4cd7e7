// Asks the host for each request's reasoning effort, and applies the answer. All rules are in host/inspector/effort.go.

import { selectorOf } from './dsh-0.2.js';
import { lineOf } from './line.js';
import { describeModel } from './models.js';

const EFFORT_PATIENCE_MS = 1000;

/**
 * @typedef {import('./fork.js').Selection} Selection
 * @typedef {object} Steering Which sessions the host wants to be asked about. The others need not wait for it.
 * @property {string} effort the setting; with one, all sessions
 * @property {string[]} sessions these and their children
 * @typedef {{ turnsStarted: number, turnsEnded: number }} Retake See host/dsh, which gives it its other fields.
 */

export class Effort {
  /** @type {Steering} */
  #steering = { effort: '', sessions: [] };
  /** @type {WeakSet<object>} sessions whose user has picked a model or effort since their last request */
  #picked = new WeakSet();
  /** @type {WeakMap<object, Retake>} by session */
  #retakes = new WeakMap();
  /** Set while a selection is ours, and so not the user's. */
  #selecting = false;
  #ctx;
  #host;
  #report;

  /**
   * @param {import('./index.js').Context} ctx
   * @param {import('./events.js').SessionEvents} events
   * @param {import('./host.js').Host} host
   * @param {import('./inspector.js').Report} report
   */
  constructor(ctx, events, host, report) {
    this.#ctx = ctx;
    this.#host = host;
    this.#report = report;
    host.operations.nextEffort = ({ id }) => this.#nextQuestion(id);
    events.on(['turn/start', 'turn/end', 'model/selection'], (session, { type }) =>
      this.#note(session, type),
    );
    ctx.on('agent/created', (/** @type {any} */ { agent }) => this.#selectAhead(agent));

    /** @param {any} request @param {() => Promise<Selection>} next */
    const onRequest = async ({ agent }, next) =>
      selectorOf(agent) ? next() : this.#steer(agent, await next());
    ctx.on('agent/request', onRequest, { prepend: true }); // or DSH's own selector would have the last word
  }

  /** @param {Steering} steering */
  follow(steering) {
    const changed = steering.effort !== this.#steering.effort;
    this.#steering = steering;
    if (!changed) return;
    this.#report('effort');
    this.#report('unapplied');
    this.#selectForAll();
  }

  /**
   * Keeps what the host says of an edit or a retry, for its questions.
   * @param {object} session
   * @param {object} retake
   */
  noteRetake(session, retake) {
    this.#retakes.set(session, { ...retake, turnsStarted: 0, turnsEnded: 0 });
  }

  /** @param {any} session @param {string} type */
  #note(session, type) {
    const retake = this.#retakes.get(session);
    if (retake && type === 'turn/start') retake.turnsStarted++;
    if (retake && type === 'turn/end') retake.turnsEnded++;
    if (type === 'turn/start' || this.#selecting || !this.#isSteered(session)) return;
    if (type === 'model/selection') this.#picked.add(session);
    queueMicrotask(() => this.#selectForAll());
  }

  /** @param {any} session */
  #isSteered({ id, header }) {
    const { effort, sessions } = this.#steering;
    return effort !== '' || sessions.includes(id) || sessions.includes(header.parentSession);
  }

  /** See EffortQuestion in host/dsh. @param {any} session @param {Selection} config */
  async #questionOf(session, config) {
    return {
      session: session.id,
      parent: session.header.parentSession,
      proposed: config.reasoningEffort,
      picked: this.#picked.has(session),
      retake: this.#retakes.get(session),
      model: await describeModel(this.#ctx, config),
    };
  }

  /** @param {string} id */
  async #nextQuestion(id) {
    const agent = this.#ctx.get('agents').get(id);
    if (!agent || agent.session.header.origin === 'subagent') return null;
    return this.#questionOf(agent.session, await lineOf(this.#ctx).selectionOf(this.#ctx, agent));
  }

  /**
   * Whatever goes wrong, the config comes back as it was: no setting may fail a turn.
   * @param {any} agent
   * @param {Selection} config
   * @returns {Promise<Selection>}
   */
  async #steer({ session }, config) {
    if (!this.#isSteered(session)) return config;
    try {
      const { reasoningEffort, ...rest } = config;
      const asking = this.#questionOf(session, config);
      this.#picked.delete(session);
      const head = { type: 'effort', ...(await asking) };
      const { effort, notice } = await this.#host.request(head, { patienceMs: EFFORT_PATIENCE_MS });
      this.#report('unapplied');
      if (notice) this.#report('effort', notice);
      return effort ? { ...rest, reasoningEffort: effort } : rest;
    } catch (/** @type {any} */ error) {
      this.#notApplied(error);
      return config;
    }
  }

  /** For an agent with a selector, whose effort must be set before its step. @param {any} agent */
  async #selectAhead(agent) {
    try {
      const selector = selectorOf(agent);
      const current = selector?.current();
      if (!selector || !current) return;
      const steered = await this.#steer(agent, current);
      const userWasFirst = JSON.stringify(selector.current()) !== JSON.stringify(current);
      if (userWasFirst || steered.reasoningEffort === current.reasoningEffort) return;
      this.#selecting = true;
      selector.select(steered);
    } catch (/** @type {any} */ error) {
      this.#notApplied(error);
    } finally {
      this.#selecting = false;
    }
  }

  #selectForAll() {
    for (const agent of this.#ctx.get('agents')?.list() ?? []) this.#selectAhead(agent);
  }

  /** @param {Error} error */
  #notApplied(error) {
    this.#report('unapplied', `reasoningEffort was not applied: ${error.message}`);
  }
}
