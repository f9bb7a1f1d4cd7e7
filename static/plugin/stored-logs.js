// Which sessions have a log, for a rebuild. DSH's own list is not enough: where a log's header is damaged,
// 0.2 leaves that session out, and the older lines list nothing at all.

import { readdir, stat } from 'node:fs/promises';
import path from 'node:path';
import { logRootOf } from './line.js';

/**
 * Newest first.
 * @param {import('./index.js').Context} ctx
 * @returns {Promise<string[]>}
 */
export async function loggedSessions(ctx) {
  const persistence = ctx.get('sessionPersistence');
  if (!persistence) throw new Error('DSH has no session storage');
  const root = logRootOf(persistence);
  const folders = root ? await sessionFolders(root) : new Map();
  let listed;
  try {
    /** @type {{ header: { id: string } }[]} */
    const records = await ctx.get('sessionQuery').listSessions();
    listed = new Set(records.map(({ header }) => header.id));
  } catch (error) {
    if (folders.size === 0) throw error;
    listed = new Set(); // reading the log at fault gives this error again, with its id
  }

  const unlisted = [];
  for (const [id, folder] of folders) {
    const writtenAt = listed.has(id) ? undefined : await logTime(folder);
    if (writtenAt !== undefined) unlisted.push({ id, writtenAt });
  }
  return [...listed, ...unlisted.sort((a, b) => b.writtenAt - a.writtenAt).map(({ id }) => id)];
}

/** On every line a log lies in `<root>/<workspace>/<session id>/`. @param {string} root */
async function sessionFolders(root) {
  /** @type {Map<string, string>} by session id */
  const folders = new Map();
  for (const workspace of await namesIn(root)) {
    for (const name of await namesIn(path.join(root, workspace))) {
      const id = name.replace(/~([0-9A-F]{4})/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
      folders.set(id, path.join(root, workspace, name));
    }
  }
  return folders;
}

/** When a folder's log was last written, if it has one. @param {string} folder */
async function logTime(folder) {
  const log = (await namesIn(folder)).find((name) => /^session.*\.jsonl(\.zstd)?$/.test(name));
  return log === undefined ? undefined : (await stat(path.join(folder, log))).mtimeMs;
}

/** A file, or a folder that is not there, has none. @param {string} folder */
const namesIn = (folder) => readdir(folder).catch(() => []);
