import { type PlatformPath, posix, win32 } from 'node:path';

export type Platform = NodeJS.Platform;

const maxPathCharacters = 4096;
const windowsDevice = /^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)/i;

export function pathsOf(platform: Platform): PlatformPath {
  return platform === 'win32' ? win32 : posix;
}

/** The one absolute spelling of a path, without `.` or `..`. It does not look at the disk, so links remain. */
export function normalizePath(path: string, cwd: string, platform: Platform = process.platform): string {
  if (platform !== 'win32') return posix.resolve(cwd, path);
  const plain = path
    .replace(/^\/([a-z])(\/|$)/i, '$1:/')
    .replaceAll('/', '\\')
    .replace(/^\\[\\?]\?\\UNC\\/i, '\\\\')
    .replace(/^\\[\\?]\?\\(?=[a-z]:\\)/i, '');
  return win32.resolve(cwd, plain).replace(/^[a-z]:/, (drive) => drive.toUpperCase());
}

/** Why no rule can be trusted to judge this normalised path, if so. */
export function findPathFault(path: string, platform: Platform = process.platform): string | undefined {
  if (path.length > maxPathCharacters) return `it is longer than ${maxPathCharacters} characters`;
  if (path.includes('\0')) return 'it holds a NUL character';
  if (platform !== 'win32') return undefined;
  if (/^\\\\[.?]\\|^([A-Z]:)?\\\?\?\\/.test(path)) return 'it names a device';
  const names = path.slice(win32.parse(path).root.length).split('\\');
  if (names.some((name) => windowsDevice.test(name))) return 'it names a device';
  if (names.some((name) => name.includes(':'))) return 'it names an alternate data stream';
  if (names.some((name) => /[. ]$/.test(name))) return 'Windows drops the dot or space that ends one of its names';
  if (names.some((name) => /[<>"|?*]/.test(name))) return 'it holds a character that Windows forbids in names';
  return undefined;
}

/** A normalised path's names, from its drive or server on. */
export function splitPath(path: string, platform: Platform = process.platform): string[] {
  return path.split(pathsOf(platform).sep).filter((name) => name !== '');
}

/** Whether one normalised path is, or lies under, another. Only Windows is taken to ignore letter case. */
export function isWithin(path: string, directory: string, platform: Platform = process.platform): boolean {
  const { sep } = pathsOf(platform);
  // Only ASCII is folded: JavaScript and NTFS disagree on some other letters, and a wrong "yes" would let a path out.
  const spell = (text: string): string => {
    const ended = text.endsWith(sep) ? text : text + sep;
    return platform === 'win32' ? ended.replace(/[A-Z]+/g, (letters) => letters.toLowerCase()) : ended;
  };
  return spell(path).startsWith(spell(directory));
}
