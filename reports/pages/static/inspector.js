// The failure inspector. It knows no problem's rules: it paints a trace's cells and their changes.
(() => {
  "use strict";
  const SIDE = 34;
  const MARGIN = 30;
  const PLAY_MS = 350;

  function fill(node, attributes, children) {
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
    node.append(...children);
    return node;
  }
  const html = (tag, attributes, ...children) =>
    fill(document.createElement(tag), attributes, children);
  const svg = (tag, attributes, ...children) =>
    fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
  const label = (x, y, text) => svg("text", { class: "label", x, y }, text);
  const jumps = (numbers, at) => at > 0 && numbers[at] - numbers[at - 1] > 1;

  function stateAfter(trace, count) {
    const cells = trace.cells.map((row) => [...row]);
    for (const step of trace.steps.slice(0, count)) {
      for (const [row, column, value] of step.changes) cells[row][column] = value;
    }
    return cells;
  }

  // What to draw before a step: the trace's own window, or the step's if it happens elsewhere.
  function viewAt(trace, position) {
    return { ...trace, cells: stateAfter(trace, position), ...trace.steps[position]?.view };
  }

  // A layout has a size, the width of a cell, the centre of each cell, and a fixed background.
  function tubesLayout(trace, cell, room) {
    const pitch = cell + 12;
    const depth = trace.columns.length * SIDE;
    const across = Math.min(trace.rows.length, Math.max(4, Math.floor(room / pitch)));
    const shelf = depth + 56;
    const centre = (tube, level) => [
      ((tube % across) + 0.5) * pitch,
      Math.floor(tube / across) * shelf + 30 + depth - (level + 0.5) * SIDE,
    ];
    const background = trace.rows.flatMap((number, tube) => {
      const [x, y] = centre(tube, 0);
      const [left, bottom] = [x - cell / 2 - 1, y + SIDE / 2 + 2];
      const wall = depth - 10;
      const d = `M${left},${bottom - depth - 6} v${wall} q0,16 16,16 h${cell - 30} q16,0 16,-16 v${-wall}`;
      const parts = [svg("path", { class: "glass", d }), label(x, bottom + 12, number)];
      if (jumps(trace.rows, tube)) {
        parts.push(svg("path", { class: "gap", d: `M${x - pitch / 2},${bottom} v${-depth}` }));
      }
      return parts;
    });
    const height = Math.ceil(trace.rows.length / across) * shelf;
    return { width: across * pitch, height, cell, centre, background };
  }

  function gridLayout({ rows, columns, labels, shape }, cell) {
    const names = rows.map((number) => labels?.[number] ?? (shape?.[0] === 1 ? "" : `${number}`));
    const margin = Math.max(...names.map((name) => (name ? Math.max(MARGIN, name.length * 7 + 8) : 2)));
    const centre = (row, column) => [margin + (column + 0.5) * cell, 22 + (row + 0.5) * SIDE];
    const [width, height] = [margin + columns.length * cell + 3, 22 + rows.length * SIDE + 3];
    const background = [];
    rows.forEach((number, row) => {
      const y = centre(row, 0)[1];
      background.push(label(margin / 2, y, names[row]));
      if (jumps(rows, row)) {
        background.push(svg("path", { class: "gap", d: `M0,${y - SIDE / 2} H${width}` }));
      }
    });
    columns.forEach((number, column) => {
      const x = centre(0, column)[0];
      background.push(label(x, 10, number));
      if (jumps(columns, column)) {
        background.push(svg("path", { class: "gap", d: `M${x - cell / 2},0 V${height}` }));
      }
    });
    return { width, height, cell, centre, background };
  }

  function box(layout, [row, column], kind, inset, rx = 5) {
    const [x, y] = layout.centre(row, column);
    const [width, height] = [layout.cell - 2 * inset, SIDE - 2 * inset];
    return svg("rect", { class: kind, x: x - width / 2, y: y - height / 2, width, height, rx });
  }

  function drawCell(trace, layout, row, column, value) {
    const at = [row, column];
    const [x, y] = layout.centre(row, column);
    const group = svg("g", {
      class: "cell",
      "data-row": trace.rows[row],
      "data-column": trace.columns[column],
    });
    if (trace.kind !== "tubes") group.append(box(layout, at, "square", 1));
    if (trace.goal && trace.goal[row][column] !== value) {
      const d = `M${x + layout.cell / 2 - 10},${y - SIDE / 2 + 2} h8 v8 z`;
      group.classList.add("misplaced");
      group.append(svg("path", { class: "corner", d }));
    }
    if (!value) return group;
    if (trace.kind === "tubes" || trace.kind === "board") {
      const ball = trace.kind === "tubes";
      const piece = box(layout, at, "piece", ball ? 2 : 4, ball ? SIDE / 2 : 4);
      // The golden angle keeps neighbouring colours apart.
      piece.style.setProperty("--hue", ball ? (value * 137.5) % 360 : 205);
      piece.style.setProperty("--light", ball && value % 2 ? "66%" : "78%");
      group.append(piece);
    }
    group.append(svg("text", { x, y }, value));
    return group;
  }

  function arrow(trace, layout, { source, target }) {
    let [[x1, y1], [x2, y2]] = [source, target].map((cell) => layout.centre(...cell));
    let [bendX, bendY] = [(x1 + x2) / 2, (y1 + y2) / 2];
    if (trace.kind === "tubes") {
      [y1, y2] = [source, target].map(([tube]) => layout.centre(tube, trace.columns.length)[1] + 9);
      bendY = Math.min(y1, y2) - 36;
    } else {
      const length = Math.hypot(x2 - x1, y2 - y1);
      if (!length) return [];
      const [dx, dy] = [((x2 - x1) / length) * (layout.cell / 2 - 8), ((y2 - y1) / length) * 9];
      [x1, y1, x2, y2] = [x1 + dx, y1 + dy, x2 - dx, y2 - dy];
      if (length > layout.cell * 1.5) [bendX, bendY] = [bendX + dy * 3, bendY - Math.sign(dx) * 28];
    }
    const head = (x, y) => {
      const angle = Math.atan2(bendY - y, bendX - x);
      const barb = (turn) => `${x + 6 * Math.cos(angle + turn)},${y + 6 * Math.sin(angle + turn)}`;
      return ` M${barb(0.6)} L${x},${y} L${barb(-0.6)}`;
    };
    const heads = head(x2, y2) + (trace.kind === "matrix" ? head(x1, y1) : "");
    return [
      svg("path", { class: "arrow", d: `M${x1},${y1} Q${bendX},${bendY} ${x2},${y2}${heads}` }),
    ];
  }

  function drawOverlay(trace, layout, position) {
    const step = trace.steps[position];
    const ring = (cell, kind) => (cell ? [box(layout, cell, `ring ${kind}`, 1)] : []);
    if (!step) {
      const rings = (trace.wrong ?? []).flatMap((cell) => ring(cell, "wrong"));
      return svg("g", { class: "overlay bad" }, ...rings);
    }
    return svg(
      "g",
      { class: position === trace.bad ? "overlay bad" : "overlay" },
      ...ring(step.source, "source"),
      ...ring(step.target, "target"),
      ...(step.touched ?? []).flatMap((cell) => ring(cell, "touched")),
      ...(step.source && step.target ? arrow(trace, layout, step) : []),
    );
  }

  function describe(trace, position, reason) {
    const step = trace.steps[position];
    const badge = (text) => html("span", { class: "badge bad" }, text);
    if (step) {
      const words = [html("b", {}, `Move ${step.move}`), ` (line ${step.line})`];
      words.push(step.text ? `: ${step.text} ` : " ");
      if (position !== trace.bad) return words;
      return [...words, badge(reason === "over_bound" ? "✗ first over the bound" : "✗ illegal")];
    }
    const last = trace.steps.at(-1);
    const words = [html("b", {}, last ? `After move ${last.move} ` : "No move was made ")];
    return trace.wrong?.length ? [...words, badge("✗ dashed cells are still wrong")] : words;
  }

  function legend(trace, last) {
    const tubes = trace.kind === "tubes";
    const [height, width] = trace.shape ?? (tubes ? [trace.size + 1, 0] : [trace.size, trace.size]);
    const cropped = trace.rows.length < height || trace.columns.length < width;
    const whole = trace.shape ? `a state of ${height} by ${width}` : `an instance with n = ${trace.size}`;
    return [
      trace.bad === 0 && last === 0 ? "The first move is already the bad one, so this is the start." : "",
      trace.goal ? "A marked corner is a misplaced value." : "",
      trace.shape && last ? "Rings mark what the move is about to change." : "",
      cropped ? `Part of ${whole}${last ? "; the view follows the move" : ""}.` : "",
      trace.steps[0]?.move > 1 ? `Moves before ${trace.steps[0].move} are already made.` : "",
      last ? "The arrow keys step through the moves." : "",
    ].join(" ");
  }

  function centreOn(pane, target) {
    if (!target) return;
    const [outer, inner] = [pane, target].map((node) => node.getBoundingClientRect());
    if (inner.top < outer.top || inner.bottom > outer.bottom) {
      pane.scrollTop += inner.top - outer.top - outer.height / 2;
    }
    if (inner.width < outer.width && (inner.left < outer.left || inner.right > outer.right)) {
      pane.scrollLeft += inner.left - outer.left - outer.width / 2;
    }
  }

  // Position p shows the state after p steps, with the next one marked. Returns the key handler.
  function mount(root, output) {
    const trace = JSON.parse(root.firstElementChild.textContent);
    const { reason } = root.dataset;
    const fault = trace.bad ?? trace.steps.length;
    const last = reason === "over_bound" ? trace.steps.length : fault;
    const values = [
      ...trace.cells.flat(),
      ...trace.steps.flatMap((s) => [...s.changes.map((c) => c[2]), ...(s.view?.cells.flat() ?? [])]),
    ];
    const cell = values.reduce((most, value) => Math.max(most, `${value}`.length * 8 + 12), SIDE);
    const picture = svg("svg", { role: "img" });
    const stage = html("div", { class: "stage" }, picture);
    const caption = html("p", { class: "caption", "aria-live": "polite" });
    const slider = html("input", { type: "range", min: 0, max: last, "aria-label": "Move" });
    let position = fault;
    let timer = null;

    function show(wanted) {
      position = Math.max(0, Math.min(last, wanted));
      const view = viewAt(trace, position);
      const layout = (trace.kind === "tubes" ? tubesLayout : gridLayout)(view, cell, root.clientWidth);
      const zoom = Math.max(0.7, Math.min(1.6, 400 / layout.height));
      picture.setAttribute("viewBox", `0 0 ${layout.width} ${layout.height}`);
      picture.style.width = `clamp(${layout.width * 0.7}px, 100%, ${layout.width * zoom}px)`;
      const cells = view.cells.flatMap((row, r) =>
        row.map((value, c) => drawCell(view, layout, r, c, value)),
      );
      picture.replaceChildren(...layout.background, ...cells, drawOverlay(view, layout, position));
      caption.replaceChildren(...describe(trace, position, reason));
      picture.ariaLabel = caption.textContent;
      slider.value = position;
      buttons.first.disabled = buttons.back.disabled = position === 0;
      buttons.next.disabled = position === last;
      output.querySelector(".current")?.classList.remove("current");
      const line = output.querySelector(`[data-line="${(trace.steps[position] ?? trace.steps.at(-1))?.line}"]`);
      line?.classList.add("current");
      centreOn(output, line);
      for (const ring of [...picture.querySelectorAll(".ring")].slice(0, 2)) centreOn(stage, ring);
    }

    function go(wanted) {
      timer = clearInterval(timer);
      buttons.play.textContent = "Play";
      show(wanted);
      if (document.activeElement.disabled) root.focus(); // A disabled button would eat the keys.
    }

    function play() {
      if (timer) return go(position);
      show(position === last ? 0 : position);
      buttons.play.textContent = "Pause";
      timer = setInterval(() => (position + 1 < last ? show : go)(position + 1), PLAY_MS);
    }

    function button(text, name, action) {
      const node = html("button", { type: "button", "aria-label": name, title: name }, text);
      node.addEventListener("click", action);
      return node;
    }

    const buttons = {
      first: button("«", "First move", () => go(0)),
      back: button("‹", "Previous move", () => go(position - 1)),
      play: button("Play", "Play or pause", play),
      next: button("›", "Next move", () => go(position + 1)),
      fault: button("To the fault", "To the fault", () => go(fault)),
    };
    slider.addEventListener("input", () => go(slider.valueAsNumber));
    const { first, back, next } = buttons;
    const controls = html(
      "div",
      { class: "controls" },
      first,
      back,
      buttons.play,
      next,
      slider,
      buttons.fault,
    );
    const note = html("p", { class: "aside" }, legend(trace, last));
    root.append(caption, stage, ...(last ? [controls] : []), note);
    show(fault);

    return (event) => {
      const keys = { ArrowLeft: position - 1, ArrowRight: position + 1 };
      if (root.contains(event.target)) Object.assign(keys, { Home: 0, End: last });
      if (!(event.key in keys)) return;
      event.preventDefault();
      go(keys[event.key]);
    };
  }

  const keyHandlers = new Map();
  let active = null;

  function opened(failure) {
    active = failure;
    if (keyHandlers.has(failure)) return;
    for (const pane of failure.querySelectorAll(".lines")) {
      centreOn(pane, pane.querySelector("mark") ?? pane.querySelector(".fault"));
    }
    const root = failure.querySelector(".inspector");
    keyHandlers.set(
      failure,
      root && mount(root, failure.querySelector('[data-name="Output"] .lines')),
    );
  }

  for (const failure of document.querySelectorAll(".failure")) {
    for (const type of ["toggle", "pointerdown", "focusin"]) {
      failure.addEventListener(type, () => failure.open && opened(failure));
    }
    if (failure.open) opened(failure);
  }
  addEventListener("keydown", (event) => {
    const modified = event.altKey || event.ctrlKey || event.metaKey;
    if (active?.open && !modified && !event.target.matches(".filter, .lines")) {
      keyHandlers.get(active)?.(event);
    }
  });
})();
