// Pays one order through the HTTP API. Once it has begun to, it goes on until it is sent a line.
import { once } from 'node:events';
import { appendFileSync } from 'node:fs';
import { governTool } from 'countersign/client';
import { ApiClient } from 'countersign/fetch';

const [url, token, journal, order, amount] = process.argv.slice(2);
const options = { agent: 'till', tool: 'pay', key: () => order, onWait: ({ id, status }) => console.log(status, id) };
const pay = governTool(new ApiClient({ url, token }), options, async (input, { call }) => {
  appendFileSync(journal, `${input.order}\n`);
  console.log('running', call.id);
  await once(process.stdin, 'data');
  process.stdin.destroy();
  return `paid by ${process.pid}`;
});
console.log('result:', await pay({ order, amount: Number(amount) }).catch(({ code }) => code));
