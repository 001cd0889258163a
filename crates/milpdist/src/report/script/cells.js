// The heat map's cells. A row or a column is one instance or, in a large set, a block of them.

import { data, heatOrder } from "data.js";
import { distanceText } from "format.js";

export const { side } = data.heat;
export const inBlocks = side < heatOrder.length;

/** The place in the order at which a row or a column starts. */
const startOf = (line) => Math.floor((line * heatOrder.length) / side);
export const membersOf = (line) => heatOrder.slice(startOf(line), startOf(line + 1));

/** The row or column of an instance. */
export const lineOf = (instance) => Math.ceil(((heatOrder.indexOf(instance) + 1) * side) / heatOrder.length) - 1;

export function distanceAt(row, column) {
  const [low, high] = row < column ? [row, column] : [column, row];
  return data.heat.means[(high * (high + 1)) / 2 + low];
}

/** What the cells hold. */
export const quantity = `${data.estimated ? "estimated " : ""}${inBlocks ? "mean " : ""}distance`;
export const cellText = (row, column) => `${quantity} ${distanceText(distanceAt(row, column))}`;
