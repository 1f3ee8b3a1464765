import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { onCleanup } from './cleanup.js';

const deafMilliseconds = 300;

export type LoopbackProxy = Awaited<ReturnType<typeof startProxy>>;

/** The port of a URL, or of an address such as `127.0.0.1:7233`. */
export const portOf = (address: string) => Number(/:(\d+)(\/|$)/.exec(address)?.[1]);

/** A loopback proxy, in front of a loopback server, that fails as a network does. */
export async function startProxy(firstPort: number) {
  const sockets = new Set<Socket>();
  let targetPort = firstPort;
  let state: 'open' | 'deaf' | 'cut' = 'open';
  /** What has been sent during a partition. TCP sends it again until it gets through. */
  let held: (() => void)[] | undefined;
  const dropAll = () => {
    for (const socket of sockets) socket.destroy();
  };
  const track = (socket: Socket) => {
    sockets.add(socket);
    return socket.on('error', () => {}).on('close', () => sockets.delete(socket));
  };
  const server = createServer({ noDelay: true }, (near) => {
    if (state === 'cut') return void near.destroy();
    const port = targetPort;
    const pass = (deliver: () => void) => {
      if (held !== undefined) held.push(() => pass(deliver));
      else if (port === targetPort) deliver();
    };
    let far: Socket;
    pass(() => {
      far = track(connect({ port, host: '127.0.0.1', noDelay: true }));
      far.on('data', (data) => state === 'open' && pass(() => near.write(data)));
      far.on('close', () => pass(() => near.destroySoon()));
    });
    track(near).on('data', (data) => pass(() => far.write(data)));
    near.on('close', () => pass(() => far.destroySoon()));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onCleanup(() => {
    server.close();
    dropAll();
  });
  let partitions = 0;
  return {
    port: (server.address() as AddressInfo).port,
    /** Replies are lost first, so that some requests are served without their sender hearing of it. */
    async cut(milliseconds: number) {
      state = 'deaf';
      await sleep(deafMilliseconds);
      state = 'cut';
      dropAll();
      await sleep(milliseconds);
      state = 'open';
    },
    /** Nothing gets through, and neither side is told, until the function that this returns is called. */
    partition(): () => void {
      partitions++;
      held ??= [];
      return () => {
        if (--partitions > 0) return;
        const late = held ?? [];
        held = undefined;
        for (const deliver of late) deliver();
      };
    },
    /** Gives the address to another server. Connections to the old one stay open, and never hear anything again. */
    moveTo(port: number) {
      targetPort = port;
    },
  };
}
