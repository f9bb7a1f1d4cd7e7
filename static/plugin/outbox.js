import { setTimeout as sleep } from 'node:timers/promises';
import { HeldBody } from './body.js';
import { Call } from './call.js';
import { delta, holdRequest, NO_REQUEST } from './delta.js';
import { watchPosts } from './http.js';
import { Watch } from './watch.js';

const GATHER_MS = 200;
const MOST_CALLS = 2048;
const MOST_CALLS_OF_A_SESSION = 512; // so that one whose folder is stuck leaves room for the others
const MOST_BACKLOG_BYTES = 4 << 20;
const MOST_HELD_BODY_BYTES = 256 << 20;
const SMALLEST_BASE_BYTES = 2048; // a token refresh is smaller, and would be of no use as a base
const MOST_ATTEMPTS = 20;
const MOST_LANES = 32;
const LANE_IDLE_MS = 5 * 60_000;
const POLL_MS = 5;
const CLOSE_WAIT_MS = 3000; // DSH allows 5 s for all of its shutdown

/**
 * @typedef {object} Lane What the host has of a session's last conversation call, to tell the next against.
 * @property {import('./delta.js').Request} base
 * @property {HeldBody} body
 * @property {NodeJS.Timeout} idle
 */

/** Not a title, a summary or another side call. @param {Call} call */
const isConversation = ({ request }) => !request.fields.has('purpose');

/** Whether a session's next body is told against this one. @param {Call} call @param {HeldBody} body */
const isBase = (call, body) => isConversation(call) && body.length >= SMALLEST_BASE_BYTES;

/**
 * Carries calls to the host and keeps each until the host acknowledges it. What it cannot keep, it counts.
 *
 * Waking the host costs both sides more than storing a call does, so what the steps of a turn have to tell is
 * gathered for a moment. A call is serialized only when the pipe has room. Until then it is references to DSH's values.
 */
