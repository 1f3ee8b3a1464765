import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { styleText } from 'node:util';
import { safeLine } from '../terminal/safe-text.js';

export const hasTerminal = Boolean(process.stdin.isTTY && process.stdout.isTTY);
const hasColors = Boolean(process.stdout.isTTY && process.stdout.hasColors());
const readingMs = 600;

const marks = {
  said: ['cyan', '›'],
  good: ['green', '✔'],
  wait: ['yellow', '◷'],
  bad: ['red', '✖'],
} as const;
export type Mark = keyof typeof marks;

export class Interrupted extends Error {
  constructor(readonly signal: NodeJS.Signals) {
    super(`Interrupted by ${signal}`);
  }
}

/** Begins a part of the story, once a person has had time to read the last. */
export async function heading(text: string): Promise<void> {
  if (hasTerminal) await sleep(readingMs);
  print(`\n${paint('bold', text)}`);
}

export function line(mark: Mark, subject: string, text: string): void {
  const [color, symbol] = marks[mark];
  print(`  ${paint(color, `${symbol} ${oneLine(subject).padEnd(13)}`)} ${oneLine(text)}`);
}

export function note(text: string): void {
  print(paint('dim', `  ${oneLine(text)}`));
}

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

export function paint(style: Parameters<typeof styleText>[0], text: string): string {
  return hasColors ? styleText(style, text) : text;
}

/** Asks until it is given a yes or a no: a stray Enter must not approve anything. */
export async function confirm(question: string): Promise<boolean> {
  const prompt = `  ${paint('cyan', '?')} ${paint('bold', oneLine(question))} [y/n] `;
  const answers = createInterface({ input: process.stdin, terminal: false });
  try {
    process.stdout.write(prompt);
    for await (const answer of answers) {
      if (/^\s*(y|yes|n|no)\s*$/i.test(answer)) return /y/i.test(answer);
      process.stdout.write(prompt);
    }
    throw new Interrupted('SIGHUP');
  } finally {
    answers.close();
  }
}

// A real model's text may hold anything, terminal commands included.
function oneLine(text: string): string {
  return safeLine(text.replace(/\s+/g, ' '));
}
