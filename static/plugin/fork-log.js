// A session's events, for the host to plan a fork from.

import { lacksOf, lineOf } from './line.js';

/** @typedef {true | { [key: string]: Shape }} Shape The parts of a value to keep. */

/** @typedef {{ type: string, seq: number, time: number, data: any }} SessionEvent */

/** @param {any} value @param {Shape} shape @returns {unknown} */
function prune(value, shape) {
  if (shape === true || value == null) return value;
  return Object.fromEntries(Object.keys(shape).map((key) => [key, prune(value[key], shape[key])]));
}

/**
 * @param {import('./index.js').Context} ctx
 * @param {string} id
 * @returns {Promise<{ live: boolean, header: any, events: SessionEvent[] }>}
 */
export async function readSession(ctx, id) {
  const loaded = ctx.get('sessions').get(id);
  const events = loaded && lineOf(ctx).eventsOf(loaded);
  if (Array.isArray(events)) return { live: true, header: loaded.header, events };
  try {
    return { live: loaded !== undefined, ...(await lineOf(ctx).querySession(ctx, id)) };
  } catch (/** @type {any} */ error) {
    if (error?.code !== 'SESSION_QUERY_SESSION_NOT_FOUND') throw error;
    throw Object.assign(new Error(error.message), { code: 'NOT_FOUND' });
  }
}

/**
 * The events from a seq on that have a shape, cut down to it.
 * @param {import('./index.js').Context} ctx
 * @param {{ id: string, from: number, shapes: Record<string, Shape> }} request
 */
export async function readLog(ctx, { id, from, shapes }) {
  const { live, header, events } = await readSession(ctx, id);
  return {
    live,
    running: ctx.get('agents').get(id)?.status === 'running',
    subagent: header.origin === 'subagent',
    preset: header.agentPreset,
    lacks: lacksOf(ctx),
    next: events.length,
    events: events
      .slice(from)
      .filter(({ type }) => Object.hasOwn(shapes, type))
      .map(({ type, seq, time, data }) => ({ type, seq, time, data: prune(data, shapes[type]) })),
  };
}

/**
 * The model's message of an id, if the session has it.
 * @param {import('./index.js').Context} ctx
 * @param {{ id: string, messageId: string }} request
 */
export async function readReply(ctx, { id, messageId }) {
  const { events } = await readSession(ctx, id);
  const event = events.findLast(
    ({ type, data }) => type === 'assistant/message' && data.message?.id === messageId,
  );
  return event?.data.message;
}
