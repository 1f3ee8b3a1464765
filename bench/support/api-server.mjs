// The HTTP server in a process of its own, with its default limits.
import { connect } from 'countersign/client';
import { createServer } from 'countersign/server';
import { serve } from './serve.mjs';

const { url } = await createServer({ client: await connect() }).listen({ port: 0 });

serve({
  url: () => url,
  status() {
    const { user, system } = process.cpuUsage();
    return { megabytes: process.memoryUsage.rss() / 1e6, cpuMs: (user + system) / 1000 };
  },
});
