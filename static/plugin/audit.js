import { setTimeout as sleep } from 'node:timers/promises';
import { HostGone } from './host.js';
import { THINK_TOOL } from './think.js';
import { toJson } from './values.js';

const GATHER_MS = 50;
const MOST_QUEUED_CHARS = 64 << 20;
const WRITE_PATIENCE_MS = 30_000;
const RESTART_PATIENCE = { attempts: 40, ms: 250 };
const CLOSE_WAIT_MS = 1500;

/** Carries audit lines to the host, in order, one batch at a time. */
export class Audit {
  /** @type {string[]} */
  #lines = [];
  #queuedChars = 0;
  #count = 0;
  /** @type {Error | undefined} why lines were last lost */
  #failure;
  /** @type {Error | undefined} the failure that a flush has already rejected with */
  #known;
  /** @type {NodeJS.Timeout | undefined} */
  #timer;
  #lastBatch = Promise.resolve();
  #hasWaitingBatch = false;
  /** Whether the next batch must be synced to disk. */
  #durable = false;
  #closed = false;
  #host;
  #enabled;
  #report;

  /** What other plugins inject as `inspectorAudit`. */
  service = {
    log: (/** @type {string} */ tag, /** @type {unknown} */ payload) => this.log(tag, payload),
    flush: () => {
      const flushed = this.#flush();
      flushed.catch(() => {}); // a caller that does not wait for it must not take DSH down
      return flushed;
    },
  };

  /**
   * @param {import('./host.js').Host} host
   * @param {() => boolean} enabled
   * @param {import('./inspector.js').Report} report
   */
  constructor(host, enabled, report) {
    this.#host = host;
    this.#enabled = enabled;
    this.#report = report;
  }

  /** It never throws. @param {string} tag @param {unknown} payload @param {string} [sessionId] */
  log(tag, payload, sessionId) {
    if (!this.#enabled()) return;
    try {
      if (this.#queuedChars > MOST_QUEUED_CHARS) throw new Error('the host is not keeping up');
      const onCycle = () =>
        this.#report('cycle', `the audit payload of "${tag}" has a cycle, logged as "[Circular]"`);
      const line = { at: new Date(), pid: process.pid, seq: ++this.#count, tag, sessionId, payload };
      const json = /** @type {string} */ (toJson(line, onCycle));
      this.#lines.push(json);
      this.#queuedChars += json.length;
      // A stream may outlast the plugin, and its host then ends with that stream.
      if (this.#closed) this.#send(false);
      else this.#timer ??= setTimeout(() => this.#send(false), GATHER_MS).unref();
    } catch (/** @type {any} */ error) {
      this.#lose(error);
    }
  }

  /** @param {any} options @returns {import('./watch.js').Sink} */
  follow({ sessionId }) {
    return {
      take: ({ block }) => {
        if (block?.type === 'reasoning') this.log('reasoning', block, sessionId);
        if (block?.type === 'tool-call' && block.name === THINK_TOOL) this.log('think', block, sessionId);
      },
    };
  }

  /** Resolves once all lines so far are on disk, and rejects if some never will be. */
  async #flush() {
    const known = this.#known;
    if (this.#count > 0) await this.#send(true);
    if (this.#failure === known) return;
    this.#known = this.#failure;
    throw this.#failure;
  }

  /** @param {boolean} durable */
  #send(durable) {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#durable ||= durable;
    // At most one batch waits behind the one under way, and takes all that there is by then.
    if (!this.#hasWaitingBatch) this.#lastBatch = this.#lastBatch.then(() => this.#writeBatch());
    this.#hasWaitingBatch = true;
    return this.#lastBatch;
  }

  async #writeBatch() {
    const lines = this.#lines.splice(0);
    const durable = this.#durable;
    this.#hasWaitingBatch = false;
    this.#durable = false;
    await this.#write(lines, durable).catch((error) => this.#lose(error));
    for (const line of lines) this.#queuedChars -= line.length;
  }

  /** @param {string[]} parts @param {boolean} durable */
  async #write(parts, durable) {
    for (let attempt = 0; ; attempt++) {
      try {
        const head = { type: 'audit', durable, resent: attempt > 0 };
        return await this.#host.request(head, { parts, patienceMs: WRITE_PATIENCE_MS });
      } catch (error) {
        if (!(error instanceof HostGone) || attempt === RESTART_PATIENCE.attempts) throw error;
        await sleep(RESTART_PATIENCE.ms);
      }
    }
  }

  /** @param {Error} error */
  #lose(error) {
    this.#failure = error;
    this.#report('audit', `audit lines were not written: ${error?.message}`);
  }

  /** Waits, for a bounded time, until the lines are written. */
  async close() {
    this.#closed = true;
    await Promise.race([this.#flush().catch(() => {}), sleep(CLOSE_WAIT_MS, undefined, { ref: false })]);
  }
}
