import { AsyncLocalStorage } from 'node:async_hooks';
import { z } from 'zod';
import { CountersignError, describeFailure, quote } from '../../core/base/errors.js';
import { hashJson } from '../../core/base/hash.js';
import { isObject, type Json } from '../../core/base/json.js';
import { limits } from '../../core/base/limits.js';
import { idSchema, jsonSchema, optionsSchema, parseOptions } from '../../core/base/options.js';
import { durationSchema, formatInstant, timeSchema } from '../../core/base/time.js';
import { isAgent } from '../../core/define/agent.js';
import type { AgenticContext, HistoryEntry, SubActionResult } from '../../core/define/agentic-tool.js';
import type { ToolContext } from '../../core/define/context.js';
import { compilePayloadSchema, type JsonSchema, type Schema } from '../../core/define/schema.js';
import { OutcomeUnknown } from '../../core/define/tool-errors.js';
import { keptDeliveries, type Suspension, saveWork } from '../../core/ledger/call/suspensions.js';
import type { CallbackWait, Interaction, NamedUndo } from '../../core/ledger/records/interactions.js';
import { generationSettingsSchema, type Usage } from '../../core/ledger/records/model.js';
import type { Attempt } from '../call/attempt.js';
import { guardMasks } from '../call/guard-masks.js';
import { type ModelServices, withModel } from '../step/model-turn.js';
import type { ActiveTurn } from '../turn/active-turn.js';
import { redactorOf } from '../turn/turn-redactor.js';
import { receive } from './callback.js';
import { generateText } from './generate.js';
import type { Replay } from './replay.js';

/** A request that makes the tool wait. */
export type Wish =
  { kind: 'call'; name: string; input: Json; undo?: NamedUndo } | Exclude<Suspension, { kind: 'calls' }>;

export interface Run {
  services: ModelServices;
  active: ActiveTurn;
  attempt: Attempt;
  replay: Replay<Wish>;
  /** The results of the sub-actions that earlier runs made, by call id. */
  results: ReadonlyMap<string, SubActionResult>;
  /**
   * The errors of `once` in this run. They are stored only if the tool goes on to wait. If the tool fails instead, a
   * retry does that work again.
   */
  failedWork: Interaction[];
  /** Counts one more sub-action, or returns false if the model's call has led to too many. */
  takePlace(): boolean;
}

const maxOptions = 100;
const maxSavedBytes = 8 * 1024 * 1024;
const maxSavedValues = 1000;

/** The `once` whose work is running. */
const enclosing = new AsyncLocalStorage<{ replay: Replay<Wish>; name: string }>();

const questionSchema = z.string().trim().min(1).max(limits.questionCharacters);
const askSchema = optionsSchema({
  options: z.array(z.string().min(1).max(limits.reasonCharacters)).min(1).max(maxOptions).optional(),
  strict: z.boolean().optional(),
  expiresIn: durationSchema.optional(),
}).refine(({ options, strict }) => !strict || options !== undefined, 'strict needs options');
const toolNameSchema = z.preprocess((tool) => (isObject(tool) ? tool.name : tool), idSchema);
const callSchema = optionsSchema({
  undo: optionsSchema({
    tool: toolNameSchema,
    input: jsonSchema.refine((input) => Buffer.byteLength(JSON.stringify(input)) <= limits.dataBytes, {
      error: `is larger than ${limits.dataBytes} bytes; read the rest from context.undoes`,
      when: ({ issues }) => issues.length === 0,
    }),
  }).optional(),
});
const callbackSchema = optionsSchema({
  schema: z.custom<Schema | JsonSchema>(isObject, 'expected a zod schema or a JSON Schema object').optional(),
  expiresIn: durationSchema.optional(),
});
const generateSchema = optionsSchema({
  instructions: z.string().optional(),
  settings: generationSettingsSchema.optional(),
});

export function agenticContext(run: Run, context: ToolContext): AgenticContext {
  const { call, tool } = run.attempt;
  const { goal: given } = tool.agentic ?? {};
  const goal = typeof given === 'function' ? given(call.input) : given;
  const history: HistoryEntry[] = [];
  const save = saver(run, history);
  return {
    ...context,
    ...waits(run, history),
    goal,
    iteration: (call.iterations ?? 0) + 1,
    history,
    once: <Value>(name: string, work: () => Value | PromiseLike<Value>): Promise<Value> =>
      save(parseOptions(idSchema, name, "once's name"), [], async () => ({ value: await work() })) as Promise<Value>,
    async generate(prompt, options = {}) {
      const { instructions = goal ?? '', settings } = parseOptions(generateSchema, options, 'generate');
      const request = { prompt: parseOptions(z.string().min(1), prompt, "generate's prompt"), instructions, settings };
      const redactor = redactorOf(run.active);
      const masked = { prompt: redactor.text(request.prompt), instructions: redactor.text(instructions), settings };
      return String(
        await save('generate', [request], async () => ({
          ...(await generateText(withModel(run.services, run.active), masked, context.signal)),
          sawMask: masked.prompt !== request.prompt || masked.instructions !== instructions,
        })),
      );
    },
  };
}

