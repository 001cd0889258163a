// A card for each cluster.

import { data } from "data.js";
import { $, button, element, note, paged, swatch, text } from "dom.js";
import { counted, distanceText, whole } from "format.js";
import { byCluster, byLabel, hasLabels } from "groups.js";
import { form, link } from "lists.js";
import { state, step, watch } from "state.js";
import { groupBy } from "tools.js";

/** How many cards are shown at first, and how many labels and lines of the form on each. */
const [CARDS, LABELS, LINES] = [60, 3, 7];

function labels(members) {
  const commonestFirst = [...groupBy(members, byLabel.of)].sort(([, a], [, b]) => b.length - a.length);
  const entry = ([group, { length }]) => element("span", {}, text(group.name), ` (${whole(length)})`);
  return note(...paged(element("span", { className: "series" }), commonestFirst, entry, LABELS));
}

function card(group) {
  function pick() {
    step({ pick: group, search: "" });
    $("found").focus();
  }
  const size = element("span", { className: "note" }, counted(group.members.length, "instance"));
  return element(
    "article",
    {},
    element("h3", {}, swatch(group), button("link", pick, group.name), " ", size),
    hasLabels ? labels(group.members) : "",
    note("medoid ", link(group.medoid)),
    ...form(group.medoid, LINES),
  );
}

$("clusters-caption").prepend(
  `${data.choice}. ${data.estimated ? "Estimated silhouette" : "Silhouette"} ${data.silhouette.toFixed(3)}, `,
  `loss ${distanceText(data.loss)}. `,
);
$("clusters").append(...paged(element("div", { className: "cards" }), byCluster.groups, card, CARDS));
watch(["color"], () => $("clusters").classList.toggle("labelled", state.color === byLabel));
