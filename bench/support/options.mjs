import { parseArgs } from 'node:util';

/**
 * Reads `--name value` flags. A default that is a number takes a whole number, one that is an array takes some of its
 * items with commas between, and any other takes text.
 */
export function readOptions(defaults) {
  const options = Object.fromEntries(Object.keys(defaults).map((name) => [name, { type: 'string' }]));
  try {
    const { values } = parseArgs({ options });
    const given = Object.entries(values).map(([name, text]) => [name, readValue(name, text, defaults[name])]);
    return { ...defaults, ...Object.fromEntries(given) };
  } catch (error) {
    const flags = Object.entries(defaults).map(([name, value]) => `  --${name} ${value}`);
    console.error(`${error.message}\nThe flags and their defaults:\n${flags.join('\n')}`);
    process.exit(2);
  }
}

function readValue(name, text, fallback) {
  if (typeof fallback === 'number') {
    if (!/^[1-9]\d*$/.test(text)) throw new Error(`--${name} needs a whole number above 0, not "${text}".`);
    return Number(text);
  }
  if (!Array.isArray(fallback)) return text;
  const items = text.split(',');
  const unknown = items.find((item) => !fallback.includes(item));
  if (unknown !== undefined) throw new Error(`--${name} has no "${unknown}".`);
  return fallback.filter((item) => items.includes(item));
}
