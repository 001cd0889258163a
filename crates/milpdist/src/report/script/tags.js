// The map's tags. Each has its group's colour, and a line to one of the group's discs.

import { fitted, gap, inDisc, textWidth } from "marks.js";
import { groupBy, least } from "tools.js";

/** The most groups to tag, and the share of the map that their tags may cover. */
const [MOST, SHARE] = [60, 0.14];
const STYLE = { size: 11, bold: true };
const HALF_HEIGHT = 6;
const LINE_LENGTHS = [5, 12, 22, 36];
const DIRECTIONS = Array.from({ length: 12 }, (_, hour) => inDisc({ x: 0, y: 0, r: 1 }, hour / 12));
/** What a cell of the grid holds where it holds no group's disc. */
const [TAG, LINE] = [Symbol("tag"), Symbol("line")];

/** What is seen at each place of a figure, in cells of a few pixels. */
class Grid {
  static CELL = 3;

  constructor(width, height) {
    [this.columns, this.rows] = [width, height].map((length) => Math.ceil(length / Grid.CELL));
    this.cells = new Array(this.columns * this.rows).fill(null);
  }

  indexOf({ x, y }) {
    return Math.floor(y / Grid.CELL) * this.columns + Math.floor(x / Grid.CELL);
  }

  /** Calls `visit(index, x, y)` for each cell within `dx` and `dy` of a place. */
  around({ x, y }, dx, dy, visit) {
    const { CELL } = Grid;
    const [left, right] = [Math.max(0, Math.floor((x - dx) / CELL)), Math.min(this.columns, (x + dx) / CELL)];
    for (let row = Math.max(0, Math.floor((y - dy) / CELL)); row < Math.min(this.rows, (y + dy) / CELL); row++) {
      for (let column = left; column < right; column++) {
        visit(row * this.columns + column, (column + 0.5) * CELL, (row + 0.5) * CELL);
      }
    }
  }

  /** Calls `visit(index)` for the cells along a line. */
  along([from, to], visit) {
    const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / Grid.CELL);
    for (let step = 1; step <= steps; step++) {
      visit(this.indexOf({ x: from.x + ((to.x - from.x) * step) / steps, y: from.y + ((to.y - from.y) * step) / steps }));
    }
  }
}

/** The middle of a disc or of a slice, and how far its rim is from there. */
function middleOf(disc) {
  const share = disc.to - disc.from < 1 ? 0.6 : 0;
  return { ...inDisc(disc, (disc.from + disc.to) / 2, share), r: disc.r * (1 - share), disc };
}

/**
 * Where a group's line may end: at the middle one of its discs, or at an edge of those around that.
 */
function anchors(places) {
  const [x, y] = ["x", "y"].map((axis) => Float64Array.from(places, (place) => place[axis]).sort()[places.length >> 1]);
  const middle = least(places, (place) => Math.hypot(place.x - x, place.y - y));
  const near = places.filter((place) => Math.hypot(place.x - middle.x, place.y - middle.y) < 30);
  const edges = ["x", "y"].flatMap((axis) => [1, -1].map((sign) => least(near, (place) => sign * place[axis])));
  return [...new Set([middle, ...edges])];
}

/**
 * The places for a tag that reaches so far to each side: its centre, its line and the line's
 * length.
 */
function* candidates(anchors, reach) {
  for (const length of LINE_LENGTHS) {
    for (const anchor of anchors) {
      for (const direction of DIRECTIONS) {
        const out = (distance) => ({ x: anchor.x + direction.x * distance, y: anchor.y + direction.y * distance });
        const end = out(anchor.r + length);
        const [sideways, upright] = [Math.sign(Math.round(direction.x * 1.5)), Math.round(direction.y * 0.9)];
        yield { x: end.x + sideways * reach, y: end.y + upright * HALF_HEIGHT, line: [out(anchor.r / 2), end], length };
      }
    }
  }
}

/**
 * A tag is worse for covering discs, for lying by those of other groups, and for a long line or one
 * that crosses things.
 */
function cost(place, reach, group, grid) {
  let sum = place.length / 3;
  const foreign = (held) => held !== null && held !== group;
  grid.around(place, reach, HALF_HEIGHT, (index) => {
    const held = grid.cells[index];
    if (held) sum += held === TAG ? Infinity : held === LINE ? 12 : held === group ? 1 : 3;
  });
  if (sum === Infinity) return sum;
  grid.around(place, reach + 6, HALF_HEIGHT + 6, (index) => (sum += foreign(grid.cells[index]) ? 0.5 : 0));
  grid.along(place.line, (index) => (sum += grid.cells[index] === TAG ? 30 : foreign(grid.cells[index]) ? 3 : 0));
  return sum;
}

/**
 * The marks that tag the groups of some discs, the largest groups first, on a figure's area above
 * `height`.
 */
export function tags(discs, width, height) {
  const grid = new Grid(width, height);
  const within = ({ x, y }, dx, dy) => x > dx && x < width - dx && y > dy && y < height - dy;
  const bright = discs.filter((disc) => disc.group && within(disc, 0, 0));
  for (const disc of bright) {
    grid.around(disc, disc.r, disc.r, (index, x, y) => gap(disc, { x, y }) < 1 && (grid.cells[index] = disc.group));
  }
  const groups = [...groupBy(bright, (disc) => disc.group)]
    .filter(([group]) => group.tag)
    .sort(([a], [b]) => b.members.length - a.members.length)
    .slice(0, MOST)
    .map(([group, own]) => {
      const places = own.map(middleOf);
      const uncovered = places.filter((place) => grid.cells[grid.indexOf(place)] === group);
      return uncovered.length ? [group, anchors(uncovered), false] : [group, anchors(places).slice(0, 1), true];
    });

  const [raised, lines, texts] = [[], [], []];
  let room = SHARE * width * height;
  for (const [group, ends, covered] of groups) {
    const text = fitted(group.tag, width / 3, STYLE);
    const reach = textWidth(text, STYLE) / 2 + 1.5;
    const costOf = (place) => (within(place, reach, HALF_HEIGHT) ? cost(place, reach, group, grid) : Infinity);
    const place = room > 0 && least(candidates(ends, reach), costOf);
    if (!place) continue;
    room -= 4 * reach * HALF_HEIGHT;
    grid.along(place.line, (index) => (grid.cells[index] ??= LINE));
    grid.around(place, reach, HALF_HEIGHT - 1, (index) => (grid.cells[index] = TAG));
    // A group that lies wholly beneath others shows through, or its line would end at another's
    // colour.
    if (covered) raised.push({ ...ends[0].disc, r: 0.65 * ends[0].disc.r });
    const tag = { kind: "text", x: place.x, y: place.y, text, anchor: "middle", ...STYLE };
    lines.push({ kind: "line", through: place.line, stroke: group.ink, weight: 0.8 });
    texts.push({ ...tag, stroke: "white", weight: 3 }, { ...tag, fill: group.ink });
  }
  return [...lines, ...raised, ...texts];
}
