import os from 'node:os';
import path from 'node:path';
import { defineConfig } from '@playwright/test';
import { chromiumOptions } from './rig/chromium.js';
import { lines } from './rig/lines.js';
import { rigDir } from './rig/paths.js';

const NEWEST_LINE = '0.2';

/**
 * An older line runs only the tests with its tag in their title. `@0.1` must not match `@0.1.5`.
 * @param {string} line
 */
const tagOf = (line) => new RegExp(`@${line.replaceAll('.', '\\.')}(\\s|$)`);

export default defineConfig({
  testDir: 'tests',
  outputDir: path.join(rigDir, 'test-results'),
  forbidOnly: Boolean(process.env.CI),
  // Each worker keeps a DSH and a browser busy.
  workers: Math.min(2, os.availableParallelism()),
  timeout: 120_000,
  expect: { timeout: 15_000 },
  reporter: 'list',
  use: {
    launchOptions: chromiumOptions(),
    locale: 'en-US',
    timezoneId: 'UTC',
    viewport: { width: 1280, height: 800 },
    actionTimeout: 30_000,
    screenshot: 'only-on-failure',
  },
  projects: Object.keys(lines).map((line) => ({
    name: `dsh-${line}`,
    use: /** @type {{}} */ ({ line }),
    grep: line === NEWEST_LINE ? undefined : tagOf(line),
  })),
});
