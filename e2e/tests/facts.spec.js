import path from 'node:path';
import { dumpDir, getJson, readDump, readLines, testPlugin } from '../rig/dumps.js';
import { expect, test } from '../rig/fixtures.js';

test('a call is stored with what DSH knew of it @0.1', async ({ startDsh }) => {
  const dsh = await startDsh({ extraPlugins: [testPlugin('router')] });
  const session = await dsh.createSession();
  await session.prompt('One [[bash echo hi]] [[flaky]]');
  await session.prompt('A canned answer, please');
  await session.send('Aborted [[say Half an answer]] [[hang]]');
  await expect
    .poll(async () => JSON.stringify(await session.requests('chat')))
    .toContain('"reply":"Half an answer"');
  await session.cancel();
  await dsh.call('session/selectModel', {
    sessionId: session.id,
    provider: 'router',
    model: 'deepseek-v4-pro',
  });
  await session.prompt('Forwarded');
  const replies = (await session.events()).filter(({ type }) => type === 'assistant/message');
  await dsh.stop();

  const dir = dumpDir(dsh, session.id);
  const { chat, title } = Object.groupBy(readDump(dir), ({ top }) => (top.purpose ? 'title' : 'chat'));
  const steps = chat.map(({ turn, step }) => `${turn}.${step}`);
  expect(steps).toEqual(['1.1', '1.2', '1.2', '2.1', '3.1', '4.1', '4.1']);
  expect(chat[3].response.blocks).toEqual([{ type: 'text', text: 'Canned.' }]);

  const named = chat.filter(({ response }) => response.replyId);
  expect(named.map(({ turn, step, response }) => [turn, step, response.replyId])).toEqual(
    replies.map(({ data }) => [data.turn, data.step, data.message.id]),
  );
  expect(named).not.toContain(chat[1]); // the attempt that failed

  const [outer, inner] = chat.slice(-2);
  expect(chat.filter(({ forwardedBy }) => forwardedBy)).toEqual([inner]);
  expect(named).toContain(outer);
  expect([outer.provider, inner.forwardedBy]).toEqual(['router', outer.callId]);
  for (const fact of ['step', 'forwardedBy', 'sections']) expect(title[0]).not.toHaveProperty(fact);

  const stored = readLines(path.join(dir, 'objects.jsonl')).filter(({ h }) => h === chat[0].sections);
  expect([stored.length, chat[1].sections]).toEqual([1, chat[0].sections]);
  const { system, messages } = chat[0].request;
  const prompt = Buffer.from(system ?? messages[0].content[0].text);
  const texts = new Map(
    stored[0].v.map(({ name, start, end }) => [name, prompt.subarray(start, end).toString()]),
  );
  expect(texts.get('router:city')).toBe('The user is in 北京.');
  expect([...texts.values()].join('\n\n')).toBe(prompt.toString());
});

test('a branch has its source, also where its header no longer says', async ({ startDsh }) => {
  const env = { BRANCHES_NAME_NO_PARENT: '1' };
  const dsh = await startDsh({ extraPlugins: [testPlugin('router')], env });
  const source = await dsh.createSession();
  await source.prompt('One');
  const { sessionId } = await dsh.call('session/fork', { sessionId: source.id });
  const listed = (await dsh.listSessions()).find((session) => session.sessionId === sessionId);
  expect(listed.parentSessionId).toBeUndefined();

  await dsh.session(sessionId).prompt('Two');
  await expect.poll(async () => (await getJson(dsh, `stream?id=${sessionId}`)).meta.parent).toBe(source.id);
});
