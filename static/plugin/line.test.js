import assert from 'node:assert/strict';
import test from 'node:test';
import { checkAtBoot } from './line.js';

test('a DSH that lacks a private method is named at boot', (t) => {
  const method = () => {};
  const services = {
    agents: { create: method },
    agentDefaultModel: { currentSelection: method },
    workspaceRegistry: { archiveSession: method },
    sessionQuery: { observeSession: method },
    sessionController: { resolveAgent: method, agents: { ctx: { get: method } } },
  };
  const warn = t.mock.method(console, 'warn', () => {});
  checkAtBoot({ get: (name) => services[name], inject: ([name], run) => name in services && run() });
  assert.deepEqual(
    warn.mock.calls.map((call) => call.arguments[0]),
    ['dsh-retake: Edit, Retry and Redo are off, since this DSH lacks sessionController.agents.composeAgent'],
  );
});
