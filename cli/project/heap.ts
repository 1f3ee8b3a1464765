import { setFlagsFromString } from 'node:v8';

/**
 * On a machine with memory to spare, V8 lets garbage grow to three times what is live before it collects. The setting
 * holds for the whole process, so `createWorker` leaves it to its host.
 */
export function keepHeapSmall(): void {
  if (!process.execArgv.some((flag) => /^--heap[-_]growing[-_]percent/.test(flag)))
    setFlagsFromString('--heap-growing-percent=60');
}
