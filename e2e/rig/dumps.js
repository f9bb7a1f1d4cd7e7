// Reads the plugin's files and processes from outside, with none of its own code.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { waitFor } from './wait.js';

/** @param {string} name a folder of e2e/plugins */
export const testPlugin = (name) => path.join(import.meta.dirname, '../plugins', name);

/** @param {string} file @returns {any[]} */
export function readLines(file) {
  const text = fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : '';
  return text
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));
}

/** @param {any} value @returns {string} */
function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical).join()}]`;
  if (value === null || typeof value !== 'object') return JSON.stringify(value);
  const members = Object.keys(value)
    .toSorted()
    .map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`);
  return `{${members.join()}}`;
}

/** The hash that format 1 gives a value. @param {unknown} value */
export const hashOf = (value) => createHash('sha1').update(canonical(value)).digest('hex');

/**
 * Unfolds a session's dump. Each row of requests.jsonl gains its whole `request` and its `response`.
 * @param {string} dir
 */
export function readDump(dir) {
  const [responses, rows, stored] = ['responses', 'requests', 'objects'].map((name) =>
    readLines(path.join(dir, `${name}.jsonl`)),
  );
  const objects = new Map(stored.map(({ h, v }) => [h, v]));
  /** @type {unknown[]} */
  let messages = [];
  return rows.map((row) => {
    messages = [
      ...messages.slice(0, row.prefixLen),
      ...row.suffix.map((/** @type {string} */ h) => objects.get(h)),
    ];
    const top = Object.entries(row.top).map(([key, value]) => [
      key,
      value?.$dshRef ? objects.get(value.$dshRef) : value,
    ]);
    const request = {
      ...Object.fromEntries(top),
      messages,
      ...(row.tools && { tools: objects.get(row.tools) }),
    };
    return { ...row, request, response: responses.findLast(({ seq }) => seq === row.seq) };
  });
}

/** The folder of a session's dump. @param {{home: string}} dsh @param {string} [id] */
export const dumpDir = (dsh, id = '') => path.join(dsh.home, 'llm-dumps', id);

/**
 * Waits until each call that the model has received is in the dump with its end. A turn does not wait for capture.
 * @param {{home: string}} dsh @param {import('./session.js').Session} session
 */
export async function captured(dsh, session) {
  const received = (await session.requests()).length;
  await waitFor(`${received} captured calls`, () => {
    const calls = readDump(dumpDir(dsh, session.id));
    return calls.length >= received && calls.every(({ response }) => response);
  });
}

/**
 * A session that DSH shows tabs for, whose dump is then replaced.
 * @param {import('./dsh.js').Dsh} dsh @param {(dir: string) => void} write
 */
export async function sessionWithDump(dsh, write) {
  const session = await dsh.createSession();
  await session.rename('A stand-in'); // so that no title call comes after the turn
  await session.prompt('Hello');
  await captured(dsh, session);
  fs.rmSync(dumpDir(dsh, session.id), { recursive: true });
  write(dumpDir(dsh, session.id));
  return session;
}

/** The reply of a GET to one of the plugin's routes. @param {import('./dsh.js').Dsh} dsh @param {string} route */
export const getJson = async (dsh, route) => (await dsh.fetch(`/api/dsh-dumps/${route}`)).json();

/** What `fetch` needs to post JSON. @param {unknown} body */
export const asPost = (body) => ({
  method: 'POST',
  headers: { 'content-type': 'application/json' },
  body: JSON.stringify(body),
});

/** The reply of a POST to one of the plugin's routes. @param {import('./dsh.js').Dsh} dsh @param {string} route @param {unknown} body */
export const postJson = async (dsh, route, body) =>
  (await dsh.fetch(`/api/dsh-dumps/${route}`, asPost(body))).json();

/** Switches the plugin in the profile of a running DSH. @param {import('./dsh.js').Dsh} dsh @param {boolean} enabled */
export function setEnabled(dsh, enabled) {
  let writtenAt = 0;
  return waitFor(`the plugin to be ${enabled ? 'enabled' : 'disabled'}`, async () => {
    // DSH 0.1 can miss an edit that follows another closely, and 0.2 waits for the file to rest.
    if (Date.now() - writtenAt > 4000) {
      await dsh.installation.configure({ patch: enabled ? [] : [{ id: 'dsh-retake', disabled: true }] });
      writtenAt = Date.now();
    }
    // Without the plugin, DSH answers with an error or with its own page.
    const reply = await (await dsh.fetch('/api/dsh-dumps/status')).text();
    return reply.includes('"ok":true') === enabled;
  });
}

function allHosts() {
  const lines = execFileSync('ps', ['-Aww', '-o', 'pid=,ppid=,args='], { encoding: 'utf8' }).split('\n');
  return lines.flatMap((line) => {
    const match = /^\s*(\d+) +(\d+) (.*\/dsh-retake) link$/.exec(line);
    return match ? [{ pid: Number(match[1]), parent: Number(match[2]), executable: match[3] }] : [];
  });
}

/** The hosts that run from a DSH's home. @param {{home: string}} dsh */
export const hostsOf = (dsh) => allHosts().filter(({ executable }) => executable.startsWith(dsh.home));

/** The host that this process started, if it is running. */
export const ownHost = () => allHosts().find(({ parent }) => parent === process.pid)?.pid;
