// Two tenants make the very same call, twice each. The first one's people decide once, and have that remembered.
import type { Desk } from './desk.js';
import { approvers } from './gates.js';

export const tenants = ['acme', 'globex'];
const [own, other] = tenants;
const ends = ['completed', 'failed', 'rejected', 'expired', 'cancelled'];

/** The other tenant's people say the opposite, so whatever crosses over changes what runs. */
export async function playTenants({ turn, cluster, say, insist }: Desk, verdict: string): Promise<void> {
  const { client, read, write } = cluster;
  const [[{ label, kind: tool }]] = turn.steps;
  const { input } = read().findLast((entry) => entry.type === 'asked' && entry.label === label);
  const submit = async (tenant: string, suffix: string) => {
    const turnId = turn.id + suffix;
    if (suffix !== '') await insist(() => client.submit({ turnId, agent: turn.agent, tenant, tool, input }));
    const call = await insist(async () => {
      const { call } = await client.turn(turnId).describe();
      return ['awaiting-approval', ...ends].includes(call?.status) ? call : undefined;
    });
    const waits = call.status === 'awaiting-approval';
    write({ type: 'submitted', label, key: call.id, tenant, isAgain: suffix.endsWith('again'), waits });
    return call;
  };
  const [first, rival] = await Promise.all([submit(own, ''), submit(other, '-other')]);
  await say(first, verdict, { ...approvers[0], remember: { scope: 'tenant' } });
  const [again, rivalAgain] = await Promise.all([submit(own, '-again'), submit(other, '-other-again')]);
  if (again.status === 'awaiting-approval') await say(again, verdict, approvers[0]);
  const opposite = verdict === 'approve' ? 'reject' : 'approve';
  await Promise.all([rival, rivalAgain].map((call) => say(call, opposite, approvers[1])));
}
