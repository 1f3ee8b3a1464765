import { z } from 'zod';
import { quote } from '../../base/errors.js';
import { type Via, viaSchema } from '../../base/identity.js';
import type { Json } from '../../base/json.js';
import { limits } from '../../base/limits.js';
import { idSchema, jsonSchema, optionsSchema } from '../../base/options.js';
import type { CompactionPlan } from '../turn/compaction.js';
import { type Content, contentSchema, type StoredContent } from './content.js';
import type { Origin } from './interactions.js';
import { type GenerationSettings, generationSettingsSchema, type Usage } from './model.js';
import type { TurnResult, WaitingCall } from './protocol.js';
import type { PromptSize } from './transcript.js';

export interface StartOptions {
  /** The name of an agent that a worker has. */
  agent: string;
  /** Text, or a list of text and files. */
  message: Content;
  /**
   * Files in the agent's workspace, which the worker reads and adds to the message. There may be 100. Text is embedded
   * up to 64 KiB a file and 256 KiB in all, and images and PDFs up to 3.5 MiB and 10 MiB. Anything else is only named.
   * One that is forbidden or missing fails the turn, as does any path if the agent has no toolbox.
   */
  attachments?: readonly string[];
  /** For this turn only. Each wins over the agent's. */
  settings?: GenerationSettings;
  /** Continues this conversation. A new id, or none, begins one. */
  conversationId?: string;
  /**
   * Starting the same id again returns the same turn. With another agent, tenant, message or attachments, that is a
   * `conflict`.
   */
  turnId?: string;
  /** Fixed when the conversation begins; later turns inherit it. */
  tenant?: string;
  /** Private JSON for policies and tools. The model never sees it. */
  data?: unknown;
  requestedBy?: string;
  /** The credential that the request came through, for the audit log. */
  via?: Via;
  taskQueue?: string;
  /** What to do when the conversation has an open turn. `queue` by default. */
  ifBusy?: 'queue' | 'reject' | 'interrupt';
}

const mebibytes = (bytes: number): string => `${bytes / 1024 / 1024} MiB`;

// Other languages write an absent field as null.
const optionalId = idSchema.nullish().transform((id) => id ?? undefined);

const maxTaskQueueBytes = 255;
const maxAttachments = 100;
const maxPathCharacters = 4096;

// A turn that was recorded for such a queue could never start, and would hold up its conversation.
function isTaskQueueName(name: string): boolean {
  return Buffer.byteLength(name) <= maxTaskQueueBytes && !/^\/_sys\/|^\s|\s$|[\p{Cc}\p{Cs}]/u.test(name);
}

export const startSchema = optionsSchema({
  agent: idSchema,
  message: contentSchema,
  attachments: z
    .array(z.string().min(1, 'must not be empty').max(maxPathCharacters))
    .max(maxAttachments, `has more than ${maxAttachments} paths; name their directory instead`)
    .nullish()
    .transform((paths) => (paths?.length ? paths : undefined))
    .optional(),
  settings: generationSettingsSchema
    .refine((settings) => Buffer.byteLength(JSON.stringify(settings)) <= limits.dataBytes, {
      error: `is larger than ${mebibytes(limits.dataBytes)}`,
      when: ({ issues }) => issues.length === 0,
    })
    .nullish()
    .transform((settings) => settings ?? undefined),
  conversationId: optionalId,
  turnId: optionalId,
  tenant: optionalId,
  data: jsonSchema
    .refine((data) => Buffer.byteLength(JSON.stringify(data)) <= limits.dataBytes, {
      error: `is larger than ${mebibytes(limits.dataBytes)}; pass an id and look the rest up`,
      when: ({ issues }) => issues.length === 0,
    })
    .optional(),
  requestedBy: optionalId,
  via: viaSchema.nullish(),
  taskQueue: optionalId.refine((name) => name === undefined || isTaskQueueName(name), {
    error: (issue) => `Temporal cannot take ${quote(issue.input)} as a name; give the one that your workers poll`,
  }),
  ifBusy: z.enum(['queue', 'reject', 'interrupt']).nullish(),
});

