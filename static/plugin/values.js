// How DSH's values become JSON, and when one may be trusted to stay as it is.

const DEEPEST_TRUSTED = 100; // deeper data, and so a cycle, takes the careful way

/** Whether an object's JSON is something else than its members. @param {any} object */
const hasOwnForm = (object) => object instanceof Uint8Array || typeof object.toJSON === 'function';

/**
 * Whether JSON.stringify alone gives a value's JSON.
 * @param {any} value @param {number} depth @returns {boolean}
 */
function isPlainData(value, depth) {
  if (typeof value !== 'object' || value === null) return typeof value !== 'bigint';
  if (depth > DEEPEST_TRUSTED || hasOwnForm(value)) return false;
  if (Array.isArray(value)) return value.every((item) => isPlainData(item, depth + 1));
  for (const key in value) if (!isPlainData(value[key], depth + 1)) return false;
  return true;
}

/**
 * JSON as dump format 1 stores it: a bigint as a string, bytes as their count, and only a true cycle cut.
 * @param {unknown} value
 * @param {() => void} [onCycle]
 * @returns {string | undefined} undefined for what JSON leaves out
 */
export function toJson(value, onCycle) {
  if (isPlainData(value, 0)) return JSON.stringify(value); // a replacer makes it several times slower
  /** @type {unknown[]} */
  const ancestors = [];
  return JSON.stringify(value, function (key, item) {
    const original = this[key]; // a Buffer has become an array of numbers by now
    if (original instanceof Uint8Array) return { $bytes: original.byteLength };
    if (typeof item === 'bigint') return String(item);
    if (typeof item !== 'object' || item === null) return item;
    ancestors.length = ancestors.indexOf(this) + 1;
    if (ancestors.includes(item)) {
      onCycle?.();
      return '[Circular]';
    }
    ancestors.push(item);
    return item;
  });
}

const immutable = new WeakSet();

/**
 * Whether a value is plain data that nothing can change.
 * @param {any} value @param {number} depth @returns {boolean}
 */
function isFrozenData(value, depth) {
  if (typeof value !== 'object' || value === null) return typeof value !== 'bigint';
  if (depth > DEEPEST_TRUSTED || !Object.isFrozen(value) || hasOwnForm(value)) return false;
  if (Array.isArray(value)) return value.every((item) => isFrozenData(item, depth + 1));
  for (const key in value) if (!isFrozenData(value[key], depth + 1)) return false;
  return true;
}

/** A value that could still change, as it was when it was held. */
class Snapshot {
  /** @param {unknown} value */
  constructor(value) {
    this.json = toJson(value) ?? 'null';
  }
}

/** The JSON of a held value. @param {unknown} held */
export function jsonOf(held) {
  if (held instanceof Snapshot) return held.json;
  return typeof held === 'object' ? JSON.stringify(held) : (toJson(held) ?? 'null'); // `hold` has checked an object
}

/**
 * The value itself if nothing can change it, else a snapshot.
 * @param {any} value
 */
export function hold(value) {
  if (typeof value !== 'object' || value === null || immutable.has(value)) return value;
  if (!isFrozenData(value, 0)) return new Snapshot(value);
  immutable.add(value);
  return value;
}

/**
 * Whether a value has the same JSON as a held one, told without making it.
 * @param {any} value @param {any} held @returns {boolean}
 */
export function sameValue(value, held) {
  if (value === held) return true;
  if (typeof value !== 'object' || typeof held !== 'object' || value === null || held === null) return false;
  if (Object.getPrototypeOf(value) !== Object.getPrototypeOf(held)) return false;
  if (Array.isArray(held)) {
    for (let i = 0; i < held.length; i++) if (!sameValue(value[i], held[i])) return false;
    return value.length === held.length;
  }
  const keys = Object.keys(held);
  let count = 0;
  for (const key in value) {
    if (key !== keys[count] || !sameValue(value[key], held[key])) return false;
    count++;
  }
  return count === keys.length;
}
