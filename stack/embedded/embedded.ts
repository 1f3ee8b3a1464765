import { embeddedSettings, resolveSettings, type Settings, type SettingsOptions, serversAreSet } from '../settings.js';
import { prepareStackFolder } from './folder.js';
import { Hold } from './hold.js';

export interface StackOptions extends SettingsOptions {
  /** Told about installs and about servers that had to be restarted. */
  log?: (line: string) => void;
  /** Asks for `uiUrl`. The embedded stack always serves the UI, since a command that joins later may want it. */
  ui?: boolean;
}

export interface Stack {
  settings: Settings;
  uiUrl?: string;
  /** The embedded servers' current process ids. Undefined for configured servers. */
  readonly pids: { temporal: number; postgres: number } | undefined;
  /** The embedded stack stops with its last user, whose `close` resolves once the servers have ended. */
  close(): Promise<void>;
}

/** Uses the configured servers if any are set. Otherwise joins the embedded stack, starting it if need be. */
export async function openStack(options: StackOptions = {}): Promise<Stack> {
  if (serversAreSet(options)) {
    return { settings: await resolveSettings(options), pids: undefined, close: async () => {} };
  }
  const folder = await prepareStackFolder(options.cwd ?? process.cwd());
  const hold = new Hold(folder, options);
  const first = await hold.take();
  return {
    settings: embeddedSettings(folder, first, options),
    ...(options.ui && { uiUrl: first.uiUrl }),
    get pids() {
      const { temporal, postgres } = (hold.stack ?? first).pids;
      return { temporal, postgres };
    },
    close: () => hold.release(),
  };
}
