// What parked turns cost a worker, and then a burst of deferred calls on top of them. A second set of servers with
// nothing parked takes turns with the first, so that a drift in the machine's speed does not pass for a slowdown.
import { setTimeout as sleep } from 'node:timers/promises';
import { startModel } from './support/children.mjs';
import { deploy, expectAnswer, parkMany, takeTurns } from './support/deployment.mjs';
import { inLanes } from './support/lanes.mjs';
import { readOptions } from './support/options.mjs';
import { figure, median, printTable, progress, verdict } from './support/report.mjs';
import { runCleanups, startServers } from './support/servers.mjs';

const options = readOptions({ turns: 10_000, deferred: 1000, rounds: 25, 'warm-up': 48, 'settle-seconds': 12 });
const maxMegabytes = 600;
const maxSlowdown = 1.1;
const count = (number) => number.toLocaleString('en');

try {
  const [servers, spareServers, model] = await Promise.all([startServers(), startServers(), startModel()]);
  const both = await Promise.all([servers, spareServers].map((each) => deploy(each, 'parked', model.env)));
  const [deployment] = both;
  progress('Warming up');
  await Promise.all(both.map(({ timeTurns }) => timeTurns({ turns: options['warm-up'], atOnce: 4 })));
  const before = await measure(both);

  const startedAt = performance.now();
  const parked = await parkMany(deployment, options.turns, { agent: 'approved', status: 'awaiting-approval' });
  const msEach = (performance.now() - startedAt) / options.turns;
  // Temporal has a timer to clear for each activity, 10 s after its start.
  await sleep(1000 * options['settle-seconds']);
  const after = await measure(both);
  await wake(deployment, parked[0]);

  console.log(`${servers.machine}, Node ${process.version}. Turns were parked at ${figure(1000 / msEach)} a second.`);
  printParked(before, after);
  await runBurst(deployment, msEach);
} finally {
  await runCleanups();
}

async function measure(both) {
  progress('Timing fresh turns');
  const [{ worker, sql }] = both;
  const status = await worker.ask('status');
  const [connections] = await sql(`
    select count(*)::integer as open, count(*) filter (where xact_start < now() - interval '1 second')::integer as held
    from pg_stat_activity where application_name = 'worker'`);
  const [fresh, control] = (await takeTurns(both, options.rounds)).map(median);
  return { ...status, ...connections, fresh, control };
}

async function wake({ client }, turn) {
  const [{ id }] = await client.waiting({ turnId: turn.id });
  await client.approve(id, { by: 'bench' });
  await expectAnswer(turn);
}

function printParked(before, after) {
  const row = (name, show, target = '') => [name, show(before), show(after), target];
  const ratio = ({ fresh, control }) => fresh / control;
  printTable(
    ['', 'None parked', `${count(options.turns)} parked`, 'Target'],
    [
      row('Activity slots in use', ({ slots }) => slots, `0, ${verdict(after.slots === 0)}`),
      row('Connections held by a statement or transaction', ({ held }) => held, `0, ${verdict(after.held === 0)}`),
      row("Connections in the worker's pool", ({ open }) => open),
      row("The worker's resident memory, MB", ({ megabytes }) => figure(megabytes)),
      row(
        'Its peak so far, MB',
        ({ peakMegabytes }) => figure(peakMegabytes),
        `under ${maxMegabytes}, ${verdict(after.peakMegabytes < maxMegabytes)}`,
      ),
      row(`A fresh turn, median of ${options.rounds}, ms`, ({ fresh }) => figure(fresh)),
      row(
        'That ÷ a turn on servers with none parked',
        (side) => ratio(side).toFixed(2),
        `under ${maxSlowdown}, ${verdict(ratio(after) < maxSlowdown)}`,
      ),
    ],
  );
}

async function runBurst(deployment, msEach) {
  const dueAt = Math.ceil(Date.now() + 1.5 * msEach * options.deferred + 3000);
  const data = { at: new Date(dueAt).toISOString() };
  const turns = await parkMany(deployment, options.deferred, { agent: 'deferred', status: 'scheduled', data });
  if (Date.now() >= dueAt)
    throw new Error('The calls fell due before all were scheduled. Run this on a quiet machine.');
  await sleep(dueAt - Date.now());
  progress('The deferred calls are due');
  await inLanes(turns.length, 8, (index) => expectAnswer(turns[index]));
  const starts = await deployment.worker.ask(
    'starts',
    turns.map(({ id }) => id),
  );
  const delays = starts.flat().map(({ time }) => (time - dueAt) / 1000);
  const once = starts.filter(({ length }) => length === 1).length;
  const early = delays.filter((delay) => delay < 0).length;
  const { peakMegabytes } = await deployment.worker.ask('status');
  const times = [Math.min(...delays), median(delays), Math.max(...delays)].map(figure).join(', ');
  printTable(
    [
      'Calls due at one instant',
      'Ran once',
      'Ran early',
      'First, median and last start, s',
      'Peak memory, MB',
      'Target',
    ],
    [
      [
        count(turns.length),
        count(once),
        early,
        times,
        figure(peakMegabytes),
        `all once, ${verdict(once === turns.length && early === 0)}`,
      ],
    ],
  );
}