function guard<Value>({ attempt, replay }: Run, value: Value, source: string, open?: readonly string[]): Value {
  return guardMasks(value, attempt.tool, source, { isRunning: () => !replay.isOver, open });
}

function waits(
  run: Run,
  history: HistoryEntry[],
): Pick<AgenticContext, 'call' | 'ask' | 'callback' | 'sleep' | 'delegate'> {
  const { active, attempt, replay, results, takePlace } = run;
  const kept = keptDeliveries(attempt.call);
  // A tool cannot be suspended until the work inside `once` is saved, and that work cannot end while it waits. A wait
  // inside `once` would therefore never end.
  const refuseInOnce = (request: string): void => {
    const once = enclosing.getStore();
    if (once?.replay !== replay) return;
    const message = `${request} cannot wait inside once(${quote(once.name)}). Move it outside: it is not repeated anyway.`;
    throw new CountersignError('invalid_argument', message);
  };
  return {
    async call(tool, given, options = {}) {
      refuseInOnce('call');
      const name = parseOptions(toolNameSchema, tool, "A sub-action's tool");
      const input = structuredClone(parseOptions(jsonSchema, given, `The input for ${quote(name)}`));
      const { undo } = structuredClone(parseOptions(callSchema, options, `The options for ${quote(name)}`));
      const { key, recorded } = replay.match('call', name, input);
      const earlier = recorded?.kind === 'call' ? results.get(recorded.callId) : undefined;
      if (earlier === undefined && takePlace()) return replay.wait(key, { kind: 'call', name, input, undo });
      const error = `The call did not run: one call may lead to at most ${limits.subActions} sub-actions.`;
      const stored: SubActionResult = earlier ?? { ok: false, input, error, code: 'rejected', ran: false };
      const result = guard(run, stored, `the result of ${quote(name)}`, ['input', 'error']);
      history.push({ kind: 'call', tool: name, result });
      return result;
    },

    async ask(given, settings = {}) {
      refuseInOnce('ask');
      const text = parseOptions(questionSchema, given, 'The question');
      const { options, strict, expiresIn } = parseOptions(askSchema, settings, 'ask');
      const redactor = redactorOf(active);
      const shown = options?.map(redactor.text);
      if (new Set(shown).size < new Set(options).size) {
        const message = 'ask: two options differ only in a secret, which is masked. Give each a label of its own.';
        throw new CountersignError('invalid_argument', message);
      }
      const { key, recorded } = replay.match('question', text, options);
      if (recorded?.kind !== 'question' || recorded.answer === undefined) {
        const expiresAt = expiresIn === undefined ? undefined : Date.now() + expiresIn;
        return replay.wait(key, {
          key,
          kind: 'question',
          question: { text: redactor.text(text), options: shown, strict, expiresAt },
        });
      }
      // The person chose a masked option, and the tool knows it only as it gave it.
      const chosen = options?.[recorded.question.options?.indexOf(recorded.answer.text) ?? -1];
      const answer = { ...recorded.answer, text: chosen ?? recorded.answer.text };
      history.push({ kind: 'question', text, answer });
      return answer;
    },

    async callback<Payload>(given: string, settings = {}) {
      refuseInOnce('callback');
      const name = parseOptions(idSchema, given, "The callback's name");
      const { schema, expiresIn } = parseOptions(callbackSchema, settings, 'callback');
      const { key, recorded } = replay.match('callback', name);
      const earlier = recorded?.kind === 'callback' ? recorded : undefined;
      let received = earlier?.received;
      if (received === undefined) {
        const compiled = schema && compilePayloadSchema(schema);
        // A payload that was refused does not put off the deadline.
        const expiresAt = earlier ? earlier.expiresAt : expiresIn === undefined ? undefined : Date.now() + expiresIn;
        const wait: CallbackWait = { key, kind: 'callback', name, shape: compiled?.json, expiresAt };
        if (kept.some((delivery) => delivery.name === name))
          received = await replay.during(() => receive(active, attempt, kept, wait, compiled));
        if (received === undefined) return replay.wait(key, wait);
      }
      history.push({ kind: 'callback', name, payload: received.value });
      return structuredClone(received.value) as Payload;
    },

    async sleep(duration) {
      refuseInOnce('sleep');
      const until = isObject(duration)
        ? parseOptions(timeSchema, duration.until, 'sleep')
        : Date.now() + parseOptions(durationSchema, duration, 'sleep');
      const { key, recorded } = replay.match('sleep');
      if (recorded?.kind !== 'sleep') return replay.wait(key, { key, kind: 'sleep', until });
      history.push({ kind: 'sleep', until: formatInstant(recorded.until) });
    },

    async delegate(given, text) {
      refuseInOnce('delegate');
      if (!isAgent(given) || !attempt.tool.agentic?.agents.includes(given)) {
        throw new CountersignError(
          'invalid_argument',
          `delegate: ${quote(given?.name)} is not in the tool's agents. List it there.`,
        );
      }
      const task = parseOptions(
        z
          .string()
          .trim()
          .min(1)
          .max(limits.messageBytes / 4),
        text,
        "delegate's task",
      );
      const { key, recorded } = replay.match('agent', given.name, task);
      if (recorded?.kind !== 'agent' || recorded.result === undefined) {
        // The key is a hash of the task, and the id outlasts erasure, so it is salted like the call's input.
        const { id, inputSalt } = attempt.call;
        const turnId = `turn_${hashJson([id, key, ...(inputSalt === undefined ? [] : [inputSalt])]).slice(0, 32)}`;
        return replay.wait(key, {
          key,
          kind: 'agent',
          agent: given.name,
          task: redactorOf(active).text(task),
          turnId,
        });
      }
      const { result } = recorded;
      const give = (): typeof result =>
        guard(run, structuredClone(result), `the result of agent ${quote(given.name)}`, ['error']);
      history.push({ kind: 'agent', agent: given.name, result: give() });
      return give();
    },
  };
}

