import { z } from 'zod';
import { CountersignError } from '../../core/base/errors.js';
import { withoutUndefined } from '../../core/base/json.js';
import { limits } from '../../core/base/limits.js';
import { idSchema, optionsSchema, parseOptions } from '../../core/base/options.js';
import { describeScope, type PauseScope } from '../../core/ledger/records/pause-scope.js';
import type { Backend } from '../../stack/backend.js';
import { releasePausedCalls } from '../../stack/mend.js';
import { readPauseNames } from '../../store/fleet/pause-names.js';
import { addPause, listPauses, type Pause, removePauses } from '../../store/fleet/pauses.js';
import { type FieldsOf, optionalId } from '../pages.js';

export interface PauseOptions extends PauseScope {
  by: string;
  /** Shown on each call that is held. */
  reason: string;
  /** Set it when you act for `tenant`. Only such a pause can be lifted by a resume that sets it too. */
  byTenant?: boolean;
}

export interface ResumeOptions extends PauseScope {
  by: string;
  reason?: string;
  /** Lifts only a pause that the tenant set itself. */
  byTenant?: boolean;
}

/** Every claim is checked against every pause. */
const maxPauses = 10_000;
/** So that no tenant can use up the room that operators need. */
const maxPausesByTenant = 100;

const shape = {
  tenant: optionalId,
  agent: optionalId,
  tool: optionalId,
  by: idSchema,
  byTenant: z.boolean().optional(),
};
const reasonSchema = z.string().min(1, 'say why, for whoever finds the calls held').max(limits.reasonCharacters);
const nameSchema = idSchema.regex(/[^\s\p{Cf}]/u, 'must not be blank; leave it out to mean any').optional();
export const pauseSchema = optionsSchema({
  ...shape,
  tenant: nameSchema,
  agent: nameSchema,
  tool: nameSchema,
  reason: reasonSchema,
} satisfies FieldsOf<PauseOptions>).refine(
  ({ byTenant, tenant }) => !byTenant || tenant !== undefined,
  'byTenant needs a tenant',
);
export const resumeSchema = optionsSchema({
  ...shape,
  reason: reasonSchema.optional(),
} satisfies FieldsOf<ResumeOptions>);

export async function pause(backend: Backend, options: PauseOptions): Promise<Pause> {
  const given = parseOptions(pauseSchema, options, 'pause');
  const { database, workflows } = await backend.ready();
  const { scope, unknown } = (await readPauseNames(database, workflows.namespace, [given]))(given);
  const added = withoutUndefined({ ...given, ...scope, since: new Date().toISOString() });
  const present = await listPauses(database);
  const own = present.filter(({ byTenant, tenant }) => byTenant && tenant === added.tenant);
  if (added.byTenant && own.length >= maxPausesByTenant && (added.agent ?? added.tool) !== undefined) {
    const message = `The tenant has ${maxPausesByTenant} pauses, the most allowed. Resume some, or pause the whole tenant.`;
    throw new CountersignError('limit_exceeded', message);
  }
  if (present.length >= maxPauses && (added.tenant ?? added.agent ?? added.tool) !== undefined) {
    throw new CountersignError(
      'limit_exceeded',
      `There are ${maxPauses} pauses, the most allowed. Resume some, or pause everything.`,
    );
  }
  await addPause(database, added);
  return withoutUndefined({ ...added, unknown });
}

/** Each with the names that it holds today, whatever was typed and however a tool has been renamed since. */
export async function pauses(backend: Backend): Promise<Pause[]> {
  const { database, workflows } = await backend.ready();
  const present = await listPauses(database);
  const read = await readPauseNames(database, workflows.namespace, present);
  return present.map((held) => {
    const { scope, unknown } = read(held);
    return withoutUndefined({ ...held, ...scope, unknown });
  });
}

export async function resume(backend: Backend, options: ResumeOptions): Promise<void> {
  const scope = parseOptions(resumeSchema, options, 'resume');
  const { database, workflows } = await backend.ready();
  const present = await listPauses(database);
  const isTenantExact = scope.byTenant || present.some(({ byTenant, tenant }) => byTenant && tenant === scope.tenant);
  const given = { ...scope, byTenant: isTenantExact };
  const read = await readPauseNames(database, workflows.namespace, [given, ...present]);
  const meant = read(given);
  // A tenant lifts only its own, and an operator both.
  const lifted = present.filter((held) => read(held).key === meant.key && (held.byTenant || !scope.byTenant));
  if (!(await removePauses(database, { ...scope, ...meant.scope }, lifted))) {
    // Only pauses of the same tenant are named: the caller may be acting for one.
    const others = present
      .map((held) => read(held).scope)
      .filter(({ tenant }) => scope.tenant === undefined || tenant === meant.scope.tenant);
    const remedy =
      others.length === 0
        ? ''
        : ` Resume exactly what was paused: ${others.slice(0, 10).map(describeScope).join('; ')}.`;
    throw new CountersignError('not_found', `There is no pause of ${describeScope(scope)}.${remedy}`);
  }
  // The sweeper releases whatever is beyond one batch.
  await releasePausedCalls(backend);
}
