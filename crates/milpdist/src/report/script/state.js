// The page's one state. It lives in the address, so Back, a reload and a shared link all restore
// it.

import { data, instances } from "data.js";
import { byCluster, byLabel, hasLabels } from "groups.js";

/**
 * An address is rewritten this many milliseconds after a run of changes, since browsers limit how
 * often.
 */
const DELAY = 150;

const oneOf = (options, initial = null, idOf = (option) => option.id) => ({
  initial,
  write: idOf,
  read: (id) => options.find((option) => idOf(option) === id),
});
const anInstance = oneOf(instances, null, (instance) => instance.name);

/**
 * Each field's initial value, and how it is written and read. What cannot be read is left at its
 * initial value.
 */
const FIELDS = {
  /** The instance whose details are shown. */
  instance: anInstance,
  /** The column of the heat map's chosen cell, whose row is `instance`. */
  column: anInstance,
  search: { initial: "", write: String, read: String },
  color: oneOf(hasLabels ? [byCluster, byLabel] : [], data.labelsGiven && hasLabels ? byLabel : byCluster),
  /** The cluster or label to which the map and the list are narrowed. */
  pick: oneOf([...byCluster.groups, ...byLabel.groups]),
  /** The map's centre and magnification, or null when all of it is in view. */
  view: {
    initial: null,
    write: ({ x, y, zoom }) => [x, y, zoom].map((number) => Number(number.toPrecision(8))).join("_"),
    read(written) {
      const [x, y, zoom] = written.split("_").map(Number);
      return [x, y, zoom].every(Number.isFinite) && zoom > 0 ? { x, y, zoom } : null;
    },
  },
};

function fromAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  const value = (key, { read, initial }) => (given.has(key) ? read(given.get(key)) : null) ?? initial;
  return Object.fromEntries(Object.entries(FIELDS).map(([key, field]) => [key, value(key, field)]));
}

function address() {
  const changed = Object.entries(FIELDS).filter(([key, { initial }]) => state[key] !== initial);
  const fragment = new URLSearchParams(changed.map(([key, { write }]) => [key, write(state[key])]));
  // In a notebook's frame, a bare fragment would be taken to be the notebook's.
  return `${location.href.split("#")[0]}#${fragment}`;
}

export const state = fromAddress();
const watchers = [];
let timer = null;

function apply(changes) {
  const changed = Object.keys(changes).filter((key) => state[key] !== changes[key]);
  Object.assign(state, changes);
  watchers.filter(({ keys }) => keys.some((key) => changed.includes(key))).forEach(({ render }) => render());
}

function rewriteAddress() {
  if (timer !== null) history.replaceState(null, "", address());
  clearTimeout(timer);
  timer = null;
}

/** Calls `render` now, and whenever one of these fields changes. */
export function watch(keys, render) {
  watchers.push({ keys, render });
  render();
}

/** Makes a change that Back undoes. */
export function step(changes) {
  rewriteAddress();
  const before = address();
  apply(changes);
  if (address() !== before) history.pushState(null, "", address());
}

/** Makes one of a run of small changes, such as typing or dragging, which Back passes over. */
export function adjust(changes) {
  apply(changes);
  clearTimeout(timer);
  timer = setTimeout(rewriteAddress, DELAY);
}

addEventListener("popstate", () => apply(fromAddress()));
