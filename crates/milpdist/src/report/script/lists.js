// Instances and their normal forms, as the panels show them.

import { choose } from "choice.js";
import { formOf } from "data.js";
import { button, element, paged, swatch, text } from "dom.js";
import { state } from "state.js";

/** No line of a form has more columns. */
const FORM_COLUMNS = 4;

export const link = (instance) =>
  Object.assign(button("link", () => choose(instance), text(instance.shortName)), { title: instance.name });

/**
 * A list that shows its `first` instances at once. `after` gives the words after a name, and
 * `remark` those at the right.
 */
export function list(instances, first, { after = () => "", remark = () => "" } = {}) {
  const faint = (words) => element("span", { className: "note" }, words);
  const entry = (instance) => {
    const name = element("span", { className: "name" }, link(instance), " ", faint(after(instance)));
    return element("li", {}, swatch(state.color.of(instance)), name, faint(remark(instance)));
  };
  return paged(element("ul", { className: "instances" }), instances, entry, first);
}

export function form(instance, first) {
  function row(line) {
    const cells = line.slice(0, -1).map((number) => element("td", { className: "number" }, number));
    // Lines may break between terms only.
    const terms = line.at(-1).replaceAll(/ × |(?<=[+≤]) /g, (spaced) => spaced.replaceAll(" ", "\u00a0"));
    return element("tr", {}, ...cells, element("td", { colSpan: FORM_COLUMNS - cells.length }, terms));
  }
  return paged(element("table", { className: "form" }), formOf(instance), row, first);
}
