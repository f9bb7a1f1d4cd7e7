// Tells the host the facts of a request, and gives it the reasoning effort that the host answers with.
// All rules are in host/inspector/effort.go.

import { EffortHook, lineOf } from './line.js';
import { describeModel } from './models.js';

const EFFORT_PATIENCE_MS = 1000;

/**
 * @typedef {import('./fork.js').Selection} Selection
 * @typedef {object} Steering Which sessions the host wants to be asked about. The others need not wait for it.
 * @property {string} effort the setting; with one, all sessions
 * @property {string[]} sessions these and their children
 * @typedef {{ turnsStarted: number, turnsEnded: number }} Retake See host/dsh, which gives it its other fields.
 */

/** The facts are kept here, and not in the host, so that they outlive a restart of it. */
export class Effort {
  /** @type {Steering} */
  #steering = { effort: '', sessions: [] };
  /** @type {WeakSet<object>} sessions whose user has picked a model or effort that the host has not heard of */
  #picked = new WeakSet();
  /** @type {WeakMap<object, Retake>} by session */
  #retakes = new WeakMap();
  #hook;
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
    events.on(['turn/start', 'turn/end'], (session, { type }) => this.#countTurn(session, type));
    this.#hook = new EffortHook(ctx, events, {
      isSteered: (session) => this.#isSteered(session),
      choose: (session, proposed) => this.#choose(session, proposed),
      picked: (session) => this.#picked.add(session),
      failed: (error) => this.#notApplied(error),
    });
  }

  /** @param {Steering} steering */
  follow(steering) {
    const changed = steering.effort !== this.#steering.effort;
    this.#steering = steering;
    if (!changed) return;
    this.#report('effort');
    this.#report('unapplied');
    this.#hook.chooseAgain();
  }

  /**
   * Keeps what the host says of an edit or a retry, for its questions.
   * @param {object} session
   * @param {object} retake
   */
  noteRetake(session, retake) {
    this.#retakes.set(session, { ...retake, turnsStarted: 0, turnsEnded: 0 });
  }

  /** @param {object} session @param {string} type */
  #countTurn(session, type) {
    const retake = this.#retakes.get(session);
    if (!retake) return;
    if (type === 'turn/start') retake.turnsStarted++;
    else retake.turnsEnded++;
  }

  /** @param {any} session */
  #isSteered({ id, header }) {
    const { effort, sessions } = this.#steering;
    return effort !== '' || sessions.includes(id) || sessions.includes(header.parentSession);
  }

  /** See EffortQuestion in host/dsh. @param {any} session @param {Selection} proposed @param {boolean} picked */
  async #questionOf(session, proposed, picked) {
    return {
      session: session.id,
      parent: session.header.parentSession,
      proposed: proposed.reasoningEffort,
      picked,
      retake: this.#retakes.get(session),
      model: await describeModel(this.#ctx, proposed),
    };
  }

  /** @param {string} id */
  async #nextQuestion(id) {
    const agent = this.#ctx.get('agents').get(id);
    if (!agent || agent.session.header.origin === 'subagent') return null; // a subagent has no composer
    const proposed = await lineOf(this.#ctx).selectionOf(this.#ctx, agent);
    return this.#questionOf(agent.session, proposed, this.#picked.has(agent.session));
  }

  /**
   * Whatever goes wrong, the proposal comes back as it was: no setting may fail a turn.
   * @param {any} session
   * @param {Selection} proposed
   * @returns {Promise<Selection>}
   */
  async #choose(session, proposed) {
    if (!this.#isSteered(session)) return proposed;
    const picked = this.#picked.delete(session); // before the wait, in which the user may pick again
    try {
      const head = { type: 'effort', ...(await this.#questionOf(session, proposed, picked)) };
      const { effort, notice } = await this.#host.request(head, { patienceMs: EFFORT_PATIENCE_MS });
      this.#report('unapplied');
      if (notice) this.#report('effort', notice);
      const { reasoningEffort, ...rest } = proposed;
      return effort ? { ...rest, reasoningEffort: effort } : rest;
    } catch (/** @type {any} */ error) {
      if (picked) this.#picked.add(session);
      this.#notApplied(error);
      return proposed;
    }
  }

  /** @param {Error} error */
  #notApplied(error) {
    this.#report('unapplied', `reasoningEffort was not applied: ${error.message}`);
  }
}
