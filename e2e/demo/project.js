// The tiny project that the sample sessions are about.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs/promises';
import path from 'node:path';

const projectFiles = {
  'AGENTS.md': '# Shop\n\nPrices are whole cents. Run `python3 test_cart.py` after each change.\n',
  'NOTES.md': '# Notes\n\nShip on Fridays.\nCustomers must never see decimals.\nAsk Finance about refunds.\n',
  'cart.py': `def total(items):
    return sum(item.cents for item in items)
`,
  'test_cart.py': `from types import SimpleNamespace as Item
from cart import total

assert total([Item(cents=250, quantity=3)]) == 750
print("ok")
`,
  'orders.log': Array.from(
    { length: 90 },
    (_, i) =>
      `order=${4100 + i} status=${i % 30 === 7 ? 'timeout' : 'paid'} ms=${i % 30 === 7 ? 5000 : 80 + i}\n`,
  ).join(''),
};

/** @param {string} folder */
export async function writeProject(folder) {
  for (const [name, text] of Object.entries(projectFiles)) await fs.writeFile(path.join(folder, name), text);
  // Without a repository of its own, DSH would take the enclosing checkout for the project.
  execFileSync('git', ['init', '--quiet'], { cwd: folder });
}
