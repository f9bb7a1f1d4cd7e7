import { randomUUID } from 'node:crypto';
import { lineOf } from './line.js';

/**
 * Lets the host send a message that the user has confirmed.
 * @param {import('./index.js').Context} ctx
 * @param {import('./host.js').Host} host
 */
export function offerPrompts(ctx, host) {
  host.operations.sendPrompt = async (/** @type {{ id: string, text: string }} */ { id, text }) => {
    const agent = await lineOf(ctx).agentOf(ctx, id);
    const rpcId = randomUUID();
    agent.followup({
      id: rpcId,
      role: 'user',
      content: [{ type: 'text', text }],
      source: { kind: 'user', rpcId },
    });
  };
}
