// Making elements. Names and labels are users' text, so nothing in the script parses a string as
// markup.

import { whole } from "format.js";

/** A long list grows by this many entries at each request. */
const PAGE = 200;

export const $ = (id) => document.getElementById(id);

/** An element with these properties and children. A string child becomes text. */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Users' text, isolated so that right-to-left characters cannot reorder what is around it. */
export const text = (string) => element("bdi", {}, string);
export const note = (...children) => element("p", { className: "note" }, ...children);
export const button = (className, onclick, ...children) =>
  element("button", { type: "button", className, onclick }, ...children);

export function swatch(group) {
  const dot = element("span", { className: "swatch", title: group.name });
  dot.style.background = group.color;
  return dot;
}

/**
 * Fills `parent` with an element for each of the first entries. Returns it, and a button that shows
 * more.
 */
export function paged(parent, entries, make, first = PAGE) {
  const more = button("link more", () => {
    const [added] = show(PAGE);
    // The button may be gone, so the focus goes on to what it showed.
    if (!added.matches("button")) added.tabIndex = -1;
    added.focus();
  });
  function show(count) {
    const added = entries.slice(parent.children.length, parent.children.length + count).map(make);
    parent.append(...added);
    const left = entries.length - parent.children.length;
    more.textContent = `and ${whole(left)} more…`;
    more.hidden = !left;
    return added;
  }
  show(first);
  return [parent, more];
}
