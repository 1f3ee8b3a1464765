import { defineConfig } from 'countersign';
import { connect } from 'countersign/client';
import { createWorker } from 'countersign/worker';
import { serveContender } from '../support/contender.mjs';
import { defineReader, readerContender } from '../support/reader.mjs';

await createWorker(defineConfig({ agents: [defineReader({ inlineReads: 'BENCH_INLINE_READS' in process.env })] }));
serveContender(readerContender(await connect()));
