export interface ReceivedEvent {
  id: string | undefined;
  data: string;
}

/** The server sends a heartbeat every 15 s, so a connection that is silent for this long is dead. */
const silenceMs = 45_000;

/** The events of one connection, until it ends or breaks. An event that was cut short is dropped. */
export async function* readEvents(body: ReadableStream<Uint8Array>): AsyncGenerator<ReceivedEvent> {
  const reader = body.getReader();
  const decoder = new TextDecoder();
  const cancel = (): Promise<void> => reader.cancel().catch(() => undefined);
  let [unfinished, id, data]: [string, string | undefined, string[]] = ['', undefined, []];
  try {
    for (;;) {
      const timer = setTimeout(cancel, silenceMs);
      const read = await reader.read().catch(() => undefined);
      clearTimeout(timer);
      if (read === undefined || read.done) return;
      // Only the new text is searched, so a long line costs no more than its length.
      const lines = decoder.decode(read.value, { stream: true }).split('\n');
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop() ?? '';
      for (const line of lines.map((text) => (text.endsWith('\r') ? text.slice(0, -1) : text))) {
        if (line.startsWith('id:')) id = line.slice(3).trim();
        if (line.startsWith('data:')) data.push(line.slice(5));
        if (line !== '' || data.length === 0) continue;
        yield { id, data: data.join('\n') };
        data = [];
      }
    }
  } finally {
    await cancel();
  }
}
