import type { TurnEvent } from '../../client/turns/event-types.js';
import { shorten } from '../../core/base/text.js';
import { phraseOf } from '../../server/display/event-phrases.js';
import { localTime } from '../terminal/layout.js';
import { endLine, note, noteInPart } from '../terminal/output.js';
import { safeLine, safeText } from '../terminal/safe-text.js';

const maxDetailCharacters = 300;
const quietCallEvents = new Set([
  'call.requested',
  'call.operation',
  'call.ruled',
  'call.ready',
  'call.reminder',
  'call.told',
  'call.saved',
  'call.suspended',
]);
/** An end of text that the next piece may complete: half a character, half a line break, or part of an emoji. */
const unfinished = /(?:[\r\uD800-\uDBFF\p{Extended_Pictographic}\p{Emoji_Modifier}]|\u200D|\uFE0F){1,16}$/u;

/** Prints the model's text as it arrives, and a line for each event that matters. Under --json, it prints every event. */
export class Progress {
  /** The last step's text, as far as it has been printed. */
  text = '';
  #step = 0;
  #heldBack = '';
  readonly #tools = new Map<string, string>();

  show(event: TurnEvent): void {
    if (event.type === 'text') {
      this.#write(event.data.step, event.data.text, event);
      return;
    }
    if (event.type === 'call.requested') this.#tools.set(event.callId, event.data.tool);
    if (this.#heldBack !== '') noteInPart(safeText(this.#heldBack));
    this.#heldBack = '';
    if (event.type === 'step.completed') endLine();
    note(safeLine(this.#describe(event) ?? ''), event);
  }

  #write(step: number, piece: string, event: TurnEvent): void {
    this.text = (step === this.#step ? this.text : '') + piece;
    this.#step = step;
    const text = this.#heldBack + piece;
    this.#heldBack = unfinished.exec(text)?.[0] ?? '';
    noteInPart(safeText(text.slice(0, text.length - this.#heldBack.length)), event);
  }

  #describe(event: TurnEvent): string | undefined {
    if (event.type === 'progress')
      return `- ${this.#tools.get(event.callId)}: ${shorten(event.data.text.trim(), maxDetailCharacters)}`;
    if (event.type !== 'reset') return describeCallEvent(event);
    if (event.data.step !== this.#step || this.text === '') return undefined;
    this.text = '';
    return '- The text above was withdrawn.';
  }
}

function describeCallEvent({ type, by, ...event }: TurnEvent): string | undefined {
  if (!(type.startsWith('call.') || type === 'decision.revoked') || quietCallEvents.has(type)) return undefined;
  const data: Readonly<Record<string, unknown>> = event.data;
  const what = phraseOf(type, data) ?? type.slice('call.'.length).replace('-', ' ');
  const time = typeof data.runAt === 'number' ? ` for ${localTime(new Date(data.runAt))}` : '';
  const detail = [data.error, data.reason].find((text) => typeof text === 'string');
  const why = detail === undefined ? '' : `: ${shorten(detail, maxDetailCharacters)}`;
  return `- ${data.tool}: ${what}${time}${by === undefined ? '' : ` by ${by}`}${why}`;
}
