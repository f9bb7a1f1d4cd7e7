// HTTP bodies, most of which is usually the same as in the one before.

const CLOSE_ENOUGH_BYTES = 32;

/** @typedef {{ start: number, end: number }} Ends How many bytes two bodies share at their start and their end. */
/** @typedef {Ends & { middle: Buffer }} Change A body, as the ends of another around a middle of its own. */

/**
 * A body that is kept until the host has stored its call.
 *
 * Only a session's newest body needs to be kept whole. An older one keeps the few bytes in which it differs, and borrows
 * the rest. Its buffer is then freed young: one that reaches V8's old heap stays until a full collection.
 */
export class HeldBody {
  static NONE = new HeldBody(Buffer.alloc(0));

  /** Names it without keeping it in memory. */
  #id = Symbol();
  /** @type {Buffer | Change & { lender: HeldBody }} */
  #content;
  /** @type {Change & { baseId: symbol } | undefined} noted by `follow` */
  #change;

  /** @param {Buffer} bytes */
  constructor(bytes) {
    this.#content = bytes;
    this.length = bytes.length;
  }

  get borrows() {
    return 'lender' in this.#content;
  }

  /** Bytes that only this body keeps in memory. */
  get size() {
    const content = this.#content;
    const own = 'lender' in content ? content.middle : content;
    return own.length + (this.#change?.middle.length ?? 0);
  }

  bytes() {
    const content = this.#content;
    return 'lender' in content ? Buffer.concat(this.#slices(0, this.length)) : content;
  }

  /** @param {number} from @param {number} to @returns {Buffer[]} */
  #slices(from, to) {
    const content = this.#content;
    if (from >= to) return [];
    if (!('lender' in content)) return [content.subarray(from, to)];
    const { lender, start, end, middle } = content;
    const shift = lender.length - this.length;
    return [
      ...lender.#slices(from, Math.min(to, start)),
      middle.subarray(Math.max(from - start, 0), Math.max(to - start, 0)),
      ...lender.#slices(Math.max(from, this.length - end) + shift, to + shift),
    ];
  }

  /** @param {HeldBody} base @returns {Change} */
  changeFrom(base) {
    if (this.#change?.baseId === base.#id) return this.#change;
    const bytes = this.bytes();
    const { start, end } = sharedEnds(bytes, base.bytes());
    return { start, end, middle: bytes.subarray(start, bytes.length - end) };
  }

  /** Takes the place of a session's newest body, if that is mostly the same. @param {HeldBody} previous */
  follow(previous) {
    const bytes = this.bytes();
    const previousBytes = previous.bytes();
    const ends = sharedEnds(bytes, previousBytes);
    if (!areMostOf(ends, bytes)) return;
    this.#change = { baseId: previous.#id, ...changeOf(bytes, ends) };
    previous.#content = { lender: this, ...changeOf(previousBytes, ends) };
  }

  /** Borrows from bytes that are in memory anyway, if they are mostly the same. @param {Buffer} similar */
  borrow(similar) {
    const bytes = this.bytes();
    const ends = sharedEnds(bytes, similar);
    if (areMostOf(ends, bytes)) this.#content = { lender: new HeldBody(similar), ...changeOf(bytes, ends) };
  }
}

/** @param {Ends} ends @param {Buffer} bytes */
const areMostOf = ({ start, end }, bytes) => start + end > bytes.length / 2;

/** The middle is a copy, or all of `bytes` would stay. @param {Buffer} bytes @param {Ends} ends @returns {Change} */
function changeOf(bytes, { start, end }) {
  return { start, end, middle: Buffer.from(bytes.subarray(start, bytes.length - end)) };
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
