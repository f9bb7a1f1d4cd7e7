// HTTP bodies, most of which is usually the same as in the one before.

const CLOSE_ENOUGH_BYTES = 32;
const EMPTY = Buffer.alloc(0);

/** A body that is kept until the host has stored its call. */
export class HeldBody {
  static NONE = new HeldBody(EMPTY);

  /** @type {Buffer[]} */
  #pieces;

  /**
   * @param {Buffer} bytes
   * @param {Buffer} [similar] another body that is held anyway. If this one is mostly the same, only the rest is kept.
   */
  constructor(bytes, similar = EMPTY) {
    const { start, end } = sharedEnds(bytes, similar);
    this.borrows = start + end > bytes.length / 2;
    /** Bytes that only this body keeps in memory. */
    this.size = this.borrows ? bytes.length - start - end : bytes.length;
    this.#pieces = this.borrows
      ? [
          similar.subarray(0, start),
          Buffer.from(bytes.subarray(start, bytes.length - end)), // a copy, or all of `bytes` would stay
          similar.subarray(similar.length - end),
        ]
      : [bytes];
  }

  bytes() {
    return this.borrows ? Buffer.concat(this.#pieces) : this.#pieces[0];
  }
}

/**
 * How many bytes two bodies share at their start and, apart from those, at their end. It may count a few short.
 * @param {Buffer} body
 * @param {Buffer} base
 */
export function sharedEnds(body, base) {
  const most = Math.min(body.length, base.length);
  const start = longestRun(most, (from, to) => body.compare(base, from, to, from, to) === 0);
  const end = longestRun(
    most - start,
    (from, to) =>
      body.compare(base, base.length - to, base.length - from, body.length - to, body.length - from) === 0,
  );
  return { start, end };
}

/**
 * Finds by halving how far two texts agree. What is known to agree is not compared again.
 * @param {number} most
 * @param {(from: number, to: number) => boolean} agree
 */
function longestRun(most, agree) {
  let length = 0;
  while (most - length > CLOSE_ENOUGH_BYTES) {
    const middle = (length + most) >> 1;
    if (agree(length, middle)) length = middle;
    else most = middle;
  }
  return length;
}
