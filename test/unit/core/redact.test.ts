import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { createRedactor } from '../../../core/base/redact.js';
import { redactStream } from '../../../core/base/redact-stream.js';
import { createWorkerRedactor } from '../../../worker/secrets.js';

const secret = 'p@ss/"word"-0123456789';
const redactor = createRedactor([secret, '0123456789-tail', 'short'], [/card-\d+/i, /4242\d{4}/]);

test.each([
  [`a ${secret} b ${secret}`, 'a [redacted] b [redacted]'],
  [JSON.stringify({ secret }), '{"secret":"[redacted]"}'],
  [`?q=${encodeURIComponent(secret)}`, '?q=[redacted]'],
  [`${secret}-tail`, '[redacted]'],
  [`cut ${secret.slice(0, 12)}…`, 'cut [redacted]…'],
  ['CARD-1 and card-22', '[redacted] and [redacted]'],
  ['a short note', 'a short note'],
])('%s', (text, expected) => expect(redactor.text(text)).toBe(expected));

test('masks keys, numbers and nested values of JSON', () => {
  expect(redactor.json({ [secret]: [42421111, 7, { a: 'card-1', b: null }] })).toEqual({
    '[redacted]': ['[redacted]', 7, { a: '[redacted]', b: null }],
  });
});

test('masks a key of several lines when they are numbered', () => {
  const lines = ['MIIEvQIBADANBgkqhkiG9w0B', 'AQEFAASCBKcwggSjAgEAAoIB'];
  expect(createRedactor([lines.join('\n')]).text(`1 ${lines[0]}\n2 ${lines[1]}`)).toBe('1 [redacted]\n2 [redacted]');
});

test("finds the worker's secrets, and leaves ordinary settings alone", () => {
  const hidden = {
    SHOP_API_KEY: 'value-one',
    GH_TOKEN: 'value-two',
    PGPASSWORD: 'value-three',
    CLIENT_SECRET: 'value-four',
  };
  const shown = {
    GIT_AUTHOR_NAME: 'Release Bot',
    KEYBOARD: 'dvorak-intl',
    DB_PASSWORD: 'postgres',
    SECRET_NAME: 'shop-settings',
  };
  const below = { model: { apiKey: 'model-key-3' }, tools: [] };
  const models = { model: { apiKey: 'model-key-1' }, fallbackModel: { apiKey: 'model-key-2' } };
  const { text } = createWorkerRedactor(
    { agents: [{ ...models, tools: [{ agentic: { agents: [below] } }] }], notifications: [], redact: [] },
    {
      databaseUrl: 'postgres://shop:p%40ss+word1@db.test/shop',
      temporal: { connectionOptions: { apiKey: 'temporal-key' } },
    },
    { ...hidden, ...shown, CACHE_URL: 'redis://:cache-word@cache.test' },
  );
  const keys = ['model-key-1', 'model-key-2', 'model-key-3', 'temporal-key'];
  const secrets = [...Object.values(hidden), ...keys, 'p@ss+word1', 'cache-word'];
  expect(secrets.filter((value) => text(value) !== '[redacted]')).toEqual([]);
  expect(Object.values(shown).map(text)).toEqual(Object.values(shown));
});

/** What a stream shows of these pieces. `undefined` is a long pause. */
function stream(from, pieces) {
  const shown = [];
  vi.useFakeTimers();
  const { write, end } = redactStream(from, (piece) => shown.push(piece));
  for (const piece of pieces) piece === undefined ? vi.runAllTimers() : write(piece);
  end();
  vi.useRealTimers();
  return shown;
}

test.each([
  [secret, [secret], []],
  ['hooks.test/T1/B2', ['https://hooks.test/T1/B2'], [], 'https://'],
  ['CARD-1234', [], [/card-\d{4}\b/i]],
  ['AB12', [], [/(?<=pin=)(?:[A-Z]{2}|x)(?<n>\d)+(?= af)(?!x)/], 'pin='],
  ['ÄÖ-7', [], [/\p{Lu}+-\u{37}/u]],
  ['XY-7', [], [/[[A-Z]--[Q]]+-7/v]],
  [`<KEY\n${'Z\n'.repeat(1000)}KEY>`, [], [/<KEY[\s\S]+?KEY>/]],
])('a stream shows nothing of secret %#, wherever it is split or pauses', (hidden, secrets, patterns, lead = '') => {
  const text = `1 ${lead}${hidden} after`;
  const from = createRedactor(secrets, patterns);
  const property = fc.property(fc.uniqueArray(fc.nat(text.length)), fc.boolean(), (cuts, pauses) => {
    const ends = [...cuts.sort((first, second) => first - second), text.length];
    const pieces = ends.map((end, index) => text.slice(ends[index - 1] ?? 0, end));
    const shown = stream(from, pauses ? pieces.flatMap((piece) => [piece, undefined]) : pieces);
    const rest = shown.join('').replace(/\[redacted]|…/g, '');
    // What is left is the text around the secret, less what a pause has cut.
    expect(rest).toMatch(new RegExp(`^${[...`1 ${lead} after`].join('?')}?$`));
    if (!pauses) expect(rest).toMatch(/^1 .* after$/);
    expect(shown).toHaveLength(pieces.length);
  });
  fc.assert(property, { seed: 1 });
});

test('a stream leaves ordinary reports as they are, and marks an ending that it could not wait for', () => {
  const from = createRedactor(['postgres://shop:word@db.test', 'sk-1234567890'], [/card-\d+/]);
  const reports = ['Looking up', '', 'Reading orders', 'Paid by car', 'Waiting for postgres…', 'Found 2 orders'];
  expect(stream(from, reports)).toEqual(reports);
  expect(stream(from, ['Reading orders', undefined, 'Using s', undefined])).toEqual(['Reading orders', 'Using …']);
});

test.each([
  [
    ['paid by car', 'd-1234 today'],
    ['paid by [redacted]', '[redacted] today'],
  ],
  [
    ['card-1', '23', '4, then', ' 5'],
    ['[redacted]', '[redacted]', '[redacted], then', ' 5'],
  ],
  [
    ['card-1\n', '2 of 3'],
    ['[redacted]\n', '2 of 3'],
  ],
  [
    ['Signing in', 'pin 77'],
    ['Signing in', '[redacted]'],
  ],
])('a stream masks a match in each piece that has a part of it: %j', (pieces, shown) => {
  expect(stream(createRedactor([], [/card-\d+/, /^pin \d+/]), pieces)).toEqual(shown);
});
