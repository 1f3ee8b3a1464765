import { once } from 'node:events';
import { CountersignError, describeError, quote } from '../../core/base/errors.js';
import type { Worker } from '../../worker/worker.js';

export interface HealthAddress {
  host: string;
  port: number;
}

export function parseHealthAddress(text: string): HealthAddress {
  const [, host = '127.0.0.1', port] = /^(?:\[?(.+?)\]?:)?(\d{1,5})$/.exec(text.trim()) ?? [];
  if (port !== undefined && Number(port) > 0 && Number(port) < 65_536) return { host, port: Number(port) };
  throw new CountersignError(
    'invalid_argument',
    `--health ${quote(text)} is not a port, such as 8081 or 0.0.0.0:8081.`,
  );
}

/** An outage of a server fails `/readyz` but not `/healthz`: restarting a worker for one would only raise doubts. */
export async function serveHealth(worker: Worker, { host, port }: HealthAddress): Promise<void> {
  const { createServer } = await import('node:http');
  const { collectDefaultMetrics, Registry } = await import('prom-client');
  const ofProcess = new Registry();
  collectDefaultMetrics({ register: ofProcess });
  const server = createServer(async ({ url = '' }, response) => {
    const path = url.replace(/\/?(\?.*)?$/, '');
    if (path === '/metrics') {
      const texts = await Promise.all([worker.metrics(), ofProcess.metrics().catch(() => '')]);
      response.writeHead(200, { 'content-type': ofProcess.contentType }).end(texts.join('\n'));
      return;
    }
    const health = path === '/readyz' ? await worker.health() : undefined;
    const status = path === '/healthz' || health?.ready ? 200 : health === undefined ? 404 : 503;
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(health ?? {}));
  });
  try {
    await once(server.listen(port, host).unref(), 'listening');
  } catch (error) {
    await worker.stop();
    const message = `The health checks cannot listen on ${host}:${port}: ${describeError(error)}. Give --health another port.`;
    throw new CountersignError('invalid_argument', message);
  }
}
