import { quote } from '../../core/base/errors.js';
import type { Identity, Scope, Via } from '../../core/base/identity.js';
import { idSchema, parseOptions } from '../../core/base/options.js';
import { HttpError } from '../errors.js';
import type { Owned, ServerStore } from '../store.js';

/** What each parameter of a path names. A route whose path has any other does not compile. */
const pathParameters = {
  callId: 'call',
  turnId: 'turn',
  conversationId: 'conversation',
  decisionId: 'decision',
  rememberedId: 'remembered decision',
  // Agents serve every tenant, and a chat's id is hashed with its tenant.
  agent: undefined,
  chatId: undefined,
} as const satisfies Record<string, Owned | undefined>;

export type PathParameter = keyof typeof pathParameters;

export interface Actor {
  by: string;
  roles: readonly string[];
  via: Via;
}

export function requireScope({ scopes }: Identity, scope: Scope, purpose: string): void {
  if (scopes.includes(scope)) return;
  const has = scopes.length === 0 ? 'none' : scopes.join(', ');
  throw new HttpError('forbidden', `${purpose} needs the scope ${quote(scope)}, and this credential has ${has}.`);
}

/** Policies and tools believe a turn's `data`, so it is not for an end user's own credential to give. */
export function checkData(identity: Identity, data: unknown): void {
  if (data !== undefined && !identity.scopes.includes('admin')) requireScope(identity, 'delegate', 'Giving data');
}

/** The data of a new turn. What the host's sign-in gave is for the credential's own person, like its roles. */
export function dataFor(identity: Identity, { data, by }: { data?: unknown; by: string }): unknown {
  checkData(identity, data);
  return data === undefined && by === identity.name ? identity.data : data;
}

/** Every id in a path is checked here, before any handler sees it. */
export async function checkPath(
  store: ServerStore,
  { tenant }: Identity,
  given: Record<string, string>,
): Promise<void> {
  for (const [name, kind] of Object.entries(pathParameters)) {
    if (given[name] === undefined) continue;
    const id = parseOptions(idSchema, given[name], `The ${name} in the path`);
    if (kind !== undefined) await store.checkOwner(kind, id, tenant);
  }
}

/** The tenant that a request is confined to: its credential's, or else the one that it asks for. */
export function tenantOf({ tenant }: Identity, asked: unknown): string | undefined {
  if (typeof asked !== 'string' || asked === tenant) return tenant;
  if (tenant === undefined) return asked;
  throw new HttpError('forbidden', `This credential is confined to tenant ${quote(tenant)}. Leave tenant out.`);
}

/** Who acts. A delegate's own roles never pass to the person that it names. */
export function actorOf(identity: Identity, { by, roles }: { by?: string; roles?: readonly string[] }): Actor {
  const via = { id: identity.id, name: identity.name };
  if (by === undefined && roles === undefined) return { by: identity.name, roles: identity.roles, via };
  requireScope(identity, 'delegate', 'Naming who acts, or their roles,');
  if (by === undefined) throw new HttpError('invalid_argument', 'roles needs by: say whose roles they are.');
  return { by, roles: roles ?? [], via };
}

export { deriveId } from '../../core/base/hash.js';
