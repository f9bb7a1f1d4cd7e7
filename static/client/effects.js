// What Go can ask of the browser. wasm/state wraps each of these.

/** @param {string} text */
async function writeClipboard(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  // A page on plain HTTP has no Clipboard API, but may still fill a copy event.
  /** @param {ClipboardEvent} event */
  const fill = (event) => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
  };
  document.addEventListener('copy', fill);
  const copied = document.execCommand('copy');
  document.removeEventListener('copy', fill);
  if (!copied) throw new Error('the browser refused');
}

const KEEP_BLOB_MS = 60_000; // the browser reads it after the click

/** @param {Response} response one of the host's, with a Content-Disposition */
async function saveFile(response) {
  const disposition = response.headers.get('content-disposition') ?? '';
  const [, encoded, plain] = /filename(?:\*=utf-8''(.+)|="?([^"]+))/.exec(disposition) ?? [];
  // Without a type, no browser adds an extension of its own.
  const href = URL.createObjectURL(new Blob([await response.blob()], { type: 'application/octet-stream' }));
  const download = encoded ? decodeURIComponent(encoded) : plain;
  Object.assign(document.createElement('a'), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_BLOB_MS);
}

/** Our own replies are JSON, failures too. Anything else is DSH or a proxy refusing. @param {Response} response */
const isOurs = (response) => response.headers.get('content-type')?.startsWith('application/json');

/** @param {Response} response */
async function refusal(response) {
  if (isOurs(response)) return new Error((await response.json()).error);
  return new Error(`HTTP ${response.status} ${(await response.text()).slice(0, 200)}`);
}

/**
 * @param {import('./runtime.js').Page} page
 * @returns {Record<string, import('./runtime.js').Effect>}
 */
export function browserEffects({ ctx, urlOf }) {
  /** @param {{ route: string, body?: unknown }} call @param {AbortSignal} signal */
  function request({ route, body }, signal) {
    const headers = { 'dsh-retake-language': ctx.locale.getSnapshot().active }; // for the host's errors
    if (body === undefined) return fetch(urlOf(route), { signal, headers });
    return fetch(urlOf(route), {
      signal,
      method: 'POST',
      headers: { ...headers, 'content-type': 'application/json' },
      body: JSON.stringify(body),
    });
  }

  return {
    async fetch(call, signal) {
      const response = await request(call, signal);
      if (!isOurs(response)) throw await refusal(response);
      return response.text();
    },

    // The text may be far larger than the wasm should hold, so it goes straight from the host.
    async copy(call, signal) {
      const response = await request(call, signal);
      if (!response.ok) throw await refusal(response);
      return writeClipboard(await response.text());
    },

    // A plain link could not POST, and would save a refusal as if it were the file.
    async download(call, signal) {
      const response = await request(call, signal);
      if (!response.ok) throw await refusal(response);
      return saveFile(response);
    },

    locate: (id) => document.getElementById(id)?.getBoundingClientRect(),

    /** The reader's time zone and date. */
    calendar() {
      const now = new Date();
      const zone = new Intl.DateTimeFormat().resolvedOptions().timeZone;
      return { zone, year: now.getFullYear(), month: now.getMonth() + 1, day: now.getDate() };
    },

    // Text selected in the composer is a draft, not something that the model said.
    selectedText() {
      const selection = document.getSelection();
      return selection?.anchorNode?.parentElement?.isContentEditable ? '' : String(selection ?? '');
    },

    /** Ends at the user's next click or move of the focus. */
    awaitUser(_, signal) {
      const ended = new AbortController();
      const options = { capture: true, signal: AbortSignal.any([signal, ended.signal]) };
      return new Promise((resolve) => {
        function end() {
          ended.abort();
          resolve(null);
        }
        for (const type of ['click', 'focusin']) document.addEventListener(type, end, options);
      });
    },

    // A hidden page sleeps on, so that polling costs nothing there.
    sleep(ms, signal) {
      return new Promise((resolve) => {
        function wake() {
          if (document.hidden) document.addEventListener('visibilitychange', wake, { once: true, signal });
          else resolve(null);
        }
        const timer = setTimeout(wake, ms);
        signal.addEventListener('abort', () => {
          clearTimeout(timer);
          resolve(null);
        });
      });
    },
  };
}
