// Tells the host of the calls in a session's log.
// host/dsh/past.go describes the reports, and host/rebuild decides which calls to store.

import { sharedPrefix } from './delta.js';
import { readSession } from './fork-log.js';
import { endsSeed } from './line.js';
import { CallFinder, chunksOf, firstTokenAt } from './past-calls.js';
import { Replay, UNLOGGED } from './past-requests.js';
import { metaOf } from './sessions.js';
import { loggedSessions } from './stored-logs.js';
import { sameValue } from './values.js';

/**
 * @typedef {import('./past-calls.js').LogEvent} LogEvent
 * @typedef {import('./past-calls.js').LoggedCall} LoggedCall
 * @typedef {{ header: any, events: LogEvent[] }} Log
 * @typedef {(report: object) => void} Report
 */

/**
 * @param {import('./index.js').Context} ctx
 * @param {import('./host.js').Host} host
 * @param {import('./pace.js').Pace} pace
 * @param {import('./outbox.js').Outbox} outbox
 */
export function offerPast(ctx, host, pace, outbox) {
  host.operations.loggedSessions = () => loggedSessions(ctx);
  host.operations.readCalls = async ({ id, requests, loadedOnly }, { signal, report }) => {
    if (!ctx.get('sessions').get(id)) {
      if (loadedOnly) return;
      await pace.awaitQuiet(signal); // DSH reads a stored log in one go
    }
    const log = /** @type {any} */ (await readSession(ctx, id));
    await outbox.stored(id, signal); // or the host would take those calls for missing
    await pace.run(reportCalls(log, requests ? new Replay(ctx, id) : undefined, report), signal);
  };
}

/** @param {Log} log @param {Replay | undefined} replay @param {Report} report */
function* reportCalls({ header, events }, replay, report) {
  let finder = new CallFinder();
  let title;
  for (const event of events) {
    // What a fork inherited was called for by its parent.
    if (endsSeed(event, header)) finder = new CallFinder();
    else finder.add(event);
    if (event.type === 'session/title') title = event.data.title;
    yield;
  }
  const { calls } = finder;
  report({ session: { meta: metaOf(header, title), calls: calls.length } });

  const requests = new RequestTeller(report);
  for (const call of calls) {
    if (!replay) {
      report({ call: factsOf(call) });
    } else {
      while (replay.next < call.event.seq && call.purpose !== 'session-title')
        yield replay.add(events[replay.next]);
      const request = yield* requests.tell(replay.requestOf(call));
      report({
        call: { ...factsOf(call), ...request, firstTokenAt: firstTokenAt(call), chunks: chunksOf(call) },
      });
    }
    yield;
  }
}

/** @param {LoggedCall} call */
const factsOf = ({ event, purpose, turn, step, at, ended, reply }) => ({
  seq: event.seq,
  purpose,
  turn,
  step,
  at,
  ended,
  replyId: reply?.id,
});

/** Reports each value of a session's requests once, and tells a request by the numbers of its values. */
class RequestTeller {
  /** @type {Map<unknown, number>} */
  #numbers = new Map([[UNLOGGED, 0]]);
  /** @type {Map<string, unknown>} DSH makes some options anew for each request. */
  #lastOptions = new Map();
  /** @type {object[]} */
  #lastMessages = [];
  #report;

  /** @param {Report} report */
  constructor(report) {
    this.#report = report;
  }

  /** @param {{ messages: object[] } & Record<string, unknown>} request */
  *tell({ messages, ...options }) {
    const fields = [];
    for (const [key, value] of Object.entries(options)) {
      if (value === undefined) continue;
      if (!sameValue(value, this.#lastOptions.get(key))) this.#lastOptions.set(key, value);
      fields.push({ key, value: this.#numberOf(this.#lastOptions.get(key)) });
    }
    const kept = sharedPrefix(messages, this.#lastMessages);
    this.#lastMessages = messages;
    const added = [];
    for (const message of messages.slice(kept)) {
      added.push(this.#numberOf(message));
      yield;
    }
    return { fields, kept, added };
  }

  /** @param {unknown} value */
  #numberOf(value) {
    if (!this.#numbers.has(value)) {
      this.#numbers.set(value, this.#numbers.size);
      this.#report({ value });
    }
    return this.#numbers.get(value);
  }
}
