// Writes synthetic format-1 dump folders that look like coding-agent sessions.
// The same size and seed always give the same bytes. Prints a JSON summary.
//
//   node make-dumps.mjs OUT_DIR --size small|large|huge|pruned|many [--seed N]

import { createHash } from 'node:crypto';
import { closeSync, mkdirSync, openSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';

/** @typedef {{type: string, text?: string, id?: string, name?: string, arguments?: string}} Block */
/** @typedef {{value: any, hash: string, bytes: Buffer}} Stored A value, its SHA-1 and its canonical JSON. */

// Sessions, and requests in each.
const SIZES = { small: [1, 132], large: [1, 2000], huge: [1, 20000], pruned: [1, 20000], many: [500, 50] };
const CONTEXT_LIMIT = 1_500_000; // bytes of messages that trigger a compaction
// The size "pruned" follows DSH's defaults for a window of 1M tokens, at 4 bytes each.
const PRESSURE = { limit: 3_200_000, retained: 640_000, longest: 8192, head: 4096, tail: 1024 };
const ROUTE = { model: 'deepseek-chat', provider: 'deepseek' };

const {
  values,
  positionals: [outDir],
} = parseArgs({
  allowPositionals: true,
  options: { size: { type: 'string' }, seed: { type: 'string', default: '1' } },
});
if (!outDir || !Object.hasOwn(SIZES, values.size ?? '') || !/^\d+$/.test(values.seed)) {
  console.error('usage: node make-dumps.mjs OUT_DIR --size small|large|huge|pruned|many [--seed N]');
  process.exit(2);
}

let state = Math.imul(Number(values.seed), 0x2c1b3c6d) + SIZES[values.size][1];
/** A uniform number in [0, 1) from a seeded 32-bit mixer. */
function random() {
  let x = (state = (state + 0x9e3779b9) | 0);
  x = Math.imul(x ^ (x >>> 16), 0x21f0aaad);
  x = Math.imul(x ^ (x >>> 15), 0x735a2d97);
  return ((x ^ (x >>> 15)) >>> 0) / 2 ** 32;
}
const between = (low, high) => low + Math.floor(random() * (high - low + 1));
const pick = (list) => list[between(0, list.length - 1)];
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const hex = (digits) => times(digits, () => between(0, 15).toString(16)).join('');
const uuid = () => [8, 4, 4, 4, 12].map(hex).join('-');

// Words follow a steep rank curve: a few appear everywhere, most only a handful of times.
const COMMON =
  'the to of request error file value config session cache test build index stream token retry parse handler timeout buffer schema worker queue socket'.split(
    ' ',
  );
const SYLLABLES = 'ka lo mi ren tor vex sul dra pin quo bel nar zim fos gut hap jor wen yil cre'.split(' ');
const WORDS = [...COMMON, ...times(40_000, () => times(between(2, 4), () => pick(SYLLABLES)).join(''))];
const CHINESE =
  '请求 失败 配置 会话 缓存 测试 构建 索引 压缩 上下文 工具 结果 超时 重试 导出 目录 权限 数据库 连接 已完成'.split(
    ' ',
  );
const word = () => WORDS[Math.floor(WORDS.length ** random()) - 1];
const words = (low, high) => times(between(low, high), word).join(' ');
const chinese = () => times(between(3, 9), () => pick(CHINESE)).join('') + '。';
const path = () => `src/${word()}/${word()}.${pick(['go', 'ts', 'py', 'md'])}`;

const proseLine = () => (random() < 0.1 ? chinese() : `${words(6, 18)}.`);
const CODE = [
  () => `func ${word()}(${word()} *${word()}, n int) error {`,
  () => `\tif err := ${word()}.${word()}(ctx, "${word()}"); err != nil {`,
  () => `\t\treturn fmt.Errorf("${words(2, 4)}: %w\\n", err)`,
  () => `\tconst ${word()} = items.filter((x) => x.${word()} < ${between(0, 9999)} && x.${word()});`,
  () => `\t// ${proseLine()}`,
  () => '}',
];
const LOG = [
  () =>
    `${between(10, 23)}:${between(10, 59)}:${between(10, 59)} ${pick(['INFO', 'INFO', 'WARN', 'ERROR'])} ${words(4, 10)} id=${hex(8)}`,
  () => `${path()}:${between(1, 900)}: ${words(3, 9)}`,
  () => `{"${word()}":"${words(1, 4)}","dir":"C:\\\\work\\\\${word()}","ms":${between(1, 5000)}}`,
  () =>
    random() < 0.3
      ? `\u001b[32m${pick(['✅', '❌', '🚀', '🔥'])}\u001b[0m ${chinese()}`
      : `--- PASS: Test${word()}`,
];

/** Lines from `line`, until the text is at least `size` characters long. */
function fill(size, line = proseLine) {
  let text = line();
  while (text.length < size) text += '\n' + line();
  return text;
}

/** Tool output. Most results are small; one in twenty-five is 30 to 130 KB. */
function toolOutput() {
  const roll = random();
  const size =
    roll < 0.6 ? between(40, 2000) : roll < 0.96 ? between(2000, 17_000) : between(30_000, 130_000);
  const style = pick([CODE, LOG]);
  return fill(size, () => pick(style)());
}

const TOOL_NAMES =
  'bash read write edit glob grep todo skill ask_user web_search web_fetch subagent job_start job_output job_kill lint format test build diff commit blame outline rename plan'.split(
    ' ',
  );
const TOOLS = TOOL_NAMES.map((name) => ({
  name,
  description: fill(520),
  parameters: {
    type: 'object',
    properties: Object.fromEntries(
      ['path', 'query', 'note'].map((key) => [key, { type: 'string', description: words(8, 14) }]),
    ),
    required: ['path'],
  },
}));
const SYSTEM_PROMPT = `You are a coding agent.\n${fill(9500)}`;

/** JSON with sorted keys and no whitespace. No value made here has integer-like keys. */
const sortedJson = (value) =>
  JSON.stringify(value, (_, v) =>
    v?.constructor === Object
      ? Object.fromEntries(Object.entries(v).sort(([a], [b]) => (a < b ? -1 : 1)))
      : v,
  );
/** @returns {Block} */
const text = (body, type = 'text') => ({ type, text: body });
const tokens = (bytes) => Math.ceil(bytes / 4);

/** Writes one session folder of exactly `count` requests and describes it. */
function writeSession(sessionId, count, clock) {
  mkdirSync(join(outDir, sessionId), { recursive: true });
  const files = ['objects', 'requests', 'responses'].map((name) =>
    openSync(join(outDir, sessionId, `${name}.jsonl`), 'w'),
  );
  const [objectsFile, requestsFile, responsesFile] = files;
  let [seq, written] = [0, 0];
  const append = (file, row) => (written += writeSync(file, JSON.stringify(row) + '\n'));
  /** @type {Stored[]} */ let context = [];
  /** @type {Stored[]} */ let previous = [];
  let running = createHash('sha1'); // covers a request's JSON up to the last message of `previous`
  let previousHead = '';
  const sizeOf = (list) => list.reduce((sum, item) => sum + item.bytes.length, 0);
  const now = (ms) => new Date((clock += ms)).toISOString();

  /** Adds a value to objects.jsonl. Every message has its own id, so none repeats. @returns {Stored} */
  function store(value) {
    const bytes = Buffer.from(sortedJson(value));
    const hash = createHash('sha1').update(bytes).digest('hex');
    append(objectsFile, { h: hash, v: value });
    return { value, hash, bytes };
  }
  const message = (role, content, source, extra) => store({ role, content, source, ...extra, id: uuid() });
  const userRole = (kind, body) => message('user', [text(body)], { kind });

  /**
   * Records one request and its response.
   * @param {Stored[]} messages @param {Stored | null} tools @param {Block[]} blocks
   */
  function call(messages, tools, blocks, { maxTokens = 8192, ...extra } = {}) {
    const rest = { ...ROUTE, ...extra, sessionId }; // the fields that sort between "messages" and "tools"
    const head = `{"maxTokens":${maxTokens},"messages":[`;
    let prefixLen = 0;
    while (prefixLen < messages.length && messages[prefixLen] === previous[prefixLen]) prefixLen++;
    const appended = prefixLen === previous.length && head === previousHead;
    if (!appended) running = createHash('sha1').update(head);
    for (let i = appended ? prefixLen : 0; i < messages.length; i++)
      running.update(i ? ',' : '').update(messages[i].bytes);
    const whole = running.copy().update(`],${sortedJson(rest).slice(1, -1)}`);
    if (tools) whole.update(',"tools":').update(tools.bytes);
    const sha1 = whole.update('}').digest('hex');

    seq++;
    const suffix = messages.slice(prefixLen);
    append(requestsFile, {
      at: now(between(50, 4000)),
      seq,
      sessionId,
      ...ROUTE,
      messageCount: messages.length,
      toolCount: tools ? TOOLS.length : 0,
      prefixLen,
      suffix: suffix.map((item) => item.hash),
      tools: tools?.hash ?? null,
      top: { ...rest, maxTokens },
      sha1,
    });
    const ms = between(600, 9000);
    const toolTokens = tokens(tools?.bytes.length ?? 0);
    const usage = {
      inputTokens: tokens(sizeOf(suffix)) + (prefixLen ? 0 : toolTokens),
      outputTokens: tokens(JSON.stringify(blocks).length),
      cacheReadTokens: prefixLen ? tokens(sizeOf(messages.slice(0, prefixLen))) + toolTokens : 0,
    };
    const reason = { kind: blocks.some((block) => block.type === 'tool-call') ? 'tool-calls' : 'stop' };
    append(responsesFile, { seq, request: sha1, at: now(ms), ms, reason, usage, blocks, interrupted: false });
    [previous, previousHead] = [[...messages], head];
  }

  /** Cuts the middle out of a long tool result, which keeps its id. @param {Stored} item */
  function prune(item) {
    const body = item.value.content[0].text;
    if (item.value.role !== 'tool' || body.length <= PRESSURE.longest) return item;
    const ends = [body.slice(0, PRESSURE.head), body.slice(-PRESSURE.tail)];
    const pruned = ends.join('\n\n[... tool result middle pruned ...]\n\n').toWellFormed();
    return store({ ...item.value, content: [text(pruned)] });
  }

  /** As DSH does: prunes first, and summarizes all but the newest messages only if that is not enough. */
  function relievePressure() {
    context = context.map(prune);
    if (sizeOf(context) <= PRESSURE.limit) return;
    let from = context.length;
    for (let retained = 0; retained < PRESSURE.retained || context[from].value.role === 'tool';) {
      retained += context[--from].bytes.length;
    }
    context = [system, userRole('compact-checkpoint', fill(6000)), ...context.slice(from)];
  }

  const tools = store(TOOLS);
  const system = message('system', [text(SYSTEM_PROMPT)], { kind: 'system-prompt' });
  context.push(system, userRole('agent-instructions', fill(1500)), userRole('skill-catalog', fill(800)));
  let stepsLeft = 0;
  while (seq < count) {
    if (stepsLeft === 0) {
      stepsLeft = between(2, 16);
      context.push(
        userRole('user', fill(between(30, 500))),
        userRole('time-context', `Current time: ${now(between(5000, 90_000))}`),
      );
    }
    if (values.size === 'pruned') {
      if (sizeOf(context) > PRESSURE.limit) relievePressure();
    } else if (sizeOf(context) > CONTEXT_LIMIT) {
      // A checkpoint replaces the history; the turn's prompt survives only if it is among the last messages.
      context = [system, userRole('compact-checkpoint', fill(6000)), ...context.slice(-2)];
    }
    const endsTurn = --stepsLeft === 0 || seq === count - 1;
    const toolCalls = times(endsTurn ? 0 : random() < 0.15 ? 2 : 1, () => ({
      type: 'tool-call',
      id: `call_${hex(16)}`,
      name: pick(TOOL_NAMES),
      arguments: JSON.stringify({ path: path(), query: words(1, 8) }),
    }));
    const blocks = [
      text(fill(between(80, 1200)), 'reasoning'),
      text(fill(endsTurn ? between(300, 2500) : 20)),
      ...toolCalls,
    ];
    call(context, tools, blocks);
    if (seq === count) break; // the newest reply exists only in responses.jsonl
    context.push(message('assistant', blocks, { kind: 'model', ...ROUTE }));
    for (const { id } of toolCalls) {
      context.push(
        message(
          'tool',
          [text(toolOutput())],
          { kind: 'tool', callId: id },
          { toolCallId: id, isError: random() < 0.05 },
        ),
      );
    }
    if (seq === 1) {
      // Request 2 is the one-shot title call: same session, unrelated messages, no tools.
      const ask = userRole('session-title', `Write a short title for: ${words(8, 20)}`);
      call([ask], null, [text(words(3, 6))], { maxTokens: 64, purpose: 'session-title' });
    }
  }
  files.forEach((file) => closeSync(file));
  return { id: sessionId, requests: count, bytes: written };
}

const [sessionCount, requests] = SIZES[values.size];
const sessions = times(sessionCount, (i) =>
  writeSession(
    `session-${uuid()}`,
    sessionCount === 1 ? requests : between(requests - 20, requests + 20),
    Date.UTC(2026, 0, 5, 9 + i),
  ),
);
const total = (key) => sessions.reduce((sum, session) => sum + session[key], 0);
console.log(
  JSON.stringify({
    sessions: sessionCount,
    requests: total('requests'),
    bytes: total('bytes'),
    firstId: sessions[0].id,
  }),
);
