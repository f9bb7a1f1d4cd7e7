import fs from 'node:fs';
import path from 'node:path';
import { postJson } from '../rig/dumps.js';
import { expect, test } from '../rig/fixtures.js';

test('a log with a damaged header is named and passed over @0.1 @0.1.5', async ({ startDsh }) => {
  const dsh = await startDsh();
  await postJson(dsh, 'capture', { enabled: false });
  const ids = [];
  for (const title of ['Sound', 'Damaged', 'Emptied']) {
    const session = await dsh.createSession();
    await session.rename(title);
    await session.prompt(title);
    ids.push(session.id);
  }
  const [sound, damaged, emptied] = ids;
  await dsh.restart();
  const logOf = (id) => fs.globSync(path.join(dsh.home, 'sessions/*', id, '*.jsonl*'))[0];
  fs.writeFileSync(logOf(damaged), fs.readFileSync(logOf(damaged)).fill(0, 0, 32));
  fs.writeFileSync(logOf(emptied), '');

  const result = await postJson(dsh, 'rebuild', { all: true });
  expect(result).toMatchObject({ calls: 1, sessions: [{ id: sound }] });
  expect(result.failed.map(({ id }) => id).sort()).toEqual([damaged, emptied].sort());
  for (const { error } of result.failed) expect(error).toMatch(/corrupt|header/);
  expect(await postJson(dsh, 'rebuild', { id: 'session-unknown' })).toMatchObject({ code: 'NOT_FOUND' });
});
