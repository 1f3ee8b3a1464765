import { Cursor } from '../literals/cursor.js';
import type { Parameters } from './call-shapes.js';
import * as markup from './markup.js';
import { readRun, type WrittenCall } from './read-run.js';
import { sentenceGoesOn, sentenceLeadsTo } from './sentences.js';

/** A stretch of a reply that is not prose. */
export interface Span {
  start: number;
  end: number;
  calls: WrittenCall[];
  reasoning?: string;
}

const landmark = new RegExp(
  [
    `(?<thinking>${markup.thinkingStart})`,
    `(?<thought>${markup.thinkingEnd})`,
    `(?<opening>${markup.openingTag})`,
    `(?<closing>${markup.closingTag})`,
    `(?<response>${markup.responseTag})`,
    String.raw`(?<fence>\x60{3,}|^~{3,})`,
    String.raw`(?<quotation>\x60[^\x60\n]*\x60|^ {0,3}>.*)`,
    String.raw`(?=${markup.functionTag}|\{|(?<![\p{L}\p{N}_\])])\[)`,
    String.raw`^[ \t]*(?=${markup.name} ?\()`,
  ].join('|'),
  'gimu',
);
const openingTag = new RegExp(String.raw`(?:${markup.openingTag})\s*`, 'iy');
const closingTag = new RegExp(String.raw`\s*(?:>\s*(?=<|$)|${markup.closingTag})`, 'iy');
const afterClosingTag = new RegExp(`(?<=${markup.closingTag})`, 'iy');
const nextTag = new RegExp(`(?=${markup.openingTag})|${markup.closingTag}`, 'gi');
const thinkingEnd = new RegExp(markup.thinkingEnd, 'gi');
const anyThinkingEnd = new RegExp(markup.thinkingEnd, 'i');
const lineThinkingEnd = new RegExp(String.raw`\n(?:${markup.thinkingEnd})`, 'i');
const callLanguage = new RegExp(`^${markup.callLanguage}$`, 'i');

/** Finds a reply's calls and reasoning, in one pass. */
export function scanReply(text: string, tools: Parameters | undefined): Span[] {
  try {
    return new Scan(text, tools).run();
  } catch (error) {
    // A Unicode pattern runs out of stack on a word or a line of many millions of characters.
    if (!(error instanceof RangeError)) throw error;
    const fault = 'The reply could not be read: one of its lines is too long. Write a shorter one.';
    return [
      { start: 0, end: text.length, calls: [{ name: '', input: {}, fault, distinct: true, raw: text, tagged: true }] },
    ];
  }
}

class Scan {
  readonly #cursor: Cursor;
  readonly #tools: Parameters | undefined;
  #spans: Span[] = [];
  #hasThought = false;
  /** Where the reply proper begins. */
  #opening = 0;

  constructor(text: string, tools: Parameters | undefined) {
    this.#cursor = new Cursor(text);
    this.#tools = tools;
  }

  run(): Span[] {
    const cursor = this.#cursor;
    this.#open();
    cursor.position = 0;
    for (let mark = cursor.take(landmark); mark !== undefined; mark = cursor.take(landmark)) {
      const { thinking, thought, opening, closing, response, fence, quotation } = mark.groups ?? {};
      const start = mark.index;
      if (thinking) this.#readThinking(start);
      else if (thought) this.#endThought(start);
      else if (opening) this.#readTagged(start);
      else if (closing) this.#keep(start, []);
      else if (response) this.#skipResponse(start);
      else if (fence) this.#readFence(start, fence);
      else if (!quotation) this.#readUntagged();
      if (!fence && !quotation?.startsWith('`')) this.#recoverThought(start, Boolean(response || quotation));
    }
    return this.#spans;
  }

