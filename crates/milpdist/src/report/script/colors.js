// Colours for groups and for distances. A colour is red, green and blue, from 0 to 255, until it is
// written as CSS.

import { least } from "tools.js";

export const [INK, FAINT, RULE, GREYED, UNLABELLED, CHOSEN] = [
  "#1c2127", "#59626d", "#c4cad2", "#e4e7eb", "#a9afb7", "#e0263c",
];

const FIRST = [
  [47, 109, 181], [232, 129, 42], [46, 155, 99], [207, 62, 75], [155, 108, 208],
  [40, 184, 208], [224, 190, 30], [232, 120, 180], [130, 84, 54], [140, 198, 63],
];

/** No eye tells more colours apart, so they repeat after this many. */
const MOST = 200;

/**
 * From distance zero to the largest. The colours grow lighter evenly, so they also print in grey.
 */
const RAMP = [[12, 28, 72], [30, 84, 148], [58, 148, 178], [142, 203, 190], [222, 238, 208], [253, 252, 240]];

export const css = (color) => `#${color.map((channel) => Math.round(channel).toString(16).padStart(2, "0")).join("")}`;

/**
 * A colour in Ottosson's Oklab, where distance follows what the eye sees. The first coordinate is
 * lightness.
 */
function oklab(color) {
  const times = (matrix, [x, y, z]) => matrix.map(([a, b, c]) => a * x + b * y + c * z);
  const linear = color.map((channel) => (channel / 255) ** 2.2);
  const cones = times([[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.63]], linear);
  return times([[0.2105, 0.7936, -0.0041], [1.978, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]], cones.map(Math.cbrt));
}

/**
 * Colours for so many groups. After the first ten, each is the one that differs most from all
 * before it.
 */
export function palette(count) {
  const levels = Array.from({ length: 12 }, (_, step) => 10 + 21 * step);
  const candidates = levels
    .flatMap((red) => levels.flatMap((green) => levels.map((blue) => [red, green, blue])))
    .map((color) => ({ color, place: oklab(color), gap: Infinity }))
    .filter(({ place: [light, a, b] }) => light > 0.42 && light < 0.82 && Math.hypot(a, b) > 0.06 && Math.hypot(a, b) < 0.24);
  const colors = [];
  while (colors.length < Math.min(count, MOST)) {
    const color = FIRST[colors.length] ?? least(candidates, ({ gap }) => -gap).color;
    const [light, a, b] = oklab(color);
    for (const other of candidates) {
      other.gap = Math.min(other.gap, Math.hypot(0.7 * (other.place[0] - light), other.place[1] - a, other.place[2] - b));
    }
    colors.push(color);
  }
  const pairs = colors.map((color) => ({ color: css(color), ink: css(legible(color)) }));
  return Array.from({ length: count }, (_, index) => pairs[index % MOST]);
}

/** The same hue, dark enough for text on white. */
function legible(color) {
  const factor = Math.min(1, 0.56 / oklab(color)[0]) ** (3 / 2.2);
  return color.map((channel) => channel * factor);
}

/** The colour of a distance, given as a share of the largest. */
export function shade(share) {
  const place = share * (RAMP.length - 1);
  const [below, above] = [RAMP[Math.floor(place)], RAMP[Math.ceil(place)]];
  return below.map((channel, index) => channel + (above[index] - channel) * (place % 1));
}
