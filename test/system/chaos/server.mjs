// An HTTP server to be killed.
import { connect } from 'countersign/client';
import { createServer } from 'countersign/server';

const { url } = await createServer({ client: await connect() }).listen({ port: 0 });
console.log(`ready at ${url}`);
