import type { Call } from 'countersign/client';
import type { Cluster } from './cluster.js';
import type { PlannedTurn } from './planned.js';
import type { Random } from './random.js';

/** What the people of one errand can do. */
export interface Desk {
  turn: PlannedTurn;
  cluster: Cluster;
  random: Random;
  say(call: Call, verdict: string, options: object): Promise<string>;
  insist<Value>(attempt: () => Promise<Value | undefined>): Promise<Value>;
}
