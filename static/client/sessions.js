// The effects that use DSH's own list of sessions and its chat.

import * as dsh01 from './dsh-0.1.js';
import * as dsh02 from './dsh-0.2.js';

/**
 * DSH gives a plugin no way to choose the tab of a session that is not on show, so this presses the tab
 * once it is drawn. A session whose tabs do not come stays as DSH opened it.
 * @param {string} id
 */
async function chooseDumpTab(id) {
  const pauseMs = 50;
  const mostTries = 100;
  for (let tries = 0; tries < mostTries; tries++) {
    if (document.querySelector(`.rt-tab[data-session="${CSS.escape(id)}"]`)) return;
    const tabs = [...document.querySelectorAll('[role=tab][aria-selected=false]')];
    const ours = tabs.find(({ textContent }) => textContent === 'LLM Dump');
    /** @type {HTMLElement | undefined} */ (ours)?.click();
    await new Promise((resolve) => setTimeout(resolve, pauseMs));
  }
}

/**
 * @param {import('./runtime.js').Page} page
 * @returns {Record<string, import('./runtime.js').Effect>}
 */
export function sessionEffects({ ctx }) {
  /** What differs in the version of DSH that is running. */
  const dsh = () => (dsh02.serves(ctx) ? dsh02 : dsh01);

  /** Shows a session in DSH's main view. @param {string} id */
  async function openSession(id) {
    const sessions = ctx.get('sessions');
    // The news of a session that the host has just made may still be on its way, and a list
    // that was already being fetched may lack it too.
    for (let tries = 0; !sessions.list.getSnapshot().byId[id]; tries++) {
      if (tries === 2) throw new Error(`DSH does not list the session ${id}`);
      await sessions.refresh();
    }
    dsh().showSession(ctx, id);
  }

  return {
    openSession,

    /** Shows a session's LLM Dump tab. It goes on when the view that asked is unmounted. @param {string} id */
    async openDumpTab(id) {
      await openSession(id);
      await chooseDumpTab(id);
    },

    /** Has the chat of the session on show go back to an event. @param {{ id: string, seq: number }} through */
    async loadHistory({ id, seq }, signal) {
      const { session } = ctx.get('sessions').binding(id);
      await (session.loadThrough ? dsh02 : dsh01).loadHistory(session, seq, signal);
    },

    refreshModelPicker: (id) => dsh().refreshModelPicker(ctx, id),

    /** Ends when a session other than a subagent's is made, archived, brought back or deleted. */
    awaitSessions(_, signal) {
      const stores = [ctx.get('sessions').list, ctx.get('workspaces').list];
      function count() {
        const [{ byId }, { archivedSessionIds }] = stores.map((store) => store.getSnapshot());
        const sessions = Object.values(byId).filter(({ origin }) => origin !== 'subagent');
        return `${sessions.length} ${archivedSessionIds.length}`;
      }
      const before = count();
      return new Promise((resolve) => {
        const subscriptions = stores.map((store) => store.subscribe(() => count() !== before && end()));
        function end() {
          for (const unsubscribe of subscriptions) unsubscribe();
          resolve(null);
        }
        signal.addEventListener('abort', end);
      });
    },
  };
}
