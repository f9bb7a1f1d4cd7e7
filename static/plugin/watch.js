const BATCH_MS = 200;
const LONGEST_RUN = 4096; // joined strings keep every piece alive until they are read

/**
 * @typedef {{ ms: number, firstTokenMs?: number, thrown?: { message: string, code: string } }} Ending
 * @typedef {object} Sink Something that follows one model call.
 * @property {(chunk: any) => void} take A delta stands for `count` of them, with all their text in `text`.
 * @property {() => void} [flush] No more is coming for the moment.
 * @property {(ending: Ending) => void} [end]
 */

/** Watches one stream at the least cost per chunk: deltas of a block that follow each other reach the sinks as one. */
export class Watch {
  /** @type {Set<Watch>} those with chunks that their sinks have not flushed */
  static #open = new Set();
  /** @type {NodeJS.Timeout | undefined} One for all, since setting a timer costs more than watching a short stream. */
  static #timer;

  /** Passes on what every running stream has so far. */
  static flushAll() {
    clearTimeout(Watch.#timer);
    Watch.#timer = undefined;
    for (const watch of Watch.#open) watch.#flush();
  }

  #startedAt = performance.now();
  /** @type {number | undefined} */
  #firstTokenMs;
  /** @type {{ type: string, index: number, id?: string, name?: string, text: string, count: number } | undefined} */
  #run;
  #sinks;

  /** @param {Sink[]} sinks */
  constructor(sinks) {
    this.#sinks = sinks;
  }

  /** @param {any} chunk */
  add(chunk) {
    const text = chunk?.text ?? chunk?.argumentsDelta;
    if (typeof text !== 'string') {
      this.#endRun();
      this.#tell((sink) => sink.take(chunk));
    } else {
      const { type, index, id, name } = chunk;
      const run = this.#run;
      if (run && run.type === type && run.index === index && run.id === id && (!name || run.name === name)) {
        run.text += text;
        if (++run.count === LONGEST_RUN) this.#endRun();
        return;
      }
      this.#endRun();
      this.#run = { type, index, id, name, text, count: 1 };
      this.#firstTokenMs ??= performance.now() - this.#startedAt;
    }
    Watch.#open.add(this);
    Watch.#timer ??= setTimeout(Watch.flushAll, BATCH_MS).unref();
  }

  /** @param {{ error: any }} [failure] */
  end(failure) {
    const { message = failure?.error, code = '' } = failure?.error ?? {};
    const thrown = failure && { message: String(message), code: String(code) };
    const ending = { ms: performance.now() - this.#startedAt, firstTokenMs: this.#firstTokenMs, thrown };
    this.#settle();
    this.#tell((sink) => sink.end?.(ending));
    this.#sinks = [];
  }

  #flush() {
    this.#settle();
    this.#tell((sink) => sink.flush?.());
  }

  #settle() {
    Watch.#open.delete(this);
    this.#endRun();
  }

  #endRun() {
    const run = this.#run;
    this.#run = undefined;
    if (run) this.#tell((sink) => sink.take(run));
  }

  /** @param {(sink: Sink) => void} tell */
  #tell(tell) {
    for (const sink of this.#sinks) {
      try {
        tell(sink);
      } catch {
        // A chunk that cannot be read is one that DSH cannot log either. It must not break the stream.
      }
    }
  }
}
