// `make run`: a DSH with the plugin, the scripted model and sample sessions, until Ctrl+C.
import fs from 'node:fs/promises';
import path from 'node:path';
import { rigDir } from '../rig/paths.js';
import { addSamples, headlines, startBare } from './samples.js';

const line = /** @type {import('../rig/lines.js').LineName} */ (process.argv[2]);
const dir = path.join(rigDir, `run-${line}`);

// Listening from the start means that an early Ctrl+C also ends in a clean stop.
const interrupted = new Promise((resolve) => {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, resolve);
});

await fs.rm(dir, { recursive: true, force: true });
const dsh = await startBare({ line, dir });
try {
  await addSamples(dsh);
  const guide = Object.values(headlines).map(
    ({ shows, title, where }) => `${shows}: the session "${title}"\n    ${where}`,
  );
  console.log(`
DSH ${line} is running with dsh-retake and a scripted model:

    ${dsh.loginUrl}

${guide.join('\n')}

Ctrl+C stops everything.
DSH_HOME is ${path.relative('', dsh.home)}; the next run replaces it.`);

  const crashed = dsh.process?.finished().then(({ stderr }) => stderr);
  const errors = await Promise.race([interrupted.then(() => undefined), crashed]);
  if (errors !== undefined) {
    console.error(`DSH exited by itself:\n${errors}`);
    process.exitCode = 1;
  }
} finally {
  await dsh.close();
}
