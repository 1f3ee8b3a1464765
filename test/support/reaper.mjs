// Outlives a test process to clear up after it. However that process dies, the system closes our standard input.
import { rm } from 'node:fs/promises';
import { createInterface } from 'node:readline';
import { killTree } from './process-tree.mjs';

const watched = new Set();
for await (const line of createInterface({ input: process.stdin })) {
  if (line.startsWith('+')) watched.add(line.slice(1));
  else watched.delete(line.slice(1));
}

const targets = [...watched].map((target) => JSON.parse(target));
await Promise.allSettled(targets.filter(({ pid }) => pid).map(({ pid }) => killTree(pid)));
for (const { folder } of targets) if (folder) await rm(folder, { recursive: true, force: true, maxRetries: 5 });
