import { z } from 'zod';
import { limits } from './limits.js';
import { idSchema, optionsSchema } from './options.js';

/** No scope implies another. */
export const scopes = ['start', 'call', 'read', 'decide', 'admin', 'delegate', 'callback'] as const;
export type Scope = (typeof scopes)[number];

/** Whom a credential stands for, and what it may do. */
export interface Identity {
  /** Of the credential itself: a token's id, or the subject of a JWT. */
  id: string;
  /** The `by` of its decisions. */
  name: string;
  roles: readonly string[];
  scopes: readonly Scope[];
  /** Without one, it reaches every tenant. */
  tenant?: string;
  /** An ISO time. */
  expiresAt?: string;
  /** Only from `authenticate`: the `data` of the turns that this person starts. It is never sent to them. */
  data?: unknown;
}

export const nameSchema = idSchema.regex(/\S/, 'must name a person or a service');
export const rolesSchema = z.array(idSchema).max(limits.roles);

/** The credential through which a request came, which for a delegate is not the person that it names. */
export interface Via {
  id: string;
  name: string;
}

export const viaSchema = optionsSchema({ id: idSchema, name: idSchema });
