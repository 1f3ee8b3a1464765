import type { ScriptedReply, ScriptedRequest } from '../../testing/index.js';

const orderId = 'A-1042';

export const customerMessage = `Order ${orderId} arrived broken. Please refund it and have it collected.`;

/** Plays the model. Like a real one, it knows only what the transcript tells it. */
export function reply({ messages }: ScriptedRequest): ScriptedReply {
  const [order, refund, pickup] = messages.flatMap((message) => (message.role === 'tool' ? [message.text] : []));
  if (order === undefined) return { calls: [{ name: 'find_order', input: { orderId } }] };
  const amount: unknown = JSON.parse(order).paid;
  if (refund === undefined || pickup === undefined) {
    return {
      calls: [
        { name: 'refund', input: { orderId, amount } },
        { name: 'book_pickup', input: { orderId } },
      ],
    };
  }
  return [
    JSON.parse(refund).refunded ? `I have refunded $${amount}.` : 'I am sorry: the refund was not approved.',
    JSON.parse(pickup).booked ? 'A courier will collect the machine.' : 'I could not book a courier.',
  ].join(' ');
}
