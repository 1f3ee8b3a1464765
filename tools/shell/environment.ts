import type { ShellSettings } from './rules.js';

const defaultAllowed = ['PATH', 'LANG', 'LANGUAGE', 'LC_ALL', 'LC_CTYPE', 'TZ', 'USER', 'LOGNAME'];
/** These name the host's folders, which a sandbox replaces with its own. Windows cannot start programs without its. */
const allowedWithoutSandbox = `HOME TMPDIR SystemRoot SystemDrive windir ComSpec PATHEXT TEMP TMP USERPROFILE APPDATA
  LOCALAPPDATA ProgramFiles ProgramData`.split(/\s+/);

/** Nobody is there to page through output or to type a password. */
const unattended = { TERM: 'dumb', NO_COLOR: '1', PAGER: 'cat', GIT_PAGER: 'cat', GIT_TERMINAL_PROMPT: '0' };

export function commandEnvironment(
  settings: ShellSettings,
  ofSandbox: Record<string, string> = {},
): Record<string, string> {
  const pick = (names: readonly string[]): Record<string, string> =>
    Object.fromEntries(names.flatMap((name) => (process.env[name] === undefined ? [] : [[name, process.env[name]]])));
  return {
    ...unattended,
    ...pick([...defaultAllowed, ...(settings.sandbox === 'none' ? allowedWithoutSandbox : [])]),
    ...pick(settings.allowedEnv ?? []),
    ...ofSandbox,
    ...settings.env,
  };
}

export function proxyVariables(port: number): Record<string, string> {
  const url = `http://127.0.0.1:${port}`;
  const own = 'localhost,127.0.0.1,::1';
  return {
    ...{ http_proxy: url, https_proxy: url, no_proxy: own, HTTP_PROXY: url, HTTPS_PROXY: url, NO_PROXY: own },
    NODE_USE_ENV_PROXY: '1',
  };
}
