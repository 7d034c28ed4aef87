// Draws an event's neighbourhood. The server chooses the columns and rows; this fits them to the screen.
(() => {
  const container = document.getElementById("graph");
  if (!container) return;
  const { nodes, links } = JSON.parse(container.dataset.graph);
  const colour = (name) => getComputedStyle(container).getPropertyValue(`--${name}`).trim();
  const narrow = container.clientWidth < 700;
  const shown = nodes.filter((node) => !narrow || Math.abs(node.column) < 2);
  const size = narrow ? { box: 76, column: 132, row: 62, font: 13, letters: 28 } : { box: 136, column: 250, row: 52, font: 15, letters: 32 };

  // A narrow screen leaves out the far columns, and closes the gaps that they needed.
  const row = (node) => {
    if (!narrow) return node.row;
    const column = shown.filter((other) => other.column === node.column).sort((a, b) => a.row - b.row);
    return node.column ? column.indexOf(node) - (column.length - 1) / 2 : column.indexOf(node) * 2.5;
  };
  const width = (text) => [...text].reduce((sum, letter) => sum + (letter > "\xff" ? 2 : 1), 0);
  const label = (name) => {
    const letters = [...name];
    while (width(letters.join("")) > size.letters) letters.splice(-2, 2, "…");
    return letters.join("");
  };
  const byId = new Map(shown.map((node) => [node.id, node]));
  const own = shown.find((node) => node.column === 0 && node.row === 0);
  const forward = links.filter((link) => byId.get(link.effect_id)?.column > byId.get(link.cause_id)?.column);
  const arriving = (id) => forward.filter((link) => link.effect_id === id).sort((a, b) => row(byId.get(a.cause_id)) - row(byId.get(b.cause_id)));
  const height = (node) => Math.max(size.row - (node === own ? 0 : 12), arriving(node.id).length * 13);

  // An S from the right of the cause to a place of its own on the left of the effect.
  const curve = (link) => {
    const [cause, effect, all] = [byId.get(link.cause_id), byId.get(link.effect_id), arriving(link.effect_id)];
    const offset = (all.indexOf(link) - (all.length - 1) / 2) * 13;
    const dx = (effect.column - cause.column) * size.column - size.box - 10;
    const dy = (row(effect) - row(cause)) * size.row + offset;
    const length = Math.hypot(dx, dy);
    // The outermost lines turn last, so that none lies on another.
    const turn = all.length > 2 ? 0.12 + (0.56 * Math.abs(offset)) / (6.5 * (all.length - 1)) : 0.4;
    return {
      end: `${-size.box / 2 - 5}px ${offset}px`,
      weights: [(dx * dx * turn) / length ** 2, (dx * dx * turn + dy * dy) / length ** 2],
      distances: [(-dx * dy * turn) / length, (dx * dy * (1 - turn)) / length],
    };
  };
  const elements = [
    ...shown.map((node) => ({
      data: {
        id: `e${node.id}`, label: label(node.name), title: node.name, href: `/events/${node.id}`, height: height(node),
        fill: colour(node.category), edge: colour(`${node.category}-edge`), wrap: /[^\x00-\xff]/.test(node.name) ? "anywhere" : "whitespace",
      },
      position: { x: node.column * size.column, y: row(node) * size.row },
      classes: node === own ? "own" : "",
    })),
    ...links.filter((link) => byId.has(link.cause_id) && byId.has(link.effect_id)).map((link) => ({
      data: {
        source: `e${link.cause_id}`, target: `e${link.effect_id}`, width: 1 + 4 * (link.strength ?? 0), colour: colour(link.sign),
        title: link.sentence, href: `/links/${link.cause_id}/${link.effect_id}/${link.sign}`, ...(forward.includes(link) && curve(link)),
      },
      classes: [link.sign, forward.includes(link) ? "forward" : "back"],
    })),
    ...shown.filter((node) => node.column === 0 && node !== own).map((node) => ({
      data: { source: `e${own.id}`, target: `e${node.id}`, label: container.dataset.opposite, width: 1, colour: colour("quiet") },
      classes: "opposite",
    })),
  ];
  const rows = shown.map(row);
  container.style.height = `${Math.max(150, (Math.max(...rows) - Math.min(...rows) + 1) * size.row + 30)}px`;

  const graph = cytoscape({
    container, elements, layout: { name: "preset", fit: false }, pixelRatio: 2, minZoom: 0.3, maxZoom: 3, boxSelectionEnabled: false, autounselectify: true,
    // The wheel and a finger scroll the page, as they do everywhere else on it.
    userZoomingEnabled: false, userPanningEnabled: !narrow,
    style: [
      { selector: "node, .opposite", style: { label: "data(label)", color: colour("ink"), "font-size": size.font, "font-family": getComputedStyle(container).fontFamily } },
      { selector: "node", style: {
        shape: "round-rectangle", width: size.box + 10, height: "data(height)", "background-color": "data(fill)", "border-color": "data(edge)", "border-width": 1,
        "text-valign": "center", "text-wrap": "wrap", "text-max-width": size.box - 6, "text-overflow-wrap": "data(wrap)", "line-height": 1.15,
      } },
      { selector: ".own", style: { "background-color": colour("deep"), "border-color": colour("deep"), color: "#fff", "font-weight": "bold" } },
      { selector: "edge", style: { width: "data(width)", "line-color": "data(colour)", "target-arrow-color": "data(colour)", "curve-style": "bezier", opacity: 0.8 } },
      { selector: ".forward", style: {
        "curve-style": "unbundled-bezier", "edge-distances": "endpoints", "source-endpoint": "50% 0%", "target-endpoint": "data(end)",
        "control-point-weights": "data(weights)", "control-point-distances": "data(distances)",
      } },
      { selector: ".back", style: { "curve-style": "unbundled-bezier", "control-point-distances": 36 } },
      { selector: ".promotes", style: { "target-arrow-shape": "triangle" } },
      { selector: ".suppresses", style: { "target-arrow-shape": "tee", "line-style": "dashed", "line-dash-pattern": [8, 5] } },
      { selector: ".opposite", style: { "line-style": "dotted", "font-size": 12, "text-background-color": "#fff", "text-background-opacity": 1, "text-background-padding": 3 } },
      { selector: ".faded", style: { opacity: 0.2 } },
    ],
  });

  const fit = () => {
    graph.fit(undefined, 4);
    graph.zoom(Math.min(graph.zoom(), 1.1)).center();
  };
  fit();
  graph.on("resize", fit);
  graph.on("tap", "[href]", ({ target }) => location.assign(target.data("href") + container.dataset.query));
  graph.on("mouseover", "[href]", ({ target }) => {
    graph.elements().not(target.isNode() ? target.closedNeighborhood() : target.union(target.connectedNodes())).addClass("faded");
    container.title = target.data("title");
    container.style.cursor = "pointer";
  });
  graph.on("mouseout", "[href]", () => {
    graph.elements().removeClass("faded");
    container.title = container.style.cursor = "";
  });
  for (const button of document.querySelectorAll("[data-zoom]")) {
    button.addEventListener("click", () => {
      const factor = Number(button.dataset.zoom);
      graph.userPanningEnabled(!narrow || factor > 0);
      if (factor) graph.zoom({ level: graph.zoom() * factor, renderedPosition: { x: graph.width() / 2, y: graph.height() / 2 } });
      else fit();
    });
  }
})();
