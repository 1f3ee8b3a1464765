import { isUtf8 } from 'node:buffer';
import { endsLinesWithCr, replaceCrEndings } from './line-endings.js';

/** `latin1` is Windows-1252, which is what files said to be Latin-1 nearly always are. */
export type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be' | 'latin1';

export interface TextFormat {
  encoding: Encoding;
  bomBytes: number;
  /** Whether a CR alone ends a line, as LF and CRLF always do. */
  hasCrEndings: boolean;
}

export const sniffBytes = 8192;

// The characters of bytes 0x80 to 0x9f. Some versions of Node's own decoder get these wrong.
const windows1252 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';

/** Judges a file by its first bytes, or says nothing of a binary. Text that is not UTF-16 is taken for UTF-8. */
export function sniffText(head: Buffer): TextFormat | undefined {
  const sample = head.subarray(0, sniffBytes);
  const found = sniffEncoding(sample);
  return found && { ...found, hasCrEndings: endsLinesWithCr(decode(sample, found.encoding)) };
}

function sniffEncoding(sample: Buffer): Omit<TextFormat, 'hasCrEndings'> | undefined {
  const start = sample.toString('hex', 0, 4);
  if (start === 'fffe0000') return undefined;
  if (start.startsWith('fffe')) return { encoding: 'utf-16le', bomBytes: 2 };
  if (start.startsWith('feff')) return { encoding: 'utf-16be', bomBytes: 2 };
  if (sample.toString('latin1', 0, 5) === '%PDF-') return undefined;
  if (!sample.includes(0)) return { encoding: 'utf-8', bomBytes: start.startsWith('efbbbf') ? 3 : 0 };
  const encoding = (['utf-16le', 'utf-16be'] as const).find((candidate) => {
    const text = decode(sample, candidate);
    return (
      text.length > 1 && !/[^\P{Cc}\t\r\n]/u.test(text) && text.replace(/[^ -ÿ\s]/g, '').length > 0.7 * text.length
    );
  });
  return encoding && { encoding, bomBytes: 0 };
}

/** The encoding of one line. Lines are judged one by one, so that a stray byte does not garble a whole file. */
export function lineEncoding(line: Buffer, file: Encoding, isCut = false): Encoding {
  if (file !== 'utf-8' || isUtf8(line)) return file;
  const isWholeButLast = isCut && [1, 2, 3].some((dropped) => isUtf8(line.subarray(0, -dropped)));
  return isWholeButLast ? file : 'latin1';
}

export function decode(bytes: Buffer, encoding: Encoding): string {
  if (encoding === 'utf-8') return bytes.toString('utf8');
  if (encoding === 'latin1') {
    return bytes.toString('latin1').replace(/[\x80-\x9f]/g, (byte) => windows1252.charAt(byte.charCodeAt(0) - 0x80));
  }
  const units = bytes.subarray(0, bytes.length - (bytes.length % 2));
  return (encoding === 'utf-16le' ? units : Buffer.from(units).swap16()).toString('utf16le');
}

/** Characters that the encoding lacks come out wrong: check with `decode`. */
export function encode(text: string, encoding: Encoding): Buffer {
  if (encoding === 'utf-8') return Buffer.from(text);
  if (encoding === 'utf-16le') return Buffer.from(text, 'utf16le');
  if (encoding === 'utf-16be') return Buffer.from(text, 'utf16le').swap16();
  const narrow = (character: string): string => String.fromCharCode(0x80 + windows1252.indexOf(character));
  return Buffer.from(text.replace(/[\u0100-\uffff]/g, narrow), 'latin1');
}

/** A stretch of a file in one encoding. */
export interface TextRun {
  text: string;
  encoding: Encoding;
}

/** A whole text file after its BOM. Encoding the runs again gives back the same bytes. */
export function decodeRuns(bytes: Buffer, { encoding, bomBytes, hasCrEndings }: TextFormat): TextRun[] {
  const body = bytes.subarray(bomBytes);
  if (lineEncoding(body, encoding) === encoding) return [{ text: decode(body, encoding), encoding }];
  const stretches: { start: number; encoding: Encoding }[] = [];
  for (let start = 0; start < body.length; ) {
    const end = body.indexOf(hasCrEndings ? 0x0d : 0x0a, start) + 1 || body.length;
    const line = body.subarray(start, end);
    // A plain ASCII line reads the same either way, so it goes with its neighbours.
    const found = line.some((byte) => byte > 0x7f) ? lineEncoding(line, encoding) : undefined;
    if (found !== undefined && found !== stretches.at(-1)?.encoding) {
      stretches.push({ start: stretches.length === 0 ? 0 : start, encoding: found });
    }
    start = end;
  }
  return stretches.map(({ start, encoding }, index) => ({
    text: decode(body.subarray(start, stretches[index + 1]?.start), encoding),
    encoding,
  }));
}

/** A whole file as text to show, with CR endings as CRLF, or nothing for a binary. */
export function decodeFile(bytes: Buffer): string | undefined {
  const format = sniffText(bytes);
  if (format === undefined) return undefined;
  const runs = decodeRuns(bytes, format);
  return replaceCrEndings(runs.map(({ text }) => text).join(''), format, '\r\n');
}
