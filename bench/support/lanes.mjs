/** Runs `work(index)` `count` times, at most `width` at once, and returns the results in order. */
export async function inLanes(count, width, work) {
  const results = [];
  let next = 0;
  const lane = async () => {
    while (next < count) {
      const index = next++;
      results[index] = await work(index);
    }
  };
  await Promise.all(Array.from({ length: width }, lane));
  return results;
}
