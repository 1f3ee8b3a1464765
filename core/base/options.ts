import { z } from 'zod';
import { CountersignError, type ErrorCode, quote } from './errors.js';
import { findNonJson, type Json } from './json.js';
import { limits } from './limits.js';
import { nearestNames } from './text.js';

/** Parses what a user passed, or throws an error that names each fault. */
export function parseOptions<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  subject: string,
  code: ErrorCode = 'invalid_argument',
): z.output<Schema> {
  const parsed = schema.safeParse(value, { error: describeWrongValue });
  if (parsed.success) return parsed.data;
  throw new CountersignError(code, `${subject}: ${describeIssues(parsed.error.issues)}.`);
}

/** An object whose unknown keys are errors: an ignored `rolse` would let anyone approve. */
export function optionsSchema<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  const known = Object.keys(shape);
  const describeKey = (key: string): string => {
    const [nearest] = nearestNames(key, known);
    const remedy = nearest === undefined ? `the options are ${known.join(', ')}` : `did you mean ${quote(nearest)}?`;
    return `unknown option ${quote(key)} (${remedy})`;
  };
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys' ? issue.keys.slice(0, maxIssues).map(describeKey).join('; ') : undefined,
  });
}

export type Parsed<Value> = { value: Value; fault?: undefined } | { fault: string };

export interface Issue {
  readonly message: string;
  readonly path?: readonly (PropertyKey | { readonly key: PropertyKey })[] | undefined;
}

const maxIssues = 10;

export function describeIssues(issues: readonly Issue[]): string {
  const described = issues.slice(0, maxIssues).map(({ path = [], message }) => {
    const place = path.map((segment) => String(typeof segment === 'object' ? segment.key : segment)).join('.');
    return place === '' ? message : `${place}: ${message}`;
  });
  if (issues.length > maxIssues) described.push(`and ${issues.length - maxIssues} more`);
  return described.join('; ');
}

export function describeWrongValue(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'invalid_value')
    return `expected ${issue.values.map(quote).join(' or ')}, got ${quote(issue.input)}`;
  if (issue.code === 'too_small' && issue.origin === 'number')
    return `must be ${issue.inclusive ? 'at least' : 'more than'} ${issue.minimum}, got ${quote(issue.input)}`;
  if (issue.code === 'too_big' && issue.origin === 'number')
    return `must be ${issue.inclusive ? 'at most' : 'less than'} ${issue.maximum}, got ${quote(issue.input)}`;
  if (issue.code !== 'invalid_type') return undefined;
  return issue.input === undefined
    ? `missing (expected ${issue.expected})`
    : `expected ${issue.expected}, got ${quote(issue.input)}`;
}

export const idSchema = z
  .string()
  .min(1, 'must not be empty')
  .refine((id) => id.length <= 2 * limits.idCharacters && [...id].length <= limits.idCharacters, {
    error: (issue) => `${quote(issue.input)} is longer than ${limits.idCharacters} characters; use a shorter id`,
  })
  .meta({ maxLength: limits.idCharacters });

export const jsonSchema = z.custom<Json>((value) => findNonJson(value) === undefined, {
  error: (issue) => `must be plain JSON, but ${findNonJson(issue.input)}`,
});

export function functionSchema<Signature>(): z.ZodType<Signature, Signature> {
  return z.custom<Signature>((value) => typeof value === 'function', {
    error: (issue) => `expected a function, got ${quote(issue.input)}`,
  });
}

export const hostSchema = z.string().regex(/^[\w.:-]{1,255}$/, {
  error: (issue) => `${quote(issue.input)} is not a host's name; use letters, digits, dots and dashes`,
});
