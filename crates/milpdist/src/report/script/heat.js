// The heat map on the page, with its controls and caption.

import { cellText, inBlocks, lineOf, membersOf, side } from "cells.js";
import { choose } from "choice.js";
import { heatOrder } from "data.js";
import { $ } from "dom.js";
import { short, whole } from "format.js";
import { byCluster } from "groups.js";
import { heatFigure } from "heat-figure.js";
import { offerToSave } from "save.js";
import { onKeys, show } from "screen.js";
import { adjust, state } from "state.js";
import { clamp } from "tools.js";

const firstOf = (line) => membersOf(line)[0];

/** A row or a column in words: its first instance, and its clusters. */
function lineText(line) {
  const members = membersOf(line);
  const clusters = [...new Set(members.map((member) => byCluster.of(member).tag))];
  const more = members.length > 1 ? ` and ${whole(members.length - 1)} more` : "";
  return [members[0].shortName, `${more}, cluster${clusters.length > 1 ? "s" : ""} ${clusters.join(", ")}`];
}

function read(cellAt, place) {
  const cell = cellAt(place);
  return { lines: [...cell.map(lineText), cellText(...cell)], choose: () => choose(...cell.map(firstOf)) };
}

function move(dx, dy, { shiftKey }) {
  const stride = shiftKey ? Math.ceil(side / 20) : 1;
  const moved = (from, by) => firstOf(from ? clamp(lineOf(from) + by * stride, 0, side - 1) : 0);
  adjust({ instance: moved(state.instance, dy), column: moved(state.column ?? state.instance, dx) });
}

show($("heat"), { fields: ["color", "instance", "column"], describe: heatFigure, read });
onKeys($("heat"), move, { Enter: () => state.instance && choose(state.instance, state.column) });
offerToSave("heat", heatFigure);

if (inBlocks) $("heat-caption").prepend(`A cell is a block of about ${short(heatOrder.length / side)} instances a side. `);
