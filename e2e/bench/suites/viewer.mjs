// The LLM Dump tab in a real browser and a real DSH.
import fs from 'node:fs';
import path from 'node:path';
import { median } from '../bench.mjs';
import { withCorpusInDsh } from '../browser.mjs';
import { dist } from '../host.mjs';

/** In the page: from a click on the tab to rows that have their summaries. */
async function openTab() {
  const tab = [...document.querySelectorAll('[role=tab]')].find(
    ({ textContent }) => textContent === 'LLM Dump',
  );
  const startedAt = performance.now();
  /** @type {HTMLElement} */ (tab).click();
  while (!document.querySelector('.rt-size')) await new Promise(requestAnimationFrame);
  return performance.now() - startedAt;
}

/** In the page: scrolls through some segments, from end to end, and opens the fold and a row in each. */
async function scroll() {
  const list = /** @type {HTMLElement} */ (document.querySelector('.rt-list'));
  const result = { frames: /** @type {number[]} */ ([]), longTasks: 0, mostRows: 0 };
  new PerformanceObserver((found) => (result.longTasks += found.getEntries().length)).observe({
    type: 'longtask',
  });
  for (let segment = 0; segment < 12; segment++) {
    for (const line of list.querySelectorAll('.rt-row:nth-child(-n + 2) .rt-line'))
      /** @type {HTMLElement} */ (line).click();
    while (list.scrollTop + list.clientHeight < list.scrollHeight - 1) {
      const startedAt = performance.now();
      list.scrollTop += 240;
      await new Promise(requestAnimationFrame);
      result.frames.push(performance.now() - startedAt);
      result.mostRows = Math.max(result.mostRows, list.querySelectorAll('.rt-row').length);
    }
    list.dispatchEvent(new KeyboardEvent('keydown', { key: '[', bubbles: true }));
    await new Promise(requestAnimationFrame);
  }
  return result;
}

/** @param {import('../bench.mjs').Bench} bench */
export default async function viewer(bench) {
  bench.atMost('wasm, gzipped', fs.statSync(path.join(dist, 'main.wasm.gz')).size / 1e6, 'MB', 1.75);
  for (const size of /** @type {const} */ (['small', 'large', 'huge'])) {
    const corpus = bench.corpus(size);
    await withCorpusInDsh(corpus, async ({ page }) => {
      bench.atMost(`${size}, first click on the tab to its rows`, await page.evaluate(openTab), 'ms');
      if (size !== 'huge') return;
      const { frames, longTasks, mostRows } = await page.evaluate(scroll);
      bench.atMost('huge, scrolling: median frame', median(frames), 'ms');
      bench.atMost('huge, scrolling: most rows in the DOM', mostRows, 'rows', 60);
      bench.atMost('huge, scrolling: tasks over 50 ms', longTasks, 'tasks', 0);
    });
  }
}
