// The map on the page, with its controls and caption.

import { choose } from "choice.js";
import { data } from "data.js";
import { $ } from "dom.js";
import { whole } from "format.js";
import { mapFigure, stressText } from "map-figure.js";
import { download, offerToSave } from "save.js";
import { onKeys, show } from "screen.js";
import { adjust, state, watch } from "state.js";
import { panned, view, zoomed } from "view.js";

const pan = (dx, dy) => adjust({ view: panned(dx, dy) });
const zoom = (factor, x, y) => adjust({ view: zoomed(factor, x, y) });
const [zoomIn, zoomOut, fit] = [() => zoom(2), () => zoom(0.5), () => adjust({ view: null })];

function read([first]) {
  const others = first.point.twins.length - 1;
  const more = others ? [`and ${whole(others)} more of the same structure`] : [];
  return { lines: [first.shortName, state.color.of(first).name, ...more], choose: () => choose(first) };
}

show($("map"), { fields: ["color", "search", "pick", "instance", "view"], describe: mapFigure, read, pan, zoom });
onKeys($("map"), (dx, dy) => pan(-dx / 8, -dy / 8), { "+": zoomIn, "=": zoomIn, "-": zoomOut, 0: fit });
// A finger scrolls the page until there is something to pan to.
watch(["view"], () => $("map").classList.toggle("zoomed", view().zoom > 1));
$("zoom-in").onclick = zoomIn;
$("zoom-out").onclick = zoomOut;
$("zoom-fit").onclick = fit;

offerToSave("map", mapFigure);
$("map-csv").onclick = () => download("map.csv", new Blob([data.coordinates], { type: "text/csv" }));

const verdict = data.stress < 0.1 ? "close to the true ones" : data.stress < 0.2 ? "only near the true ones" : "a rough sketch";
$("map-caption").prepend(
  `Metric multidimensional scaling, with ${stressText} (0 is exact): distances on the map are ${verdict}. `,
);
