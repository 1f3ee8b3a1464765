import { createHmac, randomBytes, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { WebSocketServer } from 'ws';
import { z } from 'zod';
import { onCleanup } from './cleanup.js';

// The shapes and limits are those of Slack's reference for Block Kit, modals and each method. Only what we use is here,
// so `mrkdwn`, mentions and unknown fields are refused too.
const text = (max: number) => z.string().min(1).max(max);
const plain = (max: number) =>
  z.strictObject({ type: z.literal('plain_text'), text: text(max), emoji: z.boolean().optional() });
const block = (type: string, shape: z.ZodRawShape) =>
  z.strictObject({ type: z.literal(type), block_id: text(255).optional(), ...shape });
const leaf = z.union([
  z.strictObject({ type: z.literal('text'), text: z.string().min(1), style: z.object({}).optional() }),
  z.strictObject({ type: z.literal('link'), url: z.url(), text: z.string() }),
]);
const button = z.strictObject({
  type: z.literal('button'),
  action_id: text(255),
  text: plain(75),
  value: text(2000),
  style: z.enum(['primary', 'danger']).optional(),
});
const anyBlock = z.union([
  block('header', { text: plain(150) }),
  block('section', { text: plain(3000) }),
  block('rich_text', {
    elements: z.array(
      z.strictObject({ type: z.enum(['rich_text_section', 'rich_text_preformatted']), elements: z.array(leaf) }),
    ),
  }),
  block('actions', {
    elements: z
      .array(button)
      .min(1)
      .max(25)
      .refine((all) => new Set(all.map((each) => each.action_id)).size === all.length),
  }),
  block('input', {
    label: plain(2000),
    hint: plain(2000).optional(),
    optional: z.boolean().optional(),
    element: z.strictObject({
      type: z.literal('plain_text_input'),
      action_id: text(255),
      multiline: z.boolean().optional(),
      max_length: z.int().min(1).max(3000).optional(),
    }),
  }),
]);
const content = { channel: z.string(), text: text(4000), blocks: z.array(anyBlock).max(50) };
const methods = {
  'chat.postMessage': z.strictObject({ ...content, unfurl_links: z.boolean(), unfurl_media: z.boolean() }),
  'chat.update': z.strictObject({ ...content, ts: z.string() }),
  'chat.postEphemeral': z.strictObject({ ...content, user: z.string() }),
  'views.open': z.strictObject({
    trigger_id: z.string(),
    view: z.strictObject({
      type: z.literal('modal'),
      title: plain(24),
      submit: plain(24),
      private_metadata: text(3000),
      blocks: z.array(anyBlock).max(100),
    }),
  }),
};

/** A Slack on loopback. `faults` lists each request that its documentation does not allow. */
export async function startSlack(channels: string[]) {
  const app = { botToken: `xoxb-${randomUUID()}`, team: 'T1', apiUrl: '' };
  const [signingSecret, appToken] = [randomBytes(16).toString('hex'), `xapp-${randomUUID()}`];
  const [messages, ephemerals, views, faults] = [[], [], [], []];
  const triggers = new Set<string>();
  const tickets = new Set<string>();
  let clock = 0;
  const mintTs = () => `1700000000.${String(++clock).padStart(6, '0')}`;
  const no = (error: string) => ({ ok: false, error });

  function answer(method: string, headers, raw: string) {
    if (method === 'apps.connections.open') {
      if (headers.authorization !== `Bearer ${appToken}`) return no('invalid_auth');
      const ticket = `/link/?ticket=${randomUUID()}`;
      tickets.add(ticket);
      return { ok: true, url: `ws://127.0.0.1:${server.address().port}${ticket}` };
    }
    if (headers.authorization !== `Bearer ${app.botToken}`) return no('invalid_auth');
    const body = JSON.parse(raw);
    const { error } = methods[method].safeParse(body);
    if (error !== undefined || headers['content-type'] !== 'application/json; charset=utf-8') {
      faults.push({ method, raw, error });
      return no('invalid_blocks');
    }
    if (method === 'views.open') {
      if (!triggers.delete(body.trigger_id)) return no('invalid_trigger_id');
      views.push({ ...body.view, id: `V${++clock}` });
      return { ok: true };
    }
    if (!channels.includes(body.channel)) return no('channel_not_found');
    if (method === 'chat.postEphemeral') {
      ephemerals.push(body);
      return { ok: true };
    }
    if (method === 'chat.postMessage') {
      messages.push({ ...body, ts: mintTs() });
      return { ok: true, channel: body.channel, ts: messages.at(-1).ts };
    }
    const index = messages.findIndex(({ channel, ts }) => channel === body.channel && ts === body.ts);
    if (index < 0) return no('message_not_found');
    messages[index] = body;
    return { ok: true, channel: body.channel, ts: body.ts };
  }

  const server = createServer(async (request, response) => {
    // A worker may be killed half way through its request.
    const chunks = await request.toArray().catch(() => undefined);
    if (chunks === undefined) return;
    const raw = Buffer.concat(chunks).toString();
    const method = request.url.replace('/api/', '');
    const trouble = slack.trouble?.(method, raw);
    if (trouble === 'rate limit')
      return void response.writeHead(429, { 'retry-after': '1' }).end(JSON.stringify(no('ratelimited')));
    if (trouble === 'outage') return void response.destroy();
    const answered = answer(method, request.headers, raw);
    if (trouble === 'lost reply') return void response.destroy();
    response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(answered));
  });
  const sockets = new WebSocketServer({ server, verifyClient: ({ req }) => tickets.delete(req.url) });
  sockets.on('connection', (socket) => socket.send(JSON.stringify({ type: 'hello', num_connections: 1 })));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onCleanup(() => {
    for (const socket of sockets.clients) socket.terminate();
    server.close().closeAllConnections();
  });
  app.apiUrl = `http://127.0.0.1:${server.address().port}/api`;
  const from = (user: string, team: string) => ({ user: { id: user, team_id: team }, team: { id: app.team } });

  const slack = {
    app,
    signingSecret,
    appToken,
    messages,
    ephemerals,
    views,
    faults,
    sockets: sockets.clients,
    trouble: undefined as
      | ((method: string, raw: string) => 'rate limit' | 'outage' | 'lost reply' | undefined)
      | undefined,

    /** The payload of a click on a message as it was when the person saw it. */
    click(message, label: string, user: string, team = app.team) {
      const { action_id, value } = buttonsOf(message).find((each) => each.text.text === label);
      const trigger_id = randomUUID();
      triggers.add(trigger_id);
      return {
        type: 'block_actions',
        ...from(user, team),
        trigger_id,
        channel: { id: message.channel },
        container: { type: 'message', channel_id: message.channel, message_ts: message.ts },
        message: { ts: message.ts, blocks: message.blocks.map((each, at) => ({ block_id: `b${at}`, ...each })) },
        actions: [{ type: 'button', action_id, value, action_ts: mintTs() }],
      };
    },

    submit(view, value: string | null, user: string) {
      const { block_id, element } = view.blocks.find(({ type }) => type === 'input');
      const values = { [block_id]: { [element.action_id]: { type: element.type, value } } };
      return { type: 'view_submission', ...from(user, app.team), view: { ...view, state: { values } } };
    },

    sign(payload: object, { secret = signingSecret, at = Date.now() } = {}) {
      const body = new URLSearchParams({ payload: JSON.stringify(payload) }).toString();
      const timestamp = String(Math.floor(at / 1000));
      const headers = {
        'content-type': 'application/x-www-form-urlencoded',
        'x-slack-request-timestamp': timestamp,
        'x-slack-signature': `v0=${createHmac('sha256', secret).update(`v0:${timestamp}:${body}`).digest('hex')}`,
      };
      return { method: 'POST', headers, body };
    },

    /** Sends a payload by Socket Mode, and gives what it was acknowledged with. */
    async push(payload: { type: string }) {
      const [socket] = sockets.clients;
      const envelope = { envelope_id: randomUUID(), type: 'interactive', payload };
      socket.send(JSON.stringify({ ...envelope, accepts_response_payload: payload.type === 'view_submission' }));
      const acknowledgement = JSON.parse(String((await once(socket, 'message'))[0]));
      if (acknowledgement.envelope_id !== envelope.envelope_id) faults.push(acknowledgement);
      return acknowledgement.payload;
    },
  };
  return slack;
}

const buttonsOf = (message) => message.blocks.find(({ type }) => type === 'actions')?.elements ?? [];

export const labelsOf = (message): string[] => buttonsOf(message).map((each) => each.text.text);

/** What a person reads, but for the buttons. */
export const wordsOf = (message): string =>
  message.blocks
    .filter(({ type }) => type !== 'actions' && type !== 'input')
    .flatMap((each) => each.text?.text ?? each.elements.map((line) => line.elements.map((at) => at.text).join('')))
    .join('\n');
