import { hold, jsonOf, sameValue } from './values.js';

/**
 * @typedef {object} Request One that can no longer change.
 * @property {Map<string, unknown>} fields
 * @property {unknown[]} messages
 * @property {import('./steps.js').Section[]} [sections] of its system prompt
 */

const NOT_JSON = ['undefined', 'function', 'symbol'];

/** @type {Request} */
export const NO_REQUEST = { fields: new Map(), messages: [] };

/**
 * Fixes a call's options as they are now. What is deeply frozen, as DSH's history is, is not copied.
 * @param {Record<string, any>} options
 * @param {Request} last the session's last request, whose values need no second look
 * @param {import('./steps.js').Section[]} [sections]
 * @returns {Request}
 */
export function holdRequest(options, last, sections) {
  const { messages } = options;
  const fields = new Map();
  for (const key of Object.keys(options)) {
    const value = options[key];
    if (key === 'messages' || NOT_JSON.includes(typeof value)) continue;
    const known = last.fields.get(key); // DSH makes a new copy of the tools for each call
    fields.set(key, sameValue(value, known) ? known : hold(value));
  }
  const held = last.messages.slice(0, sharedPrefix(messages, last.messages));
  for (let i = held.length; i < messages.length; i++) held.push(hold(messages[i]));
  return { fields, messages: held, sections };
}

/** @param {unknown[]} a @param {unknown[]} b */
export function sharedPrefix(a, b) {
  const most = Math.min(a.length, b.length);
  let length = 0;
  while (length < most && a[length] === b[length]) length++;
  return length;
}

/**
 * Tells a request by what it shares with one that the host has. Only new values are serialized.
 * @param {Request} request
 * @param {Request} base
 */
export function delta(request, base) {
  /** @type {string[]} */
  const parts = [];
  /** @param {unknown} value */
  const addPart = (value) => parts.push(jsonOf(value));

  const fields = [];
  for (const [key, value] of request.fields) {
    const same = base.fields.has(key) && sameValue(value, base.fields.get(key));
    if (!same) addPart(value);
    fields.push({ key, same });
  }

  const shared = sharedPrefix(request.messages, base.messages);
  const positions = new Map(base.messages.slice(shared).map((message, i) => [message, shared + i]));
  /** @type {[from: number, count: number][]} */
  const messages = [[0, shared]];
  for (const message of request.messages.slice(shared)) {
    const from = positions.get(message) ?? -1;
    if (from < 0) addPart(message);
    messages.push([from, 1]);
  }
  const sameSections = request.sections === base.sections;
  return { fields, messages, parts, sameSections, sections: sameSections ? undefined : request.sections };
}
