import fs from 'node:fs';
import path from 'node:path';

/** @param {string} file @param {unknown} value */
const writeJson = (file, value) => fs.writeFileSync(file, JSON.stringify(value));

/**
 * Makes a DSH home with the session `parent`, its subagents, and forks of other sessions, or finds it from an earlier
 * run. Every dump is a link to the files of the smallest session of `many`, so thousands take little disk.
 * @param {import('./bench.mjs').Bench} bench
 * @param {{ subagents: number, forks: number }} counts
 */
export function crowd(bench, { subagents, forks }) {
  const many = bench.corpus('many');
  const home = `${many.home}-crowd-${subagents}-${forks}`;
  const root = path.join(home, 'llm-dumps');
  const forksFile = path.join(home, 'dsh-retake', 'forks.json');
  if (fs.existsSync(forksFile)) return { home, root };

  const size = (/** @type {string} */ file) => fs.statSync(path.join(many.root, file)).size;
  const [smallest] = fs.globSync('*/objects.jsonl', { cwd: many.root }).sort((a, b) => size(a) - size(b));
  const sample = path.join(many.root, path.dirname(smallest));
  const files = fs.globSync('*.jsonl', { cwd: sample });
  /** @param {string} id @param {object} meta */
  const addDump = (id, meta) => {
    fs.mkdirSync(path.join(root, id), { recursive: true });
    for (const file of files) fs.linkSync(path.join(sample, file), path.join(root, id, file));
    writeJson(path.join(root, id, 'session.json'), { title: id, workspace: '/work', ...meta });
  };

  fs.rmSync(home, { recursive: true, force: true }); // of a run that was interrupted
  addDump('parent', {});
  for (let i = 0; i < subagents; i++) addDump(`subagent-${i}`, { parent: 'parent', subagent: true });
  const records = [];
  for (let i = 0; i < forks; i++) {
    const record = { child: `fork-${i}`, parent: `other-${i % 1000}`, turn: 1, number: 2, replaces: 'm' };
    addDump(record.child, { parent: record.parent });
    records.push(record);
  }
  fs.mkdirSync(path.dirname(forksFile));
  writeJson(forksFile, { forks: records });
  return { home, root };
}
