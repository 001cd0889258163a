// The two ways to part the instances into named, coloured groups: by cluster and by label.

import { UNLABELLED, palette } from "colors.js";
import { data, instances, medoids } from "data.js";

/** `field` is where an instance has its place among the groups. With none, it is in the last. */
function coloring(field, title, groups) {
  const of = (instance) => groups[instance[field] ?? groups.length - 1];
  groups.forEach((group) => Object.assign(group, { id: `${field}:${group.tag ?? ""}`, members: [] }));
  instances.forEach((instance) => of(instance).members.push(instance));
  return { id: field, title, groups: groups.filter((group) => group.members.length), of };
}

export const byCluster = coloring(
  "cluster",
  "Cluster",
  palette(medoids.length).map((colors, index) => ({
    name: `Cluster ${index + 1}`,
    tag: `${index + 1}`,
    medoid: medoids[index],
    ...colors,
  })),
);

export const byLabel = coloring("label", data.labelsGiven ? "Label" : "Folder", [
  ...palette(data.labels.length).map((colors, index) => ({ name: data.labels[index], tag: data.labels[index], ...colors })),
  { name: "no label", color: UNLABELLED },
]);

export const hasLabels = data.labels.length > 0;
