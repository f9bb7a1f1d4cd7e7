// Findings and spend on sessions that real DSH held. An estimate must be near what the same job saves without its culprit.
import { captured, getJson, testPlugin } from '../rig/dumps.js';
import { expect, test } from '../rig/fixtures.js';

const read = (n) => `[[bash seq ${n}00 ${n}99]]`;

async function converse(dsh, name, model, prompts) {
  const session = await dsh.createSession();
  await session.rename(name); // so that no title call adds to the cost
  await session.selectModel(dsh.models[model]);
  for (const prompt of prompts) await session.prompt(prompt);
  await captured(dsh, session);
  return session;
}

/** Three turns, six calls. Unless it is told otherwise, the first finds nothing in the cache. */
async function runJob(dsh, name, model, start = '[[cache-miss]]') {
  const prompts = [`${name} ${start} ${read(1)} ${read(2)}`, `Go on ${read(3)}`, 'Sum it up'];
  const session = await converse(dsh, name, model, prompts);
  const { totals } = await getJson(dsh, `calls?id=${session.id}`);
  const { findings } = await getJson(dsh, `findings?id=${session.id}`);
  return { session, cost: totals.cost, findings };
}

/** The job just after another session, whose cache its first call should find. */
async function runWarmJob(dsh, name, model) {
  await converse(dsh, 'Warm-up', model, ['Hello']);
  return runJob(dsh, name, model, '');
}

function expectProved(wasteful, stock, finding) {
  expect.soft(wasteful.findings).toMatchObject([finding]);
  const ratio = wasteful.findings[0].cost / (wasteful.cost - stock.cost);
  console.log(
    `${finding.subject}, ${finding.form}: the estimate is ${Math.round(100 * ratio)}% of the difference`,
  );
  expect.soft(Math.abs(ratio - 1), finding.form).toBeLessThan(0.2);
}

test('an estimate is what the job saves without its culprit, and leads to its call', async ({
  startDsh,
  appFor,
  page,
}, testInfo) => {
  test.slow();
  const dsh = await startDsh({ extraPlugins: [testPlugin('wasteful')] });
  const stock = {
    flash: await runJob(dsh, 'Stock', 'flash'),
    pro: await runWarmJob(dsh, 'Stock on Pro', 'pro'),
  };
  const toggle = (command) => stock.flash.session.command(command);

  await test.step("stock DSH has no finding, and all that it sends counts as DSH's own", async () => {
    for (const { session, findings } of Object.values(stock)) {
      expect.soft(findings).toEqual([]);
      const { sections, tools } = await getJson(dsh, `upkeep?id=${session.id}&seq=6`);
      expect(Math.min(sections.length, tools.length)).toBeGreaterThan(5);
      expect.soft([...sections, ...tools].filter((part) => !part.stock)).toEqual([]);
      expect(tools.find(({ name }) => name === 'bash')).toMatchObject({ used: 3, calls: 6 });
    }
  });

  await toggle('/clock on');
  const clock = { kind: 'changing-prompt', subject: 'wasteful:now' };
  const replaced = await runWarmJob(dsh, 'Clock on Pro', 'pro');
  expectProved(replaced, stock.pro, { ...clock, form: 'replaced' });
  expectProved(await runJob(dsh, 'Clock', 'flash'), stock.flash, { ...clock, form: 'appended' });
  await toggle('/clock off');

  // Both start cold. From a warm cache, so short a job's tools cost no more than one block of the cache does.
  await toggle('/tracker on');
  const unused = await runJob(dsh, 'Tracker', 'flash');
  expectProved(unused, stock.flash, { kind: 'unused-tools', subject: 'tracker', form: 'server', count: 6 });

  const app = appFor(dsh);
  const dialog = page.locator('dialog').last();
  const shoot = (name) => page.screenshot({ path: testInfo.outputPath(`${name}.png`) });
  await test.step('the chat marks a turn, and the tab says why', async () => {
    await app.open(replaced.session);
    const mark = page.getByRole('button', { name: /^This turn lost about/ }).first();
    await expect
      .poll(() => mark.evaluate((node) => node.checkVisibility({ opacityProperty: true })))
      .toBe(true);
    await shoot('mark');
    await app.openTab('LLM Dump');
    const strip = page.getByRole('region', { name: 'What to change' });
    await expect(strip).toContainText('“wasteful:now” changed 5 times');
    await shoot('strip');
    await strip.getByRole('button', { name: /^Show call/ }).click();
    await expect(dialog.getByRole('tabpanel', { name: 'Diff' })).toContainText('The time is');
    await page.keyboard.press('Escape');
  });

  await test.step('spend leads to a session, its finding and the unused tools', async () => {
    await page.getByRole('button', { name: /^LLM Dumps/ }).click();
    await dialog.getByRole('button', { name: 'Est. cost' }).click();
    await expect(dialog.locator('tbody tr').first()).toContainText('Clock on Pro');
    await shoot('panel');
    await dialog.getByRole('button', { name: 'Spend' }).click();
    const findings = dialog.getByRole('region', { name: 'What to change' }).getByRole('listitem');
    await expect(findings).toHaveCount(2);
    await shoot('spend');
    await dialog.getByRole('button', { name: /^Tracker/ }).click();
    await expect(findings).toHaveCount(1);
    await findings.getByRole('button').click();
    const tool = dialog.locator('.rt-ask-name', { hasText: 'mcp__tracker__create_issue' });
    await expect(tool).toContainText(/never used.*so far/);
    await expect(tool).toBeInViewport();
    await shoot('tools');
  });
});

test('a rule that a compaction left out is marked, and reaches the model once it is put back', async ({
  app,
  dsh,
  page,
}, testInfo) => {
  const rule = 'Never touch the payments table.';
  const session = await dsh.createSession();
  await session.prompt('Look at the schema [[long 4000]]');
  await session.prompt(`${rule} [[long 4000]]`);
  await session.prompt('And the indexes? [[long 4000]]');
  await session.command('/compact');
  await session.prompt('Go on');
  await captured(dsh, session);
  const lastRequest = async () => JSON.stringify((await session.requests('chat')).at(-1).messages);
  expect(await lastRequest()).not.toContain(rule);

  await app.open(session);
  await page.getByRole('button', { name: /^A compaction left one of your instructions/ }).click();
  const answer = page.getByRole('tabpanel', { name: 'Compaction' });
  await expect(answer.getByRole('checkbox', { name: rule })).toBeChecked();
  await page.keyboard.press('Escape');

  await app.openTab('LLM Dump');
  const strip = page.getByRole('region', { name: 'What to change' });
  await strip.getByRole('listitem').filter({ hasText: rule }).getByRole('button').click();
  await answer.getByRole('button', { name: 'Put back…' }).click();
  await page.screenshot({ path: testInfo.outputPath('put-back.png') });
  await session.turn(() => answer.getByRole('button', { name: 'Send' }).click());
  expect(await lastRequest()).toContain(rule);
  await expect(page.locator('[data-kind="dropped-instruction"]')).toHaveCount(0);
});