/** One call with no model. Its turn never queues, and no turn of its conversation queues behind it. */
export interface SubmitOptions
  extends Omit<StartOptions, 'message' | 'attachments' | 'settings' | 'ifBusy' | 'turnId'> {
  /** One of the agent's tools. */
  tool: string;
  /** `{}` by default. */
  input?: unknown;
  /** Submitting the same id again is the same call. With another agent, tenant, tool or input, that is a `conflict`. */
  turnId?: string;
}

const {
  message: _message,
  attachments: _attachments,
  settings: _settings,
  ifBusy: _ifBusy,
  ...placing
} = startSchema.shape;

const callFields = {
  tool: idSchema,
  input: jsonSchema
    .refine((input) => Buffer.byteLength(JSON.stringify(input)) <= limits.messageBytes, {
      error: `is larger than ${mebibytes(limits.messageBytes)}; pass an id and let the tool look the rest up`,
      when: ({ issues }) => issues.length === 0,
    })
    .optional()
    .transform((input) => input ?? {}),
};

export const submitSchema = optionsSchema({ ...placing, ...callFields }).transform(
  ({ tool, input, ...rest }): ParsedStart => ({ ...rest, message: '', calls: [{ tool, input }] }),
);

/** The same over the wire, where `call` takes the place of `message`. */
export const wireSubmitSchema = optionsSchema({
  ...placing,
  call: optionsSchema(callFields),
  message: z.null('cannot be given with call; leave one of them out').optional(),
}).transform(({ call, ...rest }): ParsedStart => ({ ...rest, message: '', calls: [call] }));

export type ParsedStart = Omit<z.output<typeof startSchema>, 'settings'> &
  Pick<TurnRequest, 'settings' | 'calls' | 'isFollowUp'>;

/** A call that a turn without a model begins with. It has yet to be validated and ruled on. */
export interface SubmittedCall {
  /** These three are only for an undo, and become its record's. */
  readonly id?: string;
  readonly undoes?: string;
  readonly caution?: string;
  readonly tool: string;
  readonly input: Json;
}

/** Where background calls, and the follow-ups that tell their outcomes, stem from. */
export interface Stem {
  /** The turns that users started. For repeats and for `context.calls`, all that stems from one of them belongs to it. */
  readonly makers: readonly string[];
  /** How many follow-ups lie between those turns and here. */
  readonly depth: number;
}

/** Names a span of OpenTelemetry. */
export interface TraceContext {
  readonly traceId: string;
  readonly spanId: string;
  readonly traceFlags: number;
}

/** What is fixed when a turn is recorded. */
export interface TurnRequest {
  readonly turnId: string;
  readonly conversationId: string;
  readonly agent: string;
  readonly tenant?: string;
  readonly requestedBy?: string;
  readonly taskQueue: string;
  /** Empty in a turn without a model. */
  readonly message: StoredContent;
  /** Set for a turn without a model, which makes these calls as its one step and ends when they have settled. */
  readonly calls?: readonly SubmittedCall[];
  /** It was submitted with no conversation, and so was given one of its own. */
  readonly isAlone?: true;
  /** For a turn of undos: the earlier such turns that it queues behind. */
  readonly after?: readonly string[];
  /** For a turn without a model whose calls have moved to it from the turn `madeIn`. */
  readonly background?: Stem & { readonly madeIn: string };
  /** It begins with the outcomes of background calls instead of a message. */
  readonly isFollowUp?: true;
  readonly attachments?: readonly string[];
  readonly settings?: GenerationSettings;
  readonly data?: Json;
  /** Whether it cancels the turns ahead of it. */
  readonly interrupts?: boolean;
  /** For the turn of a sub-agent. */
  readonly origin?: Origin;
  /** The span in which it was started. */
  readonly trace?: TraceContext;
  readonly createdAt: number;
  /** Its message is then only a stand-in. */
  readonly erased?: boolean;
}

