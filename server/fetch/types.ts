import type { ParametersOf } from '../endpoint.js';
import type { endpoints } from '../routes/index.js';

type Routes = { [Endpoint in (typeof endpoints)[number] as Endpoint['key']]: NonNullable<Endpoint['types']> };
type RouteKey = keyof Routes;

/** A route that answers with JSON, such as `'GET /v1/calls/{callId}'`. */
export type JsonKey = { [Key in RouteKey]: 'output' extends keyof Routes[Key] ? Key : never }[RouteKey];

/** A route that is declared with `resend: 'never'`. */
export type SentOnceKey = Extract<(typeof endpoints)[number], { resend?: 'never'; types?: { output: unknown } }>['key'];

/** A route that answers a page at a time. */
export type PagedKey = { [Key in JsonKey]: 'after' extends keyof InputOf<Key> ? Key : never }[JsonKey];

/** A route of events that can be reconnected to. A chat's replies are for the AI SDK's own transport, and MCP for its clients. */
export type StreamKey = Exclude<RouteKey, JsonKey | `${string}/chat` | `${string}/stream` | `${string}/mcp`>;

/** The parameters of a route's path, with those of its query or body. */
type InputOf<Key extends RouteKey> = Record<ParametersOf<Key>, string> & GivenFields<Routes[Key]['input']>;

export type OutputOf<Key extends JsonKey> = Routes[Key] extends { output: infer Output } ? Output : never;
export type ItemOf<Key extends PagedKey> = OutputOf<Key> extends { items: (infer Item)[] } ? Item : never;
export type EventOf<Key extends StreamKey> = Routes[Key] extends { event: infer Event } ? Event : never;

/** The input may be left out where no field of it is required. */
export type ArgumentsOf<Key extends RouteKey, Options> =
  Record<never, never> extends InputOf<Key>
    ? [input?: InputOf<Key>, options?: Options]
    : [input: InputOf<Key>, options?: Options];

// zod types an object with no fields as one that forbids every key, those of the path too.
type GivenFields<Given> = string extends keyof Given ? unknown : Given;
