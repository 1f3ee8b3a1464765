import type {
  Notification,
  NotifiedCall,
  NotifiedHold,
  NotifiedHook,
  NotifiedTurn,
} from '../../client/fleet/notification.js';
import { safeJson } from '../../core/base/safe-json.js';
import { shorten } from '../../core/base/text.js';
import { visibleLine, visibleLines } from '../../core/base/visible-text.js';
import { isWaiting } from '../../core/ledger/records/call-status.js';
import { describeSource, labelSource } from '../../core/ledger/records/value-source.js';

export type CallType = Exclude<Notification['type'], `turn.${string}`>;
export type Field = [label: string, value: string | undefined, maxCharacters?: number];

/** The heading of each event, and the status that its call had then. */
export const callEvents: Record<CallType, [heading: string, status?: NotifiedCall['status']]> = {
  'call.awaiting-approval': ['Approval needed', 'awaiting-approval'],
  'call.awaiting-answer': ['Answer needed', 'awaiting-answer'],
  'call.reminder': ['Still waiting for approval', 'awaiting-approval'],
  'call.escalated': ['Approval escalated', 'awaiting-approval'],
  'call.in-doubt': ['Outcome unknown', 'in-doubt'],
  'call.conflict': ['Late result for a settled call'],
  'call.scheduled': ['Call deferred', 'scheduled'],
  'call.paused': ['Call paused', 'paused'],
};

const turnHeadings: Record<NotifiedTurn['status'], string> = {
  completed: 'Turn completed',
  failed: 'Turn failed',
  cancelled: 'Turn cancelled',
  limit: 'Turn stopped at a limit',
};

const maxFieldCharacters = 300;
const maxSources = 8;
const maxExcerptCharacters = 1500;

export interface Layout {
  heading: string;
  fields: Field[];
  excerpts: (string | undefined)[];
  /** The words of the link to the console. */
  action: string;
  about: Pick<Notification['data'], 'id' | 'url' | 'agent' | 'tenant'> & { tool?: string };
  buttons?: object[];
}

/**
 * All that others wrote goes in the `text` elements of a `rich_text` block, where Slack parses no markup: a mention or
 * a link there is an element of another type.
 */
export function toSlackMessage({ heading, fields, excerpts, action, about, buttons = [] }: Layout): {
  text: string;
  blocks: object[];
  unfurl_links: false;
  unfurl_media: false;
} {
  const { id, url, agent, tenant, tool } = about;
  const all: Field[] = [...fields, ['Agent', agent], ['Tenant', tenant]];
  const lines = all.flatMap(([label, value, maxCharacters]) =>
    value ? [section({ ...text(`${label}: `), style: { bold: true } }, text(oneLine(value, maxCharacters)))] : [],
  );
  const elements = [
    ...lines,
    ...excerpts.flatMap((excerpt) =>
      excerpt?.trim() ? [{ type: 'rich_text_preformatted', elements: [text(manyLines(excerpt))] }] : [],
    ),
    section(url === undefined ? text(oneLine(`Id: ${id}`)) : { type: 'link', url, text: action }),
  ];
  return {
    // This is what a phone shows. Slack does parse it, so it has only our words and the name of a tool.
    text: tool === undefined ? heading : `${heading}: ${tool.replace(/[^\w.-]/g, '_')}`,
    blocks: [
      { type: 'header', text: { type: 'plain_text', text: heading } },
      { type: 'rich_text', elements },
      ...(buttons.length > 0 ? [{ type: 'actions', elements: buttons }] : []),
    ],
    unfurl_links: false,
    unfurl_media: false,
  };
}

export function layOut(notification: Notification): Layout {
  if (notification.type === 'turn.ended') return layOutTurn(notification.data);
  if (notification.type === 'turn.held') return layOutHold(notification.data);
  if (notification.type === 'turn.hook-failed') return layOutHook(notification.data);
  return layOutCall(notification.type, notification.data);
}

/** Whether a message has all of `original`, given what is left of it once secrets are masked. */
export function isShownWhole(shown: string, original: string | undefined, place: keyof typeof places): boolean {
  return shown === original && places[place](shown);
}

const places = {
  field: (value: string) => visibleLine(value).length <= maxFieldCharacters,
  reason: (value: string) => visibleLine(value).length <= maxExcerptCharacters,
  excerpt: (value: string) => visibleLines(value).length <= maxExcerptCharacters,
};

/** A message that is kept up to date says the status in its heading, and gives each option a line. */
export function layOutCall(type: CallType, call: NotifiedCall, isLive = false): Layout {
  const [heading, statusThen = call.status] = callEvents[type];
  const isCurrent = isLive ? isWaiting(call.status) : statusThen === call.status;
  const approvers = call.requires?.map(({ quorum, roles }) => `${quorum} of ${roles?.join(', ') ?? 'anyone'}`);
  return {
    heading,
    fields: [
      ['Since then', isCurrent || isLive ? undefined : `the call is ${call.status}`],
      ['Call', call.title === call.tool ? undefined : call.title],
      ['Tool', call.tool],
      ['Why', call.reason, maxExcerptCharacters],
      ...listSources(call),
      ['Approvers', call.status === 'awaiting-approval' ? approvers?.join('; and ') : undefined],
      ['Approved by', call.approvals.map(({ by }) => by).join(', ')],
      ['Options', isLive ? undefined : call.question?.options?.join(' / ')],
      ['Runs at', isCurrent ? formatTime(call.runAt) : undefined],
      ['Expires', isCurrent ? formatTime(call.expiresAt) : undefined],
    ],
    excerpts: [call.question?.text ?? (call.input === undefined ? undefined : safeJson(call.input, 2))],
    action: 'Open the call',
    about: call,
  };
}

/** Those that are not trusted come first. A path may hold a model's words, so it is never a label. */
function listSources({ sources = [] }: NotifiedCall): Field[] {
  const shown = sources
    .toSorted((first, second) => Number(first.trusted) - Number(second.trusted))
    .slice(0, maxSources);
  const more = sources.length - shown.length;
  return [
    ...shown.map((source): Field => ['Source', `${labelSource(source)}: ${describeSource(source)}`]),
    ['More sources', more > 0 ? `${more}, in the console` : undefined],
  ];
}

function layOutTurn(turn: NotifiedTurn): Layout {
  const fields: Field[] = [['Error', turn.error]];
  return { heading: turnHeadings[turn.status], fields, excerpts: [turn.text], action: 'Open the turn', about: turn };
}

function layOutHold(hold: NotifiedHold): Layout {
  const fields: Field[] = [['Cause', hold.cause]];
  return { heading: 'Turn held', fields, excerpts: [hold.notice], action: 'Open the turn', about: hold };
}

function layOutHook(failure: NotifiedHook): Layout {
  const fields: Field[] = [['Hook', failure.hook]];
  return { heading: 'Hook failed', fields, excerpts: [failure.error], action: 'Open the turn', about: failure };
}

function section(...elements: object[]): object {
  return { type: 'rich_text_section', elements };
}

function text(content: string): object {
  return { type: 'text', text: content };
}

/** A line break would let a value pass for one of our fields. */
export function oneLine(value: string, maxCharacters = maxFieldCharacters): string {
  return shorten(visibleLine(value), maxCharacters);
}

function manyLines(value: string): string {
  const visible = visibleLines(value);
  return visible.length <= maxExcerptCharacters
    ? visible
    : `${shorten(visible, maxExcerptCharacters)}\n[Cut short. The console has all of it.]`;
}

function formatTime(time: string | undefined): string | undefined {
  return time && `${time.slice(0, 10)} ${time.slice(11, 16)} UTC`;
}
