import { type Cursor, cutOff, SyntaxFault } from './cursor.js';

export const stringStart = /([rRuU]?)("""|'''|"|')/y;

const jsonEscapes = new Map(
  Object.entries({ '"': '"', "'": "'", '\\': '\\', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t' }),
);
const pythonEscapes = new Map([...jsonEscapes, ...Object.entries({ a: '\x07', v: '\v', '\n': '' })]);

/** Reads one quoted string, which the cursor must be at. */
export function readString(cursor: Cursor): string {
  const [opening = '', prefix = '', quote = ''] = cursor.peek(stringStart) ?? [];
  if (cursor.dialect === 'json' && opening.length > 1) throw cursor.expected('a JSON string');
  cursor.position += opening.length;
  if (quote === "'") cursor.repairs.add('single-quotes');
  const isJson = cursor.dialect === 'json' && quote === '"';
  const isRaw = prefix.toLowerCase() === 'r';
  let value = '';
  for (;;) {
    const plain = cursor.take(/[^"'\\]*/y)?.[0] ?? '';
    if (/[\n\r\t]/.test(plain)) cursor.repairs.add('unescaped-whitespace');
    value += plain;
    if (cursor.ended) throw new SyntaxFault(cutOff);
    if (cursor.text.startsWith(quote, cursor.position)) break;
    const character = cursor.text[cursor.position++];
    if (character !== '\\') value += character;
    else if (isRaw) value += `\\${cursor.text[cursor.position++] ?? ''}`;
    else value += readEscape(cursor, isJson);
  }
  cursor.position += quote.length;
  return value;
}

function readEscape(cursor: Cursor, isJson: boolean): string {
  const simple = isJson && cursor.next === '/' ? '/' : (isJson ? jsonEscapes : pythonEscapes).get(cursor.next);
  if (simple !== undefined) {
    cursor.position++;
    return simple;
  }
  const hex = cursor.take(
    isJson ? /u[\da-fA-F]{4}/y : /u[\da-fA-F]{4}|x[\da-fA-F]{2}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4}/y,
  );
  if (hex !== undefined) return String.fromCodePoint(Number.parseInt(hex[0].slice(1), 16));
  // Node has no table of Unicode's names.
  if (!isJson && cursor.peek(/N\{/y)) throw new SyntaxFault('\\N{…} is not looked up, so write the character itself');
  // In "C:\new\docs", keeping the \d would hide that the \n was not meant as a line break either.
  if (isJson || /[xuUN]/.test(cursor.next)) throw cursor.expected('a supported escape, or a doubled backslash,');
  if (cursor.take(/\r\n/y)) return '';
  const octal = cursor.take(/[0-7]{1,3}/y);
  return octal === undefined ? '\\' : String.fromCodePoint(Number.parseInt(octal[0], 8));
}
