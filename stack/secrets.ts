import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';

const secretName =
  /(?:^|_)(?:(?:API|ACCESS|SECRET|PRIVATE)?KEY|PASS|PAT|DSN|AUTH(?:ORIZATION)?|CREDENTIALS?)$|TOKEN$|SECRET|PASSW(?:OR)?D|PASSPHRASE|KEY_DATA$/i;
const publicName = /PUBLIC|PUBLISHABLE|_(?:NAME|ID|ARN|FILE|PATH|DIR)$/i;

/** The values that look like secrets, by their variable's name or as the password of a URL. */
export function secretsOfEnvironment(env: NodeJS.ProcessEnv): string[] {
  return Object.entries(env).flatMap(([name, value = '']) => findSecrets(name, value));
}

function findSecrets(name: string, value: string): string[] {
  const isNamedSecret = secretName.test(name) && !publicName.test(name) && !(isAbsolute(value) && existsSync(value));
  return [...(isNamedSecret && !isPlaceholder(value) ? [value.trim()] : []), ...findPasswords(value)];
}

export function findPasswords(text: string): string[] {
  if (!URL.canParse(text)) return [];
  const { username, password, searchParams } = new URL(text);
  const passwords = [
    password,
    new URLSearchParams(`p=${password.replace(/[+&]/g, encodeURIComponent)}`).get('p'),
    searchParams.get('password'),
  ];
  const found = passwords.flatMap((candidate) => candidate || []);
  return found.length === 0
    ? []
    : [text, ...found.filter((candidate) => candidate !== username && !isPlaceholder(candidate))];
}

/** Masking a development password such as these would garble every file that uses the word. */
function isPlaceholder(value: string): boolean {
  return /^(?:postgres(?:ql)?|password|countersign|temporal|disabled|required|optional|undefined)$/i.test(value);
}
