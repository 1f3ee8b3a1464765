// Stands in for a model until COUNTERSIGN_MODEL is set: it refunds what is left of the order that the message names.
import type { ModelChoice } from 'countersign';
import { type ModelServer, type ScriptedReply, type ScriptedRequest, startModelServer } from 'countersign/testing';

let server: Promise<ModelServer> | undefined;

export async function scriptedModel(): Promise<ModelChoice> {
  server ??= startModelServer({ reply });
  return (await server).model();
}

function reply({ messages }: ScriptedRequest): ScriptedReply {
  const last = messages.at(-1);
  if (last?.role !== 'tool') {
    const orderId = last?.text.match(/A-\d+/)?.[0];
    return orderId ? { calls: [{ name: 'look_up_order', input: { orderId } }] } : 'Which order is it?';
  }
  const result = JSON.parse(last.text);
  if (last.isError) return `I made no refund. ${result.error}`;
  if ('key' in result) return `I have refunded order ${result.orderId}.`;
  const cents = result.paidCents - result.refundedCents;
  return cents > 0 ? { calls: [{ name: 'refund', input: { orderId: result.id, cents } }] } : 'It has been refunded.';
}
