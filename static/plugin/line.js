// The way to the adapters: which one serves this DSH, and whether DSH has all that a fork uses.
// docs/private-methods.md has the list.

import * as dsh01 from './dsh-0.1.js';
import * as dsh02 from './dsh-0.2.js';

// These tell the builds apart by the value that they are given, and so serve every line.
export { hidesSource, logRootOf, toolHistoryOf } from './dsh-0.2.js';
export { EffortHook } from './dsh-effort.js';

/**
 * Whether an event is the last that a fork inherited. Any line may have written the log.
 * @param {import('./fork-log.js').SessionEvent} event @param {any} header
 */
export const endsSeed = (event, header) => dsh02.endsSeed(event) || dsh01.endsSeed(event, header);

/** The methods that a fork calls on every line, as paths from a service. */
const NEEDS = ['agents.create', 'agentDefaultModel.currentSelection', 'workspaceRegistry.archiveSession'];

/** 0.1.5 counts as 0.2 here. @param {import('./index.js').Context} ctx */
export const lineOf = (ctx) => (ctx.get(dsh02.SESSION_API) ? dsh02 : dsh01);

/** The adapter for DSH's web server. @param {import('./index.js').Context} web */
export const webLineOf = (web) => (dsh02.canMount(web) ? dsh02 : dsh01);

/**
 * The methods that a fork would call and this DSH does not have.
 * @param {import('./index.js').Context} ctx
 */
export function lacksOf(ctx) {
  return [...NEEDS, ...lineOf(ctx).needs].filter((path) => {
    const [service, ...keys] = path.split('.');
    return typeof keys.reduce((value, key) => value?.[key], ctx.get(service)) !== 'function';
  });
}

/**
 * Says at boot if Edit and Retry will be refused. A profile without DSH's session API has neither.
 * @param {import('./index.js').Context} ctx
 */
export function checkAtBoot(ctx) {
  for (const sessionApi of [dsh02.SESSION_API, dsh01.SESSION_API]) {
    ctx.inject([sessionApi, 'sessionPersistence'], () => {
      const lacks = lacksOf(ctx).join(', ');
      if (lacks) console.warn(`dsh-retake: Edit, Retry and Redo are off, since this DSH lacks ${lacks}`);
    });
  }
}
