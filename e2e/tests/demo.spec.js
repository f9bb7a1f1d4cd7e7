import { addSamples, headlines, startBare } from '../demo/samples.js';
import { getJson } from '../rig/dumps.js';
import { expect, test } from '../rig/fixtures.js';

test('the sessions of `make run` show each headline that it prints', async ({ line }) => {
  const dsh = await startBare({ line });
  try {
    await addSamples(dsh);
    const { sessions } = await getJson(dsh, 'overview');
    const about = ({ title }, route, query = '') =>
      getJson(dsh, `${route}?id=${sessions.find((session) => session.title === title).id}${query}`);
    const findings = (headline) => async () => (await about(headline, 'findings')).findings;

    await expect.poll(findings(headlines.waste)).toMatchObject([{ subject: 'wasteful:now' }]);
    await expect.poll(findings(headlines.dropped)).toMatchObject([{ kind: 'dropped-instruction' }]);
    const { experiments } = await about(headlines.cause, 'experiments', '&seq=3');
    expect(experiments).toMatchObject([{ verdict: 'found', excerpt: 'Customers must never see decimals.' }]);
    const { calls } = await about(headlines.rebuilt, 'calls');
    expect(calls.map(({ rebuilt }) => rebuilt)).toEqual([true, true, true, true]);
  } finally {
    await dsh.close();
  }
});