  #open(): void {
    this.#opening = this.#cursor.position + (this.#cursor.peek(/\s*/y)?.[0].length ?? 0);
  }

  #keep(start: number, calls: WrittenCall[], reasoning?: string): void {
    this.#spans.push({ start, end: this.#cursor.position, calls, reasoning });
  }

  #readThinking(start: number): void {
    const cursor = this.#cursor;
    const from = cursor.position;
    this.#keep(start, [], cursor.text.slice(from, cursor.skipPast(thinkingEnd)?.index));
    this.#hasThought = true;
    if (start === this.#opening) this.#open();
  }

  /** Some chat templates write the opening tag themselves, so that the reply has only the closing one. */
  #endThought(end: number): void {
    if (this.#hasThought) return;
    this.#hasThought = true;
    this.#spans = [];
    this.#keep(0, [], this.#cursor.text.slice(0, end));
    this.#open();
  }

  /**
   * Reasoning is free text: a quotation, a fence or half a call in it must not hide its end, or the calls that it only
   * considered would run. Within a call, the tag is an argument unless it starts a line and the call is malformed.
   */
  #recoverThought(start: number, anywhere: boolean): void {
    if (this.#hasThought) return;
    const cursor = this.#cursor;
    const tag = (anywhere ? anyThinkingEnd : lineThinkingEnd).exec(cursor.text.slice(start, cursor.position));
    const last = this.#spans.at(-1);
    const calls = last?.start === start ? last.calls : [];
    if (tag === null || (calls.length > 0 && calls.every(({ fault }) => fault === undefined))) return;
    cursor.position = start + tag.index + tag[0].length;
    this.#endThought(start + tag.index);
  }

  /** After a call, the model is making up its result, and whatever follows rests on that. */
  #skipResponse(start: number): void {
    const cursor = this.#cursor;
    if (this.#spans.at(-1)?.calls.length) {
      cursor.position = cursor.text.length;
      this.#keep(start, []);
    } else cursor.skipPast(/<\/tool_response>/gi);
  }

  #readUntagged(): void {
    const start = this.#cursor.position;
    const calls = this.#readCalls(false, start === this.#opening);
    if (calls.length > 0 && !this.#isMention(start, calls)) this.#keep(start, calls);
    else if (this.#cursor.position === start) this.#cursor.position++;
  }

  /** A tag at either end declares a call, wherever it stands. */
  #isMention(start: number, calls: readonly WrittenCall[]): boolean {
    const cursor = this.#cursor;
    if (cursor.text.startsWith(markup.functionTag, start) || cursor.peek(afterClosingTag)) return false;
    // Where a malformed call ends is a guess, so what follows it says nothing.
    const goesOn = calls.at(-1)?.fault === undefined && sentenceGoesOn(cursor.text, start, cursor.position);
    return goesOn || (start !== this.#opening && sentenceLeadsTo(cursor.text, start));
  }

  #readTagged(start: number): void {
    const cursor = this.#cursor;
    const afterTag = cursor.position;
    const fence = cursor.take(/\s*```\w*/y);
    const calls = this.#readCalls(true, false);
    const followsCall = this.#spans.at(-1)?.end === start;
    if (calls.length > 0) {
      if (fence) cursor.take(/\s*```/y);
      this.#skipClosingTags();
    } else if (!(followsCall && cursor.peek(/\s*(?:<|$)/y))) {
      // In the middle of a sentence, the tag is being talked about.
      const startsLine = /(?:^|[\n>]) *$/.test(cursor.text.slice(Math.max(start - 80, 0), start));
      if (!startsLine && !cursor.peek(/\s*(?:[{[]|$)/y)) return;
      const raw = cursor.text.slice(afterTag, cursor.skipPast(nextTag)?.index);
      const fault = 'The call could not be read: it has no name and arguments. Write it again in full.';
      calls.push({ name: '', input: {}, fault, distinct: true, raw, tagged: true });
    }
    this.#keep(start, calls);
  }

  /** A fence holds calls only if it holds nothing else. Otherwise it is code, and all of it is skipped. */
  #readFence(start: number, fence: string): void {
    const cursor = this.#cursor;
    const language = cursor.take(/[\w+#-]{1,32}(?=\s|[{[])/y)?.[0] ?? '';
    const declared = callLanguage.test(language);
    cursor.skipSpace();
    const tagged = cursor.take(openingTag) !== undefined || declared;
    const calls = this.#readCalls(tagged, start === this.#opening);
    const closed = cursor.accept(fence) || cursor.ended;
    if (!closed) {
      const end = cursor.text.indexOf(fence, cursor.position);
      cursor.position = end === -1 ? cursor.text.length : end + fence.length;
    }
    const isInline = (): boolean => !cursor.text.slice(start, cursor.position).includes('\n');
    const isMeant = calls.length > 0 && (tagged || (closed && !(isInline() && this.#isMention(start, calls))));
    if (isMeant) this.#keep(start, calls);
    if (cursor.ended && !cursor.text.endsWith(fence)) this.#recoverThought(start, true);
  }

  /** Calls that follow one another, with the closing tags among them. */
  #readCalls(tagged: boolean, opensReply: boolean): WrittenCall[] {
    const cursor = this.#cursor;
    const calls: WrittenCall[] = [];
    cursor.skipSpace();
    let end = cursor.position;
    for (let open = tagged; ; ) {
      const run = readRun(cursor, { tools: this.#tools, tagged: open, opensReply });
      if (run.length === 0) break;
      for (const call of run) calls.push(call);
      cursor.take(/;/y);
      if (this.#skipClosingTags()) open = false;
      end = cursor.position;
      cursor.take(/\s*[;,]?\s*/y);
    }
    // What was read after the last call is prose. It is read again at most once, since it then starts a run.
    if (calls.length > 0) cursor.position = end;
    return calls;
  }

  #skipClosingTags(): boolean {
    const start = this.#cursor.position;
    while (this.#cursor.take(closingTag));
    return this.#cursor.position > start;
  }
}
