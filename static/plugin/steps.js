// What DSH knows of a model call and does not put in its options: the turn, the step, the sections of the system
// prompt, and the id that the reply gets.

import { sameValue } from './values.js';

/**
 * @typedef {{ name: string, text: string }} Section
 * @typedef {object} Position Where a session stands.
 * @property {number} [turn]
 * @property {number} [step] until the step has its reply
 * @property {Section[]} [sections] the same array while they do not change
 * @property {import('./call.js').Call} [call] the step's call, until DSH has logged what came of it
 */

/** The events that change a position. */
const MOVES = ['turn/start', 'turn/end', 'step/start', 'step/end', 'assistant/message', 'assistant/attempt'];

export class Steps {
  /** @type {WeakMap<object, Position>} by session */
  #positions = new WeakMap();

  /** @param {import('./index.js').Context} ctx @param {import('./events.js').SessionEvents} events */
  constructor(ctx, events) {
    events.on(MOVES, (session, event) => this.#follow(session, event));
    ctx.on(
      'system-prompt/assemble',
      async (
        /** @type {unknown} */ _draft,
        /** @type {any} */ context,
        /** @type {() => Promise<any>} */ next,
      ) => {
        const assembly = await next();
        this.#noteSections(context?.agent?.session, assembly);
        return assembly;
      },
      { prepend: true }, // to see what other plugins made of it
    );
  }

  /** @param {object | undefined} session @returns {Position} */
  of(session) {
    return session ? this.#positionOf(session) : {};
  }

  /**
   * Gives a call the id of the reply that its step logs next.
   * @param {Position} position
   * @param {import('./call.js').Call} call
   */
  awaitReply(position, call) {
    position.call?.settleReply(); // an attempt that failed
    position.call = call;
    call.awaitReply();
  }

  /** @param {object} session */
  #positionOf(session) {
    const position = this.#positions.get(session) ?? {};
    this.#positions.set(session, position);
    return position;
  }

  /** @param {object} session @param {{ type: string, data: any }} event */
  #follow(session, { type, data }) {
    const position = this.#positionOf(session);
    position.call?.settleReply(type === 'assistant/message' ? data?.message?.id : undefined);
    position.call = undefined;
    if (type === 'assistant/attempt') return; // the step may try again
    position.turn = type === 'turn/end' ? undefined : data?.turn;
    position.step = type === 'step/start' ? data?.step : undefined;
  }

  /** @param {object | undefined} session @param {any} assembly */
  #noteSections(session, assembly) {
    if (!session) return;
    const position = this.#positionOf(session);
    try {
      const sections = assembly.sections.map((/** @type {any} */ section) =>
        render(section, assembly.variables),
      );
      if (!sameValue(sections, position.sections)) position.sections = sections;
    } catch {
      position.sections = undefined; // an assembly of another shape must not fail the turn
    }
  }
}

/**
 * A section's text as DSH puts it in the prompt.
 * @param {Section & { interpolate?: boolean }} section
 * @param {Record<string, string>} variables
 * @returns {Section}
 */
function render({ name, text, interpolate }, variables) {
  const isLiteral = interpolate === false || !text.includes('{{');
  const rendered = isLiteral ? text : text.replace(/\{\{(\w+)\}\}/g, (_, key) => variables[key]);
  return { name: String(name), text: String(rendered) };
}
