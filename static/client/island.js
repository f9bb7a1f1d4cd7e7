// Hands the element trees that Go draws to DSH's React. wasm/ui describes them.

const IME_KEY_CODE = 229; // a key that an input method has taken

/** Turns a React event into a ui.Event. @param {any} event */
function describe(event) {
  const { key, shiftKey, ctrlKey, metaKey, altKey, nativeEvent, target, currentTarget: element } = event;
  const box = event.clientX === undefined ? undefined : element.getBoundingClientRect();
  return {
    ...(box && { x: event.clientX - box.x, y: event.clientY - box.y, width: box.width, height: box.height }),
    key,
    shift: shiftKey ?? nativeEvent.shiftKey,
    ctrl: ctrlKey || metaKey,
    alt: altKey,
    composing: nativeEvent.isComposing || nativeEvent.keyCode === IME_KEY_CODE,
    clicks: event.type === 'click' ? event.detail : undefined,
    self: target === element,
    value: typeof element.value === 'string' ? element.value : undefined,
    scrollTop: event.type === 'scroll' ? element.scrollTop : undefined,
  };
}

/** @param {{ id: string, scrollTop?: number, reveal?: boolean }} command */
function perform({ id, scrollTop, reveal }) {
  const element = document.getElementById(id);
  if (scrollTop !== undefined) return element?.scrollTo({ top: scrollTop, behavior: 'instant' });
  element?.focus({ preventScroll: true });
  if (reveal) element?.scrollIntoView({ block: 'center', behavior: 'instant' });
  if (element instanceof HTMLTextAreaElement) element.selectionStart = element.value.length;
}

/**
 * @param {(name: string) => any} load the page's `require`
 * @param {import('./runtime.js').Runtime} runtime
 */
export function createIsland(load, runtime) {
  /** @type {typeof import('react')} */
  const React = load('react');
  const { createPortal } = load('react-dom');
  let lastIsland = 0;

  /** The browser's own modal dialog: above all else, holding the focus, and giving it back. @param {any} props */
  function Modal(props) {
    const ref = React.useRef(/** @type {HTMLDialogElement | null} */ (null));
    React.useLayoutEffect(() => {
      const dialog = ref.current;
      dialog?.showModal();
      /** @type {HTMLElement | null | undefined} */ (dialog?.querySelector('[data-autofocus]'))?.focus();
      return () => dialog?.close();
    }, []);
    /** @param {import('react').SyntheticEvent} event */
    const onCancel = (event) => {
      event.preventDefault(); // Go decides when it closes
      // Go has not seen this Escape if the element with the focus was removed.
      if (document.activeElement === document.body) props.onCancel?.(event);
    };
    return createPortal(React.createElement('dialog', { ...props, ref, onCancel }), document.body);
  }

  const Memo = React.memo((/** @type {{ mount: Mount, tree: unknown }} */ { mount, tree }) =>
    mount.toReact(tree, 0),
  );

  /** One mounted view: its newest frame, and the way back to Go. */
  class Mount {
    id = ++lastIsland;
    /** @type {import('./runtime.js').Frame | null} */
    frame = null;
    /** @type {any[]} */
    commands = [];
    /** @type {ResizeObserver | undefined} */
    #sizes;
    #mountMessage;

    /** @param {string} view @param {string} input */
    constructor(view, input) {
      this.#mountMessage = { type: 'mount', island: this.id, view, input: JSON.parse(input) };
    }

    getFrame = () => this.frame;

    /** @param {() => void} redraw */
    subscribe = (redraw) => {
      runtime.islands.set(this.id, (frame) => {
        // Go sends the content of a memo only with the first frame that has it.
        for (const number in frame?.memos) frame.memos[number] ??= this.frame?.memos[number];
        this.frame = frame;
        this.commands.push(...(frame?.commands ?? []));
        redraw();
      });
      runtime.send(this.#mountMessage);
      return () => {
        runtime.islands.delete(this.id);
        this.#sizes?.disconnect();
        runtime.send({ type: 'unmount', island: this.id });
      };
    };

    /** @param {number | undefined} frame @param {number} handler @param {object} event */
    #dispatch(frame, handler, event) {
      return runtime.send({ type: 'event', island: this.id, frame, handler, event });
    }

    /** @param {Element | null} element */
    #watchSize = (element) => {
      this.#sizes ??= new ResizeObserver((entries, observer) => {
        const frame = this.frame?.number; // read once, since a handler may draw a newer frame
        for (const { target, borderBoxSize } of entries) {
          if (!target.isConnected) {
            observer.unobserve(target);
            continue;
          }
          const handler = Number(target.getAttribute('data-size'));
          const [size] = borderBoxSize;
          this.#dispatch(frame, handler, { width: size.inlineSize, height: size.blockSize });
        }
      });
      if (element) this.#sizes.observe(element);
    };

    /** @param {any} node @param {number} frame @returns {import('react').ReactNode} */
    toReact(node, frame) {
      if (!Array.isArray(node)) return node;
      const [tag, { on = {}, ...props }, ...children] = node;
      for (const [name, handler] of Object.entries(on)) {
        if (name === 'Size') {
          Object.assign(props, { ref: this.#watchSize, 'data-size': handler });
          continue;
        }
        props[`on${name}`] = (/** @type {import('react').SyntheticEvent} */ event) => {
          const { stop, prevent } = this.#dispatch(frame, handler, describe(event));
          if (stop) event.stopPropagation();
          if (prevent) event.preventDefault();
        };
      }
      if (tag === 'memo')
        return React.createElement(Memo, { mount: this, tree: this.frame?.memos[props.number] });
      const type = tag === 'dialog' ? Modal : tag || React.Fragment;
      return React.createElement(type, props, ...children.map((child) => this.toReact(child, frame)));
    }
  }

  /** @param {{ view: string, input: object }} props */
  return function Island({ view, input }) {
    const json = JSON.stringify(input);
    const mount = React.useMemo(() => new Mount(view, json), [view, json]);
    const frame = React.useSyncExternalStore(mount.subscribe, mount.getFrame);
    React.useLayoutEffect(() => mount.commands.splice(0).forEach(perform), [mount, frame]);
    return React.useMemo(() => frame && mount.toReact(frame.tree, frame.number), [mount, frame]);
  };
}