type Save = (
  name: string,
  identity: unknown[],
  work: () => Promise<{ value: unknown; usage?: Usage; sawMask?: boolean }>,
) => Promise<unknown>;

function saver(run: Run, history: HistoryEntry[]): Save {
  const { active, attempt, replay, failedWork } = run;
  const redactor = redactorOf(active);
  const earlier = attempt.call.interactions?.filter(({ kind }) => kind === 'saved') ?? [];
  let [count, bytes] = [earlier.length, Buffer.byteLength(JSON.stringify(earlier))];
  return async (name, identity, work) => {
    const { key, recorded } = replay.match('saved', name, ...identity);
    const doOnce = async (): Promise<{ value?: Json; isMasked?: true }> => {
      const done = await enclosing.run({ replay, name }, work);
      const given = parseOptions(jsonSchema.optional(), done.value, `The result of once(${quote(name)})`);
      // This run gets the masked value too. Later runs get only that, and must behave as this one does.
      const value = given === undefined ? undefined : redactor.json(given);
      bytes += Buffer.byteLength(JSON.stringify(value ?? null));
      if (++count > maxSavedValues || bytes > maxSavedBytes) {
        throw new CountersignError(
          'limit_exceeded',
          `A call may save ${maxSavedValues} values of ${maxSavedBytes} bytes in all. Save less.`,
        );
      }
      const isMasked = done.sawMask || JSON.stringify(value) !== JSON.stringify(given) || undefined;
      const saved = { key, kind: 'saved', name: redactor.text(name), value, isMasked } as const;
      const { value: isSaved } = await active.services.ledger.insist(active.key, (draft) =>
        saveWork(draft, attempt.call.id, attempt.number, saved, done.usage),
      );
      if (!isSaved) throw new OutcomeUnknown('it lost its claim before its work was saved');
      return saved;
    };
    const noteFailure = (error: unknown): never => {
      failedWork.push({ key, kind: 'saved', name: redactor.text(name), error: redactor.text(describeFailure(error)) });
      throw error;
    };
    if (recorded?.kind === 'saved' && recorded.error !== undefined) throw new Error(recorded.error);
    const { value, isMasked } =
      recorded?.kind === 'saved' ? recorded : await replay.during(() => doOnce().catch(noteFailure));
    const give = (): unknown =>
      isMasked ? guard(run, structuredClone(value), `the saved value ${quote(name)}`) : structuredClone(value);
    history.push({ kind: 'saved', name, value: give() });
    return give();
  };
}