/**
 * `pending`: recorded, and no worker has taken it up. `queued`: behind another turn of its conversation. `ending`:
 * cancelled or terminated, and waiting for its running calls to stop.
 */
export const openTurnStatuses = ['pending', 'queued', 'running', 'ending'] as const;
export type TurnStatus = (typeof openTurnStatuses)[number] | TurnResult['status'];

export function isOpen(status: TurnStatus): boolean {
  return openTurnStatuses.some((open) => open === status);
}

export function isUndoTurn({ calls }: Pick<TurnRequest, 'calls'>): boolean {
  return calls?.[0]?.undoes !== undefined;
}

export type Ending = Pick<TurnResult, 'status' | 'error' | 'code' | 'output'>;

/**
 * `error`: an unexpected one. `data`: it no longer suits the agent's schema. `crashes`: its work kept killing workers.
 * `handover`, and after a minute `missing`: a worker lacks its agent or tool. `host`: the host of its files is away.
 */
export type HoldCause = 'error' | 'data' | 'crashes' | 'handover' | 'missing' | 'host';

/** A turn that is cancelled is set aside no longer: it has calls to settle and hooks to fire. */
export function isSetAside({ setAside, status }: TurnRecord): boolean {
  return setAside === true && isOpen(status) && status !== 'ending';
}

/** What changes in a turn. It is written with every change, so it stays small. */
export interface TurnRecord {
  status: TurnStatus;
  /** The number and the hash of its last event. */
  sequence: number;
  hash: string;
  /** Steps completed. */
  steps: number;
  /** Places taken or kept in the transcript. */
  messages: number;
  usage: Usage;
  /** Time at work, up to its last change. */
  workedMs?: number;
  changedAt?: number;
  /** The last event that changed a call which has waited, so that most plans need not look through the calls. */
  waitRevision?: number;
  lastPrompt?: PromptSize;
  /** Stands for the prompts that the last step's request named, which need not be stored again. */
  promptsHash?: string;
  /** The span that its own go under, on whichever worker. */
  trace?: TraceContext;
  /** Parts of summaries written, and final replies that the `output` schema refused. */
  summaries?: number;
  corrections?: number;
  /** What has been tried towards the next step, and when it is tried again. */
  nextStep?: {
    failures?: number;
    onFallback?: boolean;
    compactions?: number;
    compacting?: CompactionPlan;
    limitedSince?: number;
  };
  retryAt?: number;
  /** Why the turn is not moving, when that is not plain from its calls. */
  notice?: string;
  /** The notice is that of a hold, and so stands only until the turn's next change. */
  isHeld?: true;
  /** The cause of its last hold. */
  heldBy?: HoldCause;
  /** The hooks whose failure has been notified. */
  failedHooks?: readonly string[];
  /** Its work kept killing workers, so none runs its code until an operator retries it. */
  setAside?: true;
  /** The task queue of the host that its steps and calls go to. */
  hostQueue?: string;
  /** Whether the files that it names are in its message. */
  attached?: boolean;
  ending?: Ending;
  endedAt?: number;
  /** Names the workflow that took it up. Null from when that is found to be lost until another takes its place. */
  workflow?: string | null;
  /** How many times it was retried after failing. */
  retries?: number;
  /** The waiting calls of its sub-agents, at any depth. */
  delegated?: readonly WaitingCall[];
  /** Set if its last step could withdraw pending calls. It says whether that step's own calls move when they wait. */
  onWait?: 'pause' | 'background';
  /** The calls that have moved to the background, by the turn that they moved to. */
  moved?: readonly { turnId: string; callIds: readonly string[]; subActionIds: readonly string[] }[];
  /** For a follow-up, once it has outcomes to tell. */
  followUp?: Stem;
}

/** The turn that a call has moved to from this one, if it has. */
export function findMove({ moved }: TurnRecord, callId: string): string | undefined {
  return moved?.find(({ callIds, subActionIds }) => callIds.includes(callId) || subActionIds.includes(callId))?.turnId;
}
