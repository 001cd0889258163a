// Copies, possible copies and edited copies: in a section of their own, and in an instance's
// details.

import { copies, relatives } from "data.js";
import { $, element, note, paged } from "dom.js";
import { counted } from "format.js";
import { link } from "lists.js";

const FIRST = 6;

/** The relations short of a confirmed copy. */
export const RELATIONS = [
  {
    relation: "possible",
    title: "Possible copies",
    meaning: "Nothing was found to tell these apart, but they could not be confirmed as the same model.",
    remark: () => "not confirmed",
  },
  {
    relation: "edited",
    title: "Edited copies",
    meaning: "Different models that share most of their constraints. The shares are estimates.",
    remark: ({ shared }) => `about ${Math.floor(100 * shared)}% in common`,
  },
].map((kind) => ({ ...kind, findings: relatives.filter(({ relation }) => relation === kind.relation) }));

function entry(instances, remark) {
  const names = paged(element("span", { className: "series" }), instances, (one) => element("span", {}, link(one)), FIRST);
  return element("li", {}, ...names, " ", element("span", { className: "note" }, remark));
}

function part(id, heading, meaning, entries, make) {
  if (!entries.length) return;
  const listed = paged(element("ul"), entries, make, FIRST);
  $("duplicates").append(element("div", { id }, element("h3", {}, heading), note(meaning), ...listed));
  $("duplicates").hidden = false;
}

const meaning = "Each group is one model, confirmed, whatever its names and order.";
part("copies", `Copies: ${counted(copies.length, "group")}`, meaning, copies, (group) => entry(group, ""));
for (const { relation, title, meaning, remark, findings } of RELATIONS) {
  const make = (finding) => entry(finding.pair, remark(finding));
  part(relation, `${title}: ${counted(findings.length, "pair")}`, meaning, findings, make);
}
