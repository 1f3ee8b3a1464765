import type { McpServer } from '@agentclientprotocol/sdk';
import type { Client } from '../../client/client.js';
import type { Workspace } from '../../core/define/workspace.js';

/** What the protocol needs from the process that serves it. */
export interface AcpHost {
  readonly version: string;
  /** Who sits at the editor. */
  readonly person: Person;
  /** What every turn is started with. */
  readonly tenant?: string;
  readonly data?: unknown;
  /** Tells the sessions of this machine, user and agent from all others in the database. */
  readonly identity: unknown;
  connect(): Promise<Client>;
  prepare(setting: SessionSetting): Promise<SessionWorker>;
}

export interface Person {
  readonly by: string;
  readonly roles: readonly string[];
}

export interface SessionSetting {
  readonly sessionId: string;
  readonly cwd: string;
  readonly mcpServers: readonly McpServer[];
  /** Shows a warning in the editor, during a turn. */
  readonly warn: (text: string) => void;
}

/** The worker that runs one session's turns, in its folder and with its MCP servers. */
export interface SessionWorker {
  readonly agent: string;
  readonly taskQueue: string;
  /** Where the agent's relative paths start. */
  readonly root: string;
  readonly configFile: string;
  readonly workspace?: Workspace;
  /** Both may be called again and again. */
  start(): Promise<void>;
  stop(): Promise<void>;
}
