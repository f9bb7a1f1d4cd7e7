import assert from 'node:assert/strict';
import { once } from 'node:events';
import http from 'node:http';
import test from 'node:test';
import zlib from 'node:zlib';
import { Post, watchPosts } from './http.js';
import { Scope } from './scope.js';
import { Tap } from './tap.js';

// Older releases of Node's fetch do not report what they send.
const skip = process.versions.undici.localeCompare('7.11', 'en', { numeric: true }) < 0;

/** Watches posts to a server that refuses /refuse with a compressed reason. */
async function setUp(t) {
  const server = http.createServer(async (request, response) => {
    await request.toArray();
    if (request.url !== '/refuse') return response.end('an answer');
    response.writeHead(400, { 'content-encoding': 'br' }).end(zlib.brotliCompressSync('太长了'));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close());
  t.after(watchPosts());
  return async (path, init) =>
    (await fetch(`http://127.0.0.1:${server.address().port}${path}`, { method: 'POST', ...init })).text();
}

const described = (post) => ({ ...post.describe(), body: post.body().bytes() });

async function postsOf(work) {
  const scope = new Scope({});
  const posts = [];
  scope.onPost = (post) => posts.push(post);
  await scope.run(work);
  return posts.map(described);
}

test('each call gets its own posts, also on a socket that another opened', { skip }, async (t) => {
  const post = await setUp(t);
  const twice = (name) => async () => {
    await post('/', { body: `${name} 1` });
    await post('/', { method: 'GET' });
    await post('/', { body: new FormData() });
    await post('/', { body: `${name} 2` });
  };
  const [a, b] = await Promise.all([postsOf(twice('a')), postsOf(twice('b')), twice('no call')()]);
  assert.deepEqual(
    [...a, ...b].map(({ body, status, error, cut }) => [String(body), status, error, cut]),
    ['a 1', 'a 2', 'b 1', 'b 2'].map((body) => [body, 200, '', false]),
  );
});

test(
  'a request that an adapter sends in the middle of its stream belongs to its call',
  { skip },
  async (t) => {
    const post = await setUp(t);
    async function* adapter(name) {
      for (const attempt of [1, 2]) {
        await post('/', { body: `${name} ${attempt}` });
        yield* ['a', 'b'];
      }
    }
    async function read(name) {
      const scope = new Scope({});
      const posts = [];
      scope.onPost = (sent) => posts.push(sent);
      const observer = { add() {}, end() {} };
      for await (const chunk of new Tap(adapter(name), () => observer, scope)) {
        await post('/', { body: `the reader's own, after ${chunk}` });
      }
      return posts.map((sent) => String(sent.body().bytes()));
    }
    assert.deepEqual((await Promise.all([read('x'), read('y')])).flat(), ['x 1', 'x 2', 'y 1', 'y 2']);
  },
);

test("compression is undone where it can be, in a refusal's body too", { skip }, async (t) => {
  const post = await setUp(t);
  const sent = await postsOf(async () => {
    await post('/refuse', { body: zlib.zstdCompressSync('{}'), headers: { 'content-encoding': 'zstd' } });
    await post('/', { body: 'as it is', headers: { 'content-encoding': 'lz4' } });
  });
  assert.deepEqual(
    sent.map(({ body, packed, error }) => [String(body), packed, error]),
    [
      ['{}', false, '太长了'],
      ['as it is', true, ''],
    ],
  );
});

test('a body that was sent is either seen or said to be unreported', async (t) => {
  const post = await setUp(t);
  const [{ body, unreported }] = await postsOf(() => post('/', { body: 'sent' }));
  assert.deepEqual([String(body), unreported], skip ? ['', true] : ['sent', false]);
});

test('a body past the limit, or not sent to its end, is marked', () => {
  const kept = (contentLength, ...chunks) => {
    const post = new Post({ origin: 'http://localhost', path: '/', headers: [], contentLength });
    for (const chunk of chunks) post.addSent(chunk);
    const { body, cut } = described(post);
    return [body.length, cut];
  };
  assert.deepEqual(kept(null, Buffer.alloc(128 << 20), 'x', 'y'), [128 << 20, true]);
  assert.deepEqual(kept(9, 'ab', 'c'), [3, true]);
});
