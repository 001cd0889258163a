// The search box, and the list of what it and the picked group allow.

import { choose } from "choice.js";
import { $, text } from "dom.js";
import { counted } from "format.js";
import { byCluster, byLabel, hasLabels } from "groups.js";
import { list } from "lists.js";
import { matches } from "matches.js";
import { adjust, state, step, watch } from "state.js";

const box = $("search");

box.oninput = () => adjust({ search: box.value });
box.onkeydown = (event) => {
  const [best] = event.key === "Enter" ? (matches() ?? []) : [];
  if (!best) return;
  event.preventDefault();
  choose(best);
};
$("show-all").onclick = () => {
  step({ search: "", pick: null });
  box.focus();
};

// The label is shown, since it may be what matched.
const remark = (instance) => text(hasLabels ? byLabel.of(instance).name : byCluster.of(instance).name);

watch(["search"], () => box.value !== state.search && (box.value = state.search));
watch(["search", "pick", "color"], () => {
  const found = matches();
  const where = state.pick ? [" in ", text(state.pick.name)] : [" found"];
  $("show-all").hidden = !found;
  $("found").replaceChildren(...(found ? [counted(found.size, "instance"), ...where] : []));
  $("results").replaceChildren(...(found ? list([...found], 6, { remark }) : []));
});
