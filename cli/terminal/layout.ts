import { safeLine } from './safe-text.js';

/** Columns under their headings. No cell is cut short. */
export function table(headings: string[], rows: (string | undefined)[][]): string {
  const cells = [headings, ...rows].map((row) => row.map((cell) => safeLine(cell ?? '-')));
  const widths = headings.map((_, column) => cells.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0));
  const pad = (cell: string, column: number): string =>
    column === headings.length - 1 ? cell : cell.padEnd(widths[column] ?? 0);
  return cells.map((row) => row.map(pad).join('  ')).join('\n');
}

const labelWidth = 14;

/** One labelled value a line, leaving out those that are not set. */
export function fields(values: Record<string, string | undefined>): string {
  return Object.entries(values)
    .flatMap(([label, value]) => (value ? `  ${label.padEnd(labelWidth)}${safeLine(value)}` : []))
    .join('\n');
}

/** An instant on this machine's clock, with its offset. */
export function localTime(instant: string | Date): string {
  const date = new Date(instant);
  const offset = -date.getTimezoneOffset();
  const clock = new Date(date.getTime() + offset * 60_000).toISOString().slice(0, 19).replace('T', ' ');
  const zone = new Date(Math.abs(offset) * 60_000).toISOString().slice(11, 16);
  return `${clock} ${offset < 0 ? '-' : '+'}${zone}`;
}
