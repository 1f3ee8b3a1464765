// What a caller knows of a route. The fetch client's public types are made from these, so they name no handler.

export interface JsonEndpoint<Key, Input, Output> {
  key: Key;
  /** Only ever a type. */
  types?: { input: Input; output: Output };
}

export interface StreamEndpoint<Key, Input, Event> {
  key: Key;
  types?: { input: Input; event: Event };
}

export type ParametersOf<Key> = Key extends `${string}{${infer Name}}${infer Rest}` ? Name | ParametersOf<Rest> : never;
