export { bash } from './bash.js';
export { processOutput, processTool as process } from './process.js';
