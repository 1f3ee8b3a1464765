import { about, checkRepeats, type Finding, ofType, type Violation } from './check.js';
import type { PlannedTurn } from './planned.js';
import { tenants } from './tenants.js';

const [own] = tenants;

/** A remembered `verdict` settles its own tenant's next call, and nothing of the other tenant's. */
export function checkTenants({ id, steps: [[call]] }: PlannedTurn, journal, verdict: string): Violation[] {
  const entries = journal.filter(({ label }) => label === call.label);
  const submitted = ofType(entries, 'submitted');

  function* checkCall({ key, tenant, isAgain, waits }): Iterable<Finding> {
    const ofCall = entries.filter((entry) => entry.key === key);
    const isCovered = tenant === own && isAgain;
    const isAllowed = (tenant === own) === (verdict === 'approve');
    yield* checkRepeats(call, ofCall);
    if (isCovered && waits) yield ['remembered', `${tenant} was asked about ${key}, and had already decided`];
    if (!isCovered && !waits) yield ['tenant', `${tenant} was not asked about ${key}`];
    if (isAllowed && ofType(ofCall, 'effect').length === 0) yield ['lost', `${tenant} allowed ${key}, which never ran`];
    for (const start of ofType(ofCall, 'start')) {
      const isApproved = ofType(ofCall.slice(0, ofCall.indexOf(start)), 'decision').length > 0;
      if (!isAllowed || !(isCovered || isApproved)) yield ['unapproved', `${tenant} had not approved ${key}`];
      if (start.tenant !== tenant) yield ['tenant', `${key} of ${tenant} ran for ${start.tenant}`];
    }
  }

  const findings = submitted.flatMap((each) => [...checkCall(each)]);
  if (submitted.length !== 4) findings.push(['stuck', `${submitted.length} of its 4 calls were ruled on`]);
  return about(`${id} (two tenants, and a remembered ${verdict})`, findings);
}
