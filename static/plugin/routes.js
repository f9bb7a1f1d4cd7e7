import { serveAsset, assetRoutes } from './assets.js';
import { webLineOf } from './line.js';
import { failure, json } from './replies.js';
import { forward, wantsChinese } from './proxy.js';

const PREFIX = '/api/dsh-dumps';

/**
 * Serves our routes wherever DSH has a web server. The status and the browser's files come from this
 * process, so that the page can say what is wrong when the host is dead.
 * @param {import('./index.js').Context} ctx
 * @param {import('./host.js').Host} host
 * @param {(inChinese: boolean) => object} status
 */
export function mountRoutes(ctx, host, status) {
  /** @param {Request} request */
  async function handle(request) {
    const route = new URL(request.url).pathname.slice(PREFIX.length + 1);
    const isOurs = route === 'status' || assetRoutes.has(route);
    try {
      if (!isOurs) return await forward(host, request);
      if (request.method !== 'GET') return failure(405, 'method not allowed');
      if (route === 'status') return json(200, status(wantsChinese(request)));
      return await serveAsset(route, request);
    } catch (/** @type {any} */ error) {
      return failure(503, error.message, isOurs ? undefined : 'HOST_DOWN');
    }
  }

  // Nested, since a missing service in the plugin's own `inject` would stop a headless DSH from booting.
  ctx.inject(['webServer', 'connection'], (/** @type {import('./index.js').Context} */ web) => {
    const mountNew = webLineOf(web).mount(web, PREFIX, handle);
    const mountHostRoutes = () => mountNew(host.address?.routes ?? []);
    mountNew(['status', ...assetRoutes.keys()]);
    mountHostRoutes();
    web.effect(() => {
      host.on('hello', mountHostRoutes);
      return () => host.off('hello', mountHostRoutes);
    });
  });
}
