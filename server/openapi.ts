import { createRequire } from 'node:module';
import { z } from 'zod';
import { isObject } from '../core/base/json.js';
import { errorSchema } from './errors.js';
import { maxHeadBytes, nullIsValue } from './read-input.js';
import { type Route, splitKey } from './route.js';

type JsonSchema = z.core.JSONSchema.BaseSchema;

const anId = { type: 'string', minLength: 1, maxLength: 255 };
/** Pairs of fields that no body may give together. */
const exclusiveFields = [
  ['conversationId', 'conversationKey'],
  ['data', 'dataOf'],
];

const json = (schema: object): object => ({ 'application/json': { schema } });

/** An OpenAPI 3.1 document, made from the schemas that validate requests. */
export function describeApi(routes: readonly Route[]): object {
  const { version } = z.object({ version: z.string() }).parse(createRequire(import.meta.url)('../../package.json'));
  const schemas: Record<string, unknown> = {};
  const convert = (schema: z.ZodType): JsonSchema => {
    // Wrapped, so that a named schema is referred to even when it is the whole answer.
    const { $defs, properties } = z.toJSONSchema(z.object({ schema }), {
      io: 'input',
      unrepresentable: 'any',
      // In TypeScript it means that we do not change a value. In OpenAPI it would mean that nobody may send one.
      override: ({ jsonSchema }) => delete jsonSchema.readOnly,
    });
    const moved = JSON.stringify([properties?.schema, $defs]).replaceAll('"#/$defs/', '"#/components/schemas/');
    const [converted, named] = JSON.parse(moved);
    Object.assign(schemas, named);
    return converted;
  };
  const paths: Record<string, object> = {};
  for (const route of routes) {
    const { method, path } = splitKey(route.key);
    paths[path] = { ...paths[path], [method.toLowerCase()]: describeRoute(route, convert) };
  }
  const bearer = { type: 'http', scheme: 'bearer', description: 'A token, or a JWT of the identity provider' };
  return {
    openapi: '3.1.0',
    info: { title: 'Countersign', version },
    // Relative to this document, wherever the app is mounted.
    servers: [{ url: '..' }],
    paths,
    components: { schemas, securitySchemes: { bearer } },
  };
}

function describeRoute(route: Route, convert: (schema: z.ZodType) => JsonSchema): object {
  const { method, path } = splitKey(route.key);
  const { operationId, summary, scope, resend = 'safe' } = route;
  const input = convert(route.input);
  const query = method !== 'POST' ? input : route.query && convert(route.query);
  const header = (name: string, schema: object): object => ({ name, in: 'header', schema });
  const parameters = [
    ...[...path.matchAll(/{(\w+)}/g)].map(([, name]) => ({ name, in: 'path', required: true, schema: anId })),
    ...Object.entries(query?.properties ?? {}).map(([name, schema]) => ({
      name,
      in: 'query',
      required: query?.required?.includes(name),
      description: isObject(schema) ? schema.description : undefined,
      ...(isObject(schema) && schema.contentMediaType === 'application/json' ? { content: json({}) } : { schema }),
    })),
    ...(resend === 'with-key' ? [header('Idempotency-Key', anId)] : []),
    ...('event' in route && 'after' in route.input.shape ? [header('Last-Event-ID', { type: 'string' })] : []),
  ];
  return {
    operationId,
    summary,
    security: [{ bearer: scope === 'any' ? [] : [scope] }],
    'x-resend': resend,
    parameters,
    requestBody:
      method === 'POST' ? { required: input.required !== undefined, content: json(describeBody(input)) } : undefined,
    responses: {
      ...describeAnswers(route, convert),
      431: { description: `The URL and the headers are over ${maxHeadBytes / 1024} KiB` },
    },
  };
}

function describeAnswers(route: Route, convert: (schema: z.ZodType) => JsonSchema): object {
  const failure = (schema: z.ZodType): object => ({ description: 'An error', content: json(convert(schema)) });
  const events = (schema: z.ZodType): object => ({ 'text/event-stream': { schema: describeEvent(convert(schema)) } });
  if ('relay' in route) {
    return {
      200: {
        description: 'The answer, alone or as the last of some events',
        content: { ...json(convert(route.output)), ...events(route.output) },
      },
      202: { description: 'The message needs no answer' },
      default: failure(errorSchema.or(route.output)),
    };
  }
  if ('output' in route)
    return { 200: { description: 'Done', content: json(convert(route.output)) }, default: failure(errorSchema) };
  return {
    200: { description: 'Server-sent events. The schema is that of each one', content: events(route.event) },
    204: { description: 'No further event will come' },
    default: failure(errorSchema),
  };
}

/** Adds what a route's own schema does not say: that null stands for an absent field, and the rules between fields. */
function describeBody({ properties = {}, ...body }: JsonSchema): object {
  const orNull = (name: string, field: (typeof properties)[string]): unknown => {
    if (!isObject(field) || body.required?.includes(name) || (field.type ?? field.anyOf) === undefined) return field;
    const { description, ...schema } = field;
    const choices = (field.anyOf ?? [schema]).filter(({ type }) => type !== 'null');
    return { description, anyOf: [...choices, { type: 'null' }] };
  };
  const absent = (name: string): object => ({
    properties: { [name]: nullIsValue.has(name) ? false : { type: 'null' } },
  });
  const rules = exclusiveFields
    .filter((pair) => pair.every((name) => name in properties))
    .map((pair) => ({ anyOf: pair.map(absent) }));
  if ('roles' in properties)
    rules.push({ anyOf: [absent('roles'), { required: ['by'], properties: { by: { type: 'string' } } }] });
  return {
    ...body,
    properties: Object.fromEntries(Object.entries(properties).map(([name, field]) => [name, orNull(name, field)])),
    additionalProperties: body.additionalProperties === false ? { type: 'null' } : body.additionalProperties,
    allOf: rules.length === 0 ? undefined : rules,
  };
}

/** `x-last-data` is for a stream whose protocol ends it with a word that is not JSON. */
function describeEvent({ 'x-last-data': last, ...contentSchema }: JsonSchema): object {
  const text = { type: 'string', contentMediaType: 'application/json', contentSchema };
  const data = last === undefined ? text : { anyOf: [{ const: last }, text] };
  return { type: 'object', properties: { id: { type: 'string' }, data } };
}
