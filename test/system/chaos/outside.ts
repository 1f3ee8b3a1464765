// What other people's agents use: the HTTP server with its MCP gateway, and a service that runs a tool itself.
import type { Client } from 'countersign/client';
import type { TestProcess } from '../../support/processes.js';
import { portOf, startProxy } from '../../support/proxy.js';

interface Site {
  client: Client;
  /** Resolves once the script is ready. */
  launch(script: string, options?: object): Promise<TestProcess>;
}

export async function startOutside({ client, launch }: Site) {
  const portIn = ({ output }: TestProcess) => portOf(/ready at (\S+)/.exec(output)[1]);
  let server = await launch('server.mjs');
  // The address stays the same as servers come and go behind it.
  const front = await startProxy(portIn(server));
  const url = `http://127.0.0.1:${front.port}`;
  const { secret: token } = await client.tokens.create({ name: 'outsider', scopes: ['call'] });
  let caller = await launch('caller.mjs', { url, token });
  const unanswered = new Set<object>();
  const hand = (input: object) => caller.stdin.write(`${JSON.stringify(input)}\n`);
  return {
    url,
    token,
    describeEnds: () =>
      [server, caller].flatMap(({ running, output }) => (running ? [] : `It ended by itself:\n${output}`)),
    async killServer() {
      await server.kill();
      server = await launch('server.mjs');
      await front.cut(0);
      front.moveTo(portIn(server));
    },
    /** Its successor asks again for all that it had not answered. */
    async killCaller() {
      await caller.kill();
      caller = await launch('caller.mjs', { url, token });
      for (const input of unanswered) hand(input);
    },
    async runInCaller(input: object, answered: () => Promise<unknown>) {
      unanswered.add(input);
      hand(input);
      await answered();
      unanswered.delete(input);
    },
  };
}
