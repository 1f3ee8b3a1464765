// Checks an export of the audit log with no code of Countersign's, and prints each chain's head.
// countersign audit --format jsonl | node verify-audit.mjs
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { createInterface } from 'node:readline';

function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical)}]`;
  if (value === null || typeof value !== 'object') return JSON.stringify(value ?? null);
  return `{${Object.keys(value)
    .sort()
    .map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`)}}`;
}
const digest = (...values) => createHash('sha256').update(canonical(values)).digest('hex');

const chains = new Map();
for await (const line of createInterface({ input: process.stdin })) {
  const event = JSON.parse(line);
  const { previousHash, turnId, sequence, at, type, tenant, callId, by, facts, contentHash, hash } = event;
  assert.equal(
    digest(previousHash, turnId, sequence, Date.parse(at), type, tenant, callId, by, facts, contentHash),
    hash,
  );
  if (event.content || event.salt) assert.equal(digest(event.salt, event.content), contentHash);
  if (!chains.has(turnId)) chains.set(turnId, []);
  chains.get(turnId)[sequence - 1] = { previousHash, hash };
}
for (const [turnId, links] of chains) {
  for (const [index, link] of links.entries()) assert.equal(link.previousHash, links[index - 1]?.hash ?? '');
  console.log(JSON.stringify({ turnId, sequence: links.length, hash: links.at(-1).hash }));
}
