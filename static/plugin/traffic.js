// Counted here and not in the host, because other plugins read the counts synchronously.

import { THINK_TOOL } from './think.js';

const MOST_SESSIONS = 1000;
/** @type {Record<string, string>} */
const CHARS = {
  'text-delta': 'textChars',
  'reasoning-delta': 'reasoningChars',
  'tool-call-delta': 'toolChars',
};
const TOKENS = ['inputTokens', 'cacheReadTokens', 'cacheWriteTokens', 'outputTokens', 'reasoningTokens'];

/** @typedef {Record<string, number>} Sums By name. One that nothing was added to is absent, which is not zero. */

const newTally = () => ({
  sums: /** @type {Sums} */ ({}),
  byKind: /** @type {Sums} */ (Object.create(null)),
});

/** @param {Sums} sums @param {string} name @param {number} amount */
function addTo(sums, name, amount) {
  sums[name] = (sums[name] ?? 0) + amount;
}

/** @param {any} block */
function thoughtsOf(block) {
  try {
    return String(JSON.parse(block.arguments).thoughts ?? '');
  } catch {
    return ''; // the model wrote no JSON, which the tool refuses
  }
}

/** Counts what models stream, for each session and in all, since the plugin was loaded. */
export class Traffic {
  #total = newTally();
  /** @type {Map<string, ReturnType<typeof newTally> & { turnIsNew?: boolean }>} */
  #sessions = new Map();

  snapshot() {
    const { calls = 0, chunks = 0, reasoningChars = 0, thinkCalls = 0, thinkChars = 0 } = this.#total.sums;
    return { calls, chunks, reasoningChars, thinkCalls, thinkChars, byKind: { ...this.#total.byKind } };
  }

  /** @param {string} id */
  read(id) {
    return { total: this.#total, session: this.#sessions.get(id) };
  }

  /** @param {string} id */
  turnStarted(id) {
    this.#session(id).turnIsNew = true;
  }

  /** @param {string} id */
  #session(id) {
    const tally = this.#sessions.get(id) ?? newTally();
    this.#sessions.delete(id);
    this.#sessions.set(id, tally);
    if (this.#sessions.size > MOST_SESSIONS) this.#sessions.delete([...this.#sessions.keys()][0]);
    return /** @type {typeof tally & { turnIsNew?: boolean }} */ (tally);
  }

  /** @param {any} options @returns {import('./watch.js').Sink} */
  follow({ sessionId, purpose, tools }) {
    const session = this.#session(sessionId);
    /** @param {string} name @param {number} amount @param {'sums' | 'byKind'} [table] */
    const add = (name, amount, table = 'sums') => {
      addTo(this.#total[table], name, amount);
      addTo(session[table], name, amount);
    };
    add('calls', 1);

    /** @param {any} block */
    const countBlock = (block) => {
      const thinks = block.type === 'tool-call' && block.name === THINK_TOOL;
      if (thinks) add('thinkCalls', 1);
      if (thinks) add('thinkChars', thoughtsOf(block).length);
      if (purpose || !session.turnIsNew || block.type === 'reasoning') return;
      session.turnIsNew = false;
      if (!tools?.some((/** @type {any} */ tool) => tool.name === THINK_TOOL)) return;
      add('turnsOffered', 1);
      add('turnsThought', Number(thinks));
    };
    /** DSH 0.2 reports usage that is missing as zeros. @param {any} usage */
    const countUsage = (usage) => {
      const reported = TOKENS.filter((name) => Number.isFinite(usage[name]));
      if (!reported.some((name) => usage[name] > 0)) return;
      add('callsWithUsage', 1);
      for (const name of reported) add(name, usage[name]);
    };
    return {
      take({ type, count = 1, text, block, usage }) {
        add('chunks', count);
        add(type, count, 'byKind');
        if (Object.hasOwn(CHARS, type)) add(CHARS[type], text.length);
        if (type === 'block-end') countBlock(block);
        if (type === 'usage') countUsage(usage);
      },
    };
  }
}
