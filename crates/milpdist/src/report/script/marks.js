// A figure is `{ width, height, marks }`. This file alone paints marks, writes them as SVG and
// finds one at a place. A mark has a `kind`, and may have a `fill`, a `stroke` with its `weight`,
// and a `target`, which the pointer finds.

import { least } from "tools.js";

const FAMILY = "Helvetica, Arial, sans-serif";
const TURN = 2 * Math.PI;
const SVG = "http://www.w3.org/2000/svg";

const font = ({ size = 11, bold }) => `${bold ? "bold " : ""}${size}px ${FAMILY}`;
const rounded = (value) => (typeof value === "number" ? Number(value.toFixed(2)) : value);

/**
 * A place in a disc, so many turns clockwise from the top, and a share of the radius from the
 * centre.
 */
export const inDisc = ({ x, y, r }, turns, share = 1) => ({
  x: x + share * r * Math.sin(TURN * turns),
  y: y - share * r * Math.cos(TURN * turns),
});

function fillAndStroke(context, { fill, stroke }) {
  if (fill) context.fill();
  if (stroke) context.stroke();
}

const KINDS = {
  /** A circle, or with `from` and `to` (in turns) a slice of one. */
  disc: {
    paint(context, mark) {
      const { x, y, r, from = 0, to = 1 } = mark;
      if (to - from < 1) context.moveTo(x, y);
      context.arc(x, y, r, TURN * (from - 0.25), TURN * (to - 0.25));
      context.closePath();
      fillAndStroke(context, mark);
    },
    svg(mark) {
      const { x, y, r, from = 0, to = 1 } = mark;
      if (to - from === 1) return ["circle", { cx: x, cy: y, r }];
      const [start, end] = [inDisc(mark, from), inDisc(mark, to)];
      const path = ["M", x, y, "L", start.x, start.y, "A", r, r, 0, Number(to - from > 0.5), 1, end.x, end.y, "Z"];
      return ["path", { d: path.map(rounded).join(" ") }];
    },
    gap({ x, y, r, from = 0, to = 1 }, place) {
      const [dx, dy] = [place.x - x, place.y - y];
      const turns = to - from < 1 ? (Math.atan2(dx, -dy) / TURN + 1) % 1 : 0;
      return turns >= from && turns < to ? Math.max(0, Math.sqrt(dx * dx + dy * dy) - r) : Infinity;
    },
  },
  box: {
    paint(context, mark) {
      context.rect(mark.x, mark.y, mark.width, mark.height);
      fillAndStroke(context, mark);
    },
    svg: ({ x, y, width, height }) => ["rect", { x, y, width, height }],
  },
  line: {
    paint(context, { through }) {
      through.forEach(({ x, y }) => context.lineTo(x, y));
      context.stroke();
    },
    svg: ({ through }) => ["polyline", { points: through.map(({ x, y }) => [x, y].map(rounded)).join(" ") }],
  },
  /** `y` is the middle of the letters, and `anchor` says which part of the text is at `x`. */
  text: {
    paint(context, mark) {
      const { x, y, text, anchor = "start", size = 11 } = mark;
      context.font = font(mark);
      context.textAlign = anchor === "middle" ? "center" : anchor;
      if (mark.stroke) context.strokeText(text, x, y + 0.35 * size);
      if (mark.fill) context.fillText(text, x, y + 0.35 * size);
    },
    svg: ({ x, y, anchor, size = 11, bold }) => [
      "text",
      { x, y: y + 0.35 * size, "text-anchor": anchor, "font-size": size, "font-weight": bold && "bold" },
    ],
  },
  /** A canvas, stretched over a box. */
  image: {
    paint: (context, { canvas, x, y, width, height }) => context.drawImage(canvas, x, y, width, height),
    svg: ({ canvas, x, y, width, height }) => [
      "image",
      { x, y, width, height, preserveAspectRatio: "none", "xlink:href": canvas.toDataURL() },
    ],
    gap: ({ x, y, width, height }, place) =>
      place.x >= x && place.x < x + width && place.y >= y && place.y < y + height ? 0 : Infinity,
  },
};

/** Paints a figure on a canvas, with so many of the canvas's pixels to each of its own. */
export function paint({ width, height, marks }, canvas, density) {
  [canvas.width, canvas.height] = [Math.round(width * density), Math.round(height * density)];
  const context = Object.assign(canvas.getContext("2d"), { fillStyle: "white", lineJoin: "round", imageSmoothingQuality: "high" });
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.scale(canvas.width / width, canvas.height / height);
  for (const mark of marks) {
    if (mark.fill) context.fillStyle = mark.fill;
    if (mark.stroke) [context.strokeStyle, context.lineWidth] = [mark.stroke, mark.weight];
    context.beginPath();
    KINDS[mark.kind].paint(context, mark);
  }
  return canvas;
}

function svgElement(tag, attributes) {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) {
    const space = name.startsWith("xlink:") ? "http://www.w3.org/1999/xlink" : null;
    if (value !== undefined) made.setAttributeNS(space, name, rounded(value));
  }
  return made;
}

export function asSvg({ width, height, marks }) {
  const viewBox = [0, 0, width, height].map(rounded).join(" ");
  const root = svgElement("svg", { width, height, viewBox, "font-family": FAMILY, "stroke-linejoin": "round" });
  root.append(svgElement("rect", { width, height, fill: "white" }));
  for (const mark of marks) {
    const [tag, shape] = KINDS[mark.kind].svg(mark);
    const made = svgElement(tag, { ...shape, fill: mark.fill ?? "none", stroke: mark.stroke, "stroke-width": mark.weight });
    // XML cannot hold these characters, even escaped.
    if (mark.text) made.textContent = mark.text.replace(/[\0-\x1f\ufffe\uffff\p{Surrogate}]/gu, "\ufffd");
    root.append("\n", made);
  }
  return new XMLSerializer().serializeToString(root);
}

/** How far a place is from a disc or an image: 0 inside it. */
export const gap = (mark, place) => KINDS[mark.kind].gap(mark, place);

/**
 * The mark with a target that is seen at a place, or else the nearest within `slack` pixels. Marks
 * that are `faded` are found only where no other is.
 */
export function markAt({ marks }, place, slack) {
  const topFirst = marks.filter((mark) => mark.target).reverse();
  return least(topFirst, (mark) => {
    const away = gap(mark, place);
    return away > slack ? Infinity : away + (mark.faded ? slack + 1 : 0);
  });
}

const ruler = document.createElement("canvas").getContext("2d");

export function textWidth(text, style = {}) {
  ruler.font = font(style);
  return ruler.measureText(text).width;
}

/**
 * The text, with its middle left out if it is wider than `width`. Both ends may be what tells it
 * from others.
 */
export function fitted(text, width, style) {
  const letters = [...text];
  for (let kept = Math.min(letters.length >> 1, width >> 2); kept > 0 && textWidth(text, style) > width; kept--) {
    text = `${letters.slice(0, kept).join("")}…${letters.slice(-kept).join("")}`;
  }
  return text;
}
