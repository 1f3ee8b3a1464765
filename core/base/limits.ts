const kibibyte = 1024;
const mebibyte = 1024 * kibibyte;
const second = 1000;
const minute = 60 * second;
const day = 24 * 60 * minute;

/**
 * The fixed caps on a turn, which no config changes. Those that concern one module stand at the top of that module. The
 * `limits` of a config are in `define/limit-rules.ts`.
 */
export const limits = {
  idCharacters: 255,
  messageBytes: 16 * mebibyte,
  dataBytes: mebibyte,
  queuedTurnsPerConversation: 1000,
  callsPerStep: 256,
  parallelCalls: 16,
  /** For one call of the model's, at any depth. */
  subActions: 64,
  /** For one turn that a user started, at any depth. */
  subAgents: 64,
  subAgentDepth: 4,
  /** That one turn may move to the background, with their sub-actions. Further calls wait in the turn. */
  backgroundCalls: 1024,
  /** Follow-ups in a row, each about a call of the one before. The last may make no call. */
  followUps: 5,
  /** For one call: all the callbacks that it is sent, and those that it holds before it has asked for them. */
  callbacks: 1000,
  earlyCallbacks: 32,
  titleCharacters: 200,
  reasonCharacters: 4000,
  questionCharacters: 20_000,
  /** How often a remote call goes on with its task, after a question or the loss of a worker. */
  taskResumptions: 1000,
  /** The most of an output that the model is shown at once, and the most that is kept. */
  windowBytes: 64 * kibibyte,
  outputBytes: 32 * mebibyte,
  previewCharacters: mebibyte,
  quorum: 100,
  roles: 200,
  /** Reminders for one approval. Expiry and escalation go on after the last. */
  reminders: 1000,
  missedWindows: 1000,
  /** Deferrals that one call remembers having served. */
  deferrals: 100,
  /** Of one agent, that count one call. */
  quotas: 16,
  /** Of one call: the values whose sources a policy is given at once, and those that are kept for approvers. */
  tracedValues: 1000,
  markedValues: 100,
  /** How long a call that is due waits for a policy, a preview or a schema that cannot be asked. */
  uncheckedMs: 15 * minute,
  /** Starts of one call, whether after crashes, errors or doubts. A tool's `retry` may allow more. */
  attemptsPerCall: 10,
  /** A workflow cannot continue as new while steps run inline. */
  inlineMs: 10 * minute,
  /** About the longest that a timer of Node can run. */
  toolTimeoutMs: 24 * day,
  durationMs: 3650 * day,
} as const;

export const defaults = {
  maxSteps: 50,
  toolTimeoutMs: 30 * minute,
  claimWithinMs: day,
  policyTimeoutMs: 10 * second,
  rememberMs: 30 * day,
  inlineMs: 30 * second,
  drainTimeoutMs: 25 * second,
} as const;
