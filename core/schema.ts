import { Ajv, type ErrorObject, type Options } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020.js';
import formats from 'ajv-formats';
import { z } from 'zod';
import type { Awaitable } from './context.js';
import { isObject, type JsonObject } from './json.js';
import { tidySchema, withoutUnfitDefaults } from './loose-schema.js';
import { describeIssues, type Issue } from './options.js';

/** A zod schema, described by the Standard Schema interface so that one from any copy of zod 4 fits. */
export interface Schema<Output = unknown> {
  readonly '~standard': {
    readonly validate: (
      value: unknown,
    ) => Awaitable<{ readonly value: Output; readonly issues?: undefined } | { readonly issues: readonly Issue[] }>;
    readonly types?: { readonly output: Output } | undefined;
  };
}

/** A plain JSON Schema object. */
export interface JsonSchema {
  readonly '~standard'?: undefined;
  readonly [keyword: string]: unknown;
}

export type Parsed<Value> = { value: Value; fault?: undefined } | { fault: string };

export interface InputSchema {
  /** What the model is shown. */
  json: JsonObject;
  parse(value: unknown): Promise<Parsed<unknown>>;
}

/** Throws when the schema is not usable as a tool's input. */
export function compileInputSchema(schema: Schema | JsonSchema): InputSchema {
  const { json, parse } = compileSchema(schema);
  if (json.type !== undefined && json.type !== 'object') {
    throw new Error(
      `models send arguments as an object, but this describes ${JSON.stringify(json.type)}; wrap it in one`,
    );
  }
  return { json: { type: 'object', ...json }, parse };
}

export function compileSchema(schema: Schema | JsonSchema): InputSchema {
  // zod's toJSONSchema marks its plain output as a Standard Schema too, in a property that is not enumerable.
  const compiled = isSchema(schema) && !('$schema' in schema) ? compileStandard(schema) : compileJson(schema);
  const { $schema: _dialect, ...json } = compiled.json;
  return { json, parse: compiled.parse };
}

/** The top-level fields of a schema in any of its forms, compiled or not. Of one that is unusable, none. */
export function describeParameters(schema: unknown): Record<string, unknown> {
  try {
    const json = isSchema(schema) && !('$schema' in schema) ? compileStandard(schema).json : schema;
    const { properties } = isObject(json) ? (isObject(json.json) ? json.json : json) : { properties: undefined };
    return isObject(properties) ? properties : {};
  } catch {
    return {};
  }
}

export function isSchema(value: unknown): value is Schema {
  return (isObject(value) || typeof value === 'function') && '~standard' in value;
}

export async function parseWith<Output>(schema: Schema<Output>, value: unknown): Promise<Parsed<Output>> {
  const result = await schema['~standard'].validate(value);
  return result.issues === undefined ? { value: result.value } : { fault: describeIssues(result.issues) };
}

function compileStandard(schema: Schema): InputSchema {
  if (!(schema instanceof z.core.$ZodType)) {
    throw new Error("it is not a zod 4 schema; import { z } from 'zod' at version 4, or give a JSON Schema object");
  }
  const json = copyJson(z.toJSONSchema(schema, { io: 'input', target: 'draft-7' }));
  return { json, parse: (value) => parseWith(schema, value) };
}

const ajvOptions: Options = { strict: false, allErrors: true, useDefaults: true, logger: false, addUsedSchema: false };
let validators: { draft7: Ajv; draft2020: Ajv2020 } | undefined;

function compileJson(schema: object): InputSchema {
  validators ??= { draft7: new Ajv(ajvOptions), draft2020: new Ajv2020(ajvOptions) };
  const { $schema: dialect, ...json } = tidySchema(JSON.parse(JSON.stringify(schema, refuseZod)));
  const isDraft7 =
    dialect === undefined ? !JSON.stringify(json).includes('"prefixItems"') : /draft-0/.test(String(dialect));
  const ajv = isDraft7 ? validators.draft7 : validators.draft2020;
  if (ajv.formats.email === undefined) formats.default(ajv);
  const [field] = Object.keys(json).filter((key) => isObject(json[key]) && 'type' in json[key] && !ajv.getKeyword(key));
  // Unknown keywords are ignored, so a bare map of fields would let any input through.
  if (field !== undefined && json.type === undefined && json.properties === undefined) {
    throw new Error(`${JSON.stringify(field)} is not a keyword; put fields in { type: 'object', properties: { ... } }`);
  }
  // An `$async` validator returns a promise, which would pass for `true`.
  const compilable = { ...withoutUnfitDefaults(json), $async: false as const };
  const validate = ajv.compile(compilable);
  ajv.removeSchema(compilable);
  return {
    json,
    async parse(input) {
      const value = structuredClone(input);
      return validate(value) ? { value } : { fault: describeIssues((validate.errors ?? []).map(toIssue)) };
    },
  };
}

function refuseZod(this: Record<string, unknown>, key: string, value: unknown): unknown {
  if (!(this[key] instanceof z.core.$ZodType)) return value;
  throw new Error(`${JSON.stringify(key)} is a zod schema inside a plain object; wrap the fields in z.object({ ... })`);
}

function toIssue({ instancePath, message = 'is not valid', params }: ErrorObject): Issue {
  const detail: unknown = params.allowedValues ?? params.additionalProperty ?? params.allowedValue;
  return {
    path: instancePath.split('/').slice(1),
    message: detail === undefined ? message : `${message} (${JSON.stringify(detail)})`,
  };
}

function copyJson(value: object): JsonObject {
  return JSON.parse(JSON.stringify(value));
}
