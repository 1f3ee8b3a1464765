// Whether time and memory grow faster than the job: a long conversation, a long queue and many background calls, each
// beside a tenth of itself. Every turn and call is really run, and no row is filled in.
import { deployForScale, expectAnswer, expectRefunds, messageFor } from './scale-deployment.mjs';
import { inLanes } from './support/lanes.mjs';
import { readOptions } from './support/options.mjs';
import { readProcessorTime } from './support/processor-time.mjs';
import { figure, median, printTable, progress, verdict } from './support/report.mjs';
import { runCleanups, until } from './support/servers.mjs';

const jobs = { conversation, queue, background };
const options = readOptions({
  only: Object.keys(jobs),
  turns: 2000,
  queued: 1000,
  waiting: 100_000,
  'calls-per-turn': 100,
  'warm-up': 100,
});
/** Ten times the job, and a quarter more for the drift of a machine's speed. */
const maxRatio = 12.5;
/** The same allowance, for one piece of work beside ten times as many others. */
const maxSlowdown = 1.25;
/** An index that grows tenfold may gain a level, so that a look-up reads three pages where it read two. */
const maxMorePages = 1.5;
const rounds = 15;
const count = (number) => number.toLocaleString('en');
const tenthOf = (number) => Math.ceil(number / 10);

for (const name of options.only) {
  try {
    const deployment = await deployForScale({ countsPages: true });
    progress(`Warming up for the ${name}`);
    await inLanes(options['warm-up'], 4, (index) => ask(deployment, `warm-${index}`, { refunds: 1 }));
    await jobs[name](deployment);
  } finally {
    await runCleanups();
  }
}

/** One turn after another, of which every fourth makes a mutating call. */
async function conversation(deployment) {
  const refundsOf = (index) => (index % 4 === 0 ? 1 : 0);
  let [done, refunds] = [0, options['warm-up']];
  const reach = async (total) => {
    for (; done < total; refunds += refundsOf(done++))
      await ask(deployment, `turn-${done}`, { agent: 'windowed', conversationId: 'long', refunds: refundsOf(done) });
  };
  const tenth = await measure(deployment, () => reach(tenthOf(options.turns)));
  const rest = await measure(deployment, () => reach(options.turns));
  await expectRefunds(deployment, refunds);
  report('turns in one conversation', options.turns, tenth, sum(tenth, rest));
}

/** All wait behind a call that needs approval, and must then run in their order. */
async function queue(deployment) {
  const { client, sql } = deployment;
  async function fillAndDrain(size) {
    const [agent, conversationId] = ['windowed', `queue-${size}`];
    const start = (turnId, orders) =>
      client.start({ agent, conversationId, turnId, message: messageFor(turnId, orders) });
    const first = await start(conversationId, { refunds: 1, isLarge: true });
    const { id } = await until(async () => (await client.waiting({ turnId: first.id }))[0], 'the first call to wait');
    const turns = await inLanes(size, 1, (index) => start(`${conversationId}-${index}`));
    const statement = "select from countersign.turns where status = 'pending' limit 1";
    await until(async () => (await sql(statement)).length === 0, 'every turn to be queued', { timeout: 600_000 });
    const memory = await deployment.worker.ask('memory');
    await client.approve(id, { by: 'bench' });
    for (const turn of turns) expectAnswer(turn.id, await turn.result());
    const ends = await sql(
      `select turn_id from countersign.events where type = 'turn.ended' and turn_id like $1 order by at`,
      [`${conversationId}-%`],
    );
    if (ends.some(({ turn_id }, index) => turn_id !== turns[index].id)) throw new Error('The turns ran out of order.');
    return memory;
  }
  const tenth = await measure(deployment, () => fillAndDrain(tenthOf(options.queued)));
  const whole = await measure(deployment, () => fillAndDrain(options.queued));
  await expectRefunds(deployment, options['warm-up'] + 2);
  report('messages queued, and then answered', options.queued, tenth, whole);
}

