/** The full size under `npm run test:long`, and the small one otherwise. */
export function scale<Value>(short: Value, long: Value): Value {
  return process.env.COUNTERSIGN_TEST_LONG === '1' ? long : short;
}