export class Outbox {
  /** @type {Map<string, Call>} in the order they began */
  #calls = new Map();
  /** @type {Map<string, Lane>} by session, stalest first */
  #lanes = new Map();
  /** @type {Map<string, Call>} by session, the last conversation call that the host has not been sent */
  #unsent = new Map();
  /** @type {WeakRef<Buffer> | undefined} the first body of the newest session. Subagents begin much alike. */
  #firstBody;
  /** @type {NodeJS.Timeout | undefined} */
  #gathering;
  #captured = 0;
  #missed = 0;
  #missError = '';
  #missErrorInChinese = '';
  #closing = false;
  #stopWatching = watchPosts();
  /** For a DSH that exits without disposing of its plugins. The host outlives it, and stores what it was sent. */
  #sendAtExit = () => {
    Watch.flushAll();
    this.flush();
  };
  #host;
  #warn;

  /** @param {import('./host.js').Host} host @param {(message: string) => void} warn */
  constructor(host, warn) {
    this.#host = host;
    this.#warn = warn;
    process.on('exit', this.#sendAtExit);
    host.on('spawn', () => this.#startOver());
    host.on('drain', () => this.flush());
    host.on('ack', ({ id, error, chinese }) => this.#settle(id, error, chinese));
  }

  counts(inChinese = false) {
    const waiting = [...this.#calls.values()].filter((call) => call.ending).length;
    const missError = inChinese ? this.#missErrorInChinese : this.#missError;
    return { captured: this.#captured, waiting, missed: this.#missed, missError };
  }

  /**
   * Takes a call that has just started. It throws if the call cannot be kept.
   * @param {Record<string, any>} options
   * @param {import('./call.js').Facts} facts
   * @param {import('./steps.js').Section[]} [sections]
   */
  begin(options, facts, sections) {
    const session = String(options.sessionId ?? '');
    if (!this.#hasRoomFor(session)) throw new Error(this.#host.error || 'the host is not keeping up');
    const last = this.#unsent.get(session)?.request ?? this.#lanes.get(session)?.base ?? NO_REQUEST;
    const request = holdRequest(options, last, sections);
    const call = new Call(session, request, facts, ({ urgent }) => (urgent ? this.flush() : this.#gather()));
    this.#calls.set(call.id, call);
    if (isConversation(call)) this.#unsent.set(session, call);
    if (facts.step) this.#gather();
    else setImmediate(() => call.sent || this.flush()); // after the request to the model is under way
    return call;
  }

  /** @param {string} session */
  #hasRoomFor(session) {
    if (this.#calls.size < MOST_CALLS_OF_A_SESSION) return true;
    return this.#calls.size < MOST_CALLS && this.#callsOf(session).length < MOST_CALLS_OF_A_SESSION;
  }

  /** @param {string} session */
  #callsOf(session) {
    return [...this.#calls.values()].filter((call) => call.session === session);
  }

  /** @param {Call} call @param {import('./http.js').Post} post */
  addPost(call, post) {
    let held = 0;
    for (const { posts } of this.#calls.values()) for (const { size } of posts) held += size;
    if (held > MOST_HELD_BODY_BYTES) post.drop();
    call.posts.push(post);
    post.onSent = () => this.#shareBody(call, post.body());
  }

  /** Keeps in memory only once what a body shares with another. @param {Call} call @param {HeldBody} body */
  #shareBody(call, body) {
    if (!isBase(call, body)) return;
    const previous = this.#newestBodyOf(call.session);
    call.baseBody = body;
    if (previous === HeldBody.NONE) this.#shareFirstBody(body);
    else body.follow(previous);
  }

  /** @param {string} session */
  #newestBodyOf(session) {
    let newest = this.#lanes.get(session)?.body ?? HeldBody.NONE;
    for (const call of this.#calls.values()) {
      if (call.session === session && call.baseBody) newest = call.baseBody;
    }
    return newest;
  }

  /** @param {HeldBody} body */
  #shareFirstBody(body) {
    const similar = this.#firstBody?.deref();
    if (similar) body.borrow(similar);
    if (!body.borrows) this.#firstBody = new WeakRef(body.bytes());
  }

  /**
   * Waits until the host has stored, or given up on, the calls of a session that have ended so far.
   * @param {string} session
   * @param {AbortSignal} signal
   */
  async stored(session, signal) {
    const ended = this.#callsOf(session).filter((call) => call.ending);
    this.flush();
    while (ended.some(({ id }) => this.#calls.has(id))) await sleep(POLL_MS, 0, { signal });
  }

  /** Sends a record after the calls that have begun. @param {object} head */
  follow(head) {
    this.flush();
    this.#host.send(head);
  }

  #gather() {
    if (this.#closing) return this.flush();
    this.#gathering ??= setTimeout(() => this.flush(), GATHER_MS).unref();
  }

  /** Sends all that there is, as far as the pipe has room. */
  flush() {
    clearTimeout(this.#gathering);
    this.#gathering = undefined;
    if (this.#host.connected) this.#host.together(() => this.#sendAll());
  }

  #sendAll() {
    for (const call of this.#calls.values()) {
      if (this.#host.backlog > MOST_BACKLOG_BYTES) return; // `drain` follows
      try {
        this.#sendNew(call);
      } catch (/** @type {any} */ error) {
        this.#settle(call.id, error.message);
      }
    }
  }

  /** Sends what the host lacks of a call. @param {Call} call */
  #sendNew(call) {
    const { id, posts, batches } = call;
    const sent = (call.sent ??= this.#sendRequest(call));
    for (; sent.posts < posts.length; sent.posts++) {
      const post = posts[sent.posts];
      if (!post.succeeded && !call.ending) break; // it may still be getting its error's body
      this.#sendPost(call, post);
    }
    if (sent.batches < batches.length) this.#host.send({ type: 'chunks', id }, batches.slice(sent.batches));
    sent.batches = batches.length;
    if (call.complete && !sent.ending)
      this.#host.send({ type: 'end', id, replyId: call.replyId, ...call.ending });
    sent.ending = call.complete;
  }

  /** @param {Call} call @returns {NonNullable<Call['sent']>} */
  #sendRequest(call) {
    if (++call.attempts > MOST_ATTEMPTS) throw new Error('the host died each time it was sent');
    const { session, request, at } = call;
    const { id, meta, turn, step, forwardedBy } = call.facts;
    const lane = this.#touchLane(session);
    const { fields, messages, sameSections, sections, parts } = delta(request, lane.base);
    const base = isConversation(call);
    const resent = call.attempts > 1;
    this.#host.send(
      {
        type: 'call',
        id,
        session,
        at,
        meta,
        turn,
        step,
        forwardedBy,
        base,
        resent,
        fields,
        messages,
        sameSections,
        sections,
      },
      parts,
    );
    if (base) lane.base = request;
    this.#noteSent(call);
    return { batches: 0, posts: 0, ending: false };
  }

  /** @param {Call} call @param {import('./http.js').Post} post */
  #sendPost(call, post) {
    const body = post.body();
    const lane = this.#lanes.get(call.session) ?? this.#touchLane(call.session);
    const { start, end, middle } = body.changeFrom(lane.body);
    const base = isBase(call, body);
    const head = { type: 'post', id: call.id, ...post.describe(), start, end, base };
    this.#host.send(head, [middle.toString('base64')]);
    if (base) lane.body = body;
  }

  /** @param {Call} call */
  #noteSent(call) {
    if (this.#unsent.get(call.session) === call) this.#unsent.delete(call.session);
  }

  /** Finds or makes a session's lane, and counts it as the last one used. @param {string} session */
  #touchLane(session) {
    const lane = this.#lanes.get(session) ?? {
      base: NO_REQUEST,
      body: HeldBody.NONE,
      idle: setTimeout(() => this.#forget(session), LANE_IDLE_MS).unref(),
    };
    lane.idle.refresh();
    this.#lanes.delete(session);
    this.#lanes.set(session, lane);
    if (this.#lanes.size > MOST_LANES) this.#forget([...this.#lanes.keys()][0]);
    return lane;
  }

  /** @param {string} session */
  #forget(session) {
    clearTimeout(this.#lanes.get(session)?.idle);
    this.#lanes.delete(session);
    this.#host.send({ type: 'forget', session });
  }

  #startOver() {
    for (const session of this.#lanes.keys()) this.#forget(session);
    for (const call of this.#calls.values()) call.sent = undefined;
    this.flush();
  }

  /** @param {string} id @param {string | undefined} error @param {string} [chinese] the same error */
  #settle(id, error, chinese) {
    const call = this.#calls.get(id);
    if (!call) return;
    this.#calls.delete(id);
    this.#noteSent(call);
    if (error) this.miss(error, chinese);
    else this.#captured++;
    if (this.#closing && this.#calls.size === 0) this.#stop();
  }

  /** Counts a call that is not captured. @param {string} reason */
  miss(reason, chinese = reason) {
    if (reason !== this.#missError) this.#warn(`a model call was not captured: ${reason}`);
    this.#missed++;
    this.#missError = reason;
    this.#missErrorInChinese = chinese;
  }

  #stop() {
    for (const session of this.#lanes.keys()) this.#forget(session);
    this.#stopWatching();
    process.off('exit', this.#sendAtExit);
    this.#host.stop();
  }

  /**
   * Waits, for a bounded time, until the host has all that has happened. If the plugin was disabled, a stream may
   * still be running: the host then stays until that is stored too.
   */
  async close() {
    this.#closing = true;
    this.flush();
    const busy = () =>
      this.#host.state !== 'building' && (this.counts().waiting > 0 || this.#host.backlog > 0);
    const deadline = Date.now() + CLOSE_WAIT_MS;
    while (busy() && Date.now() < deadline) await sleep(POLL_MS);
    const { waiting } = this.counts();
    if (waiting + this.#missed > 0) this.#warn(`${waiting + this.#missed} model calls were not captured`);
    const isStreaming = this.#calls.size > waiting;
    if (!isStreaming) this.#stop();
  }
}
