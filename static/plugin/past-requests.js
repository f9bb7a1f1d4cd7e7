import { toolHistoryOf } from './line.js';

/** @typedef {import('./past-calls.js').LogEvent} LogEvent */

/** Stands in a request for a message that the log does not hold. */
export const UNLOGGED = Object.freeze({});

/**
 * Makes a session's old requests again. DSH itself derives them, in a session that it neither lists nor stores and
 * that is given the logged events one by one.
 */
export class Replay {
  #id;
  #scratch;
  /** @type {unknown[]} The events as the scratch session has them, by seq. */
  #events = [];

  /** @param {import('./index.js').Context} ctx @param {string} id */
  constructor(ctx, id) {
    this.#id = id;
    this.#scratch = ctx.get('sessions').prepare('dsh-retake-replay');
  }

  /** The seq of the event that it takes next. */
  get next() {
    return this.#events.length;
  }

  /** @param {LogEvent} event */
  add({ type, data, surfaceOp, sourceEventSeqs }) {
    // DSH copies what it is given. Streams are most of a log, and no request depends on them.
    let kept = data;
    if (type === 'assistant/chunk') kept = {};
    else if (type.startsWith('assistant/') && data.stream) kept = { ...data, stream: [] };
    const namesChunks = type === 'assistant/message' && surfaceOp === 'append';
    const surface = { surfaceOp, sourceEventSeqs: namesChunks ? undefined : sourceEventSeqs };
    this.#events.push(this.#scratch.append(type, kept, surface));
  }

  /**
   * The request of a call, once all events before its own have been added. A title's needs none of them.
   * @param {import('./past-calls.js').LoggedCall} call
   * @returns {{ messages: object[] } & Record<string, unknown>}
   */
  requestOf({ purpose, event }) {
    const options = this.#optionsOf(purpose, event.data);
    // A captured request has what JSON makes of an AbortSignal, and its hash covers that.
    return { ...options, sessionId: this.#id, purpose, signal: {} };
  }

  /** @param {string | undefined} purpose @param {any} data */
  #optionsOf(purpose, data) {
    if (purpose === 'session-title') {
      const { route, messages, system, maxTokens, reasoningEffort } = data;
      return { provider: route.provider, model: route.model, messages, system, maxTokens, reasoningEffort };
    }
    const { config, system, tools } = this.#scratch.requestHeader();
    const messages = this.#scratch.deriveMessages();
    const prefix = { system, toolHistory: toolHistoryOf(this.#scratch), tools };
    if (!purpose) return { ...config, messages, ...prefix };

    const { provider, model, maxTokens, shadowedSeqs } = data;
    const summarized = shadowedSeqs
      .map((/** @type {number} */ seq) => this.#scratch.deriveEventMessage(this.#events[seq]))
      .filter(Boolean);
    const prompt = messages[0]?.role === 'system' && messages[0] !== summarized[0] ? [messages[0]] : [];
    return { provider, model, messages: [...prompt, ...summarized, UNLOGGED], ...prefix, maxTokens };
  }
}
