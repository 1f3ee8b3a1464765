import { median, printTable, verdict } from '../support/report.mjs';

const reads = ['turn', 'load', 'long'];
const writes = ['writes', 'writes-load', 'writes-long'];
const atMost = (limit) => ({ text: `at most ${limit}`, holds: (ratio) => ratio <= limit });

const targets = [
  { title: 'Default ÷ the floor: one turn, many at once, a long turn', parts: reads, ...atMost(0.9) },
  { title: 'The same, with mutating calls', parts: writes, ...atMost(1.15) },
  { title: 'Default ÷ `@temporalio/ai-sdk`', parts: reads, theirs: 'temporal', ...atMost(0.67) },
  {
    title: '`inlineReads` ÷ LangGraph.js',
    parts: reads,
    ours: 'inline',
    theirs: 'langgraph',
    text: 'under 1',
    holds: (ratio) => ratio < 1,
  },
  { title: '`inlineReads` ÷ DBOS', parts: reads, ours: 'inline', theirs: 'dbos', ...atMost(1.1) },
  { title: "An approval's signal to its tool ÷ a bare signal to an activity", parts: ['signal'], ...atMost(1.6) },
  { title: "A worker's start ÷ a bare worker's", parts: ['start'], ...atMost(1.3) },
  { title: 'Deferred calls due at once ÷ as many bare timers and activities', parts: ['deferred'], ...atMost(1.3) },
  { title: "Billable actions ÷ release 0.1.0's", parts: ['actions'], theirs: 'release', ...atMost(0.5) },
];

export function printTargets(measured) {
  const rows = targets.map(({ title, parts, ours = 'countersign', theirs = 'floor', text, holds }) => {
    const cells = parts.map((name) => {
      const { samples, failures } = measured[name] ?? {};
      if (failures?.[theirs]) return 'theirs failed';
      if (!samples?.[ours] || !samples[theirs]) return 'not run';
      const ratio = median(samples[ours]) / median(samples[theirs]);
      return `${ratio.toFixed(2)} (${verdict(holds(ratio))})`;
    });
    return [title, cells.join(', '), text];
  });
  printTable(['Ratio', 'Measured', 'Target'], rows);
}
