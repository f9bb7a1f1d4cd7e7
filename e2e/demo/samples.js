// The sessions of `make run`. Only the model is scripted: every finding is one that the plugin makes.
import { captured, getJson, postJson, testPlugin } from '../rig/dumps.js';
import { solidImage, startDsh, waitFor } from '../rig/index.js';
import { writeProject } from './project.js';

/** @typedef {import('../rig/dsh.js').Dsh} Dsh @typedef {import('../rig/session.js').Session} Session */

/** Each headline, the title of the session that shows it, and where to look there. */
export const headlines = {
  waste: {
    shows: 'A wasteful plugin, named',
    title: 'Fix the cart total',
    where: 'Open the LLM Dump tab. The finding is at the top, and Show call has the evidence.',
  },
  dropped: {
    shows: 'A dropped instruction',
    title: 'Find the slow orders',
    where: 'Open the LLM Dump tab. Show call leads to the compaction, and to Put back.',
  },
  cause: {
    shows: 'The cause of an answer',
    title: 'Format the price',
    where: 'Press the eye under the last reply, then the Why? tab.',
  },
  rebuilt: {
    shows: 'A past session, rebuilt',
    title: 'From before the install',
    where: "Open the LLM Dump tab, then Calls. Each was rebuilt from DSH's log, without the model.",
  },
};

/**
 * Starts a DSH that has a wasteful plugin, and not yet ours.
 * @param {Pick<import('../rig/dsh.js').DshOptions, 'line' | 'dir'>} options
 */
export const startBare = (options) =>
  startDsh({ ...options, plugin: false, extraPlugins: [testPlugin('wasteful')] });

/**
 * Holds a session, installs the plugin, and holds the others.
 * @param {Dsh} dsh from `startBare`
 */
export async function addSamples(dsh) {
  /** @param {string} title @param {(session: Session, dsh: Dsh) => Promise<void>} converse */
  async function hold(title, converse) {
    const session = await dsh.createSession();
    await session.rename(title);
    await converse(session, dsh);
    return session;
  }

  await writeProject(dsh.workspace);
  const past = await hold(headlines.rebuilt.title, readTwice);
  await dsh.stop();
  await dsh.installation.addPlugin();
  await dsh.start();
  await waitFor('the host', async () => (await getJson(dsh, 'status')).host === 'running');
  await post(dsh, 'rebuild', { id: past.id });

  await hold('Release notes', failedCall);
  await hold(headlines.cause.title, followNotes);
  await hold(headlines.dropped.title, compactRuleAway);
  await hold(headlines.waste.title, workUnderClock);
}

/** @param {Dsh} dsh @param {string} route @param {object} body */
async function post(dsh, route, body) {
  const reply = await postJson(dsh, route, body);
  if (!reply.ok) throw new Error(`${route}: ${reply.error}`);
}

/** Another plugin puts the time in the system prompt, so that it changes with each call. @param {Session} session */
async function workUnderClock(session) {
  await session.command('/clock on');
  await session.prompt(
    'Why does the cart test fail? [[bash python3 test_cart.py]] [[bash cat cart.py]] ' +
      '[[say `total` adds each price once and ignores `quantity`, so three items at 250 come to 250.]]',
  );
  await session.prompt(
    "Fix it and run the test again. [[bash sed -i.bak 's/item.cents/item.cents * item.quantity/' cart.py]] " +
      '[[bash python3 test_cart.py]] [[say Each price is now multiplied by its quantity, and the test passes.]]',
  );
  await session.prompt('Would this colour suit the checkout button? [[say Yes, with white text on it.]]', {
    images: [solidImage()],
  });
  await session.command('/clock off');
}

/** The scripted summary keeps only the first prompt. @param {Session} session */
async function compactRuleAway(session) {
  await session.prompt(
    'Find the slow orders in the log. [[bash cat orders.log]] ' +
      '[[say Orders 4107, 4137 and 4167 timed out after 5 s. The others took under 200 ms.]]',
  );
  await session.prompt('Never touch the payments table. [[say Understood.]]');
  await session.prompt('Is there a pattern? [[say Every 30th order fails, which suggests a periodic job.]]');
  await session.command('/compact');
  await session.prompt('Count the timeouts once more. [[bash grep -c timeout orders.log]]');
}

/** The answer depends on one line of a file, which the search then finds. @param {Session} session @param {Dsh} dsh */
async function followNotes(session, dsh) {
  await session.prompt('Read the notes. [[bash cat NOTES.md]] [[say I have read them.]]');
  await session.prompt(
    'How should 749 cents be shown? [[when never see decimals => Round it and show $7.]] [[say Show $7.49.]]',
  );
  await captured(dsh, session);
  const { calls } = await getJson(dsh, `calls?id=${session.id}`);
  await post(dsh, 'bisect', { id: session.id, seq: calls.at(-1).seq, match: 'Round it' });
}

/** @param {Session} session */
async function readTwice(session) {
  await session.prompt('How is the log laid out? [[bash cat orders.log]] [[say One order a line.]]');
  await session.prompt('Which order was the slowest? [[bash cat orders.log]] [[say 4107, at 5 s.]]');
}

/** @param {Session} session */
async function failedCall(session) {
  await session.prompt('Draft the release notes. [[flaky]] [[say Cart totals now respect quantities.]]');
  await session.prompt('把它翻译成中文。 [[fail 400]]');
  await session.prompt('请再试一次。 [[say 购物车总价现在会按数量计算。]]');
}
