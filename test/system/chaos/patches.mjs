// Switches safeguards off in the built product, to show that the simulation and the chaos run notice.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

const never = () => () => undefined;

/**
 * Each rule has parts, and each part replaces functions: a built file, a function's name, and what makes its
 * replacement out of the real one. A replacement is copied as text, so it can use nothing from this file.
 */
export const rules = {
  // As a plain activity behaves: the tool runs first, and is recorded afterwards.
  claim: {
    'the claim before the run': [
      [
        'core/ledger/call/attempts.js',
        'claimCall',
        (real) => Object.assign((draft, callId) => draft.call(callId).attempts + 1, { real }),
      ],
      [
        'core/ledger/call/attempts.js',
        'finishAttempt',
        `(real) => (draft, callId, ...rest) => {
          if (draft.call(callId).status === 'ready') claimCall.real(draft, callId, 'nobody');
          return real(draft, callId, ...rest);
        }`,
      ],
      ['store/fleet/leases.js', 'renewCallLease', () => async () => 'held'],
    ],
  },
  doubts: {
    'a lost reply is a doubt': [['core/define/lost-reply.js', 'isLostReply', never]],
    'a result admits what earlier attempts did': [
      ['core/ledger/call/results.js', 'withKnownEffect', () => (_draft, _call, error) => error],
    ],
  },
  repeats: {
    'a repeat needs a person': [
      [
        'core/ledger/call/precedents.js',
        'findPrecedents',
        (real) => (draft, call, kin) => real(draft, call, { ...kin, repeatable: true }),
      ],
    ],
  },
  rejections: {
    'asking again at once is rejected': [['core/ledger/call/precedents.js', 'findRejectionJustBefore', never]],
    'asking again later shows the rejection': [
      [
        'core/ledger/call/precedents.js',
        'findPrecedents',
        (real) =>
          (...given) =>
            real(...given).filter(({ id }) => !id.includes('rejection')),
      ],
    ],
  },
  shown: {
    'a changed schema makes a call stale': [['core/ledger/call/input-changes.js', 'meansTheSame', () => () => true]],
    'an edit is parsed once': [['core/ledger/call/input-changes.js', 'findChangedValue', never]],
    'an edit has no unknown key': [['core/ledger/call/input-changes.js', 'listUnknownKeys', () => () => []]],
    'a new reason needs a new approval': [['core/ledger/decision/approvals.js', 'hasSameGrounds', () => () => true]],
    'a changed target makes a call stale': [['activities/call/check-again.js', 'checkTarget', () => async () => ({})]],
    'the effect at the claim governs': [
      [
        'activities/call/describe-call.js',
        'compareWithTool',
        (real) =>
          async (...given) => ({ ...(await real(...given)), content: undefined }),
      ],
    ],
  },
  errands: {
    'a withdrawal stops its call': [
      [
        'core/ledger/call/withdrawals.js',
        'withdrawPending',
        (real) => (draft, callId, withdrawalId) => {
          if (draft.call(callId).iterations) return real(draft, callId, withdrawalId);
          draft.changeCall(callId, { report: 'needless' }, 'call.saved');
          return 'in-time';
        },
      ],
    ],
    'an outcome is told': [['core/ledger/turn/background.js', 'reportOutcomes', never]],
    'a callback counts once': [
      [
        'core/ledger/call/callbacks.js',
        'receiveCallback',
        (real) => (draft, call, decision, found) =>
          real(draft, call, { ...decision, payload: { ...decision.payload, id: found.decisionId } }, found),
      ],
    ],
    'undos run in reverse': [
      [
        'core/ledger/turn/undo.js',
        'beginUndoTurn',
        (real) => (draft, undos, after) => real(draft, undos.toReversed(), after),
      ],
    ],
  },
  fleet: {
    'a quota caps its calls': [
      ['core/define/quota.js', 'quota', (real) => (options) => real({ ...options, max: 1e6 })],
    ],
    'a value needs a source': [['core/define/trusted-source.js', 'requireTrustedSource', () => () => () => undefined]],
    'a limit holds calls back': [['activities/limits/permits.js', 'takeCallPermit', () => async () => undefined]],
    'a pause holds calls back': [
      ['store/fleet/pauses.js', 'pauseCovers', (real) => (parts) => real({ ...parts, tool: 'none' })],
    ],
    'each hook fires': [
      [
        'activities/hooks/hook-events.js',
        'fireForEvent',
        (real) => (active, event, fire) => event.type !== 'call.requested' && real(active, event, fire),
      ],
    ],
    'a receiver is told': [['worker/notifications/describe.js', 'describeNotification', () => async () => undefined]],
  },
  sums: {
    'an editor meets every requirement': [['core/ledger/decision/approvals.js', 'findShortfall', never]],
    'a deferral does not answer for a silent policy': [
      ['core/define/policy.js', 'traitsOf', (real) => (policy) => ({ ...real(policy), covers: () => false })],
    ],
    "each policy's deferral is served": [
      ['core/ledger/call/rulings.js', 'hasServed', () => (call) => call.deferral !== undefined],
    ],
  },
};

/** The patched source of each file that these parts change. Throws if the product no longer has what they replace. */
export function patchSources(dist, parts) {
  const sources = new Map();
  for (const [file, name, replace] of parts.flat()) {
    const source = sources.get(file) ?? readFileSync(join(dist, file), 'utf8');
    if (!new RegExp(`^(export )?(async )?function ${name}\\(`, 'm').test(source))
      throw new Error(`${file} has no function ${name} to replace. Bring test/system/chaos/patches.mjs up to date.`);
    sources.set(file, `${source}\n${name} = (${replace})(${name});`);
  }
  return sources;
}
