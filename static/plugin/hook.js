import { isExperiment } from './experiment.js';
import { Scope } from './scope.js';
import { Tap } from './tap.js';
import { Watch } from './watch.js';

/**
 * Watches every model call, ahead of other plugins: one may answer a call itself and never pass it on.
 * @param {import('./index.js').Context} ctx
 * @param {import('./events.js').SessionEvents} events
 * @param {(options: any, scope: Scope) => import('./watch.js').Sink[]} sinksFor
 */
export function hookStreams(ctx, events, sinksFor) {
  /** Not async: DSH needs an iterable back. @param {any} options @param {() => AsyncIterable<any>} next */
  function listener(options, next) {
    if (isExperiment(options)) return next(); // the host keeps those with the call that they are about
    const scope = new Scope(options);
    const closing = { take() {}, end: () => scope.end() };
    const begin = () => new Watch([...sinksFor(options, scope), closing]);
    return new Tap(scope.run(next), begin, scope);
  }

  const listenFirst = () => ctx.on('llm/stream', listener, { prepend: true });
  let stopListening = listenFirst();
  // A plugin that was loaded since may have put itself first.
  events.on(['turn/start'], () => {
    stopListening();
    stopListening = listenFirst();
  });
}
