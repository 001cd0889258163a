// Everything that is text: the heading, the legend, the clusters, the search and an instance's details.
{
  /** A long list shows this many entries at first, and as many more at each request. */
  const PAGE = 100;
  /** A cluster's card shows this many lines of its medoid's normal form. */
  const CARD_LINES = 7;
  /** No line of a form has more columns. */
  const FORM_COLUMNS = 6;

  const note = (...children) => element("p", { className: "note" }, ...children);
  const button = (className, onclick, ...children) => element("button", { type: "button", className, onclick }, ...children);

  function swatch(group) {
    const dot = element("span", { className: "swatch", title: group.name });
    dot.style.background = group.color;
    return dot;
  }

  // The folder that all the names share tells them apart no better for being shown.
  const shared = instances.reduce((prefix, { name }) => {
    while (!name.startsWith(prefix)) prefix = prefix.replace(/[^/\\]*[/\\]$/, "");
    return prefix;
  }, instances[0].name.replace(/[^/\\]*$/, ""));

  function link(index) {
    const { name } = instances[index];
    return Object.assign(button("link", () => update({ selected: index }), text(name.slice(shared.length))), { title: name });
  }

  /** Fills a parent with an element for each entry, a page at a time. */
  function paged(parent, entries, make) {
    let shown = 0;
    const more = element(parent.tagName === "UL" ? "li" : "div", {}, button("link", showMore, "Show more…"));
    function showMore() {
      more.remove();
      parent.append(...entries.slice(shown, (shown += PAGE)).map(make));
      if (shown < entries.length) parent.append(more);
    }
    parent.replaceChildren();
    showMore();
    return parent;
  }

  /** A list of instances, each with a remark. */
  function list(indices, remark) {
    const entry = (index) => [swatch(state.coloring.of(index)), link(index), element("span", { className: "note" }, remark(index))];
    return paged(element("ul"), indices, (index) => element("li", {}, ...entry(index)));
  }

  /** An instance's normal form. A line is some entries of `data.texts`: its numbers, if any, and then its words. */
  function form(index, limit = Infinity) {
    const parts = data.forms[instances[index].form];
    const table = element("table", { className: "form" });
    const lines = parts.length;
    for (const line of parts.slice(0, limit)) {
      const numbers = line.map((place) => data.texts[place]);
      const template = numbers.pop();
      // Lines may break between terms only.
      const terms = template.replaceAll(/ × |(?<=[+≤]) /g, (spaced) => spaced.replaceAll(" ", "\u00a0"));
      const cells = numbers.map((number) => element("td", { className: "number" }, number));
      table.append(element("tr", {}, ...cells, element("td", { colSpan: FORM_COLUMNS - cells.length }, terms)));
    }
    return lines > limit ? [table, note(`and ${counted(lines - limit, "more line")}`)] : [table];
  }

  /** The commonest labels among some instances. */
  function commonLabels(members) {
    const counts = new Map();
    members.map(byLabel.of).forEach((group) => counts.set(group, (counts.get(group) ?? 0) + 1));
    const sorted = [...counts].sort((a, b) => b[1] - a[1]);
    const parts = sorted.slice(0, 3).flatMap(([group, count]) => [", ", text(group.name), ` (${whole(count)})`]);
    return note(...parts.slice(1), sorted.length > 3 ? ` and ${whole(sorted.length - 3)} more` : "");
  }

  function card(group, cluster) {
    return element(
      "article",
      {},
      element("h3", {}, swatch(group), button("", () => showGroup(byCluster, group), group.name), " ",
        element("span", { className: "note" }, counted(group.members.length, "instance"))),
      data.labels.length ? commonLabels(group.members) : "",
      element("p", { className: "note medoid" }, "medoid", link(medoids[cluster])),
      ...form(medoids[cluster], CARD_LINES),
    );
  }

  function showGroup(coloring, group) {
    $("search").value = "";
    update({ coloring, group, matches: group?.members ?? null });
  }

  function renderLegend() {
    $("clusters").classList.toggle("labelled", state.coloring === byLabel);
    $("by-cluster").ariaPressed = state.coloring === byCluster;
    $("by-label").ariaPressed = state.coloring === byLabel;
    paged($("legend"), state.coloring.groups, (group) => {
      const toggle = () => showGroup(state.coloring, state.group === group ? null : group);
      const chip = button("", toggle, swatch(group), text(group.name), element("small", {}, `(${whole(group.members.length)})`));
      return Object.assign(chip, { ariaPressed: state.group === group });
    });
  }

  function renderResults() {
    const { matches, group } = state;
    if (!matches) return $("results").replaceChildren();
    const heading = note(counted(matches.length, "instance"), ...(group ? [" in ", text(group.name)] : [" found"]));
    $("results").replaceChildren(heading, list(matches, (index) => `cluster ${byCluster.of(index).tag}`));
  }

  function renderDetails() {
    const index = state.selected;
    if (index === null) {
      return $("details").replaceChildren(element("h3", {}, "No instance chosen"), note("Click the map or a name to see its normal form and nearest neighbours."));
    }
    const { name, cluster, size, content, point } = instances[index];
    const facts = [
      ["Size", ["row", "column", "nonzero"].map((noun, place) => counted(size[place], noun)).join(", ")],
      ...(data.labels.length ? [[data.labelsGiven ? "Label" : "Folder", text(byLabel.of(index).name)]] : []),
      ["Cluster", `${cluster + 1}, `, ...(medoids[cluster] === index ? ["as its medoid"] : ["around ", link(medoids[cluster])])],
    ];
    const isCopy = (other) => content !== null && instances[other].content === content;
    const twins = point.twins.filter((twin) => twin !== index).sort((a, b) => isCopy(b) - isCopy(a));
    const nearest = new Map(point.nearest);
    const remark = (other) => {
      const others = instances[other].point.twins.length - 1;
      return `${others ? `+${whole(others)} alike · ` : ""}${figure(nearest.get(other))}`;
    };
    const section = (title, indices, remark) => (indices.length ? [element("h3", {}, title), list(indices, remark)] : []);
    $("details").replaceChildren(
      element("h2", {}, text(name)),
      element("dl", {}, ...facts.flatMap(([term, ...value]) => [element("dt", {}, term), element("dd", {}, ...value)])),
      ...section(`Same structure (${whole(twins.length)})`, twins, (twin) => (isCopy(twin) ? "a copy · 0" : "0")),
      ...section(twins.length ? "Nearest other structures" : "Nearest neighbours", [...nearest.keys()], remark),
      element("h3", {}, "Normal form"),
      ...form(index),
    );
  }

  const folded = (string) => string.normalize("NFC").toLowerCase();
  const haystacks = instances.map(({ name, label }) => folded(`${name}\n${data.labels[label] ?? ""}`));
  $("search").oninput = () => {
    const words = folded($("search").value).split(/\s+/).filter(Boolean);
    const found = () => [...haystacks.keys()].filter((index) => words.every((word) => haystacks[index].includes(word)));
    update({ group: null, matches: words.length ? found() : null });
  };
  $("search").onkeydown = (event) => {
    if (event.key === "Enter" && state.matches?.length) update({ selected: state.matches[0] });
  };
  $("coloring").hidden = !data.labels.length;
  $("by-label").textContent = data.labelsGiven ? "By label" : "By folder";
  $("by-cluster").onclick = () => showGroup(byCluster, null);
  $("by-label").onclick = () => showGroup(byLabel, null);

  $("title").textContent = `${counted(instances.length, "instance")} in ${counted(medoids.length, "cluster")}`;
  $("summary").append(`${counted(points.length, "distinct structure")} under ${data.metric}.`);
  $("clusters-caption").append(
    `k-medoids with ${data.choice}. Silhouette ${data.silhouette.toFixed(3)}, loss ${figure(data.loss)}. `,
    "Each card shows the commonest templates of the cluster's medoid, its most central member.",
  );
  paged($("clusters"), [...byCluster.groups.entries()], ([cluster, group]) => card(group, cluster));
  watch(["coloring", "group"], renderLegend);
  watch(["coloring", "matches"], renderResults);
  watch(["coloring", "selected"], renderDetails);
}
