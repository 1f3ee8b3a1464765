export { type AccumulatedCall, CallAccumulator, type CallFragment } from './call-accumulator.js';
export { type ParsedCall, type ParsedReply, parseReply, parseToolCalls } from './text/parse-tool-calls.js';
