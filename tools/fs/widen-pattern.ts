const highByte = '(?-u:[\\x80-\\xFF])';
const tokens = /\\[pPxuU]\{[^}]*\}|\\[pP].|\\x..|\\u.{4}|\\.|\[\^?\]?(?:\\.|\[[^\]]*\]|[^\]\\[])*\]|./gsu;
const mayBeAccented = /^\.$|^\\[wWSDpPxuU]|^\[\^|^\[.*\\[wWSDpPxuU]|[^\0-\x7f]/su;

/**
 * Ripgrep reads a whole search in one encoding, so neither `é` nor `.` matches the byte that is `é` in Latin-1. This
 * gives a pattern in which whatever could match an accented letter also matches any such byte. It finds too much,
 * which is fine for choosing the files to search properly.
 */
export function widenPattern(pattern: string): string {
  const hasAccents = /[^\0-\x7f]/u.test(pattern);
  return pattern.replace(tokens, (token) => {
    if (mayBeAccented.test(token)) return `(?:${token}|${highByte})`;
    return hasAccents && /^\\[bB]$/.test(token) ? '(?:)' : token;
  });
}

export function escapePattern(text: string): string {
  return text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
}
