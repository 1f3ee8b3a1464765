import type { z } from 'zod';
import type { Client } from '../client/client.js';
import type { Identity, Scope } from '../core/base/identity.js';
import type { PathParameter } from './access/authorize.js';
import type { View } from './access/reasons.js';
import type { ToolPartFilter } from './chat/tool-parts.js';
import type { JsonEndpoint, ParametersOf, Resend, StreamEndpoint } from './endpoint.js';
import type { EventSource, Watch } from './event-streams.js';
import type { JsonBody } from './json-body.js';
import type { ServerStore } from './store.js';

export type Method = 'GET' | 'POST' | 'DELETE';

/** A request that has been let in: its credential has the route's scope, and reaches everything that its path names. */
export interface Admitted<Parameter extends string = string, Input = unknown> {
  client: Client;
  store: ServerStore;
  request: Request;
  identity: Identity;
  /** Leaves out what this credential may not read. */
  view: View;
  filterToolPart: ToolPartFilter | undefined;
  /** The credential's tenant, or else the one that the request names. */
  tenant: string | undefined;
  path: Record<Parameter, string>;
  /** The query, or for a POST the body. */
  input: Input;
  idempotencyKey: string | undefined;
  /** Of the response. */
  headers: Headers;
}

interface Described<Key extends string, Input extends z.ZodObject> {
  /** The method and the path, with parameters in braces. Each id in the path is checked against the tenant. */
  key: Key;
  /** With `summary`, its name and description in the OpenAPI document. */
  operationId: string;
  summary: string;
  /** `any` lets in every valid credential. */
  scope: Scope | 'any';
  /**
   * `inputOf(schema.shape)` offers every option of the client's except those that say who acts, such as `by`. Leave out
   * of the shape any id that is in the path. An id here is not checked against the tenant.
   */
  input: Input;
  /** For a POST that has a query beside its body. */
  query?: z.ZodObject;
  /** Only a GET may leave it out. */
  resend?: Resend;
  /** For a body that may hold files. */
  isLarge?: boolean;
}

export interface JsonRoute<
  Key extends string = string,
  Input extends z.ZodObject = z.ZodObject,
  Output extends z.ZodType = z.ZodType,
> extends Described<Key, Input> {
  /** A shape from `shapes/`, typed as the client's result. */
  output: Output;
  /**
   * Calls the client with `input`, the ids in `path`, the request's `tenant`, and `identity.name` as `by`. Pass anything
   * that has a reason through `view`.
   */
  handle(request: Admitted<ParametersOf<Key>, z.output<Input>>): Promise<NoInfer<z.output<Output>> | JsonBody>;
}

export interface StreamRoute<
  Key extends string = string,
  Input extends z.ZodObject = z.ZodObject,
  Event extends z.ZodType = z.ZodType,
  Query = unknown,
> extends Described<Key, Input> {
  query?: z.ZodObject & z.ZodType<Query>;
  event: Event;
  /** Nothing if no event will ever come. */
  open(request: Admitted<ParametersOf<Key>, z.output<Input> & Query>): Promise<EventSource | undefined>;
}

/** What a route that makes its own response needs of the server. */
export interface Relay extends Watch {
  origins: readonly string[];
  report(error: unknown): void;
}

/** For another protocol, which chooses its own status, and between JSON and events. A body that is a list is its `batch`. */
export interface RelayRoute<Key extends string = string, Input extends z.ZodObject = z.ZodObject, Query = unknown>
  extends Described<Key, Input> {
  query?: z.ZodObject & z.ZodType<Query>;
  output: z.ZodType;
  relay(request: Admitted<ParametersOf<Key>, z.output<Input> & Query>, relay: Relay): Promise<Response>;
}

export type Route = JsonRoute | StreamRoute | RelayRoute;

/** The compiler refuses a route whose path is not checked against the tenant, or a write that lacks `resend`. */
type Guarded<Key> = ([ParametersOf<Key>] extends [PathParameter] ? unknown : 'add the parameter to pathParameters') &
  (Key extends `GET ${string}` ? unknown : { resend: Resend });

export function route<
  const Key extends `${Method} /v1/${string}`,
  Input extends z.ZodObject,
  Output extends z.ZodType,
  Again extends Resend = 'safe',
>(
  definition: JsonRoute<Key, Input, Output> & Guarded<Key> & { resend?: Again },
): JsonEndpoint<Key, z.input<Input>, z.output<Output>, NoInfer<Again>> {
  return definition;
}

export function stream<
  const Key extends `${Method} /v1/${string}`,
  Input extends z.ZodObject,
  Event extends z.ZodType,
  Query,
>(
  definition: StreamRoute<Key, Input, Event, Query> & Guarded<Key>,
): StreamEndpoint<Key, z.input<Input>, z.output<Event>> {
  return definition;
}

export function relay<const Key extends `POST /v1/${string}`, Input extends z.ZodObject, Query>(
  definition: RelayRoute<Key, Input, Query> & Guarded<Key>,
): StreamEndpoint<Key, z.input<Input>, unknown> {
  return definition;
}

export function splitKey(key: string): { method: string; path: string } {
  const [method = '', path = ''] = key.split(' ');
  return { method, path };
}
