// What is particular to DSH 0.2 in the page.

/** @param {any} ctx @param {string} id */
export const showSession = (ctx, id) => ctx.get('uiWorkspace').openSession(id);

/** @type {(session: any, seq: number, signal: AbortSignal) => Promise<void>} */
export const loadHistory = (session, seq) => session.loadThrough(seq);

/** Here the picker follows the session's requests by itself. */
export function refreshModelPicker() {}

/** Whether this adapter fits the DSH that is running. @param {any} ctx */
export const serves = (ctx) => ctx.get('uiWorkspace')?.openSession !== undefined;
