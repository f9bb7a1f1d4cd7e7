// Starts the wasm and carries messages between it and the page. wasm/loop describes them.

import { browserEffects } from './effects.js';
import { createIsland } from './island.js';
import { sessionEffects } from './sessions.js';
import { place } from './slots.js';

/**
 * @typedef {object} Page What the loader hands over.
 * @property {any} ctx DSH's Cordis context
 * @property {(name: string) => any} require
 * @property {(route: string) => string} urlOf
 * @property {AbortSignal} signal aborted when the plugin is disposed
 */
/** @typedef {{ number: number, tree: unknown, memos: Record<string, unknown>, commands?: any[] }} Frame */
/** @typedef {(argument: any, signal: AbortSignal) => unknown} Effect Its result reaches Go as text. */

export class Runtime {
  /** @type {Map<number, (frame: Frame | null) => void>} what draws each mounted island */
  islands = new Map();
  /** @type {Promise<unknown>} resolves with the reason, if Go ever stops */
  stopped;

  /** @type {Map<number, AbortController>} */
  #running = new Map();
  /** @type {((message: string, payload: string) => string) | undefined} */
  #go;
  /** @type {(reason: unknown) => void} */
  #stop;

  /** @param {Page} page @param {(message: string, payload: string) => string} go */
  constructor(page, go) {
    const { promise, resolve } = Promise.withResolvers();
    this.stopped = promise;
    this.#stop = resolve;
    this.#go = go;
    /** @type {Record<string, Effect>} */
    this.effects = {
      ...browserEffects(page),
      ...sessionEffects(page),
    };
    this.Island = createIsland(page.require, this);
  }

  /**
   * Hands Go a message and does what it answers. It never throws: that would take DSH's own view down.
   * @param {object} message
   * @param {string} payload
   */
  send(message, payload = '') {
    let answer;
    try {
      answer = JSON.parse(this.#go?.(JSON.stringify(message), payload) ?? '{}');
    } catch (error) {
      this.fail(error);
    }
    for (const id of answer?.cancels ?? []) this.#running.get(id)?.abort();
    for (const call of answer?.calls ?? []) this.#run(call);
    for (const frame of answer?.frames ?? []) this.islands.get(frame.island)?.(frame);
    return answer ?? {};
  }

  /** @param {{ id: number, effect: string, argument: unknown }} call */
  async #run({ id, effect, argument }) {
    const abort = new AbortController();
    this.#running.set(id, abort);
    let result, error;
    try {
      await null; // the frame that asked for it is drawn first
      result = await this.effects[effect](argument, abort.signal);
    } catch (/** @type {any} */ thrown) {
      error = String(thrown?.message || thrown);
    }
    this.#running.delete(id);
    const text = typeof result === 'string' ? result : JSON.stringify(result ?? null);
    if (!abort.signal.aborted) this.send({ type: 'result', id, error }, text);
  }

  /** @param {unknown} reason */
  fail(reason) {
    this.#go = undefined;
    for (const abort of this.#running.values()) abort.abort();
    for (const draw of this.islands.values()) draw(null);
    this.#stop(reason);
  }
}

/** @param {Page} page */
function addStyle({ urlOf, signal }) {
  const link = Object.assign(document.createElement('link'), {
    rel: 'stylesheet',
    href: urlOf('ui/style.css'),
  });
  document.head.append(link);
  signal.addEventListener('abort', () => link.remove());
  return new Promise((resolve, reject) => {
    link.onload = resolve;
    link.onerror = () => reject(new Error(`cannot load ${link.href}`));
  });
}

/** @param {Page} page */
export async function start(page) {
  const { ctx, urlOf, signal } = page;
  signal.throwIfAborted();
  const [module] = await Promise.all([
    WebAssembly.compileStreaming(fetch(urlOf('ui/main.wasm'))),
    import(urlOf('ui/wasm_exec.js')),
    addStyle(page),
  ]);
  const go = new /** @type {any} */ (globalThis).Go();
  const instance = await WebAssembly.instantiate(module, go.importObject);
  signal.throwIfAborted();

  // main runs until it first waits, and has left its one function on this object by then.
  const global = /** @type {any} */ (globalThis);
  const handover = /** @type {any} */ ({});
  global.dshRetakeHandover = handover;
  const exited = go.run(instance);
  const runtime = new Runtime(page, handover.receive);
  delete global.dshRetakeHandover;
  exited.then(
    () => runtime.fail(new Error('the wasm has exited')),
    (/** @type {unknown} */ error) => runtime.fail(error),
  );
  signal.addEventListener('abort', () => runtime.send({ type: 'exit' }));

  const tellLanguage = () => runtime.send({ type: 'language', language: ctx.locale.getSnapshot().active });
  tellLanguage();
  ctx.effect(() => ctx.locale.subscribe(tellLanguage));
  for (const placement of runtime.send({ type: 'start' }).placements ?? []) place(page, runtime, placement);
  return runtime;
}
