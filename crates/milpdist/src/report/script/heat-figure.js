// The heat map, as a figure: all pairs of instances, in cluster order.

import { distanceAt, lineOf, membersOf, quantity, side } from "cells.js";
import { CHOSEN, FAINT, INK, RULE, shade } from "colors.js";
import { data, heatOrder } from "data.js";
import { element } from "dom.js";
import { roundStep, short } from "format.js";
import { byCluster } from "groups.js";
import { textWidth } from "marks.js";
import { state } from "state.js";
import { cached, groupBy, least } from "tools.js";

/**
 * The width of the strips that show the map's colours, the room that they take, and the height of
 * the scale.
 */
const [STRIP, INSET, FOOT] = [7, 9, 50];
const NUMBER = { size: 10 };
/** The length of the line to a number in the margin. */
const LEADER = 12;

const largest = data.heat.means.reduce((a, b) => Math.max(a, b)) || 1;
const SHADES = Array.from({ length: 256 }, (_, level) => [...shade(level / 255), 255]);

/**
 * A picture of `shareAt(row, column)`. It is enlarged here, since some programs blur an image that
 * they enlarge.
 */
function picture(columns, rows, shareAt) {
  const pixels = new ImageData(columns, rows);
  for (let cell = 0; cell < rows * columns; cell++) {
    pixels.data.set(SHADES[Math.round(255 * shareAt(Math.floor(cell / columns), cell % columns))], 4 * cell);
  }
  const [small, factor] = [element("canvas", { width: columns, height: rows }), Math.ceil(1400 / columns)];
  small.getContext("2d").putImageData(pixels, 0, 0);
  const large = element("canvas", { width: columns * factor, height: rows * factor });
  Object.assign(large.getContext("2d"), { imageSmoothingEnabled: false }).drawImage(small, 0, 0, large.width, large.height);
  return large;
}

const matrix = picture(side, side, (row, column) => distanceAt(row, column) / largest);
const ramp = picture(256, 1, (_, column) => column / 255);

/**
 * The stretches of rows that are of one group, as shares of the side. A block counts for its
 * commonest group.
 */
function runsOf(coloring) {
  const runs = [];
  for (let line = 0; line < side; line++) {
    const groups = groupBy(membersOf(line), coloring.of);
    const [group] = least(groups, ([, members]) => -members.length);
    if (runs.at(-1)?.group !== group) runs.push({ group, start: line / side, length: 0 });
    runs.at(-1).length += 1 / side;
  }
  return runs;
}
const stripRuns = cached(runsOf);

/** Each cluster's stretch of the order, as shares of the side. */
let passed = 0;
const clusters = [...groupBy(heatOrder, byCluster.of).keys()].map((group) => {
  const [start, length] = [passed, group.members.length].map((count) => count / heatOrder.length);
  passed += group.members.length;
  return { group, start, length };
});

/** Moves increasing places apart, to at least `pitch` from each other, between `low` and `high`. */
function spread(places, pitch, low, high) {
  const [down, up] = [[...places], [...places]];
  const last = places.length - 1;
  for (let step = 0; step <= last; step++) {
    down[step] = Math.max(down[step], step ? down[step - 1] + pitch : low);
    up[last - step] = Math.min(up[last - step], step ? up[last - step + 1] - pitch : high);
  }
  const within = (place, index) => Math.min(Math.max(place, low + index * pitch), high - (last - index) * pitch);
  return places.map((_, index) => within((down[index] + up[index]) / 2, index));
}

/**
 * Where the matrix lies, and the clusters whose numbers go in the right and the left margin, for
 * want of room in their boxes.
 */
function layout(width) {
  const margin = LEADER + textWidth(`${clusters.length}`, NUMBER) + 3;
  const narrowest = width - INSET - 2 * margin;
  const perMargin = Math.floor(narrowest / NUMBER.size);
  const small = clusters.filter(({ group, length }) => length * narrowest < Math.max(11, textWidth(group.tag, NUMBER) + 3));
  const numbered = new Set([...small].sort((a, b) => b.length - a.length).slice(0, 2 * perMargin));
  const outside = small.filter((cluster) => numbered.has(cluster));
  const count = outside.length > 0.7 * perMargin ? 2 : Math.min(1, outside.length);
  const margins = [0, 1].map((which) => outside.filter((_, index) => index % count === which));
  const left = INSET + (count === 2 ? margin : 0);
  return { left, size: width - left - (count ? margin : 1), margins, small: new Set(small) };
}

