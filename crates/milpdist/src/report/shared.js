// What the figures and the panels share: the data, the state of the page, and small tools. The scripts are joined into one
// module, in the order shared, map, heat, panels. Names and labels are users' text, so nothing here parses a string as HTML.

const $ = (id) => document.getElementById(id);
const data = JSON.parse($("data").textContent);
const { instances, points, medoids } = data;

points.forEach((point) => point.twins.forEach((twin) => (instances[twin].point = point)));

const INK = "#1c2127";
const FAINT = "#626b76";
const PALETTE = [
  "#2f6db5", "#e8812a", "#2e9b63", "#cf3e4b", "#8862bd", "#1fa9bf", "#d9ae14", "#d966ab", "#8b5b3e", "#7fb23a",
  "#1b3d73", "#f0a486", "#13645c", "#8c1f45", "#b7a0e3", "#84bdf0", "#8a7d18", "#5b2c86", "#7fd0b2", "#b4490f",
];

/** The colour of a group. Past the palette, hues advance by the golden angle. */
const color = (index) => PALETTE[index] ?? `hsl(${(index * 137.5) % 360} 52% ${38 + (index % 3) * 11}%)`;

/** A way to part the instances into named, coloured groups, given the groups and each instance's place among them. */
function coloring(groups, placeOf) {
  groups.forEach((group) => (group.members = []));
  instances.forEach((instance, index) => groups[placeOf(instance)].members.push(index));
  return { groups: groups.filter((group) => group.members.length), of: (index) => groups[placeOf(instances[index])] };
}

const byCluster = coloring(
  medoids.map((_, index) => ({ name: `Cluster ${index + 1}`, tag: `${index + 1}`, color: color(index) })),
  (instance) => instance.cluster,
);
const byLabel = coloring(
  [...data.labels.map((name, index) => ({ name, tag: name, color: color(index) })), { name: "no label", color: "#b9bfc7" }],
  (instance) => instance.label ?? data.labels.length,
);

const state = {
  coloring: data.labelsGiven && data.labels.length ? byLabel : byCluster,
  /** The instance whose details are shown, or null. */
  selected: null,
  /** The group chosen in the legend, or null. */
  group: null,
  /** The instances that match the search or the chosen group, or null when there is neither. */
  matches: null,
};
const watchers = [];

/** Calls `render` now, and whenever one of these keys of the state changes. */
function watch(keys, render) {
  watchers.push({ keys, render });
  render();
}

function update(changes) {
  Object.assign(state, changes);
  watchers.filter(({ keys }) => keys.some((key) => key in changes)).forEach(({ render }) => render());
}

/** An element with these properties and children. A string child becomes text. */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Users' text, isolated so that right-to-left characters cannot reorder what is around it. */
const text = (string) => element("bdi", {}, string);
const whole = (number) => number.toLocaleString("en");
const counted = (number, noun) => `${whole(number)} ${noun}${number === 1 ? "" : "s"}`;

/** A distance to three places. Only zero is shown as zero. */
function figure(distance) {
  if (distance === 0) return "0";
  return distance < 0.001 || distance >= 1e7 ? distance.toExponential(1) : distance.toFixed(3);
}

/** The largest of 1, 2, 5, 10, 20 and so on, at any power of ten, that is at most `limit`. */
function roundStep(limit) {
  const power = 10 ** Math.floor(Math.log10(limit));
  return ([5, 2].find((factor) => factor * power <= limit) ?? 1) * power;
}

const short = (number) => `${Number(number.toPrecision(3))}`;

/** Shows lines of text beside the pointer, or hides the tooltip if there are none. */
function tooltip(event, ...lines) {
  const box = $("tooltip");
  box.hidden = !lines.length;
  box.replaceChildren(...lines.map((line) => element("div", {}, text(line))));
  box.style.left = "0";
  box.style.left = `${Math.max(0, Math.min(event.clientX + 14, innerWidth - box.offsetWidth - 20))}px`;
  box.style.top = `${Math.min(event.clientY + 14, innerHeight - box.offsetHeight)}px`;
}

function download(name, blob) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Keeps a canvas painted by `paint(context, width, height)`, in CSS pixels, and lets a button save it at print resolution.
 * Returns a function that asks for it to be painted again.
 */
function figureOn(canvas, saveButton, paint) {
  function paintOn(target, density) {
    const { clientWidth: width, clientHeight: height } = canvas;
    [target.width, target.height] = [Math.round(width * density), Math.round(height * density)];
    const context = target.getContext("2d");
    context.scale(density, density);
    context.fillStyle = "white";
    context.fillRect(0, 0, width, height);
    context.font = `11px ${getComputedStyle(canvas).fontFamily}`;
    context.textAlign = "center";
    context.textBaseline = "middle";
    paint(context, width, height);
    return target;
  }
  let frame;
  function repaint() {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => paintOn(canvas, devicePixelRatio));
  }
  new ResizeObserver(repaint).observe(canvas);
  canvas.onpointerleave = (event) => tooltip(event);
  saveButton.onclick = () => paintOn(element("canvas"), 4).toBlob((blob) => download(`${canvas.id}.png`, blob));
  return repaint;
}
