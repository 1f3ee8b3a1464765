/** The operations that the Python client has methods for. It can send any other by its key, without types. */
const typedOperations = [
  ...['startTurn', 'submitCall', 'getTurn', 'listTurns', 'listCallsOfTurn', 'followTurn', 'cancelTurn'],
  ...['followConversation', 'listWaitingCalls', 'getCall', 'getReceipt'],
  ...['approve', 'reject', 'reschedule', 'answer', 'resolve', 'sendCallback'],
  ...['claimCall', 'renewClaim', 'reportCall'],
];
const scalars = { string: 'str', integer: 'int', number: 'float', boolean: 'bool', null: 'None' };

const snakeCase = (name: string) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
const capitalise = (name: string) => name.replace(/(?:^|[^a-z\d]+)([a-z])/gi, (_, letter) => letter.toUpperCase());
const literal = (value: unknown) => (typeof value === 'boolean' ? capitalise(String(value)) : JSON.stringify(value));

/** The lines of `python/countersign/api.py`: the types and routes of an OpenAPI document. */
export function describeInPython({ paths, components }): string[] {
  const definitions = new Map<string, string[]>();

  function define(name: string, fields: { key: string; type: string; isRequired: boolean; description?: string }[]) {
    const typed = fields.map((field) => ({
      ...field,
      type: field.isRequired ? field.type : `NotRequired[${field.type}]`,
    }));
    const pairs = typed.map(({ key, type }) => `"${key}": ${type}`);
    const members = typed.flatMap(({ key, type, description }) => [
      `    ${key}: ${type}`,
      ...(description ? [`    """${description}."""`] : []),
    ]);
    // A class cannot have a member that is named like a keyword.
    const lines = fields.some(({ key }) => /^(for|from|in|is|as|if)$|\W/.test(key))
      ? [`${name} = TypedDict("${name}", {${pairs.join(', ')}})`]
      : [`class ${name}(TypedDict):`, ...(members.length > 0 ? members : ['    pass'])];
    definitions.set(name, lines);
    return name;
  }

  /** `name` is for the schema's own class, if it needs one. A type that is sent takes more than one that is read. */
  function typeOf(schema, name: string, isSent = false): string {
    if (schema.$ref) {
      const id = schema.$ref.split('/').at(-1);
      const type = typeOf(components.schemas[id], id, isSent);
      if (type !== id) definitions.set(id, [`${id}: TypeAlias = ${type}`]);
      return id;
    }
    // Beside `properties`, choices are rules between those.
    const choices = schema.properties
      ? undefined
      : (schema.anyOf ?? schema.oneOf ?? (schema.type?.map?.((type) => ({ ...schema, type })) as object[]));
    if (choices) {
      const tagOf = (choice) => Object.values<{ const?: string }>(choice.properties ?? {})[0]?.const ?? '';
      return choices.map((choice) => typeOf(choice, name + capitalise(tagOf(choice)), isSent)).join(' | ');
    }
    if (schema.enum || 'const' in schema) return `Literal[${(schema.enum ?? [schema.const]).map(literal).join(', ')}]`;
    if (schema.type === 'array')
      return `${isSent ? 'Sequence' : 'list'}[${typeOf(schema.items, `${name}Item`, isSent)}]`;
    if (schema.type === 'object' && schema.properties === undefined) return 'dict[str, Any]';
    if (schema.type === 'object') {
      const fields = Object.entries<{ description?: string }>(schema.properties).map(([key, field]) => ({
        key,
        type: typeOf(field, name + capitalise(key), isSent),
        isRequired: schema.required?.includes(key),
        description: field.description,
      }));
      return define(name, fields);
    }
    return isSent && schema.format === 'date-time' ? 'str | datetime' : (scalars[schema.type] ?? 'Any');
  }

  const operations = Object.entries<object>(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ key: `${method.toUpperCase()} ${path}`, ...operation })),
  );
  const routes = operations
    .filter(({ operationId }) => typedOperations.includes(operationId))
    .map(({ key, operationId, parameters, requestBody, responses }) => {
      const name = capitalise(operationId);
      const { properties = {}, required = [] } = requestBody?.content['application/json'].schema ?? {};
      const query = parameters.filter((one) => one.in === 'query').map((one) => [one.name, one.schema]);
      // A method takes what is required as arguments of its own, and the rest as these keywords.
      const options = [...Object.entries(properties), ...query]
        .filter(([field]) => !required.includes(field))
        .map(([field, schema]) => ({
          key: snakeCase(field),
          type: typeOf(schema, name + capitalise(field), true).replace(/(?<!^Any|None)$/, ' | None'),
          isRequired: false,
          description: schema.description,
        }));
      if (parameters.some((one) => one.name === 'Idempotency-Key'))
        options.push({ key: 'idempotency_key', type: 'str | None', isRequired: false, description: undefined });
      for (const field of required) typeOf(properties[field], name + capitalise(field), true);
      if (options.length > 0) define(`${name}Options`, options);
      const { 'application/json': json, 'text/event-stream': events } = responses[200].content;
      const answer = json?.schema ?? events.schema.properties.data.contentSchema;
      // A list is typed by its item, and a stream by its event.
      const type = typeOf(answer.properties?.items?.items ?? answer, `${name}Answer`);
      return `${snakeCase(operationId).toUpperCase()}: Route[${type}] = Route("${key}")`;
    });

  const sentOnce = operations.filter((operation) => operation['x-resend'] === 'never');
  return [
    '# Made from the OpenAPI document by `npx vitest run test/compatibility/api --update`. Do not edit it.',
    `"""The HTTP API's types. Answers keep the API's own keys, and options are spelt as Python's keywords."""`,
    '',
    'from collections.abc import Sequence',
    'from datetime import datetime',
    'from typing import Any, Literal, NotRequired, TypeAlias, TypedDict',
    '',
    'from ._route import Route',
    ...[...definitions.values(), routes].flatMap((lines) => ['', '', ...lines]),
    '',
    'SENT_ONCE = {',
    ...sentOnce.map(({ key }) => `    "${key}",`),
    '}',
  ];
}
