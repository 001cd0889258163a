// The choice of colours, and the legend, in which a group is picked.

import { $, button, element, paged, swatch, text } from "dom.js";
import { whole } from "format.js";
import { byCluster, byLabel, hasLabels } from "groups.js";
import { state, step, watch } from "state.js";

/** The chips that have been made. A pick changes them in place, which keeps the focus. */
const chips = new Map();
const press = (control, pressed) => control.setAttribute("aria-pressed", pressed);

function chip(group) {
  const toggle = () => step({ pick: state.pick === group ? null : group });
  const made = button("", toggle, swatch(group), text(group.name), element("small", {}, `(${whole(group.members.length)})`));
  press(made, state.pick === group);
  chips.set(group, made);
  return made;
}

$("coloring").hidden = !hasLabels;
$("by-label").textContent = `By ${byLabel.title.toLowerCase()}`;
for (const color of [byLabel, byCluster]) {
  $(`by-${color.id}`).onclick = () => step({ color });
  watch(["color"], () => press($(`by-${color.id}`), state.color === color));
}
watch(["color"], () => {
  chips.clear();
  $("legend").replaceChildren(...paged(element("div", { className: "chips" }), state.color.groups, chip));
});
watch(["pick"], () => chips.forEach((made, group) => press(made, state.pick === group)));
