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
  return JSON.parse(chart.nextElementSibling.textContent).flatMap(([kind, series, x, y, tip, stretch]) => {
    const box = boxes[series];
    if (box && !box.checked) return [];
    if (kind === "limit") {
      if (limits.has(y)) return [];
      limits.add(y);
    } else if (box) {
      tip = `${box.parentElement.textContent} · ${tip}`;
    }
    return { kind, series, x, y, tip, line: `${series}/${stretch}`, ...style(series ?? 0) };
  });
}

// Round whole numbers that cover the values, or nothing unless all the values are whole.
function wholeTicks(values, logarithmic) {
  if (!values.length || !values.every(Number.isInteger)) return undefined;
  const [low, high] = [logarithmic ? Math.min(...values) : 0, Math.max(...values)];
  const rounds = Array.from({ length: 19 }, (_, power) => [1, 2, 5].map((n) => n * 10 ** power));
  if (logarithmic && high >= 10 * low) {
    return high > 1000 * low ? rounds.map(([power]) => power) : rounds.flat();
  }
  const step = rounds.flat().find((size) => size * 6 >= high - low);
  return Array.from({ length: 8 }, (_, i) => (Math.floor(low / step) + i) * step);
}

function specOf(chart, rows) {
  const spec = { ...structuredClone(specs[chart.dataset.spec]), datasets: { rows } };
  for (const side of ["x", "y"]) {
    const values = rows.filter((row) => row.kind !== "diagonal").flatMap((row) => row[side] ?? []);
    for (const { axis, scale } of spec.layer.flatMap((layer) => layer.encoding?.[side] ?? [])) {
      if (!axis) continue;
      if (chart.dataset[side]) axis.title = chart.dataset[side];
      const ticks = wholeTicks(values, scale?.type === "log");
      if (ticks && axis.format !== "%" && Math.min(...values) >= 0) {
        Object.assign(axis, { values: ticks, format: ",d", labelExpr: "format(datum.value, ',d')" });
        axis.gridOpacity = 1;
      }
    }
  }
  return spec;
}

async function draw(chart, boxes) {
  const options = { actions: false, renderer: "svg", logLevel: LOG_ERRORS_ONLY };
  const embed = () => vegaEmbed(chart, specOf(chart, visibleRows(chart, boxes)), options);
  let drawn = embed();
  for (const box of boxes) {
    box.addEventListener("change", () => (drawn = drawn.then((old) => old.finalize()).then(embed)));
  }
  await drawn;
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
