// Pours each figure's rows into its chart. The legend chooses which solvers are drawn.
const COLOURS = ["#3b82f6", "#e08a00", "#10a37f", "#b565d9", "#19a7c7", "#a3793d", "#e064a6"];
const SHAPES = { circle: "●", square: "■", "triangle-up": "▲", diamond: "◆", "triangle-down": "▼" };
const LOG_ERRORS_ONLY = 1; // Vega warns of every layer that has no rows.
const specs = JSON.parse(document.getElementById("chart-specs").textContent);

function style(series) {
  const shapes = Object.keys(SHAPES);
  return { colour: COLOURS[series % COLOURS.length], shape: shapes[series % shapes.length] };
}

function visibleRows(chart, boxes) {
  const limits = new Set();
  return JSON.parse(chart.nextElementSibling.textContent).flatMap(([kind, series, x, y, tip]) => {
    const box = boxes[series];
    if (box && !box.checked) return [];
    if (kind === "limit") {
      if (limits.has(y)) return [];
      limits.add(y);
    } else if (box) {
      tip = `${box.parentElement.textContent} · ${tip}`;
    }
    return { kind, series, x, y, tip, ...style(series ?? 0) };
  });
}

async function draw(chart, boxes) {
  const spec = { ...specs[chart.dataset.spec], datasets: { rows: visibleRows(chart, boxes) } };
  const options = { actions: false, renderer: "svg", logLevel: LOG_ERRORS_ONLY };
  const { view } = await vegaEmbed(chart, spec, options);
  for (const box of boxes) {
    box.addEventListener("change", () => view.data("rows", visibleRows(chart, boxes)).runAsync());
  }
}

for (const group of document.querySelectorAll(".charts")) {
  const boxes = [...group.querySelectorAll(".legend input")];
  boxes.forEach((box, series) => {
    const { colour, shape } = style(series);
    box.parentElement.dataset.glyph = SHAPES[shape];
    box.parentElement.style.setProperty("--series", colour);
  });
  for (const chart of group.querySelectorAll(".chart")) {
    await new Promise((resolve) => setTimeout(resolve)); // The page stays alive between charts.
    await draw(chart, boxes);
  }
}
document.body.dataset.charts = "drawn";
