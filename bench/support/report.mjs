export function quantile(samples, share) {
  const sorted = samples.toSorted((first, second) => first - second);
  const position = share * (sorted.length - 1);
  const [below, above] = [sorted[Math.floor(position)], sorted[Math.ceil(position)]];
  return below + (above - below) * (position % 1);
}

export const median = (samples) => quantile(samples, 0.5);

/** Three significant digits, or the whole number where that has more. */
export function figure(value) {
  return value >= 99.95 ? Math.round(value).toLocaleString('en') : value.toPrecision(3);
}

/** The median, with the lowest and highest sample. */
export function spread(samples) {
  const range = ` (${figure(Math.min(...samples))}–${figure(Math.max(...samples))})`;
  return figure(median(samples)) + (samples.length > 1 ? range : '');
}

export function printTable(header, rows) {
  const lines = [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`);
  console.log(`\n${lines.join('\n')}`);
}

/** A missed target also fails the command. */
export function verdict(isMet) {
  if (!isMet) process.exitCode = 1;
  return isMet ? 'met' : 'missed';
}

/** Progress goes to stderr, which leaves stdout as Markdown. */
export function progress(text) {
  console.error(`${String(Math.round(process.uptime())).padStart(4)} s  ${text}`);
}