function clusterMarks({ left, size, margins, small }) {
  const marks = [];
  for (const cluster of clusters) {
    const [x, y, box] = [left + cluster.start * size, INSET + cluster.start * size, cluster.length * size];
    if (box > 2) marks.push({ kind: "box", x, y, width: box, height: box, stroke: "white", weight: 0.6 });
    if (small.has(cluster)) continue;
    const number = { kind: "text", x: x + box / 2, y: y + box / 2, text: cluster.group.tag, anchor: "middle", ...NUMBER };
    marks.push({ ...number, stroke: INK, weight: 2 }, { ...number, fill: "white" });
  }
  margins.forEach((numbered, which) => {
    const [edge, out, anchor] = which ? [left - INSET, -1, "end"] : [left + size, 1, "start"];
    const rows = numbered.map(({ start, length }) => INSET + (start + length / 2) * size);
    spread(rows, NUMBER.size, INSET, INSET + size).forEach((y, index) => {
      const through = [[0, rows[index]], [3, rows[index]], [LEADER - 2, y], [LEADER, y]].map(([x, y]) => ({ x: edge + out * x, y }));
      marks.push(
        { kind: "line", through, stroke: FAINT, weight: 0.5 },
        { kind: "text", x: edge + out * (LEADER + 2), y, text: numbered[index].group.tag, anchor, fill: INK, ...NUMBER },
      );
    });
  });
  return marks;
}

const stripMarks = ({ left, size }) =>
  stripRuns(state.color).flatMap(({ group, start, length }) => [
    { kind: "box", x: left + start * size, y: 0, width: length * size, height: STRIP, fill: group.color, group },
    { kind: "box", x: left - INSET, y: INSET + start * size, width: STRIP, height: length * size, fill: group.color },
  ]);

function scaleMarks({ left, size }) {
  const bar = { x: left, y: INSET + size + 11, width: size, height: STRIP };
  const [step, below] = [roundStep(largest / 3), bar.y + STRIP];
  const ticks = Array.from({ length: Math.floor(largest / step) + 1 }, (_, tick) => {
    const x = left + (size * tick * step) / largest;
    const anchor = x > left + size - 12 ? "end" : "middle";
    return [
      { kind: "line", through: [{ x, y: below }, { x, y: below + 3 }], stroke: FAINT, weight: 1 },
      { kind: "text", x, y: below + 10, text: short(tick * step), anchor, fill: FAINT },
    ];
  });
  return [
    { kind: "image", canvas: ramp, ...bar },
    { kind: "box", ...bar, stroke: RULE, weight: 0.6 },
    ...ticks.flat(),
    { kind: "text", x: left + size / 2, y: below + 24, text: quantity, anchor: "middle", fill: INK },
  ];
}

/** A line along the chosen instance's row, and a ring around the chosen cell. */
function choiceMarks({ instance, column }, { left, size }) {
  const middle = (member) => ((lineOf(member) + 0.5) / side) * size;
  const y = INSET + middle(instance);
  const line = { kind: "line", through: [{ x: left, y }, { x: left + size, y }], stroke: CHOSEN, weight: 0.8 };
  return column ? [line, { kind: "disc", x: left + middle(column), y, r: 5, stroke: CHOSEN, weight: 1.8 }] : [line];
}

/**
 * `choice` is the instance and the column to mark, if any. The matrix's target gives the row and
 * the column at a place.
 */
export function heatFigure(width, choice) {
  const frame = layout(width);
  const { left, size } = frame;
  const square = { x: left, y: INSET, width: size, height: size };
  const target = ({ x, y }) => [y - INSET, x - left].map((offset) => Math.floor((offset / size) * side));
  const marks = [
    { kind: "image", canvas: matrix, ...square, target },
    { kind: "box", ...square, stroke: RULE, weight: 0.6 },
    ...stripMarks(frame),
    ...clusterMarks(frame),
    ...scaleMarks(frame),
    ...(choice?.instance ? choiceMarks(choice, frame) : []),
  ];
  return { width, height: Math.ceil(INSET + size + FOOT), marks };
}
