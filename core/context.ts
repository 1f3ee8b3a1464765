/** What policies, tools and the functions of an agent know about their turn. */
export interface TurnContext<Data = unknown> {
  readonly agent: string;
  readonly tenant: string | undefined;
  readonly conversationId: string;
  readonly turnId: string;
  readonly requestedBy: string | undefined;
  /** Private to your code: the model never sees it. */
  readonly data: Data;
}

export interface ToolContext<Data = unknown> extends TurnContext<Data> {
  readonly callId: string;
  /** The same in every attempt of this call. Pass it to whatever the tool changes. */
  readonly idempotencyKey: string;
  /** Aborted when the call times out, its turn is cancelled, or its worker must stop. */
  readonly signal: AbortSignal;
  /** Tells listeners how the call is going. The model does not see it. */
  progress(text: string): void;
}

export type Awaitable<Value> = Value | PromiseLike<Value>;
