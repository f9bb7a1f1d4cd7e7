import assert from 'node:assert/strict';
import test from 'node:test';
import { describeSession } from './sessions.js';

test('any call may start a dump, so each has the title, which is looked up once', (t) => {
  const session = { header: { id: 's' } };
  const get = t.mock.fn(() => ({ title: 'Inherited' }));
  const services = { sessionTitle: { get } };
  const title = (renamed) => describeSession({ get: (name) => services[name] }, session, renamed).title;
  assert.deepEqual([title(), title(), title('New'), title()], ['Inherited', 'Inherited', 'New', 'New']);
  assert.equal(get.mock.callCount(), 1);
});
