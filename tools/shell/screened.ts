import { PassThrough, pipeline, Readable } from 'node:stream';

/** Rejects if nothing more may leave a sandbox. */
export type Screen = () => Promise<void>;

/** What arrives during one check is gathered for the next, so that a long upload needs few. */
const gatheredBytes = 4 * 1024 * 1024;

/** Passes each piece on only after a check that began once the piece had arrived. */
export function screened(source: Readable, screen: Screen | undefined): Readable {
  if (screen === undefined) return source;
  const gathered = pipeline(source, new PassThrough({ highWaterMark: gatheredBytes }), () => {});
  async function* pass(): AsyncGenerator<Buffer> {
    for await (const piece of gathered) {
      await screen?.();
      yield piece;
    }
  }
  return Readable.from(pass(), { objectMode: false });
}
