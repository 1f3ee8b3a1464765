// The figures, as Markdown for docs/performance.md. A table leaves out what was not measured.
import { contenders, roundTripsMs } from '../parts/turns.mjs';
import { figure, median, printTable, spread } from '../support/report.mjs';

const longestInMs = 5000;

export function printTables(measured) {
  const pick = (names) => names.flatMap((name) => measured[name] ?? []);
  printContenders(pick(['turn', 'load', 'slow-model', 'long']));
  printContenders(pick(['writes', 'approval', 'writes-load', 'writes-long']));
  printContenders(pick(roundTripsMs.flatMap((ms) => [`turn-${ms}ms`, `approval-${ms}ms`])));
  const roundTrips = pick(roundTripsMs.map((ms) => `turn-${ms}ms`)).map(({ roundTripMs }) => figure(roundTripMs));
  if (roundTrips.length > 0) console.log(`\nThrough the proxy, \`select 1\` took ${roundTrips.join(' and ')} ms.`);
  if (measured.load) printProcessorTime(measured.load);
  printPairs(pick(['signal', 'start', 'deferred']));
  if (measured.start) console.log(`\nOne start that had to migrate took ${figure(measured.start.migratingMs)} ms.`);
  if (measured.actions) printActions(measured.actions);
}

/** Milliseconds, or seconds where the slowest of a part takes long. */
export function unitOf({ samples }) {
  const isLong = Math.max(...Object.values(samples).map(median)) > longestInMs;
  return isLong ? { unit: 's', scale: (ms) => ms / 1000 } : { unit: 'ms', scale: (ms) => ms };
}

function cell(part, name) {
  if (part.failures?.[name]) return `Failed: ${part.failures[name]}`;
  return part.samples[name] ? spread(part.samples[name].map(unitOf(part).scale)) : '';
}

function printContenders(parts) {
  const rows = Object.entries(contenders)
    .map(([name, { title }]) => [title, ...parts.map((part) => cell(part, name))])
    .filter(([, ...cells]) => cells.some(Boolean));
  if (rows.length > 0) printTable(['', ...parts.map((part) => `${part.title}, ${unitOf(part).unit}`)], rows);
}

function printProcessorTime({ title, processorMs }) {
  const rows = Object.entries(processorMs).map(([name, rounds]) => [
    contenders[name].title,
    ...rounds[0].map((_, index) => figure(median(rounds.map((used) => used[index])))),
  ]);
  const header = [`Processor time for a turn, ${title}, ms`, 'Its own process', 'Postgres', 'Temporal'];
  if (rows.length > 0) printTable(header, rows);
}

function printPairs(parts) {
  const row = (part) => [`${part.title}, ${unitOf(part).unit}`, cell(part, 'countersign'), cell(part, 'floor')];
  if (parts.length > 0) printTable(['', 'Countersign', 'Bare Temporal'], parts.map(row));
}

function printActions({ title, kinds, samples }) {
  const used = Object.keys(kinds.release).filter((kind) => kinds.release[kind] + kinds.countersign[kind] > 0);
  const row = (label, name) => [label, ...used.map((kind) => kinds[name][kind]), samples[name][0]];
  printTable([title, ...used, 'All'], [row('This code', 'countersign'), row('Release 0.1.0', 'release')]);
}
