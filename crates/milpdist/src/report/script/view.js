// Which part of the map is in view. A view is a centre and a magnification, and holds at any size
// of figure.

import { points } from "data.js";
import { state } from "state.js";
import { clamp } from "tools.js";

/** The map's height over its width. */
export const ASPECT = 0.87;
/** The share of the width that is left free at each edge, for tags. */
const MARGIN = 0.07;

const range = (axis) =>
  points.reduce(([low, high], point) => [Math.min(low, point[axis]), Math.max(high, point[axis])], [Infinity, -Infinity]);
const [[left, right], [bottom, top]] = [range("x"), range("y")];
const FITTED = { x: (left + right) / 2, y: (bottom + top) / 2, zoom: 1 };
/** The distance across the map when all of it is in view. */
const SPAN = Math.max((right - left) / (1 - 2 * MARGIN), (top - bottom) / (ASPECT - 2 * MARGIN)) || 1;

export const view = () => state.view ?? FITTED;

/**
 * How the view lies on a figure of this width: the pixels in a unit of distance, and the pixel of a
 * point.
 */
export function projection(width) {
  const { x, y, zoom } = view();
  const scale = (width * zoom) / SPAN;
  return { scale, at: (point) => ({ x: width / 2 + (point.x - x) * scale, y: (width * ASPECT) / 2 - (point.y - y) * scale }) };
}

/** The view after the map is dragged right and down, by shares of its width. */
export function panned(dx, dy) {
  const { x, y, zoom } = view();
  return { x: x - (dx * SPAN) / zoom, y: y + (dy * SPAN) / zoom, zoom };
}

/**
 * The view after zooming about a place, which is given in shares of the width from the top left
 * corner.
 */
export function zoomed(factor, across = 0.5, down = ASPECT / 2) {
  const { x, y, zoom: before } = view();
  const zoom = clamp(before * factor, 0.5, 1e5);
  const shift = SPAN / before - SPAN / zoom;
  return { x: x + (across - 0.5) * shift, y: y - (down - ASPECT / 2) * shift, zoom };
}

/** A view that shows a point: the present one if it does, or else one that is centred on it. */
export function showing(point) {
  const { x, y } = projection(1).at(point);
  const inside = Math.min(x, y, 1 - x, ASPECT - y) > MARGIN / 2;
  return inside ? state.view : { x: point.x, y: point.y, zoom: view().zoom };
}
