import { hidesSource } from './line.js';

/** @type {WeakMap<object, string | undefined>} By session, since looking a title up passes over the log. */
const titles = new WeakMap();

/**
 * What DSH knows of a loaded session, for the lists that outlive it.
 * @param {import('./index.js').Context} ctx
 * @param {any} session
 * @param {string} [newTitle]
 */
export function describeSession(ctx, session, newTitle) {
  if (!session) return undefined;
  if (newTitle !== undefined || !titles.has(session))
    titles.set(session, newTitle ?? ctx.get('sessionTitle')?.get?.(session)?.title);
  return metaOf(session.header, titles.get(session));
}

/** @param {any} header @param {string | undefined} title */
export function metaOf(header, title) {
  return { title, workspace: header.cwd, ...lineage(header), sourceUnknown: hidesSource(header) };
}

/** @param {{ id: string, origin?: string, parentSession?: string }} header */
const lineage = (header) => ({ parent: header.parentSession, subagent: header.origin === 'subagent' });

/**
 * Lets the host ask which sessions DSH still has, and add a line to DSH's output.
 * @param {import('./index.js').Context} ctx
 * @param {import('./host.js').Host} host
 */
export function offerSessionList(ctx, host) {
  host.operations.listSessions = async () => {
    // Without its storage DSH lists only the loaded sessions, and every other dump would pass for an orphan.
    if (!ctx.get('sessionPersistence')) throw new Error('DSH has no session storage');
    /** @type {{ header: { id: string } }[]} */
    const records = await ctx.get('sessionQuery').listSessions();
    return records.map(({ header }) => ({ id: header.id, ...lineage(header) }));
  };
  host.operations.warn = (/** @type {any} */ line) => console.warn(`dsh-retake: ${line}`);
}
