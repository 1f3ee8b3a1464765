import type { TurnEvent } from '../../client/turn-events.js';
import { shorten } from '../../core/text.js';
import { localTime } from '../terminal/layout.js';
import { note } from '../terminal/output.js';
import { safeBlock, safeLine } from '../terminal/safe-text.js';

const maxDetailCharacters = 300;
const quietCallEvents = new Set(['call.requested', 'call.ruled', 'call.ready', 'call.reminder', 'call.told']);

/** Prints a line for each event that a person would care about. Under --json, it prints every event. */
export class Progress {
  /** Held back until a call follows, since the last step's text is the reply, which is printed as data. */
  #modelText = '';

  show(event: TurnEvent): void {
    const lines = event.callId !== undefined && this.#modelText ? [safeBlock(this.#modelText)] : [];
    if (event.callId !== undefined) this.#modelText = '';
    if (event.type === 'step.completed') this.#modelText = String(event.data.text ?? '');
    const line = describeEvent(event);
    if (line !== undefined) lines.push(safeLine(line));
    note(lines.join('\n'), event);
  }
}

function describeEvent({ type, by, data }: TurnEvent): string | undefined {
  if (!type.startsWith('call.') || quietCallEvents.has(type)) return undefined;
  const what = type.slice('call.'.length).replace('-', ' ');
  const time = typeof data.runAt === 'number' ? ` for ${localTime(new Date(data.runAt))}` : '';
  const detail = [data.error, data.reason].find((text) => typeof text === 'string');
  const why = detail === undefined ? '' : `: ${shorten(detail, maxDetailCharacters)}`;
  return `- ${data.tool}: ${what}${time}${by === undefined ? '' : ` by ${by}`}${why}`;
}
