import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Pause } from '../../../client/index.js';
import type { Agent } from './api.js';

export interface Identity {
  name: string;
  roles: string[];
  scopes: string[];
  tenant?: string;
}

export interface Session {
  identity: Identity;
  /** Only decides what is offered. The server checks every request. */
  may(scope: 'read' | 'start' | 'decide' | 'admin'): boolean;
  agents: Agent[];
  pauses: Pause[];
  /** Goes up whenever what waits may have changed. */
  revision: number;
  refresh(): void;
}

export const SessionContext = createContext<Session | undefined>(undefined);

export function useSession(): Session {
  const session = useContext(SessionContext);
  if (session === undefined) throw new Error('This view is only for those who are signed in.');
  return session;
}
