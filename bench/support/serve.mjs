/** The child's side of `startChild`. */
export function serve(functions) {
  process.on('message', async ({ id, name, argument }) => {
    try {
      process.send({ id, value: await functions[name](argument) });
    } catch (error) {
      process.send({ id, error: [...new Set([error.message, error.cause?.message ?? error.message])].join(': ') });
    }
  });
  process.on('disconnect', () => process.exit());
  process.send('ready');
}

/** Milliseconds on a clock that all processes of one machine share. */
export const now = () => Number(process.hrtime.bigint()) / 1e6;
