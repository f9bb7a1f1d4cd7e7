import { AsyncLocalStorage, AsyncResource } from 'node:async_hooks';
import { randomUUID } from 'node:crypto';

/** @type {AsyncLocalStorage<Scope>} */
const current = new AsyncLocalStorage();

/** The work done to answer one `llm/stream`. It tells which call a nested call or an HTTP request belongs to. */
export class Scope {
  id = randomUUID();
  /** @type {string | undefined} the id of the call that is being answered by making this one */
  forwardedBy;
  /** @type {((post: import('./http.js').Post) => void) | undefined} takes the HTTP requests made in it */
  onPost;
  /** @type {any} until the stream ends: a socket or a timer can keep its scope alive for much longer */
  #options;
  /** @type {AsyncResource | undefined} the async context of the stream's reader, with this scope in it */
  #reading;

  static current() {
    return current.getStore();
  }

  /** @param {any} options */
  constructor(options) {
    const outer = current.getStore();
    if (outer && outer.#isAnsweredBy(options)) this.forwardedBy = outer.id;
    this.#options = options;
  }

  /**
   * Not every nested call is a forward: DSH starts a session's title from inside its first call.
   * @param {any} inner
   */
  #isAnsweredBy(inner) {
    const outer = this.#options;
    if (!outer) return false;
    const newest = inner?.messages?.at?.(-1);
    if (newest && newest === outer.messages?.at?.(-1)) return true;
    return inner?.sessionId === outer.sessionId && inner?.purpose === outer.purpose;
  }

  /** @template T @param {() => T} work */
  run(work) {
    return current.run(this, work);
  }

  /**
   * `run` for each read of the stream, since an adapter may send a request after any chunk. `run` copies the async
   * context twice, which costs more than the read does, so the copy of the first read serves for all.
   * @template T @param {() => T} pull
   */
  read(pull) {
    this.#reading ??= this.run(() => new AsyncResource('dsh-retake:stream'));
    return this.#reading.runInAsyncScope(pull);
  }

  end() {
    this.#options = undefined;
    this.onPost = undefined;
  }
}
