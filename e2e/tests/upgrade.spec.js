// A home that the release at commit d6a8f08 wrote (see e2e/upgrade/write-home.js), opened by today's plugin.
import fs from 'node:fs';
import path from 'node:path';
import { dumpDir, getJson, postJson, readDump, readLines } from '../rig/dumps.js';
import { expect, test } from '../rig/fixtures.js';

const released = { home: path.join(import.meta.dirname, '../upgrade/home-d6a8f08') };
const AUDIT_LOG = 'dsh-retake/audit/audit.jsonl';

test('all that the first release stored is found, and its sessions go on', async ({ startDsh }) => {
  const [{ parent, child }] = JSON.parse(
    fs.readFileSync(path.join(released.home, 'dsh-retake/forks.json')),
  ).forks;
  const dsh = await startDsh({ web: false });
  fs.cpSync(released.home, dsh.home, { recursive: true });
  await dsh.start();
  const versions = async () => (await getJson(dsh, `versions?id=${parent}&turn=3`)).versions;

  await test.step('every request, with its title and parent', async () => {
    const { sessions } = await getJson(dsh, 'overview');
    expect(sessions).toMatchObject([
      { id: parent, title: 'Orders', workspace: '/usr/share', requests: 5 },
      { id: child, title: 'Orders (v2)', parent, requests: 1 },
    ]);
    for (const id of [parent, child]) {
      for (const { seq, request } of readDump(dumpDir(released, id))) {
        expect((await getJson(dsh, `request?id=${id}&seq=${seq}`)).request).toEqual(request);
      }
    }
    const { entries, damage } = await getJson(dsh, `stream?id=${parent}`);
    expect(damage).toEqual([]);
    expect(entries.at(-1)).toMatchObject({ type: 'assistant', summary: 'One order.' });
    expect(await postJson(dsh, 'rebuild', { all: true })).toMatchObject({ calls: 0, checked: 2, failed: [] });
  });

  await test.step("the turns, and their cost at the user's prices", async () => {
    const { calls, pricing } = await getJson(dsh, `calls?id=${parent}`);
    expect(calls.map(({ turn }) => turn)).toEqual([1, 1, 1, 2, 3]);
    expect(pricing).toMatchObject({ currency: '¥', date: '2026-12-01' });
    expect(calls.at(-1).cost * 1e6).toBeCloseTo(2000 * 1 + 1000 * 10 + 500 * 100);
  });

  await test.step('the versions, the settings and the export', async () => {
    expect(await versions()).toMatchObject([
      { session: parent, number: 1 },
      { session: child, number: 2 },
    ]);
    const { prefs } = await getJson(dsh, 'prefs');
    expect(prefs).toMatchObject({ export: { includeTools: false }, sharing: { terms: ['Larkspur'] } });
    const { settings, problems } = await getJson(dsh, 'inspector');
    expect(settings).toMatchObject({ persistSession: true, reasoningEffort: 'low' });
    expect(problems).toEqual([]);
    expect((await getJson(dsh, 'totals')).exports.files).toBe(1);

    const { files } = await postJson(dsh, 'export', { id: parent, all: true });
    expect(fs.readFileSync(files[0], 'utf8')).toContain('订单 4107 for [MASKED:term-1]');
  });

  await test.step('a new turn adds to the dump and the audit log, and a retry is the next version', async () => {
    await dsh.session(parent).prompt('After the upgrade [[say Still here.]]');
    const newest = async () => (await getJson(dsh, `calls?id=${parent}`)).calls.at(-1);
    await expect.poll(newest).toMatchObject({ seq: 6, turn: 4, effort: 'low', status: 'stop' });

    const retried = await postJson(dsh, 'fork', { id: parent, turn: 3 });
    expect((await versions()).at(-1)).toMatchObject({ session: retried.child, number: 3 });

    const audited = readLines(path.join(released.home, AUDIT_LOG));
    const audit = () => readLines(path.join(dsh.home, AUDIT_LOG));
    await expect.poll(() => JSON.stringify(audit())).toContain('After the upgrade');
    expect(audit().slice(0, audited.length)).toEqual(audited);
  });
});
