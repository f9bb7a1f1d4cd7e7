import { Audit } from './audit.js';
import { Effort } from './effort.js';
import { offerThinkTool } from './think.js';
import { Traffic } from './traffic.js';
import { toJson } from './values.js';

const SETTINGS_PATIENCE_MS = 5000;

/**
 * @typedef {object} Plan What the host wants done, from the profile's config and the settings page.
 * @property {import('./effort.js').Steering} steering
 * @property {string} thinkPrompt '' without external thinking
 * @property {boolean} trafficAnalysis
 * @property {boolean} persistSession
 * @property {string[]} problems
 * @property {string[]} problemsInChinese
 */
/** @typedef {(topic: string, problem?: string) => void} Report Sets a topic's problem, or clears it. */

/** Carries the host's plan out. Until there is one, requests are untouched. */
export class Inspector {
  /** @type {Plan} */
  plan = {
    steering: { effort: '', sessions: [] },
    thinkPrompt: '',
    trafficAnalysis: true,
    persistSession: false,
    problems: [],
    problemsInChinese: [],
  };
  /** @type {Map<string, string>} */
  #reported = new Map();
  #traffic = new Traffic();
  #audit;
  #setThinkPrompt;
  #config = 'null';
  #host;
  #warn;

  /**
   * @param {import('./index.js').Context} ctx
   * @param {import('./events.js').SessionEvents} events
   * @param {import('./host.js').Host} host
   * @param {(message: string) => void} warn
   */
  constructor(ctx, events, host, warn) {
    /** @type {Report} */
    const report = (topic, problem) => {
      if (problem && problem !== this.#reported.get(topic)) warn(problem);
      if (problem) this.#reported.set(topic, problem);
      else this.#reported.delete(topic);
    };
    this.#host = host;
    this.#warn = warn;
    this.#audit = new Audit(host, () => this.plan.persistSession, report);
    this.#setThinkPrompt = offerThinkTool(ctx, report);
    this.effort = new Effort(ctx, events, host, report);

    ctx.provide('inspectorTraffic', { snapshot: () => this.#traffic.snapshot() });
    ctx.provide('inspectorAudit', this.#audit.service);
    events.onAll((session, event) => this.#audit.log('session/event', event, session.id));
    events.on(['turn/start'], (session) => this.#traffic.turnStarted(session.id));
    events.on(['turn/end'], () => this.refresh()); // another DSH on this home may have changed the settings
    host.on('spawn', () => this.refresh()); // so that the host has the config before any other question
    host.on('hello', () => this.refresh()); // it may have started too slowly to answer that in time
    host.operations.applyInspector = () => this.refresh().then(() => this.problems());
    host.operations.readTraffic = ({ id }) => ({ on: this.plan.trafficAnalysis, ...this.#traffic.read(id) });
  }

  /** @param {unknown} config the plugin's row in the profile */
  configure(config) {
    this.#config = toJson(config) ?? 'null';
    // Lines from before the host's first answer are then written late, or reported as lost.
    if (Object(config).persistSession === true) this.plan.persistSession = true;
    return this.refresh();
  }

  /** Follows the host's newest plan. Without a host the last one stands. It never rejects. */
  async refresh() {
    const options = { parts: [this.#config], patienceMs: SETTINGS_PATIENCE_MS };
    const plan = await this.#host.request({ type: 'inspector' }, options).catch(() => undefined);
    const before = this.plan; // only now, since refreshes overlap
    this.plan = plan ?? before;
    for (const problem of this.plan.problems) if (!before.problems.includes(problem)) this.#warn(problem);
    if (!this.plan.persistSession) for (const topic of ['audit', 'cycle']) this.#reported.delete(topic);
    this.effort.follow(this.plan.steering);
    this.#setThinkPrompt(this.plan.thinkPrompt);
  }

  problems(inChinese = false) {
    const planned = inChinese ? this.plan.problemsInChinese : this.plan.problems;
    return [...planned, ...this.#reported.values()];
  }

  /** What follows a model call. @param {any} options @returns {import('./watch.js').Sink[]} */
  sinks(options) {
    return [
      ...(this.plan.trafficAnalysis ? [this.#traffic.follow(options)] : []),
      ...(this.plan.persistSession ? [this.#audit.follow(options)] : []),
    ];
  }

  close() {
    return this.#audit.close();
  }
}
