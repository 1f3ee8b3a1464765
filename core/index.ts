export {
  Action,
  type ApprovalAction,
  type ApprovalOptions,
  type DeferAction,
  type DeferOptions,
  type ExecuteAction,
  type RejectAction,
} from './action.js';
export { type Agent, type AgentDefinition, defineAgent } from './agent.js';
export { type AgenticContext, defineAgenticTool, type SubActionResult } from './agentic-tool.js';
export type { CallStatus, Effect, Preview } from './call.js';
export { clamp } from './clamp.js';
export { defineToolGroup, policyFor } from './compose.js';
export { type Config, defineConfig } from './config.js';
export type { ConversationState, ToolContext, TurnContext } from './context.js';
export { CountersignError, type ErrorCode } from './errors.js';
export type { Fs } from './fs.js';
export type { HookContext, Hooks } from './hooks.js';
export type { Json, JsonObject } from './json.js';
export type { Limit } from './limit-rules.js';
export type { McpServer } from './mcp.js';
export type { GenerationSettings, ModelChoice, ModelSettings, Usage } from './model.js';
export type { Receiver } from './notifications.js';
export { nextOfficeHours, type OfficeHours } from './office-hours.js';
export type { Policy, PolicyCall, PolicyContext } from './policy.js';
export type { TurnResult } from './protocol.js';
export type { Shell } from './shell.js';
export { subAgent } from './sub-agent.js';
export type { Duration, Time } from './time.js';
export { defineTool, type Reconciliation, type Tool, type ToolDefinition } from './tool.js';
export { OutcomeUnknown, Stopped, ToolError } from './tool-errors.js';
export { type ToolOutput, toolOutput } from './tool-output.js';
