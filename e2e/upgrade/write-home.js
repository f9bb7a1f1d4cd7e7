// Usage: node write-home.js TARBALL EMPTY_FOLDER
//
// Uses an earlier release in a real DSH, and leaves what it stored in EMPTY_FOLDER/dsh-home.
// DSH notes the folder's name, so choose one that says nothing of your machine.
import fs from 'node:fs/promises';
import path from 'node:path';
import { captured, postJson } from '../rig/dumps.js';
import { startDsh } from '../rig/index.js';

const [plugin, dir] = process.argv.slice(2);
const dsh = await startDsh({ line: '0.2', plugin, dir });

/** @param {string} route @param {object} body */
async function post(route, body) {
  const reply = await postJson(dsh, route, body);
  if (!reply.ok) throw new Error(`${route}: ${reply.error}`);
  return reply;
}

try {
  // DSH goes on with a session only if its workspace exists, and every machine has this folder.
  dsh.workspaceId = (await dsh.call('workspace/create', { path: '/usr/share' })).workspace.workspaceId;
  // The minimal preset has a short prompt and few tools, which keeps the files small.
  const parent = await dsh.createSession({ agentPreset: 'minimal' });
  await parent.prompt('Read the order [[bash echo 订单 4107 for Larkspur]] [[say It is order 4107.]]');
  await parent.prompt('Refused [[fail 400]]');
  await parent.prompt('Sum it up [[usage {"input":1000,"cached":2000,"output":500}]] [[say One order.]]');
  await parent.rename('Orders');

  await post('inspector', { persistSession: true });
  const { child } = await post('fork', { id: parent.id, turn: 3, text: 'Say it briefly [[say One.]]' });
  await dsh.session(child).waitForTurn(3);
  for (const session of [parent, dsh.session(child)]) await captured(dsh, session);

  const offPeak = { cached: 1, uncached: 10, output: 100 };
  await post('prices', {
    date: '2026-12-01',
    currency: '¥',
    models: [{ names: [dsh.models.flash], offPeak }],
  });
  await post('prefs', { export: { includeTools: false }, sharing: { terms: ['Larkspur'] } });
  await post('capture', { enabled: true });
  await post('inspector', { reasoningEffort: 'low' });
  await post('export', { id: child, all: true, format: 'md' });
} finally {
  await dsh.close();
}

// DSH makes these anew.
for (const name of ['profiles', 'storages/session_projcache', '.credentials.yaml', '.anonymous-user-id']) {
  await fs.rm(path.join(dsh.home, name), { recursive: true });
}
