// The half of the plugin that runs in DSH's process. It hooks, forwards and adapts; the host decides.

import { SessionEvents } from './events.js';
import { offerExperiments } from './experiment.js';
import { offerForks } from './fork.js';
import { hookStreams } from './hook.js';
import { Host } from './host.js';
import { Inspector } from './inspector.js';
import { Outbox } from './outbox.js';
import { Pace } from './pace.js';
import { offerPast } from './past.js';
import { offerPrompts } from './prompt.js';
import { findRivals } from './rivals.js';
import { mountRoutes } from './routes.js';
import { describeSession, offerSessionList } from './sessions.js';
import { Steps } from './steps.js';
import { Watch } from './watch.js';

/** @typedef {any} Context DSH's Cordis context. Its types live in packages that a plugin cannot import. */

export const name = 'dsh-retake';

/** @param {Context} ctx @param {unknown} config the plugin's row in the profile, which the host checks */
export async function apply(ctx, config) {
  /** Not ctx.logger, which prints nowhere in DSH's stock profiles. @param {string} message */
  const warn = (message) => console.warn(`dsh-retake: ${message}`);
  const host = new Host(warn);
  const outbox = new Outbox(host, warn);
  const events = new SessionEvents(ctx);
  const inspector = new Inspector(ctx, events, host, warn);
  const steps = new Steps(ctx, events);
  const pace = new Pace(host);
  const rivals = findRivals(ctx, warn);

  let disposed = false;
  ctx.effect(() => {
    host.start();
    return async () => {
      disposed = true;
      Watch.flushAll();
      await inspector.close();
      await outbox.close();
    };
  });

  // Taking a config edit here spares a restart, in which events would go unseen and requests lose the think tool.
  ctx.on('internal/update', (/** @type {unknown} */ edited, /** @type {any[]} */ ...rest) =>
    // Cordis may keep this listener past its plugin. Its last argument restarts the plugin.
    disposed ? rest.at(-1)() : inspector.configure(edited),
  );

  /**
   * @param {any} options
   * @param {import('./scope.js').Scope} scope
   * @returns {import('./watch.js').Sink[]}
   */
  function capture(options, scope) {
    try {
      const { id, forwardedBy } = scope;
      if (rivals().llmDump) return [];
      const session = options.sessionId ? ctx.get('sessions')?.get(options.sessionId) : undefined;
      const position = steps.of(session);
      const step = options.purpose ? undefined : position.step;
      const meta = describeSession(ctx, session);
      const call = outbox.begin(
        options,
        { id, forwardedBy, meta, turn: position.turn, step },
        position.sections,
      );
      if (step && !forwardedBy) steps.awaitReply(position, call);
      scope.onPost = (post) => outbox.addPost(call, post);
      return [call];
    } catch (/** @type {any} */ error) {
      outbox.miss(String(error?.message));
      return [];
    }
  }

  // The inspector sees a forwarded call's chunks in the call that passes them on.
  hookStreams(ctx, events, (options, scope) => [
    ...capture(options, scope),
    pace.sink(),
    ...(scope.forwardedBy ? [] : inspector.sinks(options)),
  ]);

  events.on(['turn/end'], () => outbox.flush()); // no more steps are coming
  events.on(['session/title'], (session, event) => {
    if (rivals().llmDump) return;
    const meta = describeSession(ctx, session, event.data.title);
    outbox.follow({ type: 'meta', session: session.id, meta });
  });

  host.operations.rivals = rivals;
  offerForks(ctx, host, inspector.effort);
  offerExperiments(ctx, host);
  offerSessionList(ctx, host);
  offerPrompts(ctx, host);
  offerPast(ctx, host, pace, outbox);

  mountRoutes(ctx, host, (inChinese) => ({
    ok: true,
    host: host.state,
    hostError: host.error,
    ...outbox.counts(inChinese),
    rivals: rivals(),
    inspector: inspector.problems(inChinese),
  }));

  // DSH starts its first turn once its plugins have loaded, and the settings must hold from that turn on.
  await inspector.configure(config);
}
