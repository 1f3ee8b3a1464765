import { serve } from '@hono/node-server';
import { connect } from 'countersign/client';
import { createApp } from './app.js';

const client = await connect();
const address = { hostname: '127.0.0.1', port: Number(process.env.PORT ?? 3000) };
const server = serve({ ...address, fetch: createApp(client).fetch }, ({ port }) => {
  console.log(`Listening on http://${address.hostname}:${port}`);
});

process.once('SIGTERM', () => server.close(() => client.close()));
