import { z } from 'zod';
import { claimSchema, renewSchema, reportOptionsSchema, type Standing } from '../../client/caller/claims.js';
import type { Json } from '../../core/base/json.js';
import { actorOf } from '../access/authorize.js';
import type { View } from '../access/reasons.js';
import { type Admitted, route } from '../route.js';
import { callShape } from '../shapes/calls.js';
import { delegation, inputOf } from './fields.js';

const asker = { requestedBy: delegation.by };

const waitShape = z.object({ state: z.literal('wait'), call: callShape.optional(), notice: z.string().optional() });
const doneShape = z.object({
  state: z.literal('done'),
  call: callShape.optional(),
  value: z.custom<Json>().optional().describe('The whole stored result of a call that completed'),
  error: z
    .object({ code: z.string(), message: z.string(), ran: z.union([z.boolean(), z.literal('unknown')]) })
    .optional(),
});
const runShape = z
  .object({ state: z.literal('run'), call: callShape, timeoutMs: z.number(), renewEveryMs: z.number() })
  .describe("The claim is yours. Run the call's input, once");
const lapsedShape = z
  .object({ state: z.literal('lapsed'), call: callShape })
  .describe('The claim no longer holds. Report unstarted, and ask with a new claimId');

export const claimRoutes = [
  route({
    key: 'POST /v1/turns/{turnId}/claim',
    operationId: 'claimCall',
    summary: "Wait for the right to run a submitted call in the caller's own process, or for its outcome",
    scope: 'call',
    resend: 'safe',
    input: inputOf(claimSchema.shape, asker),
    output: z.discriminatedUnion('state', [runShape, waitShape, lapsedShape, doneShape]),
    async handle(request) {
      const { client, path, view } = request;
      const answer = await client.claims.claim(path.turnId, asCaller(request), { signal: request.request.signal });
      return answer.state === 'run' || answer.state === 'lapsed'
        ? { ...answer, call: view.call(answer.call) }
        : show(answer, view);
    },
  }),
  route({
    key: 'POST /v1/turns/{turnId}/renew',
    operationId: 'renewClaim',
    summary: 'Say that a claimed call still runs. Any answer but held asks it to stop',
    scope: 'call',
    resend: 'safe',
    input: inputOf(renewSchema.shape, asker),
    output: z.object({ lease: z.enum(['held', 'ending', 'lost']) }),
    handle: (request) => request.client.claims.renew(request.path.turnId, asCaller(request)),
  }),
  route({
    key: 'POST /v1/turns/{turnId}/report',
    operationId: 'reportCall',
    summary: 'Say how a claimed call ended',
    scope: 'call',
    resend: 'safe',
    isLarge: true,
    input: inputOf(reportOptionsSchema.shape, asker),
    output: z.discriminatedUnion('state', [waitShape, doneShape]),
    async handle(request) {
      const { client, path, view } = request;
      return show(await client.claims.report(path.turnId, asCaller(request), { signal: request.request.signal }), view);
    },
  }),
] as const;

function asCaller<Input extends { requestedBy?: string }>({ identity, input }: Admitted<never, Input>): Input {
  return { ...input, requestedBy: actorOf(identity, { by: input.requestedBy }).by };
}

/** Whoever asked stands in the model's place, so its `error` says why a call was rejected, whatever its scopes. */
function show(standing: Standing, view: View): Standing {
  return { ...standing, call: standing.call && view.call(standing.call) };
}
