// The comparison as an SVG: a panel of bars for each column. It paints its own background, in the reader's colour
// scheme, so it stays legible on a page whose theme differs from the system's.
import { contenders } from '../parts/turns.mjs';
import { figure, median } from '../support/report.mjs';
import { unitOf } from './tables.mjs';

const charted = ['turn', 'approval', 'load', 'long', 'turn-10ms', 'approval-10ms'];
const ours = ['countersign', 'inline'];
const [margin, heading, panelWidth, panelHeight, labelWidth, barWidth, rowHeight] = [20, 36, 440, 184, 188, 160, 23];

const style = `
  text { font: 13px system-ui, sans-serif; fill: #1f2328 }
  .title { font-size: 14px; font-weight: 600 }
  .page { fill: #fff } .ours { fill: #0969da } .theirs { fill: #8c959f }
  @media (prefers-color-scheme: dark) {
    text { fill: #e6edf3 }
    .page { fill: #0d1117 } .ours { fill: #4493f8 } .theirs { fill: #6e7681 }
  }`;

/** Gives nothing if no charted part was measured. */
export function drawChart(measured) {
  const parts = charted.flatMap((name) => measured[name] ?? []);
  if (parts.length === 0) return undefined;
  const [width, height] = [2 * (margin + panelWidth), margin + heading + Math.ceil(parts.length / 2) * panelHeight];
  const caption =
    'Median time taken. Shorter is better, and each panel has its own scale. The floor is a bare Temporal workflow.';
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img">`,
    '<title>Countersign beside the alternatives</title>',
    `<style>${style}\n</style>`,
    `<rect class="page" width="${width}" height="${height}" rx="6"/>`,
    `<text x="${margin}" y="${margin + 10}">${caption}</text>`,
    ...parts.flatMap(drawPanel),
    '</svg>\n',
  ].join('\n');
}

function drawPanel(part, index) {
  const { title, samples, failures } = part;
  const { unit, scale } = unitOf(part);
  const longest = Math.max(...Object.values(samples).map(median));
  const names = Object.keys(contenders).filter((name) => samples[name] || failures[name]);
  const rows = names.flatMap((name, row) => {
    const y = (row + 1) * rowHeight + 12;
    const label = `<text y="${y}">${contenders[name].title.replaceAll('`', '')}</text>`;
    if (failures[name]) return [label, `<text x="${labelWidth}" y="${y}">failed</text>`];
    const time = median(samples[name]);
    const length = Math.max(1, Math.round((barWidth * time) / longest));
    const colour = ours.includes(name) ? 'ours' : 'theirs';
    return [
      label,
      `<rect class="${colour}" x="${labelWidth}" y="${y - 12}" width="${length}" height="15"/>`,
      `<text x="${labelWidth + length + 6}" y="${y}">${figure(scale(time))} ${unit}</text>`,
    ];
  });
  const [x, y] = [margin + (index % 2) * panelWidth, margin + heading + Math.floor(index / 2) * panelHeight];
  return [`<g transform="translate(${x} ${y})">`, `<text class="title" y="10">${title}</text>`, ...rows, '</g>'];
}
