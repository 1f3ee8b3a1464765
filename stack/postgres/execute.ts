import type { PGlite } from '@electric-sql/pglite';
import type { Execute } from './backend.js';
import { splitMessages, stringsOf, typeOf } from './wire.js';

const maxReplyBytes = 1024 * 1024 * 1024;

/** `onBroken` is called when the backend cannot go on, and should end the process: PGlite would carry on, or spin. */
export function executeOn(database: PGlite, onBroken: (reason: string) => never): Execute {
  return async (messages) => {
    const chunks: Buffer[] = [];
    let bytes = 0;
    // `execProtocolRaw` also parses every reply and keeps it for good; the streaming form does neither.
    await database
      .execProtocolRawStream(messages, {
        syncToFs: false,
        onRawData: (chunk) => {
          bytes += chunk.length;
          if (bytes > maxReplyBytes) onBroken(`a reply is larger than ${maxReplyBytes} bytes`);
          chunks.push(Buffer.from(chunk));
        },
      })
      .catch((error: unknown) => onBroken(String(error)));
    const reply = Buffer.concat(chunks);
    for (const message of splitMessages(reply).filter((each) => typeOf(each) === 'E')) {
      const fields = stringsOf(message);
      if (fields.includes('VFATAL') || fields.includes('VPANIC')) onBroken(fields.join(' '));
    }
    return reply;
  };
}
