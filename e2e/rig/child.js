import { spawn } from 'node:child_process';
import { waitFor } from './wait.js';

const STOP_GRACE_MS = 10_000;

/** @type {Set<Child>} */
const unfinished = new Set();
process.on('exit', () => unfinished.forEach((child) => child.signalGroup('SIGKILL')));

/**
 * @typedef {object} Exit
 * @property {number | null} code
 * @property {string} stdout
 * @property {string} stderr
 * @property {boolean} forced whether it, or something it started, lingered and had to be killed
 */

/** A process in a group of its own, so that whatever it starts can be ended with it. */
export class Child {
  stdout = '';
  stderr = '';
  running = true;
  #process;
  /** @type {Promise<void>} */
  #exited;

  /**
   * @param {string[]} command
   * @param {{cwd?: string, env?: NodeJS.ProcessEnv, keepInputOpen?: boolean}} [options]
   */
  constructor([file, ...args], { keepInputOpen, ...options } = {}) {
    this.name = [file, ...args].join(' ');
    this.#process = spawn(file, args, { ...options, detached: true });
    this.pid = this.#process.pid;
    if (!keepInputOpen) this.#process.stdin.end();
    this.#process.stdout.setEncoding('utf8').on('data', (text) => (this.stdout += text));
    this.#process.stderr.setEncoding('utf8').on('data', (text) => (this.stderr += text));
    this.#exited = new Promise((resolve) => {
      const finish = () => {
        this.running = false;
        resolve();
      };
      this.#process.on('exit', finish).on('error', (error) => {
        this.stderr += `${error.message}; \`make rig\` installs the tools\n`;
        finish();
      });
    });
    unfinished.add(this);
  }

  get output() {
    return this.stdout + this.stderr;
  }

  /**
   * Waits for the pattern on standard output, and returns its first group.
   * @param {RegExp} pattern
   */
  async printed(pattern) {
    try {
      return await waitFor(`${pattern}`, () => {
        if (!this.running) throw new Error('It exited');
        return pattern.exec(this.stdout)?.[1];
      });
    } catch (cause) {
      await this.stop('SIGKILL');
      throw new Error(`${this.name} did not start:\n${this.output}`, { cause });
    }
  }

  /** Waits for the process to end by itself. */
  async finished() {
    await this.#exited;
    return this.#sweep();
  }

  /**
   * Signals only the process itself, as a service manager would; its children get time to follow.
   * @param {NodeJS.Signals} [signal]
   */
  stop(signal = 'SIGTERM') {
    this.#process.kill(signal);
    return this.#sweep();
  }

  /**
   * Signals the whole group, as a terminal does on Ctrl+C. Returns whether anything was in it.
   * @param {NodeJS.Signals | 0} signal
   */
  signalGroup(signal) {
    try {
      return this.pid !== undefined && unfinished.has(this) && process.kill(-this.pid, signal);
    } catch (/** @type {any} */ error) {
      // The group is empty. macOS says EPERM when only zombies are left in it.
      if (['ESRCH', 'EPERM'].includes(error.code)) return false;
      throw error;
    }
  }

  /** @returns {Promise<Exit>} */
  async #sweep() {
    const { stdout, stderr } = this.#process;
    const gone = () => !this.running && stdout.closed && stderr.closed && !this.signalGroup(0);
    const forced = await waitFor('the process group to end', gone, STOP_GRACE_MS).then(
      () => false,
      () => this.signalGroup('SIGKILL'),
    );
    await this.#exited;
    unfinished.delete(this);
    return { code: this.#process.exitCode, stdout: this.stdout, stderr: this.stderr, forced };
  }
}
