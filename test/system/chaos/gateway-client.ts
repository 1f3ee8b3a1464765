import type { Cluster } from './cluster.js';
import type { Desk } from './desk.js';

/** An impatient client. It sends its call twice at once, gives up on requests, and sends again what had no answer. */
export async function callThroughGateway(desk: Desk, { name, input }): Promise<void> {
  const { cluster, random, insist } = desk;
  const _meta = random.chance(0.5) ? { 'countersign/idempotencyKey': input.label } : undefined;
  const call = { name, arguments: input, _meta };
  const waitFor = (callId: string) => ({ name: 'wait_for_call', arguments: { callId } });
  let next: object = call;
  const abandoned = send(cluster.outside, call, AbortSignal.timeout(random.between(0, 500)));
  const result = await insist(async () => {
    const answer = await send(
      cluster.outside,
      next,
      random.chance(0.2) ? AbortSignal.timeout(random.between(0, 1500)) : undefined,
    );
    if (answer === undefined) return undefined;
    const { callId, repeats, editedInput } = answer._meta['countersign/call'];
    const [{ text }] = answer.content;
    const told = answer.isError
      ? { type: 'error', ...JSON.parse(text) }
      : { type: 'text', text: editedInput ? `edited: ${text}` : text };
    if (repeats === undefined && !['pending', 'in_doubt'].includes(told.code)) return told;
    // An answer that was lost after it had been sent makes the resend a repeat, which names the call that counts.
    if (repeats !== undefined || random.chance(0.5)) next = waitFor(repeats ?? callId);
    return undefined;
  });
  await abandoned;
  cluster.write({ type: 'answered', label: input.label, result });
}

let requests = 0;

/** Gives nothing if the server was away, could not reach its own servers, or was given up on. */
async function send({ url, token }: Cluster['outside'], params: object, signal?: AbortSignal) {
  const body = await fetch(`${url}/v1/agents/waiting/mcp?wait=5`, {
    method: 'POST',
    headers: {
      authorization: `Bearer ${token}`,
      accept: 'application/json, text/event-stream',
      'content-type': 'application/json',
    },
    body: JSON.stringify({ jsonrpc: '2.0', id: ++requests, method: 'tools/call', params }),
    signal,
  })
    .then((response) => (response.status < 500 ? response.text() : ''))
    .catch(() => '');
  const message = body.match(/\{.*\}/g)?.at(-1);
  if (message === undefined) return undefined;
  const { result } = JSON.parse(message);
  if (result?._meta?.['countersign/call'] !== undefined) return result;
  if (!/(Try|Ask|Send it) again/.test(message)) throw new Error(`The gateway answered ${message}`);
  return undefined;
}
