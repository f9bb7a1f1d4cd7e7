/** @typedef {(session: any, event: { type: string, data: any }) => void} Listener */

/**
 * The plugin's one listener to the events that sessions log. A step logs about ten, and Cordis takes longer to call a
 * listener than most of ours take to run.
 */
export class SessionEvents {
  /** @type {Map<string, Listener[]>} */
  #byType = new Map();
  /** @type {Listener[]} */
  #forAll = [];

  /** @param {import('./index.js').Context} ctx */
  constructor(ctx) {
    /** @type {Listener} */
    const tell = (session, event) => {
      for (const listener of this.#forAll) listener(session, event);
      for (const listener of this.#byType.get(event.type) ?? []) listener(session, event);
    };
    ctx.on('session/event', tell);
  }

  /** @param {string[]} types @param {Listener} listener */
  on(types, listener) {
    for (const type of types) this.#byType.set(type, [...(this.#byType.get(type) ?? []), listener]);
  }

  /** @param {Listener} listener */
  onAll(listener) {
    this.#forAll.push(listener);
  }
}
