// The details of the chosen instance.

import { cellText, inBlocks, lineOf } from "cells.js";
import { clearChoice } from "choice.js";
import { nearestTo } from "data.js";
import { $, button, element, note, text } from "dom.js";
import { RELATIONS } from "duplicates.js";
import { counted, distanceText, whole } from "format.js";
import { byCluster, byLabel, hasLabels } from "groups.js";
import { form, link, list } from "lists.js";
import { state, watch } from "state.js";

const FIRST = 10;

function facts(instance, column) {
  const { tag, medoid } = byCluster.of(instance);
  const rows = [
    ["Size", ["row", "column", "nonzero"].map((noun, place) => counted(instance.size[place], noun)).join(", ")],
    hasLabels && [byLabel.title, text(byLabel.of(instance).name)],
    ["Cluster", `${tag}, `, ...(medoid === instance ? ["as its medoid"] : ["around ", link(medoid)])],
    column && [
      inBlocks ? "Block" : "Pair",
      `${cellText(lineOf(instance), lineOf(column))} to ${inBlocks ? "the block of " : ""}`,
      link(column),
      ` in cluster ${byCluster.of(column).tag}`,
    ],
  ];
  const cells = rows.filter(Boolean).flatMap(([term, ...value]) => [element("dt", {}, term), element("dd", {}, ...value)]);
  return element("dl", {}, ...cells);
}

function section(title, instances, words) {
  return instances.length ? [element("h3", {}, `${title} (${whole(instances.length)})`), ...list(instances, FIRST, words)] : [];
}

function relatives(instance) {
  return RELATIONS.flatMap(({ title, remark, findings }) => {
    const own = findings.filter(({ pair }) => pair.includes(instance));
    const byOther = new Map(own.map((finding) => [finding.pair.find((one) => one !== instance), finding]));
    return section(title, [...byOther.keys()], { remark: (other) => remark(byOther.get(other)) });
  });
}

function neighbors(instance) {
  const nearest = nearestTo(instance);
  const after = ({ point: { twins } }) => (twins.length > 1 ? `and ${counted(twins.length - 1, "twin")}` : "");
  const listed = [...nearest.keys()];
  if (!listed.length) return [];
  return [
    element("h3", {}, "Nearest other structures"),
    listed.some(after) ? note("Twins have one structure, and so are equally far.") : "",
    ...list(listed, FIRST, { after, remark: (other) => distanceText(nearest.get(other)) }),
  ];
}

function contents({ instance, column }) {
  if (!instance) return [note("Choose a disc, a cell or a name to see an instance's normal form and nearest neighbours.")];
  const copies = new Set(instance.copies ?? [instance]);
  return [
    element("header", {}, element("h2", {}, text(instance.name)), button("link", clearChoice, "Clear")),
    facts(instance, column),
    ...section("Copies", [...copies].filter((copy) => copy !== instance)),
    ...relatives(instance),
    ...section("Twins, of the same structure", instance.point.twins.filter((twin) => !copies.has(twin)), { remark: () => "0" }),
    ...neighbors(instance),
    element("h3", {}, "Normal form"),
    ...form(instance, 40),
  ];
}

watch(["instance", "column", "color"], () => {
  const hadFocus = $("details").contains(document.activeElement);
  $("details").replaceChildren(...contents(state));
  if (hadFocus) $("details").focus({ preventScroll: true });
});
