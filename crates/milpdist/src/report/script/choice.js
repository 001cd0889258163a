// Choosing an instance, and keeping its details and the focus in view.

import { $ } from "dom.js";
import { state, step } from "state.js";
import { showing } from "view.js";

const details = $("details");
/**
 * In a wide window the details have a column. In a narrow one they follow the legend, and nothing
 * covers anything.
 */
const wide = matchMedia("(min-width: 900px)");
const placeDetails = () => (wide.matches ? $("side").append(details) : $("legend").after(details));
wide.onchange = placeDetails;
placeDetails();

/** Where the focus returns to when the choice is cleared. */
let opener = null;

function inView(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return top >= 0 && bottom <= innerHeight;
}

/** `column` is the other side of a cell of the heat map. */
export function choose(instance, column = null) {
  const focused = document.activeElement;
  if (!details.contains(focused)) opener = focused;
  step({ instance, column, view: showing(instance.point) });
  const { top } = details.getBoundingClientRect();
  if (top < 0 || top > innerHeight / 2) (wide.matches ? $("side") : window).scrollBy(0, top - innerHeight / 8);
  if (!focused.isConnected || !inView(focused)) details.focus({ preventScroll: true });
}

export function clearChoice() {
  if (!state.instance) return;
  const wasInside = details.contains(document.activeElement);
  step({ instance: null, column: null });
  if (wasInside) (opener?.isConnected ? opener : $("search")).focus();
}

addEventListener("keydown", (event) => event.key === "Escape" && clearChoice());
