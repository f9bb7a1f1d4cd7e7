// The adapter for setting an effort. Most builds of DSH let a hook change each request. Those whose agents have a
// selector end a turn in which that happens, so there the effort is selected between turns.

import { isDeepStrictEqual } from 'node:util';
import { selectorOf } from './dsh-0.2.js';

/**
 * @typedef {import('./fork.js').Selection} Selection
 * @typedef {object} Chooser
 * @property {(session: any) => boolean} isSteered whether `choose` may change anything for a session
 * @property {(session: any, proposed: Selection) => Promise<Selection>} choose It never rejects.
 * @property {(session: any) => void} picked The user has picked a model or an effort.
 * @property {(error: Error) => void} failed
 */

export class EffortHook {
  /** Set while a selection is ours, and so not the user's. */
  #selecting = false;
  #ctx;
  #chooser;

  /**
   * @param {import('./index.js').Context} ctx
   * @param {import('./events.js').SessionEvents} events
   * @param {Chooser} chooser
   */
  constructor(ctx, events, chooser) {
    this.#ctx = ctx;
    this.#chooser = chooser;

    /** @param {any} request @param {() => Promise<Selection>} next */
    const onRequest = async ({ agent }, next) =>
      selectorOf(agent) ? next() : chooser.choose(agent.session, await next());
    ctx.on('agent/request', onRequest, { prepend: true }); // or DSH's own choice would have the last word

    ctx.on('agent/created', (/** @type {any} */ { agent }) => this.#selectFor(agent));
    events.on(['turn/end', 'model/selection'], (session, { type }) => {
      if (this.#selecting || !chooser.isSteered(session)) return;
      if (type === 'model/selection') chooser.picked(session);
      queueMicrotask(() => this.chooseAgain());
    });
  }

  /** Brings up to date the efforts that were selected ahead. */
  chooseAgain() {
    for (const agent of this.#ctx.get('agents')?.list() ?? []) this.#selectFor(agent);
  }

  /** @param {any} agent */
  async #selectFor(agent) {
    try {
      const selector = selectorOf(agent);
      const current = selector?.current();
      if (!selector || !current) return;
      const chosen = await this.#chooser.choose(agent.session, current);
      const userWasFirst = !isDeepStrictEqual(selector.current(), current);
      if (userWasFirst || chosen.reasoningEffort === current.reasoningEffort) return;
      this.#selecting = true;
      selector.select(chosen);
    } catch (/** @type {any} */ error) {
      this.#chooser.failed(error);
    } finally {
      this.#selecting = false;
    }
  }
}
