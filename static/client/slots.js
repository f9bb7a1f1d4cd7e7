// Puts Go's views into DSH's slots.

/**
 * @typedef {object} Placement Where Go wants one of its views. See wasm/loop.
 * @property {string} view
 * @property {string} slot
 * @property {string} [key] the entry of a keyed slot that the view follows
 * @property {number} order
 * @property {[string, string]} [label] in English and Chinese
 * @property {string[]} [props] the slot's props that the view is given, as paths with dots
 */

// DSH draws the entry with the lowest priority, and throws if two have the same: hence an unlikely number.
const WRAPPER_PRIORITY = -738_253;

/** What DSH draws for a chain slot that has no entry. @param {any[]} args */
const emptyChain = (...args) => args[2]?.fallback ?? null;

/**
 * Adds a view to one of DSH's slots. A slot that this DSH lacks never calls back.
 * @param {import('./runtime.js').Page} page
 * @param {import('./runtime.js').Runtime} runtime
 * @param {Placement} placement
 */
export function place(page, runtime, { view, slot, key, order, label, props = [] }) {
  const { ctx, require } = page;
  /** @param {any} given */
  function Placed(given) {
    const input = Object.fromEntries(
      props.map((path) => [path, path.split('.').reduce((value, name) => value?.[name], given)]),
    );
    return require('react').createElement(runtime.Island, { view, input });
  }
  const entry = {
    name: slot,
    id: `dsh-retake.${view}`,
    order,
    ...(label && { label: () => label[ctx.locale.getSnapshot().active.startsWith('zh') ? 1 : 0] }),
  };
  ctx.slots.inject(slot, () => (key ? wrap(page, slot, key, Placed) : ctx.slots.register(entry, Placed)));
}

/**
 * A keyed slot draws one entry per key. Ours draws the one that it hides, DSH's or another
 * plugin's, and is registered like it, so that DSH supplies the props that one expects.
 * @param {import('./runtime.js').Page} page
 * @param {string} name
 * @param {string} key
 * @param {import('react').FunctionComponent<any>} Placed
 * @returns {() => void} removes it
 */
function wrap({ ctx, require }, name, key, Placed) {
  /** @type {typeof import('react')} */
  const { createContext, createElement, useContext } = require('react');
  const Inside = createContext(false);
  /** @returns {any[]} */
  const hidden = () =>
    ctx.slots
      .entries(name)
      .filter(
        (/** @type {any} */ { options }) => options.key === key && (options.priority ?? 0) > WRAPPER_PRIORITY,
      );

  /** @param {any} entry */
  function register({ component, inject, store, locale }) {
    /** @param {object} own */
    function Wrapper(own) {
      const given = { renderSlotChain: emptyChain, ...own };
      // A plugin that also wraps may take us for DSH's entry, and would draw us without end.
      if (useContext(Inside)) return createElement(hidden().at(-1).component, given);
      const inner = createElement(Inside.Provider, { value: true }, createElement(component, given));
      return createElement('div', { className: 'rt-wrapped' }, inner, createElement(Placed, given));
    }
    return ctx.slots.register({ name, key, priority: WRAPPER_PRIORITY, inject, store, locale }, Wrapper);
  }

  /** @type {unknown} */
  let wrapped;
  /** @type {(() => void) | undefined} */
  let unregister;
  /** @type {Map<string, () => void>} */
  const subscriptions = new Map();
  /** @param {string} slot */
  function watch(slot) {
    if (!subscriptions.has(slot)) subscriptions.set(slot, ctx.slots.subscribe(slot, follow));
  }

  // Only the entry that declared child slots may draw them, so it is left alone unless they would draw nothing.
  function follow() {
    const [entry] = hidden();
    const children = Object.entries(entry?.children ?? {});
    for (const [child] of children) watch(child);
    const drawable = children.every(
      ([child, { kind }]) => kind === 'chain' && ctx.slots.entries(child).length === 0,
    );
    const next = drawable ? entry : undefined;
    if (next === wrapped) return;
    wrapped = next;
    unregister?.();
    unregister = next && register(next);
  }
  watch(name);
  follow();
  return () => {
    for (const unsubscribe of subscriptions.values()) unsubscribe();
    unregister?.();
  };
}
