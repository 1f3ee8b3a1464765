import { RequestError } from '@agentclientprotocol/sdk';
import type { Call } from '../../client/calls/call-view.js';
import type { Client } from '../../client/client.js';
import type { Turn } from '../../client/turns/turn.js';
import { describeError } from '../../core/base/errors.js';
import { mintId } from '../../core/base/hash.js';
import type { Json } from '../../core/base/json.js';
import { wholeValueOf } from '../../core/ledger/call/output-window.js';
import type { SubmitOptions } from '../../core/ledger/records/turn.js';
import { patiently } from '../../server/acp/patience.js';
import { whenAborted } from '../exit.js';

export interface Settled {
  call: Call;
  value: Json;
}

/** Where a person sees the calls, and decides on them. */
export interface CallDisplay {
  /** Resolves once the turn has ended or the signal aborts. */
  follow(turn: Turn, signal: AbortSignal): Promise<unknown>;
  warn(text: string): void;
}

type Placing = Omit<SubmitOptions, 'tool' | 'input' | 'turnId'>;

const maxOpenCalls = 256;
/** How long a closing session waits for its running calls to stop, or for servers that are down. */
const closingMs = 30_000;

/** The submitted calls of one session. None outlives the request that it was made for. */
export class SessionCalls {
  private readonly open = new Set<Promise<unknown>>();
  private readonly givingUp = new AbortController();

  constructor(
    private readonly client: Client,
    private readonly placing: Placing,
    private readonly display: CallDisplay,
  ) {}

  /** Throws unless the call completes. `withdrawn` cancels it, and the answer is then still what became of it. */
  make(tool: string, input: unknown, withdrawn: AbortSignal, onSubmitted?: (turn: Turn) => void): Promise<Settled> {
    if (this.open.size >= maxOpenCalls)
      throw new RequestError(-32603, `${maxOpenCalls} requests are open. Wait for their answers.`);
    const making = this.submitAndWait({ ...this.placing, tool, input, turnId: mintId('turn') }, withdrawn, onSubmitted);
    const ended = making.catch(() => undefined).finally(() => this.open.delete(ended));
    this.open.add(ended);
    return making;
  }

  /** For when every request has been withdrawn. */
  async drain(): Promise<void> {
    const timer = setTimeout(() => this.givingUp.abort(), closingMs);
    await Promise.all(this.open);
    clearTimeout(timer);
  }

  private async submitAndWait(
    request: SubmitOptions,
    withdrawn: AbortSignal,
    onSubmitted?: (turn: Turn) => void,
  ): Promise<Settled> {
    const { client, display } = this;
    const { signal } = this.givingUp;
    if (withdrawn.aborted) throw RequestError.requestCancelled();
    const turn = await patiently(() => client.submit(request), signal);
    onSubmitted?.(turn);
    const shown = display
      .follow(turn, signal)
      .catch((error) => (signal.aborted ? undefined : display.warn(describeError(error))));
    const ending = turn.result({ signal });
    const ended = new AbortController();
    const first = Promise.race([ending, whenAborted(AbortSignal.any([withdrawn, ended.signal]))]);
    if ((await first.finally(() => ended.abort())) === undefined) {
      const why = { by: request.requestedBy, reason: 'the outside agent no longer waits for it.' };
      await patiently(() => turn.cancel(why).then(() => turn), signal);
    }
    const { call, error = 'The call did not complete.' } = await ending;
    await shown;
    const result = call?.result;
    if (call === undefined || result === undefined || result.type === 'error') {
      const message = result?.type === 'error' ? result.error : error;
      throw new RequestError(-32603, message.toWellFormed(), { status: call?.status ?? 'cancelled', callId: call?.id });
    }
    return { call, value: wholeValueOf(result, result.cut && (await client.output(call.id))) };
  }
}
