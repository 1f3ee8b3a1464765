export { onCleanup } from './cleanup.js';
export { corpus } from './corpus.js';
export { createEnvironment, type Environment } from './environment.js';
export { repositoryRoot, temporaryFolder } from './folders.js';
export { reservePort } from './ports.js';
export { startProcess, type TestProcess } from './processes.js';
export { scale } from './scale.js';
export { type PostgresServer, query, startPostgres, startTemporal, type TemporalServer } from './servers.js';
export { until } from './until.js';
