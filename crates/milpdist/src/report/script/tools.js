// Small general helpers.

export const clamp = (number, low, high) => Math.min(high, Math.max(low, number));

/** A map from each key to the entries that have it. */
export function groupBy(entries, keyOf) {
  const groups = new Map();
  for (const entry of entries) {
    const key = keyOf(entry);
    if (!groups.get(key)?.push(entry)) groups.set(key, [entry]);
  }
  return groups;
}

/** The first entry of the least finite cost, if there is one. */
export function least(entries, costOf) {
  let [best, lowest] = [undefined, Infinity];
  for (const entry of entries) {
    const cost = costOf(entry);
    if (cost < lowest) [best, lowest] = [entry, cost];
  }
  return best;
}

/** A function that works its result out again only when its arguments change. */
export function cached(compute) {
  let last, result;
  return (...inputs) => {
    if (!last?.every((input, place) => input === inputs[place])) [last, result] = [inputs, compute(...inputs)];
    return result;
  };
}
