// Times the parser and the accumulator at doubling sizes. Linear time shows as ratios near 2, quadratic as near 4.
// Usage: node bench/parser.mjs [characters in the smallest input]
import { CallAccumulator, parseReply } from 'countersign/models';

const smallest = Number(process.argv[2] ?? 250_000);
const sizes = [1, 2, 4, 8].map((factor) => smallest * factor);
const rounds = 5;
const tools = [{ name: 'f', input: { properties: { a: {} } } }];

const parsing =
  (opening, unit, closing = '') =>
  (size) => {
    const text = `${opening}${unit.repeat(size / unit.length)}${closing}`;
    return () => parseReply(text, tools);
  };

const cases = {
  prose: parsing('', 'Ask f (or not) about [this] and {that}.\n'),
  'many calls': parsing('', '<tool_call>{"name": "f", "arguments": {"a": 1}}</tool_call>\n'),
  'one long string': parsing('[f(a="', 'text \\n', '")]'),
  'one long list': parsing('[f(a=[', '1, ', '])]'),
  'a string that never ends': parsing('[f(a="', '[f(a=\\"'),
  'open brackets': parsing('', '['),
  'open objects': parsing('', '{"name":'),
  'open calls': parsing('', '[f(a='),
  'malformed calls': parsing('', '[f(a=1]\n'),
  'comments in open lists': parsing('', '[f(a=1) # '),
  'open tags': parsing('', '<tool_call>'),
  'open parameters': parsing('', '<function=f><parameter=a>'),
  'open reasoning': parsing('', '<think>'),
  fences: parsing('', '```\nf(\n'),
  'white space': parsing('[f(a=1)', ' \n'),
  'one long word': parsing('', 'f'),
  'accumulated fragments': (size) => () => {
    const accumulator = new CallAccumulator();
    accumulator.add({ index: 0, name: 'f', arguments: '{"a":"' });
    for (let sent = 0; sent < size; sent += 4) accumulator.add({ index: 0, arguments: 'a{b}' });
    accumulator.add({ index: 0, arguments: '"}' });
    return accumulator.finish();
  },
};

function fastest(run) {
  const times = Array.from({ length: rounds }, () => {
    const start = performance.now();
    run();
    return performance.now() - start;
  });
  return Math.min(...times);
}

console.log(`Fastest of ${rounds} rounds, at ${sizes.join(', ')} characters`);
for (const [name, prepare] of Object.entries(cases)) {
  const times = sizes.map((size) => fastest(prepare(size)));
  const ratios = times.slice(1).map((time, index) => `×${(time / times[index]).toFixed(1)}`);
  console.log(`${name.padEnd(26)}${ratios.join('  ')}  ${times.at(-1).toFixed(1).padStart(8)} ms at the largest`);
}
