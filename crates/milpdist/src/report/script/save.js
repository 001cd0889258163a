// Saving figures and files.

import { $, element } from "dom.js";
import { withKey } from "key.js";
import { asSvg, paint } from "marks.js";

/**
 * A saved figure is this wide in any window, and a PNG has so many pixels to each of the figure's.
 */
const [WIDTH, DENSITY] = [560, 4];

export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Lets a figure's two buttons save it, with a key and with no mark of the chosen instance. */
export function offerToSave(name, describe) {
  const figure = () => withKey(describe(WIDTH));
  $(`${name}-png`).onclick = () => paint(figure(), element("canvas"), DENSITY).toBlob((blob) => download(`${name}.png`, blob));
  $(`${name}-svg`).onclick = () => download(`${name}.svg`, new Blob([asSvg(figure())], { type: "image/svg+xml" }));
}
