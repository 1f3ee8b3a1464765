import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { toCallResult } from '../../../core/define/tool-result.js';

class Money {
  #cents = 5;
  get cents() {
    return this.#cents;
  }
}
const cycle = new Set();
cycle.add(cycle);
function* forever() {
  for (;;) yield 1;
}

test.each([
  ['a Set', new Set([1, new Set(['a'])]), [1, ['a']]],
  ['a Map', new Map([['a', new Map([[1, 2n]])]]), { a: [[1, '2']] }],
  ['an iterator', new Map([['a', 1]]).keys(), ['a']],
  [
    'an Error',
    Object.assign(new TypeError('no', { cause: new Error('why') }), { code: 'E', request: { key: 'secret' } }),
    { name: 'TypeError', message: 'no', code: 'E', cause: { name: 'Error', message: 'why' } },
  ],
  ['a Response', new Response('{"id": 1234567890123456789}'), { status: 200, body: { id: '1234567890123456789' } }],
  ['a Response of text', new Response('$& "no"', { status: 404 }), { status: 404, body: '$& "no"' }],
  ['Headers', new Headers({ a: 'b' }), { a: 'b' }],
  ['URLSearchParams', new URLSearchParams('a=1'), [['a', '1']]],
  ['a Blob', new Blob(['text']), 'text'],
  ['bytes', new Uint8Array([1, 2]).buffer, [1, 2]],
  ['a RegExp', /a/g, '/a/g'],
  ['NaN', Number.NaN, 'NaN'],
  ['a Date', new Date(0), '1970-01-01T00:00:00.000Z'],
  ['an empty instance', new (class {})(), {}],
])('%s in a result gives its content', async (_, member, written) => {
  expect(await toCallResult({ deep: [member] })).toEqual({ type: 'json', value: { deep: [written] } });
});

test.each([
  [Promise.resolve(1), '"member" is a Promise'],
  [new WeakMap(), 'is a WeakMap'],
  [new Money(), 'is a Money'],
  [Readable.from(['a']), 'is a Readable'],
  [new ReadableStream(), 'is a ReadableStream'],
  [new Response(new Uint8Array([255])), 'not valid'],
  [cycle, 'circular'],
  [forever(), 'more than 1000000 items'],
])('content that cannot be read is an error that says the call ran (%#)', async (member, cause) => {
  expect(await toCallResult({ member })).toMatchObject({ ran: true, error: expect.stringContaining(cause) });
});
