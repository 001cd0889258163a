// The map: a disc for each structure, whose area grows with its number of instances.
{
  const canvas = $("map");
  const MARGIN = 34;
  /** The most groups to tag, and the share of the map that their tags may cover. */
  const [MAX_TAGS, TAG_SHARE] = [60, 0.09];
  const FULL_TURN = 2 * Math.PI;

  const bounds = (axis) => points.reduce(([low, high], p) => [Math.min(low, p[axis]), Math.max(high, p[axis])], [0, 0]);
  const [[left, right], [bottom, top]] = [bounds("x"), bounds("y")];
  const fitted = { x: (left + right) / 2, y: (bottom + top) / 2, zoom: 1 };
  const view = { ...fitted };

  // Small discs are painted last, so that large ones do not hide them.
  const largestFirst = [...points].sort((a, b) => b.twins.length - a.twins.length);
  const smallest = Math.min(5.5, Math.max(1.4, 16 / points.length ** 0.25));
  const growth = Math.min(0.3, 12 / largestFirst[0].twins.length);
  const radius = (point) => Math.min(5.5, smallest * view.zoom ** 0.3) * Math.sqrt(1 + growth * (point.twins.length - 1));

  /** How the map lies on the canvas: pixels for a unit of distance, and the pixel of a place. */
  function projection() {
    const { clientWidth: width, clientHeight: height } = canvas;
    const fit = Math.min((width - 2 * MARGIN) / (right - left), (height - 2 * MARGIN) / (top - bottom));
    const scale = view.zoom * (Number.isFinite(fit) && fit > 0 ? fit : 100);
    return { scale, at: ({ x, y }) => [width / 2 + (x - view.x) * scale, height / 2 - (y - view.y) * scale] };
  }

  /** Where a group's tag goes: at its member nearest to the median of their places. */
  function anchor(group) {
    const places = group.members.map((member) => instances[member].point);
    const [x, y] = ["x", "y"].map((axis) => Float64Array.from(places, (place) => place[axis]).sort()[places.length >> 1]);
    const offset = (place) => Math.hypot(place.x - x, place.y - y);
    return places.reduce((best, place) => (offset(place) < offset(best) ? place : best));
  }

  /** Each disc's slices as [colour, instances], counting the matches only; and the groups to tag, largest first. */
  let discs, tags;
  function prepare() {
    const matches = state.matches && new Set(state.matches);
    discs = largestFirst.map((point) => {
      const slices = new Map();
      for (const twin of point.twins.filter((twin) => matches?.has(twin) ?? true)) {
        const { color } = state.coloring.of(twin);
        slices.set(color, (slices.get(color) ?? 0) + 1);
      }
      return { point, slices: [...slices] };
    });
    tags = state.coloring.groups
      .filter((group) => group.tag && group.members.some((member) => matches?.has(member) ?? true))
      .sort((a, b) => b.members.length - a.members.length)
      .slice(0, MAX_TAGS);
    tags.forEach((group) => (group.anchor ??= anchor(group)));
  }

  function circle(context, [x, y], size) {
    context.beginPath();
    context.arc(x, y, size, 0, FULL_TURN);
  }

  function paintDiscs(context, at) {
    context.fillStyle = "#e4e7eb";
    for (const { point } of discs.filter(({ slices }) => !slices.length)) {
      circle(context, at(point), radius(point));
      context.fill();
    }
    context.strokeStyle = "white";
    context.lineWidth = 0.6;
    context.globalAlpha = 0.88;
    for (const { point, slices } of discs.filter(({ slices }) => slices.length)) {
      const [place, size] = [at(point), radius(point)];
      const total = slices.reduce((sum, [, count]) => sum + count, 0);
      let angle = -FULL_TURN / 4;
      for (const [color, count] of slices) {
        context.fillStyle = color;
        context.beginPath();
        if (count < total) context.moveTo(...place);
        context.arc(...place, size, angle, (angle += (FULL_TURN * count) / total));
        context.fill();
      }
      if (size > 2.5 && points.length < 5000) {
        circle(context, place, size);
        context.stroke();
      }
    }
    context.globalAlpha = 1;
  }

  /** Rings the selected instance, and joins it to its nearest neighbours. */
  function paintSelection(context, at) {
    const { point } = instances[state.selected];
    context.strokeStyle = `${INK}50`;
    context.lineWidth = 0.8;
    context.beginPath();
    for (const [neighbor] of point.nearest) {
      context.moveTo(...at(point));
      context.lineTo(...at(instances[neighbor].point));
    }
    context.stroke();
    context.strokeStyle = INK;
    context.lineWidth = 1.5;
    circle(context, at(point), radius(point) + 3);
    context.stroke();
  }

  /** Writes each tag on the side of its anchor where it covers the fewest discs, unless other tags are on every side. */
  function paintTags(context, at, width, height) {
    const dots = points.map(at);
    const taken = [];
    let room = TAG_SHARE * width * height;
    context.font = `600 ${context.font}`;
    context.strokeStyle = "#ffffffe0";
    context.fillStyle = INK;
    context.lineWidth = 3;
    context.lineJoin = "round";
    for (const group of tags) {
      const letters = [...group.tag];
      const tag = letters.length > 26 ? `${letters.slice(0, 25).join("")}…` : group.tag;
      const [[x, y], gap, reach] = [at(group.anchor), radius(group.anchor) + 3, context.measureText(tag).width / 2];
      const sides = [[0, -1], [0, 1], [1, 0], [-1, 0], [0.8, -0.8], [-0.8, -0.8], [0.8, 0.8], [-0.8, 0.8]];
      const boxes = sides
        .map(([dx, dy]) => ({ x: x + dx * (gap + reach), y: y + dy * (gap + 7), reach }))
        .filter((box) => box.x > reach && box.x < width - reach && box.y > 7 && box.y < height - 7)
        .filter((box) => taken.every((other) => Math.abs(box.x - other.x) > reach + other.reach + 4 || Math.abs(box.y - other.y) > 13));
      for (const box of boxes) {
        box.covered = dots.reduce((sum, dot) => sum + (Math.abs(dot[1] - box.y) < 9 && Math.abs(dot[0] - box.x) < reach + 4), 0);
      }
      const [box] = boxes.sort((a, b) => a.covered - b.covered);
      if (box && room > 0) {
        room -= 26 * reach;
        taken.push(box);
        context.strokeText(tag, box.x, box.y);
        context.fillText(tag, box.x, box.y);
      }
    }
  }

  function paintScale(context, scale, width, height) {
    const step = roundStep(width / 6 / scale);
    context.fillStyle = FAINT;
    context.fillRect(12, height - 11, step * scale, 1.2);
    context.textAlign = "left";
    context.fillText(`distance ${short(step)}`, 12, height - 20);
    context.textAlign = "right";
    context.fillText(`stress ${data.stress.toFixed(3)}`, width - 12, height - 14);
    context.textAlign = "center";
  }

  const repaint = figureOn(canvas, $("save-map"), (context, width, height) => {
    const { scale, at } = projection();
    paintDiscs(context, at);
    if (state.selected !== null) paintSelection(context, at);
    paintScale(context, scale, width, height);
    paintTags(context, at, width, height);
  });

  /** The point under the pointer, or within a few pixels of it. */
  function pointAt(event) {
    const { at } = projection();
    let [found, nearest] = [null, Infinity];
    for (const point of points) {
      const [x, y] = at(point);
      const offset = Math.hypot(x - event.offsetX, y - event.offsetY);
      if (offset < nearest && offset < radius(point) + 5) [found, nearest] = [point, offset];
    }
    return found;
  }

  /** Zooms about a place that is so many pixels from the canvas's centre. */
  function zoom(factor, dx = 0, dy = 0) {
    const before = projection().scale;
    view.zoom = Math.min(1e6, Math.max(0.5, view.zoom * factor));
    const shift = 1 / before - 1 / projection().scale;
    view.x += dx * shift;
    view.y -= dy * shift;
    repaint();
  }
  const zoomAt = (event, factor) => zoom(factor, event.offsetX - canvas.clientWidth / 2, event.offsetY - canvas.clientHeight / 2);

  let dragged = 0;
  canvas.onpointerdown = (event) => {
    dragged = 0;
    canvas.setPointerCapture(event.pointerId);
  };
  canvas.onpointermove = (event) => {
    if (event.buttons) {
      const { scale } = projection();
      dragged += Math.hypot(event.movementX, event.movementY);
      view.x -= event.movementX / scale;
      view.y += event.movementY / scale;
      tooltip(event);
      repaint();
      return;
    }
    const point = pointAt(event);
    canvas.style.cursor = point ? "pointer" : "grab";
    if (!point) return tooltip(event);
    const [first, ...others] = point.twins;
    const more = others.length ? [`and ${whole(others.length)} more of the same structure`] : [];
    tooltip(event, instances[first].name, state.coloring.of(first).name, ...more);
  };
  canvas.onclick = (event) => {
    const point = dragged < 4 && pointAt(event);
    if (point) update({ selected: point.twins.find((twin) => state.matches?.includes(twin)) ?? point.twins[0] });
  };
  canvas.ondblclick = (event) => zoomAt(event, 2);
  // The bare wheel scrolls the page. A pinch on a touchpad arrives as a wheel with Ctrl.
  canvas.onwheel = (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    zoomAt(event, Math.exp(-Math.max(-40, Math.min(40, event.deltaY)) / 100));
  };
  $("zoom-in").onclick = () => zoom(2);
  $("zoom-out").onclick = () => zoom(0.5);
  $("zoom-reset").onclick = () => {
    Object.assign(view, fitted);
    repaint();
  };
  $("save-coordinates").onclick = () => download("map.csv", new Blob([data.coordinates], { type: "text/csv" }));

  const verdict = data.stress < 0.1 ? "close to the true ones" : data.stress < 0.2 ? "only near the true ones" : "a rough sketch";
  $("map-caption").append(
    `Metric multidimensional scaling, with stress ${data.stress.toFixed(3)} (0 is exact): distances on the map are ${verdict}. `,
    "Instances of one structure share a disc. Click one for details; drag to move; double-click or Ctrl-scroll to zoom.",
  );
  watch(["coloring", "matches"], prepare);
  watch(["coloring", "matches", "selected"], repaint);
}
