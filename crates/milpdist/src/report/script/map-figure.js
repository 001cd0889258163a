// The map, as a figure.

import { CHOSEN, FAINT, RULE } from "colors.js";
import { data, nearestTo } from "data.js";
import { discs } from "discs.js";
import { roundStep, short } from "format.js";
import { tags } from "tags.js";
import { ASPECT, projection } from "view.js";

/** The height of the band below the map that holds its scale. */
const FOOT = 24;

export const stressText = `${data.estimated ? "estimated " : ""}stress ${data.stress.toFixed(3)}`;

/** A ring around an instance, and lines to its nearest neighbours. */
function choiceMarks(instance, marks, at) {
  const place = at(instance.point);
  const { r = 3 } = marks.find(({ target }) => target[0].point === instance.point) ?? {};
  const line = ({ point }) => ({ kind: "line", through: [place, at(point)], stroke: CHOSEN, weight: 0.5 });
  return [...[...nearestTo(instance).keys()].map(line), { kind: "disc", ...place, r: r + 3, stroke: CHOSEN, weight: 1.8 }];
}

function footMarks(width, top, scale) {
  const [step, y] = [roundStep(width / 6 / scale), top + FOOT / 2];
  const end = 8 + step * scale;
  const bar = [{ x: 8, y: y - 3 }, { x: 8, y: y + 2 }, { x: end, y: y + 2 }, { x: end, y: y - 3 }];
  return [
    { kind: "box", x: 0, y: top, width, height: FOOT, fill: "white" },
    { kind: "line", through: bar, stroke: FAINT, weight: 1 },
    { kind: "text", x: end + 6, y, text: `distance ${short(step)}`, fill: FAINT },
    { kind: "text", x: width - 8, y, text: stressText, anchor: "end", fill: FAINT },
    { kind: "box", x: 0.5, y: 0.5, width: width - 1, height: top + FOOT - 1, stroke: RULE, weight: 1 },
  ];
}

/** `choice` is the instance to mark, if any. */
export function mapFigure(width, choice) {
  const [height, { scale, at }, marks] = [Math.round(width * ASPECT), projection(width), discs(width)];
  const chosen = choice?.instance ? choiceMarks(choice.instance, marks, at) : [];
  return {
    width,
    height: height + FOOT,
    marks: [...marks, ...chosen, ...tags(marks, width, height), ...footMarks(width, height, scale)],
  };
}
