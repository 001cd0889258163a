// A figure on the screen: its painting, and what a mouse, a pen or fingers do to it.

import { $, element, text } from "dom.js";
import { markAt, paint } from "marks.js";
import { state, watch } from "state.js";
import { clamp } from "tools.js";

/** In pixels: how far a pointer may miss a mark, and how far it may stray in a click. */
const slackOf = (event) => (event.pointerType === "touch" ? 12 : 4);

/** Shows lines of text beside the pointer. With no lines, it hides them. */
function tooltip(event, lines = []) {
  const box = $("tooltip");
  box.hidden = !lines.length;
  box.replaceChildren(...lines.map((line) => element("div", {}, ...[line].flat().map(text))));
  if (box.hidden) return;
  box.style.left = "0";
  box.style.left = `${clamp(event.clientX + 14, 0, document.documentElement.clientWidth - box.offsetWidth - 4)}px`;
  const below = event.clientY + 14 + box.offsetHeight < innerHeight;
  box.style.top = `${below ? event.clientY + 14 : event.clientY - 14 - box.offsetHeight}px`;
}
addEventListener("scroll", () => tooltip());

/**
 * Keeps a canvas painted with `describe(width, state)` as these fields of the state change.
 *
 * `read(target, place)` says what a mark under the pointer is: the `lines` of its tooltip, and how
 * to `choose` it. `pan(dx, dy)` and `zoom(factor, x, y)`, if given, take shares of the figure's
 * width.
 */
export function show(canvas, { fields, describe, read, pan, zoom }) {
  let figure, frame;
  function repaint() {
    frame ??= requestAnimationFrame(() => {
      frame = null;
      figure = describe(canvas.clientWidth, state);
      paint(figure, canvas, devicePixelRatio);
    });
  }
  new ResizeObserver(repaint).observe(canvas);
  watch(fields, repaint);

  /** An event's place, in shares of the figure's width. */
  function placeOf(event) {
    const { left, top, width } = canvas.getBoundingClientRect();
    return { x: (event.clientX - left) / width, y: (event.clientY - top) / width };
  }

  function under(event) {
    if (!figure) return undefined;
    const { x, y } = placeOf(event);
    const place = { x: x * figure.width, y: y * figure.width };
    const mark = markAt(figure, place, slackOf(event));
    return mark && read(mark.target, place);
  }

  /** The place of each pointer that is down, and the press that may yet be a click. */
  const held = new Map();
  let press = null;

  function drag(event) {
    const [from, to] = [held.get(event.pointerId), placeOf(event)];
    if (press && Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < slackOf(event)) return;
    press = null;
    held.set(event.pointerId, to);
    const other = [...held.values()].find((place) => place !== to);
    const apart = (place) => Math.hypot(place.x - other.x, place.y - other.y) || 1;
    pan?.((to.x - from.x) / held.size, (to.y - from.y) / held.size);
    if (other) zoom?.(apart(to) / apart(from), (to.x + other.x) / 2, (to.y + other.y) / 2);
  }

  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return;
    held.set(event.pointerId, placeOf(event));
    press = held.size === 1 ? event : null;
    canvas.setPointerCapture(event.pointerId);
  };
  canvas.onpointermove = (event) => {
    const found = held.has(event.pointerId) ? drag(event) : under(event);
    canvas.classList.toggle("over", Boolean(found));
    tooltip(event, found?.lines);
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => held.delete(event.pointerId);
  canvas.onpointerleave = () => tooltip();
  // A click's own place is rounded to whole pixels, and so may not be where the tooltip was read.
  canvas.onclick = () => press && under(press)?.choose();
  if (!zoom) return;

  const zoomAt = (event, factor) => zoom(factor, placeOf(event).x, placeOf(event).y);
  canvas.ondblclick = (event) => zoomAt(event, 2);
  // The bare wheel scrolls the page. A pinch on a touchpad arrives as a wheel with Ctrl.
  canvas.onwheel = (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    zoomAt(event, Math.exp(-clamp(event.deltaY, -40, 40) / 100));
  };
}

/**
 * Binds keys on an element. `arrow(dx, dy, event)` takes the four arrows, and `others` has a
 * function for each other key.
 */
export function onKeys(target, arrow, others = {}) {
  const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  target.onkeydown = (event) => {
    const act = event.key in ARROWS ? () => arrow(...ARROWS[event.key], event) : others[event.key];
    if (!act || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    act();
  };
}
