const SELECTION_KEY = 'dsh.sessions.current';

/**
 * @typedef {'en' | 'zh'} Language
 * @typedef {'light' | 'dark'} Theme
 */

/**
 * DSH's web app in one browser page. Language and theme are set as the browser's
 * preferences, which DSH follows, so pages that share a DSH do not affect each other.
 */
export class App {
  /**
   * @param {import('@playwright/test').Page} page
   * @param {import('./dsh.js').Dsh} dsh
   */
  constructor(page, dsh) {
    this.page = page;
    this.dsh = dsh;
    this.composer = page.locator(dsh.adapter.composer).first();
  }

  /**
   * Loads the app, logged in and showing the session, or a new one. Returns the session shown.
   * @param {import('./session.js').Session} [session]
   * @param {{language?: Language, theme?: Theme}} [preferences]
   */
  async open(session, { language, theme } = {}) {
    const shown = session ?? (await this.dsh.createSession());
    if (language) await this.#preferLanguage(language);
    if (theme) await this.page.emulateMedia({ colorScheme: theme });
    await this.#select(shown.id);
    await this.page.goto(this.dsh.loginUrl);
    await this.#ready();
    return shown;
  }

  /** The session that the page is showing. */
  async currentSession() {
    const saved = await this.page.evaluate((key) => localStorage.getItem(key), SELECTION_KEY);
    return this.dsh.session(JSON.parse(saved ?? '{}').sessionId);
  }

  /**
   * Sends a prompt through the composer, without waiting for the reply.
   * @param {string} text
   */
  async send(text) {
    await this.composer.fill(text);
    await this.composer.press('Enter');
  }

  /**
   * Runs a turn through the composer, and returns its `turn/end` event.
   * @param {string} text
   */
  async prompt(text) {
    return (await this.currentSession()).turn(() => this.send(text));
  }

  /** @param {string | RegExp} name */
  async openTab(name) {
    await this.page.getByRole('tab', { name }).click();
  }

  /** Opens the plugin's page in DSH's settings, in English, and returns it. */
  async openSettings() {
    const click = (/** @type {'button' | 'menuitem'} */ role, /** @type {string} */ name) =>
      this.page.getByRole(role, { name, exact: true }).click();
    if (this.dsh.line === '0.2') await click('button', 'Account menu');
    // In the collapsed sidebar of DSH 0.1, the button for settings has no name.
    else if (await this.page.getByRole('button', { name: 'Open sidebar' }).isVisible())
      await click('button', 'Open sidebar');
    await click(this.dsh.line === '0.2' ? 'menuitem' : 'button', 'Settings');
    await click('button', 'LLM Dump');
    return this.page.locator('.rt-settings');
  }

  /**
   * Reloads the page, because DSH reads the browser's language only at start.
   * @param {Language} language
   */
  async setLanguage(language) {
    await this.#preferLanguage(language);
    await this.page.reload();
    await this.#ready();
  }

  /** @param {Theme} theme */
  async setTheme(theme) {
    await this.page.emulateMedia({ colorScheme: theme });
    await this.page.waitForFunction(
      (dark) => document.body.hasAttribute('data-ds-dark-theme') === dark,
      theme === 'dark',
    );
  }

  /** @param {Language} language */
  async #preferLanguage(language) {
    await this.page.addInitScript((tag) => {
      Object.defineProperty(navigator, 'languages', { value: [tag], configurable: true });
    }, language);
  }

  /**
   * DSH has no address per session; it reopens the one noted in local storage.
   * The note is written from a blank page of the same origin, where no app can overwrite it.
   * @param {string} sessionId
   */
  async #select(sessionId) {
    const blank = `${this.dsh.url}/blank`;
    await this.page.route(blank, (route) => route.fulfill({ contentType: 'text/html', body: '' }));
    await this.page.goto(blank);
    await this.page.unroute(blank);
    await this.page.evaluate(
      ([key, value]) => localStorage.setItem(key, value),
      [SELECTION_KEY, JSON.stringify({ sessionId })],
    );
  }

  /** The composer is read-only until a session has loaded. */
  async #ready() {
    await this.composer.and(this.page.locator(':read-write')).waitFor();
  }
}
