import { randomBytes } from 'node:crypto';
import { closeSync } from 'node:fs';
import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { delimiter, dirname, join } from 'node:path';
import { bridgePort, bubblewrapArguments, sandboxHome } from './bubblewrap.js';
import type { Confinement } from './confinement.js';
import { commandEnvironment, proxyVariables } from './environment.js';
import { privateFolder } from './private-folder.js';
import { findBash, shellInvocation } from './programs.js';
import { type ProxyOptions, startProxy } from './proxy.js';
import type { ShellSettings } from './rules.js';
import { seatbeltArguments } from './seatbelt.js';
import type { Launch, Supervised } from './supervise.js';

export interface LaunchRequest {
  command: string;
  cwd: string;
  settings: ShellSettings;
  audit: ProxyOptions['audit'];
  screen?: ProxyOptions['screen'];
  sandbox?: { program: string; confinement: Confinement };
}

type Defer = (cleanUp: () => unknown) => void;

/** Starts a command, with a proxy and a scratch folder where it needs them. Those end when it does. */
export async function launch<Process extends Pick<Supervised, 'ended'>>(
  request: LaunchRequest,
  start: (prepared: Launch) => Process,
): Promise<Process> {
  const cleanUps: (() => unknown)[] = [];
  const cleanUp = (): Promise<unknown> => Promise.allSettled(cleanUps.map(async (each) => each()));
  try {
    const prepared = await prepare(request, (each) => cleanUps.push(each));
    try {
      const running = start(prepared);
      return { ...running, ended: running.ended.finally(cleanUp) };
    } finally {
      for (const descriptor of prepared.descriptors ?? []) closeSync(descriptor);
    }
  } catch (error) {
    await cleanUp();
    throw error;
  }
}

async function prepare(
  { command, cwd, settings, audit, screen, sandbox }: LaunchRequest,
  defer: Defer,
): Promise<Launch> {
  const invocation = shellInvocation(command, settings.shellPath);
  if (sandbox === undefined) return { ...invocation, cwd, env: commandEnvironment(settings) };
  const { program, confinement } = sandbox;
  const isLinux = process.platform === 'linux';
  const hasNetwork = settings.allowedDomains.length > 0;
  const path =
    isLinux && hasNetwork ? join(await privateFolder(), `${randomBytes(6).toString('hex')}.sock`) : undefined;
  const proxy = hasNetwork
    ? await startProxy(isLinux ? { path } : { host: '127.0.0.1', port: 0 }, { ...settings, audit, screen })
    : undefined;
  defer(() => proxy?.close());
  const variables = {
    PATH: pathWithNode(),
    ...(proxy && proxyVariables(isLinux ? bridgePort : proxy.port)),
  };
  if (isLinux) {
    const { args, descriptors } = bubblewrapArguments(confinement, invocation.argv, {
      bash: findBash(),
      proxySocket: path,
    });
    const env = commandEnvironment(settings, { ...variables, HOME: sandboxHome });
    return { argv: [program, ...args], cwd: '/', env, descriptors };
  }
  const scratch = confinement.home ?? (await realpath(await mkdtemp(join(await privateFolder(), 'scratch-'))));
  if (confinement.home === undefined) defer(() => rm(scratch, { recursive: true, force: true }));
  const args = seatbeltArguments(confinement, invocation.argv, { scratch, proxyPort: proxy?.port });
  return {
    argv: [program, ...args],
    cwd,
    env: commandEnvironment(settings, { ...variables, HOME: scratch, TMPDIR: scratch }),
  };
}

function pathWithNode(): string {
  const folders = (process.env.PATH ?? '/usr/bin:/bin').split(delimiter);
  const own = dirname(process.execPath);
  return (folders.includes(own) ? folders : [own, ...folders]).join(delimiter);
}
