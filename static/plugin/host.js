import { spawn } from 'node:child_process';
import { EventEmitter } from 'node:events';
import { build, BUILDING, executable, needsBuild } from './install.js';
import { toJson } from './values.js';

const FIRST_RETRY_MS = 50;
const LAST_RETRY_MS = 5000;
const HEALTHY_AFTER_MS = 1000;
const LONGEST_WRITE_CHARS = 1 << 18;

/**
 * @typedef {object} Asker The host's side of an operation that is under way.
 * @property {AbortSignal} signal aborts when the host cancels the operation, dies or is stopped
 * @property {(value: unknown) => void} report sends the host a value ahead of the result
 */

/** The process ended, or was too slow, before it responded. */
export class HostGone extends Error {}

/**
 * The Go child process, restarted whenever it dies. It emits `spawn` for each new process, which knows
 * nothing of the last, `drain` when a backlog is gone, and each message from it under the message's type.
 */
export class Host extends EventEmitter {
  /** @type {'starting' | 'building' | 'running' | 'down'} */
  state = 'starting';
  error = '';
  /** @type {{ url: string, token: string, routes: string[] } | undefined} */
  address;
  /** @type {Record<string, (args: any, asker: Asker) => unknown>} What host/dsh may ask of DSH. */
  operations = {};

  /** @type {import('node:child_process').ChildProcessWithoutNullStreams | undefined} */
  #child;
  #unwritten = '';
  #holding = false;
  #retryMs = FIRST_RETRY_MS;
  /** @type {Map<number, PromiseWithResolvers<any>>} */
  #requests = new Map();
  #requested = 0;
  /** @type {Map<number, AbortController>} The operations under way, by the id that the process gave them. */
  #running = new Map();
  #stopping = new AbortController();
  #warn;

