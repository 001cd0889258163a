// The page's parts, and its heading.

import "cards.js";
import "details.js";
import "heat.js";
import "legend.js";
import "map.js";
import "search.js";
import { data, instances, medoids, points } from "data.js";
import { $ } from "dom.js";
import { counted, distanceText } from "format.js";

$("title").textContent = `${counted(instances.length, "instance")} in ${counted(medoids.length, "cluster")}`;
$("summary").textContent =
  `${counted(points.length, "distinct structure")} under ${data.metric}. ` +
  `The largest distance is ${data.estimated ? "estimated at " : ""}${distanceText(data.diameter)}.`;
