import { z } from 'zod';
import { isObject } from '../../base/json.js';
import { limits } from '../../base/limits.js';
import { optionsSchema, parseOptions } from '../../base/options.js';
import { shorten } from '../../base/text.js';
import type { FilePart } from './messages.js';

export const toolKinds = ['read', 'edit', 'search', 'execute', 'fetch', 'think', 'other'] as const;
export type ToolKind = (typeof toolKinds)[number];

export interface Location {
  path: string;
  /** From 1. */
  line?: number;
}

/** What people are shown of a result. The model does not see it. */
export interface Display {
  title?: string;
  locations?: Location[];
  /** A unified diff. */
  diff?: string;
}

export interface ToolOutput {
  text?: string;
  /** In place of `text`. */
  json?: unknown;
  /** Images and other files for the model. */
  files?: FilePart[];
  display?: Display;
  /** A remark for the model, which the transcript has before the result. A submitted call has it as `result.notice`. */
  notice?: string;
}

const maxLocations = 100;
const maxPathCharacters = 4096;
const maxFiles = 50;

export const locationsSchema = z
  .array(
    z.object({
      path: z.string().transform((path) => shorten(path, maxPathCharacters)),
      line: z.int().min(1).optional(),
    }),
  )
  .transform((locations) => locations.slice(0, maxLocations));

const outputSchema = optionsSchema({
  text: z.string().optional(),
  json: z.unknown().optional(),
  files: z
    .array(z.object({ type: z.literal('file'), mediaType: z.string(), data: z.string(), name: z.string().optional() }))
    .max(maxFiles)
    .optional(),
  notice: z
    .string()
    .transform((notice) => shorten(notice, limits.reasonCharacters))
    .optional(),
  display: optionsSchema({
    title: z
      .string()
      .transform((title) => shorten(title, limits.titleCharacters))
      .optional(),
    locations: locationsSchema.optional(),
    diff: z
      .string()
      .transform((diff) => shorten(diff, limits.previewCharacters))
      .optional(),
  }).optional(),
}).refine(({ text, json }) => text === undefined || json === undefined, 'give text or json, not both');

// A symbol cannot come out of JSON, so no page or server that a tool quotes can pass for one of these.
const brand = Symbol.for('countersign.tool-output');

/**
 * A result with files or with details for people. A tool that needs neither just returns its value. It takes `text` or
 * `json`, and up to 50 `files` in base64.
 */
export function toolOutput(output: ToolOutput): ToolOutput {
  return Object.defineProperty(parseOptions(outputSchema, output, 'toolOutput'), brand, { value: true });
}

export function isToolOutput(value: unknown): value is ToolOutput {
  return isObject(value) && brand in value;
}
