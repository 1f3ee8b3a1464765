import { defaultPayloadConverter, type Payload, type PayloadConverter } from '@temporalio/common';

/** Stands for a payload that could not be decoded. */
export const unreadable = Symbol.for('countersign.unreadable');

/** The default converter throws on a malformed signal before any handler sees it, which blocks the workflow for good. */
export const payloadConverter: PayloadConverter = {
  toPayload: (value) => defaultPayloadConverter.toPayload(value),
  fromPayload<Value>(payload: Payload): Value {
    try {
      const value = defaultPayloadConverter.fromPayload<Value>(payload);
      return ArrayBuffer.isView(value) ? (unreadable as Value) : value;
    } catch {
      return unreadable as Value;
    }
  },
};
