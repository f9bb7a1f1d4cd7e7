import { toJson } from './values.js';

const REPLY_PATIENCE_MS = 1000;

/**
 * @typedef {object} Facts What is known of a call besides its options.
 * @property {string} id
 * @property {object} [meta] its session's
 * @property {number} [turn]
 * @property {number} [step]
 * @property {string} [forwardedBy]
 */

/** One model call, kept until the host has stored it, so that it can be sent again to a new host. */
export class Call {
  at = Date.now();
  /** @type {string[]} JSON arrays of chunks */
  batches = [];
  /** @type {import('./http.js').Post[]} what its adapter sent */
  posts = [];
  /** @type {import('./body.js').HeldBody | undefined} the last of their bodies that the next call's may follow */
  baseBody;
  /** @type {import('./watch.js').Ending | undefined} */
  ending;
  /** @type {string | undefined} the id of the message that DSH made of the reply */
  replyId;
  /** Hosts that it was sent to. */
  attempts = 0;
  /** @type {{ batches: number, posts: number, ending: boolean } | undefined} what the current host has */
  sent;

  /** @type {string[]} */
  #chunks = [];
  #changed;
  #awaitsReply = false;
  /** @type {NodeJS.Timeout | undefined} */
  #patience;

  /**
   * @param {string} session
   * @param {import('./delta.js').Request} request
   * @param {Facts} facts
   * @param {(change: { urgent: boolean }) => void} changed called when there is more to send
   */
  constructor(session, request, facts, changed) {
    this.session = session;
    this.request = request;
    this.id = facts.id;
    this.facts = facts;
    this.#changed = changed;
  }

  /** @param {unknown} chunk */
  take(chunk) {
    this.#chunks.push(toJson(chunk) ?? 'null');
  }

  flush() {
    this.#closeBatch();
    this.#changed({ urgent: true }); // these chunks have waited already
  }

  #closeBatch() {
    if (this.#chunks.length > 0) this.batches.push(`[${this.#chunks.splice(0).join()}]`);
  }

  /** @param {import('./watch.js').Ending} ending */
  end(ending) {
    this.ending = ending;
    if (!this.#awaitsReply) return this.flush();
    this.#closeBatch();
    this.#patience = setTimeout(() => this.settleReply(), REPLY_PATIENCE_MS).unref();
  }

  /** Whether all that will be known of the call is. */
  get complete() {
    return this.ending !== undefined && !this.#awaitsReply;
  }

  /** Holds the call's end back for `settleReply`: DSH names a reply just after its stream has ended. */
  awaitReply() {
    this.#awaitsReply = true;
  }

  /** @param {unknown} [replyId] */
  settleReply(replyId) {
    if (!this.#awaitsReply) return;
    clearTimeout(this.#patience);
    this.#awaitsReply = false;
    if (typeof replyId === 'string') this.replyId = replyId;
    this.#closeBatch();
    this.#changed({ urgent: false });
  }
}
