// The map's discs: one for each structure, with an area that grows with its instances and a slice
// for each group.

import { GREYED } from "colors.js";
import { points } from "data.js";
import { matches } from "matches.js";
import { state } from "state.js";
import { cached, clamp, groupBy } from "tools.js";
import { ASPECT, projection, view } from "view.js";

/**
 * Above this many discs in view, a disc is left out if another would be drawn over nearly all of
 * it.
 */
const CROWD = 4000;
const LARGEST_SINGLE = 5.5;

// Small discs lie on top, so that large ones do not hide them.
const topFirst = [...points].sort((a, b) => a.twins.length - b.twins.length);
const growth = Math.min(0.3, 12 / topFirst.at(-1).twins.length);

/** The points that have a match, and those that have none. */
const layers = cached((found) => {
  const parts = groupBy(topFirst, (point) => !found || point.twins.some((twin) => found.has(twin)));
  return [parts.get(true) ?? [], parts.get(false) ?? []];
});

/** A function from a point to its matches, by group. It keeps what it has worked out. */
const slicer = cached((coloring, found) => {
  const known = new Map();
  const slices = ({ twins }) => [...groupBy(twins.filter((twin) => found?.has(twin) ?? true), coloring.of)];
  return (point) => known.get(point) ?? known.set(point, slices(point)).get(point);
});

/** The radius of a disc of one instance, among so many discs. */
const unitRadius = (count, width) =>
  clamp((16 / count ** 0.25) * view().zoom ** 0.3 * Math.sqrt(width / 560), 1.6, LARGEST_SINGLE);

/** The circles of those points that can be seen, bottom first. */
function circles(layer, width) {
  const [{ at }, unit, height] = [projection(width), unitRadius(layer.length, width), width * ASPECT];
  let seen = [];
  for (const point of layer) {
    const [{ x, y }, r] = [at(point), unit * Math.sqrt(1 + growth * (point.twins.length - 1))];
    if (x > -r && x < width + r && y > -r && y < height + r) seen.push({ x, y, r, point });
  }
  if (seen.length > CROWD) {
    const [cell, taken] = [1.3 * unit, new Set()];
    seen = seen.filter(({ x, y, r }) => {
      const key = (Math.floor(r / cell) * 4096 + Math.floor(y / cell)) * 4096 + Math.floor(x / cell);
      return !taken.has(key) && taken.add(key);
    });
  }
  return seen.reverse();
}

/**
 * The marks. Each one's target is its instances, and those that are not faded have their `group`.
 */
export function discs(width) {
  const [bright, faded] = layers(matches()).map((layer) => circles(layer, width));
  const slicesOf = slicer(state.color, matches());
  const stroke = bright.length < CROWD / 2 ? "white" : undefined;
  const marks = faded.map(({ x, y, r, point }) => ({ kind: "disc", x, y, r, fill: GREYED, target: point.twins, faded: true }));
  for (const { x, y, r, point } of bright) {
    const slices = slicesOf(point);
    const total = slices.reduce((sum, [, members]) => sum + members.length, 0);
    let before = 0;
    for (const [group, target] of slices) {
      const [from, to] = [before / total, (before += target.length) / total];
      marks.push({ kind: "disc", x, y, r, from, to, fill: group.color, stroke, weight: stroke && 0.4, target, group });
    }
  }
  return marks;
}
