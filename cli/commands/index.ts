import type { Command } from 'commander';
import { acp } from './acp.js';
import { answer } from './answer.js';
import { approve } from './approve.js';
import { audit } from './audit.js';
import { call } from './call.js';
import { callback } from './callback.js';
import { cancel } from './cancel.js';
import { decide } from './decide.js';
import { deliveries } from './deliveries.js';
import { dev } from './dev.js';
import { doctor } from './doctor.js';
import { erase } from './erase.js';
import { govern } from './govern.js';
import { init } from './init.js';
import { mcp } from './mcp.js';
import { migrate } from './migrate.js';
import { move, release } from './move.js';
import { outcomes } from './outcomes.js';
import { pause, pauses, resume } from './pause.js';
import { policy } from './policy.js';
import { prune } from './prune.js';
import { quotas } from './quotas.js';
import { reject } from './reject.js';
import { remembered } from './remembered.js';
import { reschedule } from './reschedule.js';
import { resolve } from './resolve.js';
import { retry } from './retry.js';
import { run } from './run.js';
import { serve } from './serve.js';
import { show } from './show.js';
import { token } from './token.js';
import { turns } from './turns.js';
import { waiting } from './waiting.js';
import { worker } from './worker.js';

/** In the order of the help. Every command is loaded for `--help`, so each imports what is heavy only when it runs. */
export const commands: ((program: Command) => void)[] = [
  init,
  dev,
  run,
  call,
  worker,
  serve,
  token,
  acp,
  mcp,
  govern,
  migrate,
  move,
  doctor,
  waiting,
  turns,
  show,
  approve,
  reject,
  decide,
  reschedule,
  answer,
  resolve,
  callback,
  cancel,
  retry,
  pause,
  resume,
  pauses,
  release,
  remembered,
  quotas,
  outcomes,
  deliveries,
  audit,
  policy,
  prune,
  erase,
];