  /** @param {(message: string) => void} warn */
  constructor(warn) {
    super();
    this.setMaxListeners(0); // every request that waits for a restart listens
    this.#warn = warn;
    this.on('hello', (address) => {
      this.address = address;
      this.state = 'running';
      this.error = '';
    });
    this.on('response', ({ request, result, error }) => {
      const response = this.#requests.get(request);
      if (error) response?.reject(new Error(error));
      else response?.resolve(result);
    });
    this.on('ack', () => (this.#retryMs = FIRST_RETRY_MS));
    this.on('ask', (ask) => this.#answer(ask));
    this.on('cancel', ({ id }) => this.#cancel(id));
  }

  /** Whether there is a process to send to. */
  get connected() {
    return this.#child !== undefined;
  }

  /** Bytes that the process has not taken yet. */
  get backlog() {
    return this.#child?.stdin.writableLength ?? 0;
  }

  start() {
    if (!needsBuild()) return this.#spawn();
    this.state = 'building';
    this.#warn(BUILDING);
    build(this.#stopping.signal).then(
      () => this.#spawn(),
      ({ message }) => {
        this.state = 'down';
        this.error = message;
        if (!this.#stopping.signal.aborted) this.#warn(message);
      },
    );
  }

  #spawn() {
    if (this.#stopping.signal.aborted) return;
    try {
      // Windows ends a child with its parent unless it is detached, and the host has yet to store the open streams.
      const detached = process.platform === 'win32';
      this.#watch(spawn(executable(), ['link'], { windowsHide: true, detached }));
    } catch (/** @type {any} */ error) {
      this.#restartAfter(error.message);
    }
  }

  /** @param {import('node:child_process').ChildProcessWithoutNullStreams} child */
  #watch(child) {
    const startedAt = Date.now();
    let complaint = '';
    child.on('error', (error) => (complaint = error.message));
    child.on('close', (code, signal) => {
      if (Date.now() - startedAt > HEALTHY_AFTER_MS) this.#retryMs = FIRST_RETRY_MS;
      this.#restartAfter(complaint.trim() || `it ended with ${signal ?? `status ${code}`}`);
    });
    if (!child.stdin) return; // there were no file descriptors for it, and `close` follows
    child.stdin.on('drain', () => this.emit('drain'));
    child.stderr.on('data', (data) => (complaint = (complaint + data).slice(0, 2000)));
    let unfinished = '';
    child.stdout.setEncoding('utf8').on('data', (/** @type {string} */ text) => {
      const lines = text.split('\n');
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop() ?? '';
      for (const line of lines) this.#receive(line);
    });
    for (const pipe of [child.stdin, child.stdout, child.stderr]) {
      pipe.on('error', () => {}); // `close` follows
      /** @type {import('node:net').Socket} */ (pipe).unref();
    }
    child.unref(); // the host must never be what keeps DSH alive
    this.#child = child;
    this.emit('spawn');
  }

  /** @param {string} line */
  #receive(line) {
    try {
      const message = JSON.parse(line);
      this.emit(message.type, message);
    } catch (error) {
      // The error of a line that cannot be parsed would quote it, and it may hold the token.
      if (!(error instanceof SyntaxError)) this.#warn(`cannot handle a message from the host: ${error}`);
    }
  }

  /** @param {string} reason */
  #restartAfter(reason) {
    this.#child = undefined;
    this.address = undefined;
    this.state = 'down';
    for (const { reject } of this.#requests.values()) reject(new HostGone(reason));
    this.#cancelAll();
    if (this.#stopping.signal.aborted) return;
    if (reason !== this.error) this.#warn(`the host is down and will be restarted: ${reason}`);
    this.error = reason;
    setTimeout(() => this.#spawn(), this.#retryMs).unref();
    this.#retryMs = Math.min(this.#retryMs * 2, LAST_RETRY_MS);
  }

  /**
   * Sends one record. With no process it is dropped.
   * @param {object} head
   * @param {string[]} parts JSON that the host takes as it is
   */
  send(head, parts = []) {
    this.#unwritten += `${JSON.stringify({ ...head, parts: parts.length })}\n`;
    for (const part of parts) {
      this.#unwritten += `${part}\n`;
      if (this.#unwritten.length > LONGEST_WRITE_CHARS) this.#write();
    }
    if (!this.#holding) this.#write();
  }

  /** Hands the process all that `work` sends in one write, which wakes it once. @param {() => void} work */
  together(work) {
    this.#holding = true;
    try {
      work();
    } finally {
      this.#holding = false;
      this.#write();
    }
  }

  #write() {
    const stdin = this.#child?.stdin;
    if (this.#unwritten && stdin?.writable) stdin.write(this.#unwritten);
    this.#unwritten = '';
  }

  /**
   * Sends a record and waits for the host's response.
   * @param {object} head
   * @param {{ parts?: string[], patienceMs: number }} options
   */
  async request(head, { parts, patienceMs }) {
    if (!this.#child) throw new HostGone(this.error || 'the host is not running');
    const request = ++this.#requested;
    const response = Promise.withResolvers();
    const giveUp = () => response.reject(new HostGone('the host does not respond'));
    // If DSH kept the thread busy, the timer fires before a response that is already in the pipe is read.
    const timer = setTimeout(() => setImmediate(giveUp), patienceMs);
    this.#requests.set(request, response);
    this.send({ ...head, request }, parts);
    try {
      return await response.promise;
    } finally {
      clearTimeout(timer);
      this.#requests.delete(request);
    }
  }

  /** @param {{ id: number, operation: string, arguments: unknown }} ask */
  async #answer({ id, operation, arguments: args }) {
    const controller = new AbortController();
    const { signal } = controller;
    // After an abort nobody waits, and a restarted host gives the same id to another operation.
    /** @param {object} head @param {string[]} [parts] */
    const send = (head, parts) => {
      if (!signal.aborted) this.send({ ...head, id }, parts);
    };
    /** @param {string} type @param {unknown} value */
    const sendValue = (type, value) => send({ type }, [toJson(value) ?? 'null']);

    this.#running.set(id, controller);
    try {
      const report = (/** @type {unknown} */ value) => sendValue('progress', value);
      sendValue('answer', await this.operations[operation](args, { signal, report }));
    } catch (/** @type {any} */ error) {
      const message = String(error?.message ?? error);
      send({ type: 'answer', error: { message, code: String(error?.code ?? '') } });
    } finally {
      if (!signal.aborted) this.#running.delete(id);
    }
  }

  /** @param {number} id */
  #cancel(id) {
    this.#running.get(id)?.abort();
    this.#running.delete(id);
  }

  #cancelAll() {
    for (const id of this.#running.keys()) this.#cancel(id);
  }

  /** Ends the process's input, at which it stores what it has and exits. */
  stop() {
    this.#stopping.abort();
    this.#cancelAll();
    this.#child?.stdin.end();
  }
}
