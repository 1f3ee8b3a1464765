// grep against bare ripgrep, run turn about on one tree, and the memory that reading a window deep in a log adds.
// Usage: node bench/files.mjs [--files 50000] [--log-megabytes 5120] [--rounds 9] [--directory DIR]
import { execFile } from 'node:child_process';
import { closeSync, mkdirSync, mkdtempSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs, promisify } from 'node:util';
import { rgPath } from '@vscode/ripgrep';
import { grep } from '../dist/tools/files/index.js';
import { createLocalFs } from '../dist/tools/fs/local-fs.js';

const targetRatio = 1.5;
const targetMegabytes = 100;
const run = promisify(execFile);
const defaults = { files: '50000', 'log-megabytes': '5120', rounds: '9', directory: tmpdir() };
const { values } = parseArgs({
  options: Object.fromEntries(
    Object.entries(defaults).map(([name, value]) => [name, { type: 'string', default: value }]),
  ),
});
const [files, logMegabytes, rounds] = ['files', 'log-megabytes', 'rounds'].map((name) => {
  if (!/^[1-9]\d*$/.test(values[name])) throw new Error(`--${name} needs a whole number, not "${values[name]}".`);
  return Number(values[name]);
});

const folder = mkdtempSync(join(values.directory, 'countersign-bench-'));
try {
  const searches = await compareSearches(join(folder, 'tree'));
  console.table(searches);
  const reading = await measureRead(folder);
  console.table([reading]);
  const isMet = searches.every(({ ratio }) => ratio <= targetRatio) && reading['added MB'] < targetMegabytes;
  console.log(`Targets (${targetRatio} times ripgrep; under ${targetMegabytes} MB): ${isMet ? 'met' : 'missed'}.`);
  process.exitCode = isMet ? 0 : 1;
} finally {
  rmSync(folder, { recursive: true, force: true });
}

async function compareSearches(root) {
  const source = (file) =>
    Array.from({ length: 60 }, (_, line) => `export const value${line} = compute(${file}, 'row ${line}');\n`).join('');
  for (let file = 0; file < files; file++) {
    const directory = join(root, `package-${Math.floor(file / 1000)}`, `module-${Math.floor(file / 25)}`);
    if (file % 25 === 0) mkdirSync(directory, { recursive: true });
    writeFileSync(join(directory, `file-${file}.ts`), source(file) + (file % 500 === 0 ? 'refundOrder(order);\n' : ''));
  }
  const rows = [];
  const patterns = {
    'no match': 'cancelOrder',
    word: 'refundOrder',
    expression: 'refund\\w+\\(.*\\)',
    'every file': 'value7 ',
  };
  for (const [search, pattern] of Object.entries(patterns)) {
    const bare = () =>
      run(rgPath, ['--no-config', '--line-number', '-e', pattern, root], { maxBuffer: 2 ** 30 }).then(
        ({ stdout }) => stdout,
        (error) => (error.code === 1 ? '' : Promise.reject(error)),
      );
    const tool = () => grep.run({ pattern }, { fs: createLocalFs({ roots: [root] }) });
    const [expected, actual] = [await bare(), (await tool()).text].map((text) => text.match(/\.ts:\d+:/g)?.length ?? 0);
    if (actual !== Math.min(expected, 200)) throw new Error(`grep found ${actual} lines, and ripgrep ${expected}.`);
    const samples = [];
    for (let round = 0; round < rounds; round++) samples.push([await time(bare), await time(tool)]);
    const [bareMs, toolMs] = [0, 1].map((side) => samples.map((pair) => pair[side]).sort((a, b) => a - b)[rounds >> 1]);
    const ratio = Number((toolMs / bareMs).toFixed(2));
    rows.push({ search, files, 'ripgrep ms': Math.round(bareMs), 'grep ms': Math.round(toolMs), ratio });
  }
  return rows;
}

async function time(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** In a process of its own, whose peak owes nothing to the work above. */
async function measureRead(root) {
  const linesPerMegabyte = 8192;
  const megabyte = Buffer.from(`${'GET /orders 200 '.padEnd(127, '.')}\n`.repeat(linesPerMegabyte));
  const log = openSync(join(root, 'server.log'), 'w');
  for (let written = 0; written < logMegabytes; written++) writeFileSync(log, megabyte);
  writeFileSync(log, 'the end\n');
  closeSync(log);
  const script = `
    const { read } = await import('${new URL('../dist/tools/files/index.js', import.meta.url)}');
    const { createLocalFs } = await import('${new URL('../dist/tools/fs/local-fs.js', import.meta.url)}');
    const [before, start] = [process.memoryUsage.rss(), performance.now()];
    let peak = before;
    const sample = () => { peak = Math.max(peak, process.memoryUsage.rss()); };
    setInterval(sample, 5).unref();
    const input = { path: 'server.log', offset: ${logMegabytes * linesPerMegabyte - 300} };
    const text = await read.run(input, { fs: createLocalFs({ roots: ['.'] }) });
    sample();
    if (!text.endsWith('the end')) throw new Error('The window is not the one that was asked for.');
    console.log(JSON.stringify([(peak - before) / 2 ** 20, (performance.now() - start) / 1000]));`;
  const { stdout } = await run(process.execPath, ['--input-type=module', '-e', script], { cwd: root });
  const [added, seconds] = JSON.parse(stdout).map((figure) => Number(figure.toFixed(1)));
  return { 'log MB': logMegabytes, 'added MB': added, seconds };
}
