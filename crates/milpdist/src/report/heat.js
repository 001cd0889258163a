// The heat map: all pairs of instances, in cluster order.
{
  const canvas = $("heat");
  const { side, order, shades } = data.heat;
  /** The width of the strips that show the map's colours, and the room that they take. */
  const [STRIP, INSET] = [7, 10];
  /** The colours from distance zero to the largest. They grow lighter evenly, so they also print in grey. */
  const RAMP = [[12, 28, 72], [30, 84, 148], [58, 148, 178], [142, 203, 190], [222, 238, 208], [253, 252, 240]];

  /** The side of the matrix, which leaves room for the strips and the key. */
  const sizeIn = (width, height) => Math.min(width - 1, height - 34) - INSET;

  function shade(level) {
    const place = (level / 255) * (RAMP.length - 1);
    const [below, above] = [RAMP[Math.floor(place)], RAMP[Math.ceil(place)]];
    return below.map((channel, index) => channel + (above[index] - channel) * (place % 1));
  }

  const cells = element("canvas", { width: side, height: side });
  const pixels = new ImageData(side, side);
  const colors = Array.from({ length: 256 }, (_, level) => [...shade(level), 255]);
  shades.forEach((level, cell) => pixels.data.set(colors[level], 4 * cell));
  cells.getContext("2d").putImageData(pixels, 0, 0);

  /** The stretches of the order that stay within one group. */
  function* runs(coloring) {
    for (let [start, end] = [0, 1]; start < order.length; start = end++) {
      const group = coloring.of(order[start]);
      while (end < order.length && coloring.of(order[end]) === group) end++;
      yield { group, start, length: end - start };
    }
  }

  function paintKey(context, size, top) {
    const gradient = context.createLinearGradient(INSET, 0, INSET + size, 0);
    RAMP.forEach((color, index) => gradient.addColorStop(index / (RAMP.length - 1), `rgb(${color})`));
    context.fillStyle = gradient;
    context.fillRect(INSET, top, size, STRIP);
    context.strokeRect(INSET, top, size, STRIP);
    context.fillStyle = FAINT;
    const largest = data.diameter || 1;
    const step = roundStep(largest / 3);
    for (let tick = 0; tick * step <= largest; tick++) {
      const x = INSET + (size * tick * step) / largest;
      context.fillRect(x - 0.5, top + STRIP, 1, 3);
      context.textAlign = x > size - 6 ? "right" : "center";
      context.fillText(short(tick * step), x, top + STRIP + 11);
    }
  }

  const repaint = figureOn(canvas, $("save-heat"), (context, width, height) => {
    const size = sizeIn(width, height);
    const unit = size / order.length;
    context.imageSmoothingEnabled = side > size * context.getTransform().a;
    context.drawImage(cells, INSET, INSET, size, size);
    context.strokeStyle = "#c4cad2";
    context.lineWidth = 0.6;
    context.strokeRect(INSET, INSET, size, size);
    paintKey(context, size, INSET + size + 10);

    for (const { group, start, length } of runs(state.coloring)) {
      context.fillStyle = group.color;
      context.fillRect(INSET + start * unit, 0, length * unit, STRIP);
      context.fillRect(0, INSET + start * unit, STRIP, length * unit);
    }
    context.strokeStyle = context.fillStyle = "white";
    context.textAlign = "center";
    for (const { group, start, length } of runs(byCluster)) {
      const [corner, box] = [INSET + start * unit, length * unit];
      if (box > 4) context.strokeRect(corner, corner, box, box);
      if (box > context.measureText(group.tag).width + 5) context.fillText(group.tag, corner + box / 2, corner + box / 2);
    }
    if (state.selected !== null) {
      const place = INSET + (order.indexOf(state.selected) + 0.5) * unit;
      context.fillStyle = "#cf3e4b";
      context.fillRect(0, place - 0.4, INSET + size, 0.8);
    }
  });

  /** The row and column of the cell under the pointer, or null. */
  function cellAt(event) {
    const cell = [event.offsetY, event.offsetX].map((offset) => Math.floor(((offset - INSET) / sizeIn(canvas.clientWidth, canvas.clientHeight)) * side));
    return cell.every((index) => index >= 0 && index < side) ? cell : null;
  }
  const firstOf = (index) => order[Math.floor((index * order.length) / side)];
  const coarse = side < order.length;

  canvas.onpointermove = (event) => {
    const cell = cellAt(event);
    if (!cell) return tooltip(event);
    const names = cell.map(firstOf).map((index) => (coarse ? byCluster.of(index) : instances[index]).name);
    const distance = (shades[cell[0] * side + cell[1]] / 255) * data.diameter;
    tooltip(event, ...names, `${coarse ? "mean " : ""}distance about ${Number(distance.toPrecision(2))}`);
  };
  canvas.onclick = (event) => {
    const cell = cellAt(event);
    if (cell) update({ selected: firstOf(cell[0]) });
  };

  $("heat-caption").append(
    "All pairs, ordered by cluster (boxed and numbered) and then by distance from the medoid. Darker is nearer. The strips have the map's colours.",
    coarse ? ` A cell is the mean over a block of about ${short(order.length / side)} instances a side.` : "",
  );
  watch(["coloring", "selected"], repaint);
}