/** Each conversation has one turn, whose calls all need approval and move to one turn in the background. */
async function background(deployment) {
  const { client, sql } = deployment;
  const perTurn = options['calls-per-turn'];
  const park = (id, refunds) =>
    ask(deployment, id, { agent: 'background', conversationId: id, refunds, isLarge: true });
  let parked = 0;
  const reach = async (calls) => {
    const first = parked;
    parked = Math.ceil(calls / perTurn);
    await inLanes(parked - first, 4, (index) => park(`parked-${first + index}`, perTurn));
    const statement = "select from countersign.turns where status = 'pending' limit 1";
    await until(async () => (await sql(statement)).length === 0, 'the background turns to begin', { timeout: 600_000 });
  };
  // From a message to the follow-up that tells of its approved call.
  async function seeThrough(id) {
    const { pending } = await park(id, 1);
    await client.waiting({ limit: 100 });
    await client.approve(pending[0].callId, { by: 'bench' });
    const ended = client.conversation(id).events();
    for await (const { type, turnId } of ended)
      if (type === 'turn.ended' && ![id, pending[0].turnId].includes(turnId)) break;
  }
  const probe = async (name) => {
    const samples = await inLanes(rounds, 1, (index) => measure(deployment, () => seeThrough(`${name}-${index}`)));
    return Object.fromEntries(['seconds', 'pages'].map((key) => [key, median(samples.map((each) => each[key]))]));
  };
  const tenth = await measure(deployment, () => reach(tenthOf(options.waiting)));
  const few = await probe('few');
  const rest = await measure(deployment, () => reach(options.waiting));
  const many = await probe('many');
  const [{ waiting }] = await sql(`select count(*)::integer as waiting from countersign.background_calls
    join countersign.calls on id = call_id where status = 'awaiting-approval'`);
  if (waiting !== parked * perTurn) throw new Error(`${waiting} calls wait, not ${parked * perTurn}.`);
  await expectRefunds(deployment, options['warm-up'] + 2 * rounds);
  report(`background calls waiting, ${perTurn} to a conversation`, options.waiting, tenth, sum(tenth, rest), [
    row('One more call, from its message to its follow-up, s', few.seconds, many.seconds, maxSlowdown),
    row('The pages read for that', few.pages, many.pages, maxMorePages),
  ]);
}

async function ask({ client }, turnId, { agent = 'plain', conversationId, ...orders }) {
  const turn = await client.start({ agent, turnId, conversationId, message: messageFor(turnId, orders) });
  const result = await turn.result();
  expectAnswer(turnId, result);
  return result;
}

/** What `work` costs. It may return the worker's memory at its fullest, which is otherwise taken at its end. */
async function measure({ sql, worker }, work) {
  const processorSeconds = () => [...readProcessorTime().values()].reduce((all, each) => all + each) / 1000;
  await sql('select pg_stat_statements_reset()');
  const [startedAt, before] = [performance.now(), processorSeconds()];
  const fullest = await work();
  const [seconds, processor] = [(performance.now() - startedAt) / 1000, processorSeconds() - before];
  const statements = await sql(`select query, toplevel, sum(shared_blks_hit + shared_blks_read)::float8 as pages
    from pg_stat_statements group by query, toplevel`);
  const pages = statements.reduce((all, each) => all + (each.toplevel ? each.pages : 0), 0);
  return { seconds, processor, pages, statements, ...(fullest ?? (await worker.ask('memory'))) };
}

function sum(first, second) {
  const added = ['seconds', 'processor', 'pages'].map((key) => [key, first[key] + second[key]]);
  return { ...second, ...Object.fromEntries(added), statements: [...first.statements, ...second.statements] };
}

function row(name, small, large, most = maxRatio) {
  return [name, figure(small), figure(large), (large / small).toFixed(2), `${most}, ${verdict(large / small <= most)}`];
}

function report(subject, size, tenth, whole, more = []) {
  printTable(
    [`${count(size)} ${subject}`, 'A tenth', 'All', 'Ratio', 'At most'],
    [
      row('Time, s', tenth.seconds, whole.seconds),
      row('Processor time of the worker and both servers, s', tenth.processor, whole.processor),
      row('Pages that Postgres read', tenth.pages, whole.pages, 10 * maxMorePages),
      row("The worker's heap, MB", tenth.heap, whole.heap),
      row('Its resident memory, MB', tenth.resident, whole.resident),
      ...more,
    ],
  );
  const excess = new Map();
  for (const [{ statements }, weight] of [
    [tenth, -10],
    [whole, 1],
  ])
    for (const { query, pages } of statements) excess.set(query, (excess.get(query) ?? 0) + weight * pages);
  for (const [query, pages] of [...excess].filter(([, pages]) => pages > whole.pages / 50))
    progress(`${count(pages)} pages beyond ten times the tenth's: ${query.replace(/\s+/g, ' ').slice(0, 400)}`);
}
