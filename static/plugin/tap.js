/** @typedef {{ add(chunk: any): void, end(thrown?: { error: unknown }): void }} Observer It must not throw. */
/** @typedef {{ read<R>(pull: () => R): R }} Reader Runs each read of a stream. */

/**
 * Passes a model's stream on unchanged while an observer watches it. A hand-made iterator costs less per
 * chunk than an async generator, and passes `return` on without waiting for a pending `next`.
 * @template T
 */
export class Tap {
  /** @type {AsyncIterator<T>} */
  #source;
  /** @type {Observer | undefined} */
  #observer;
  #begin;
  #reader;

  /**
   * @param {AsyncIterable<T>} stream
   * @param {() => Observer} begin called once the stream is read, which is when the model is called
   * @param {Reader} reader
   */
  constructor(stream, begin, reader) {
    // DSH reads with `for await`, so a plugin that answers by itself gets by with a plain array.
    this.#source = stream[Symbol.asyncIterator]?.() ?? Object(stream)[Symbol.iterator]();
    this.#begin = begin;
    this.#reader = reader;
  }

  #pull = () => this.#source.next();

  /** @param {IteratorResult<T>} step */
  #pass = (step) => {
    if (step.done) this.#observer?.end();
    else this.#observer?.add(step.value);
    return step;
  };

  /** @param {unknown} error @returns {never} */
  #fail = (error) => {
    this.#observer?.end({ error });
    throw error;
  };

  [Symbol.asyncIterator]() {
    return this;
  }

  next() {
    this.#observer ??= this.#begin(); // first, so that a call is stored before those that it makes
    try {
      return Promise.resolve(this.#reader.read(this.#pull)).then(this.#pass, this.#fail);
    } catch (error) {
      return this.#fail(error);
    }
  }

  /** @param {unknown} [value] */
  async return(value) {
    this.#observer?.end();
    return (await this.#source.return?.(value)) ?? { done: true, value };
  }
}
