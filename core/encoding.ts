/** Tells UTF-8 from UTF-16 by the first four bytes of a text that begins with a byte order mark or with ASCII. */
export function detectEncoding(bytes: Buffer): string {
  const start = bytes.subarray(0, 4).toString('hex');
  if (/^(fffe|(?!00)..00(..00)?$)/.test(start)) return 'utf-16le';
  return /^(feff|00(?!00)..(00..)?$)/.test(start) ? 'utf-16be' : 'utf-8';
}
