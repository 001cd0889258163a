// The page's data, unpacked, with its numbers turned into references.

async function unpack(base64) {
  const packed = atob(base64);
  const bytes = new Uint8Array(packed.length);
  for (let place = 0; place < packed.length; place++) bytes[place] = packed.charCodeAt(place);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

export const data = await unpack(document.getElementById("data").textContent);

/** A point is a distinct structure. Its instances are twins. */
export const { instances, points } = data;

/**
 * The folder that all the names share. It tells none apart, so lists and the search leave it out.
 */
export const commonFolder = instances.reduce(
  (folder, { name }) => {
    while (!name.startsWith(folder)) folder = folder.replace(/[^/\\]*[/\\]$/, "");
    return folder;
  },
  instances[0].name.replace(/[^/\\]*$/, ""),
);

const resolved = (items) => items.map((item) => instances[item]);

instances.forEach((instance) => (instance.shortName = instance.name.slice(commonFolder.length)));
for (const point of points) {
  point.twins = resolved(point.twins);
  point.twins.forEach((twin) => (twin.point = point));
}

export const medoids = resolved(data.medoids);
export const heatOrder = resolved(data.heat.order);

/** The first instances of the nearest other structures, each with its distance. */
export const nearestTo = ({ point }) => new Map(point.nearest.map((item, rank) => [instances[item], point.distances[rank]]));

/** The lines of an instance's normal form. A line is its numbers, if any, and then its words. */
export const formOf = (instance) =>
  data.forms[instance.form].split(",").map((line) => line.split(" ").map((place) => data.texts[place]));

/** The groups of confirmed copies. */
export const copies = data.copies.map(resolved);
copies.forEach((group) => group.forEach((instance) => (instance.copies = group)));

/** The pairs that are possible or edited copies. */
export const relatives = data.relatives.map(({ pair, ...finding }) => ({ pair: resolved(pair), ...finding }));
