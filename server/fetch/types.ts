import type { z } from 'zod';
import type { ParametersOf } from '../route.js';
import type { routes } from '../routes/index.js';

type Routes = { [Route in (typeof routes)[number] as Route['key']]: Route };

/** A route that answers with JSON, such as `'GET /v1/calls/{callId}'`. */
export type JsonKey = Extract<Routes[keyof Routes], { output: unknown }>['key'];

/** A route that answers a page at a time. */
export type PagedKey = { [Key in JsonKey]: 'after' extends keyof Input<Key> ? Key : never }[JsonKey];

/** A route of events that can be reconnected to. Those of chats are for the AI SDK's own transport. */
export type StreamKey = Exclude<Extract<Routes[keyof Routes], { event: unknown }>['key'], `${string}/chat${string}`>;

/** The parameters of a route's path, with those of its query or body. */
export type Input<Key extends keyof Routes> = Record<ParametersOf<Key>, string> & Fields<z.input<Routes[Key]['input']>>;

export type Output<Key extends JsonKey> = Routes[Key] extends { output: infer Schema } ? z.output<Schema> : never;
export type ItemOf<Key extends PagedKey> = Output<Key> extends { items: (infer Item)[] } ? Item : never;
export type EventOf<Key extends StreamKey> = Routes[Key] extends { event: infer Schema } ? z.output<Schema> : never;

/** The input may be left out where no field of it is required. */
export type Arguments<Key extends keyof Routes, Options> =
  Record<never, never> extends Input<Key>
    ? [input?: Input<Key>, options?: Options]
    : [input: Input<Key>, options?: Options];

// zod types an object with no fields as one that forbids every key, those of the path too.
type Fields<Given> = string extends keyof Given ? unknown : Given;
