// The key from colours to groups, which a saved figure carries below it.

import { FAINT, GREYED, INK } from "colors.js";
import { whole } from "format.js";
import { byCluster } from "groups.js";
import { fitted, textWidth } from "marks.js";
import { state } from "state.js";

/** The most groups in a key. The largest are kept. */
const MOST = 200;
const [ROW, SWATCH, GUTTER] = [15, 13, 14];

/**
 * The groups whose colours are in a figure, and the grey of what the search or the pick leaves out.
 */
function entriesOf(marks) {
  const drawn = new Set(marks.map((mark) => mark.group));
  const groups = state.color.groups.filter((group) => drawn.has(group));
  const kept = new Set([...groups].sort((a, b) => b.members.length - a.members.length).slice(0, MOST));
  const entries = groups
    .filter((group) => kept.has(group))
    .map(({ color, tag, name }) => ({ color, name: state.color === byCluster ? tag : name }));
  if (marks.some((mark) => mark.faded)) entries.push({ color: GREYED, name: "others" });
  return { entries, omitted: groups.length - kept.size };
}

export function withKey({ width, height, marks }) {
  const { entries, omitted } = entriesOf(marks);
  const inner = width - 16;
  const names = entries.map(({ name }) => fitted(name, inner - SWATCH));
  const widest = SWATCH + Math.max(0, ...names.map((name) => textWidth(name)));
  const columns = Math.max(1, Math.floor((inner + GUTTER) / (widest + GUTTER)));
  const title = state.color.title + (omitted ? ` (${whole(omitted)} smaller ones are not listed)` : "");
  const top = height + 14;
  const key = entries.flatMap(({ color }, index) => {
    const [x, y] = [8 + (index % columns) * (widest + GUTTER), top + ROW * (1 + Math.floor(index / columns))];
    return [
      { kind: "box", x, y: y - 4.5, width: 9, height: 9, fill: color },
      { kind: "text", x: x + SWATCH, y, text: names[index], fill: color === GREYED ? FAINT : INK },
    ];
  });
  return {
    width,
    height: top + ROW * (1 + Math.ceil(entries.length / columns)),
    marks: [...marks, { kind: "text", x: 8, y: top, text: title, bold: true, fill: INK }, ...key],
  };
}
