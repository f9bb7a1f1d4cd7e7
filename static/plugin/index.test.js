import assert from 'node:assert/strict';
import { EventEmitter } from 'node:events';
import test from 'node:test';
import { setImmediate as tick } from 'node:timers/promises';
import { Host, HostGone } from './host.js';
import { apply } from './index.js';

const PLAN = { steering: { effort: '', sessions: [] }, thinkPrompt: '', trafficAnalysis: true, problems: [] };

/** Loads the plugin with no process behind its host. `respond` answers in its place. */
async function load(t, respond, config = {}) {
  const services = {};
  const start = t.mock.method(Host.prototype, 'start', function () {
    this.emit('spawn');
  });
  t.mock.method(Host.prototype, 'request', respond);
  const warn = t.mock.method(console, 'warn', () => {});
  const ctx = Object.assign(new EventEmitter(), {
    registry: new Map(),
    get: (name) => services[name],
    provide: (name, service) => (services[name] = service),
    effect: (begin) => begin(),
    inject() {},
  });
  await apply(ctx, config);
  const [hook] = ctx.listeners('llm/stream');
  return {
    services,
    host: start.mock.calls[0].this,
    warnings: () => warn.mock.calls.map((call) => call.arguments[0]),
    call: () =>
      Array.fromAsync(
        hook({ sessionId: 's', messages: [] }, () => ReadableStream.from([{ type: 'finish' }])),
      ),
  };
}

test('the settings of a host that was slow to start apply once it has', async (t) => {
  const { host, services } = await load(t, () => Promise.reject(new HostGone('too slow')));
  host.request.mock.mockImplementation(async () => ({ ...PLAN, persistSession: true }));
  host.emit('hello', {});
  await tick();
  services.inspectorAudit.log('tag', 1);
  await services.inspectorAudit.flush();
  assert.equal(host.request.mock.calls.at(-1).arguments[0].type, 'audit');
});

test("the profile's audit log holds what was logged before the host had started", async (t) => {
  const tooSlow = () => Promise.reject(new HostGone('too slow'));
  const { host, services } = await load(t, tooSlow, { persistSession: true });
  services.inspectorAudit.log('early', 1);
  host.request.mock.mockImplementation(async () => {});
  await services.inspectorAudit.flush();
  assert.match(host.request.mock.calls.at(-1).arguments[1].parts[0], /"seq":1,"tag":"early"/);
});

test('a problem with the settings is printed once', async (t) => {
  const { warnings } = await load(t, async () => ({ ...PLAN, problems: ['unknown key'] }));
  assert.deepEqual(warnings(), ['dsh-retake: unknown key']);
});

test('traffic counts the calls that cannot be captured', async (t) => {
  const { call, services, warnings } = await load(t, async () => PLAN);
  for (let i = 0; i < 520; i++) await call();
  assert.match(warnings()[0], /not captured/);
  assert.equal(services.inspectorTraffic.snapshot().calls, 520);
});
