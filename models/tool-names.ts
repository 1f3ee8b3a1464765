import { createHash } from 'node:crypto';

export interface ToolNames {
  toWire(name: string): string;
  fromWire(name: string): string;
}

const maxNameCharacters = 64;
const digestCharacters = 8;
/** What every provider allows. Google alone insists on the first character. */
const portableName = /^[a-zA-Z_][\w-]{0,63}$/;

/** Gives each tool a name that providers accept, as near to its own as stays unambiguous. */
export function mapToolNames(tools: readonly { name: string }[]): ToolNames {
  const owners = new Map<string, string>();
  const wireNames = new Map<string, string>();
  const names = tools.map(({ name }) => name);
  for (const name of names) if (portableName.test(name)) owners.set(name, name);
  // Sorted, so that the order of an agent's tools does not decide which gets the plain spelling.
  for (const name of names.filter((candidate) => !owners.has(candidate)).sort()) {
    const plain = respell(name);
    const readable = plain.length <= maxNameCharacters && /^[\w.:/ -]+$/.test(name);
    let wireName = readable ? plain : withDigest(name);
    while (owners.has(wireName)) wireName = withDigest(name, wireName);
    owners.set(wireName, name);
    wireNames.set(name, wireName);
  }
  return {
    // A misspelt name gets a digest, so that its failed call does not read as a call to the real tool.
    toWire: (name) => wireNames.get(name) ?? (portableName.test(name) ? name : withDigest(name)),
    fromWire: (name) => owners.get(name) ?? name,
  };
}

function respell(name: string): string {
  return name.replace(/[^\w-]/gu, '_').replace(/^(?![a-zA-Z_])/, '_');
}

function withDigest(name: string, salt = ''): string {
  const digest = createHash('sha256').update(name).update(salt).digest('hex').slice(0, digestCharacters);
  return `${respell(name).slice(0, maxNameCharacters - digestCharacters - 1)}_${digest}`;
}
