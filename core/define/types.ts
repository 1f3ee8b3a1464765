// A tool carries the policies of its groups and the agents that it delegates to, and each of those is typed by its
// tools. Since these types refer to one another, they stand in one file.

import type { Awaitable } from '../base/deadline.js';
import type { Action } from '../ledger/records/action.js';
import type { Effect } from '../ledger/records/call.js';
import type { CallStatus } from '../ledger/records/call-status.js';
import type { ModelChoice } from '../ledger/records/model.js';
import type { ToolKind } from '../ledger/records/tool-output.js';
import type { ValueSource } from '../ledger/records/value-source.js';
import type { ToolContext, TurnContext } from './context.js';
import type { ParsedMcpServer } from './mcp.js';
import type { InputSchema, Schema } from './schema.js';
import type { Passages } from './sources.js';
import type { FromContext, ParsedStepOptions } from './step-options.js';
import type { Workspace } from './workspace.js';

/** What `defineTool` returns. Members are methods so that tools of different inputs fit in one list. */
export interface Tool<Name extends string = string, Input = unknown, Meta = unknown> {
  readonly name: Name;
  readonly description: string;
  readonly input: InputSchema;
  readonly meta: Meta;
  readonly timeout: number;
  readonly version?: string;
  readonly repeatable?: boolean;
  readonly internal?: boolean;
  readonly acceptsMasks?: boolean;
  readonly trusted?: boolean;
  readonly runsIn?: 'caller';
  /** @internal For a tool that its caller runs. */
  readonly claimWithin?: number;
  /** @internal The `answer` in its result is the user's own words. */
  readonly asksUser?: boolean;
  /** @internal Those of the groups that it belongs to. */
  readonly policies: readonly Policy[];
  readonly aliases: readonly string[];
  /** @internal Set by `defineAgenticTool`. */
  readonly agentic?: AgenticSettings;
  readonly kind?: ToolKind;
  /** @internal Set on the tools of a toolbox that use files or a shell. */
  readonly workspace?: Workspace;
  /** @internal It puts secrets back in place of their masks, so a model may give it a mask. */
  readonly restoresSecrets?: boolean;
  /** @internal Its calls leave something in their worker, such as a session, that the conversation's later work needs. */
  readonly staysOnWorker?: boolean;
  /** @internal Tells its server to stop the task of a call that has ended without it. */
  readonly cancelTask?: (context: ToolContext) => Promise<void>;
  readonly parallel?: boolean;
  readonly retry?: { attempts: number; delay: number; maxDelay: number };
  /** @internal Gives the description for a turn with this `data`, in place of the fixed one. */
  describe?(data: unknown): unknown;
  effect(input: Input): Effect;
  /** @internal Set if the effect does not depend on the input. */
  readonly fixedEffect?: Effect;
  /** @internal Rules on a call that no policy rules on, by where its values came from and not by its effect. */
  ruleByDefault?(input: Input, passages: Passages): Promise<Action>;
  run(input: Input, context: ToolContext): unknown;
  reconcile?(input: Input, context: ToolContext): unknown;
  preview?(input: Input, context: ToolContext): unknown;
  isStale?(input: Input, context: ToolContext): unknown;
  title?(input: Input): string;
  locations?(input: Input): unknown;
}

interface AgenticSettings {
  readonly goal?: string | ((input: unknown) => string);
  readonly maxIterations: number;
  readonly agents: readonly Agent[];
}

/** A call as a policy sees it. Checking `tool` narrows `input` and `meta`. */
export type PolicyCall<Tools extends Tool = Tool> =
  Tools extends Tool<infer Name, infer Input, infer Meta>
    ? { readonly id: string; readonly tool: Name; readonly input: Input; readonly effect: Effect; readonly meta: Meta }
    : never;

export interface PolicyContext<Tools extends Tool = Tool, Data = unknown> extends TurnContext<Data> {
  /**
   * The turn's other calls, earlier ones and siblings, in the model's order. A sibling that has not been ruled on
   * yet has no status.
   */
  readonly calls: readonly (PolicyCall<Tools> & { readonly status?: CallStatus })[];
  /** With a toolbox: the absolute root, and the directory that the call's relative paths start in. */
  readonly workspace?: { readonly root: string; readonly cwd: string };
  /**
   * Where the conversation had each text and number of the call's input, or those at these paths. A path is keys joined
   * by dots, and covers all below it. One that the tool's input cannot have is an error.
   */
  readonly sources: (paths?: string | readonly string[]) => Promise<ValueSource[]>;
}

/** Returning nothing leaves the call to the default: read-only calls execute, and all others require approval. */
export type Policy<Tools extends Tool = Tool, Data = unknown> = (
  call: PolicyCall<Tools>,
  context: PolicyContext<Tools, Data>,
) => Awaitable<Action | undefined>;

/** What `defineAgent` returns. */
export interface Agent {
  readonly name: string;
  readonly tools: readonly Tool[];
}

/** @internal The rest is for the worker. It is left out of the published types, so that it can change. */
export interface Agent extends ParsedStepOptions {
  readonly model?: FromContext<ModelChoice, unknown>;
  readonly instructions: FromContext<string, unknown>;
  readonly mcpServers: Readonly<Record<string, ParsedMcpServer>>;
  readonly policies: readonly Policy[];
  readonly policyTimeout: number;
  readonly maxSteps: number;
  readonly data?: Schema;
  readonly onInDoubt: 'wait' | 'tell-model';
  readonly onWait: 'pause' | 'background';
  readonly inlineReads?: { readonly maxTime: number };
}
