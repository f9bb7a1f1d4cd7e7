// Watches the HTTP requests that adapters make, through the reports of Node's own fetch. Nothing is wrapped.

import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import zlib from 'node:zlib';
import { HeldBody } from './body.js';
import { Scope } from './scope.js';

const MOST_BODY_BYTES = 128 << 20; // as in host/wire
const MOST_ERROR_BYTES = 64 << 10;

/** @typedef {{ name: string, value: string }} Header */

/** One POST and its answer. It holds credentials, which the host drops. */
export class Post {
  status = 0;
  /** @type {Header[]} */
  responseHeaders = [];
  /** @type {Uint8Array[]} */
  #chunks = [];
  #kept = 0;
  #sent = 0;
  #dropped = false;
  #unreported = false;
  /** @type {Uint8Array[]} */
  #errorChunks = [];
  #errorBytes = 0;
  #failure = '';
  #length;
  /** @type {HeldBody | undefined} takes the place of the chunks once no more of them count */
  #body;
  #packed = false;
  /** @type {(() => void) | undefined} called once all of a body of known length is sent */
  onSent;

  /** @param {any} request undici's */
  constructor({ origin, path, headers, contentLength }) {
    // A proxy is given the whole URL. undici takes no origin with a path, but lets it end in a slash.
    this.url = /^https?:/.test(path) ? path : String(origin).replace(/\/$/, '') + path;
    this.headers = pairUp(headers);
    this.#length = contentLength ?? 0;
  }

  /** Bytes of the body that it holds on to. */
  get size() {
    return this.#body?.size ?? this.#kept;
  }

  /** Whether it was accepted. Then nothing more is noted of it. */
  get succeeded() {
    return this.status >= 200 && this.status < 300;
  }

  /** @param {Uint8Array | string} chunk */
  addSent(chunk) {
    const bytes = typeof chunk === 'string' ? Buffer.from(chunk) : chunk;
    this.#sent += bytes.length;
    if (this.#dropped || this.#body) return;
    const room = MOST_BODY_BYTES - this.#kept;
    this.#chunks.push(bytes.length > room ? Buffer.from(bytes.subarray(0, room)) : bytes);
    this.#kept += Math.min(bytes.length, room);
    if (this.#sent === this.#length) this.onSent?.();
  }

  /** Before undici 7.11, fetch reports that a body has been sent, but none of its bytes. */
  endSending() {
    this.#unreported = this.#sent === 0;
  }

  /** @param {Uint8Array} chunk */
  addReceived(chunk) {
    if (this.#errorBytes >= MOST_ERROR_BYTES) return;
    this.#errorChunks.push(Buffer.from(chunk.subarray(0, MOST_ERROR_BYTES - this.#errorBytes)));
    this.#errorBytes += chunk.length;
  }

  /** @param {any} error */
  fail(error) {
    this.#failure = String(error?.message ?? error);
  }

  /** Lets go of the body. */
  drop() {
    this.#chunks = [];
    this.#kept = 0;
    this.#dropped = true;
  }

  /** What has been sent, with its compression undone. The first call fixes it. */
  body() {
    if (this.#body) return this.#body;
    const [first] = this.#chunks;
    const sent =
      this.#chunks.length === 1
        ? Buffer.from(first.buffer, first.byteOffset, first.length)
        : Buffer.concat(this.#chunks);
    const plain = decompress(sent, this.headers, MOST_BODY_BYTES);
    this.#packed = plain === undefined;
    this.#chunks = [];
    this.#body = new HeldBody(plain ?? sent);
    return this.#body;
  }

  /** All that the host is told of it besides its body. */
  describe() {
    this.body();
    return {
      url: this.url,
      headers: this.headers,
      status: this.status,
      responseHeaders: this.responseHeaders,
      error: this.#errorText() || this.#failure,
      cut: this.#kept < Math.max(this.#sent, this.#length),
      dropped: this.#dropped,
      unreported: this.#unreported,
      packed: this.#packed,
    };
  }

  #errorText() {
    if (this.#errorChunks.length === 0) return '';
    const text = decompress(Buffer.concat(this.#errorChunks), this.responseHeaders, 16 * MOST_ERROR_BYTES);
    return text?.toString('utf8', 0, MOST_ERROR_BYTES);
  }
}

/** @param {unknown[]} list names and values in turn @returns {Header[]} */
function pairUp(list) {
  const headers = [];
  for (let i = 0; i + 1 < list.length; i += 2) {
    headers.push({ name: String(list[i]).toLowerCase(), value: String(list[i + 1]) });
  }
  return headers;
}

/** @param {Header[]} headers @param {string} name */
const valueOf = (headers, name) => headers.find((header) => header.name === name)?.value.toLowerCase();

/** @type {Record<string, (bytes: Buffer, options: object) => Buffer>} */
const DECOMPRESSORS = {
  identity: (bytes) => bytes,
  gzip: zlib.gunzipSync,
  deflate: zlib.inflateSync,
  br: zlib.brotliDecompressSync,
  zstd: zlib.zstdDecompressSync,
};

/**
 * Gives undefined for an encoding that is unknown, damaged or past the limit.
 * @param {Buffer} bytes @param {Header[]} headers @param {number} maxOutputLength
 */
function decompress(bytes, headers, maxOutputLength) {
  if (bytes.length === 0) return bytes;
  try {
    return DECOMPRESSORS[valueOf(headers, 'content-encoding') ?? 'identity'](bytes, { maxOutputLength });
  } catch {
    return undefined;
  }
}

/** Hands each POST that is made for a model call to that call's scope. Returns a function that stops it. */
export function watchPosts() {
  /** @type {WeakMap<object, Post>} by undici's request, for as long as there is more to note */
  const posts = new WeakMap();

  /** @type {Record<string, (report: any) => void>} */
  const handlers = {
    // Only this report is sure to come in the caller's scope. The others come in that of a socket, which is reused.
    create({ request }) {
      const onPost = Scope.current()?.onPost;
      if (!onPost || request.method !== 'POST') return;
      const post = new Post(request);
      if (valueOf(post.headers, 'content-type')?.startsWith('multipart/')) return; // an upload
      posts.set(request, post);
      onPost(post);
    },
    bodyChunkSent: ({ request, chunk }) => posts.get(request)?.addSent(chunk),
    bodySent: ({ request }) => posts.get(request)?.endSending(),
    headers({ request, response }) {
      const post = posts.get(request);
      if (!post) return;
      post.status = response.statusCode;
      post.responseHeaders = pairUp(response.headers);
      if (post.succeeded) posts.delete(request);
    },
    bodyChunkReceived: ({ request, chunk }) => posts.get(request)?.addReceived(chunk),
    error: ({ request, error }) => posts.get(request)?.fail(error),
  };

  const stops = Object.entries(handlers).map(([event, handle]) => {
    /** @param {unknown} report */
    const listener = (report) => {
      try {
        handle(report);
      } catch {
        // Node turns a subscriber's error into an uncaught one, which would end DSH. The body counts as unseen.
      }
    };
    subscribe(`undici:request:${event}`, listener);
    return () => unsubscribe(`undici:request:${event}`, listener);
  });
  return () => stops.forEach((stop) => stop());
}
