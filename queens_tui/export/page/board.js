// The board, its key, and the table that a screen reader gets in its place.
// A square's side is 1, and its centre is at (column, row).

const LABEL_PIXELS = 12;

const square = (row, col, more = {}) =>
  svg("rect", { x: col - 0.5, y: row - 0.5, width: 1, height: 1, ...more });
const ring = (r) => (row, col) => svg("circle", { cx: col, cy: row, r });
const line = (row, col, toRow, toCol) => svg("path", { d: `M${col} ${row}L${toCol} ${toRow}` });
const cross = (r) => (row, col) => svg("path", {
  d: `M${col - r} ${row - r}l${2 * r} ${2 * r}m0 ${-2 * r}l${-2 * r} ${2 * r}`,
});
const crown = (row, col, scale = 1) =>
  svg("use", { href: "#crown", transform: `translate(${col} ${row}) scale(${scale})` });
// Browsers lay out text badly at sizes below 1, so it is set large and scaled down.
const lettering = (row, col, text, size) => svg("text", {
  "font-size": 20, transform: `translate(${col} ${row}) scale(${size / 20})`,
}, text);

// From the bottom layer to the top.
const DRAW = {
  heat: (row, col, percent) => square(row, col, { opacity: 0.008 * percent }),
  safe: square,
  barred: square,
  last: square,
  attack: line,
  reason: line,
  move: line,
  dead: (top, left, bottom, right) => svg("path", {
    d: `M${left - 0.45} ${top - 0.45}H${right + 0.45}V${bottom + 0.45}H${left - 0.45}Z`,
  }),
  best: ring(0.36),
  least: ring(0.36),
  origin: (row, col, aside) => (aside ? ring(0.1)(row + 0.35, col - 0.35) : ring(0.14)(row, col)),
  struck: cross(0.12),
  number: (row, col, text) => lettering(row, col, text, Math.min(0.4, 1.3 / text.length)),
  corner: (row, col, text) => lettering(row - 0.33, col - 0.5 + 0.1 * text.length, text, 0.3),
  attacked: (row, col) => svg("g", {},
    square(row + 0.08, col + 0.08, { width: 0.84, height: 0.84 }), crown(row, col, 0.85)),
  queen: crown,
  pin: (row, col) => svg("polygon", {
    points: [col - 0.5, row - 0.5, col - 0.2, row - 0.5, col - 0.5, row - 0.2],
  }),
  refused: cross(0.23),
  clash: ring(0.5),
  blamed: (row, col) => square(row + 0.04, col + 0.04, { width: 0.92, height: 0.92 }),
  marked: (row, col) => svg("path", {
    d: [[-1, -1], [-1, 1], [1, -1], [1, 1]].map(([x, y]) =>
      `M${col + 0.45 * x} ${row + 0.2 * y}v${0.25 * y}h${-0.25 * x}`).join(""),
  }),
};
const LAYERS = Object.keys(DRAW);
const SAMPLES = {
  attack: [0, -0.4, 0, 0.4], reason: [0, -0.4, 0, 0.4], move: [0, -0.4, 0, 0.4], dead: [0, 0, 0, 0],
};

function drawMark([kind, ...place]) {
  const element = DRAW[kind](...place);
  element.classList.add(kind);
  element.dataset.place = place;
  return element;
}

function drawSquares(run) {
  // A board that is too large for squares is a map of cells, with no labels.
  const squares = run.rows.flatMap((_, row) => run.columns.map((_, col) =>
    square(row, col, { class: (row + col) % 2 ? "dark" : "light" })));
  const ground = square(0, 0, { class: "light", width: run.side, height: run.side });
  byId("squares").replaceChildren(ground, ...squares);
  drawLabels(run);
}

// They keep their size in pixels, however small the board is.
function drawLabels(run) {
  const { width, height } = byId("board").getBoundingClientRect();
  const pixels = Math.max(100, Math.min(width, height));
  const letter = Math.max(LABEL_PIXELS, pixels / 36);
  const size = (letter * run.side) / (pixels - 1.6 * letter);
  const margin = 0.5 + 1.6 * size;
  const side = run.side - 0.5 + margin;
  const every = Math.ceil(1.5 * size);
  byId("board").setAttribute("viewBox", `${-margin} ${-margin} ${side} ${side}`);
  byId("labels").replaceChildren(...run.rows.flatMap((name, at) => (at % every ? [] : [
    lettering(at, -0.5 - 0.85 * size, name, size),
    lettering(-0.5 - 0.85 * size, at, run.columns[at], size),
  ])));
}

function drawMarks(marks) {
  marks.sort((one, other) => LAYERS.indexOf(one[0]) - LAYERS.indexOf(other[0]));
  const landed = marks.filter(([kind]) => kind === "last").map(([, ...place]) => `${place}`);
  const elements = marks.map(drawMark);
  for (const one of elements) one.classList.toggle("landed", landed.includes(one.dataset.place));
  byId("marks").replaceChildren(...elements);
}

function drawKey(marks) {
  const kinds = new Set(marks.map(([kind]) => kind));
  const used = Object.entries(page.meanings).filter(([kind]) => kinds.has(kind));
  byId("key").replaceChildren(...used.map(([kind, meaning]) => html("li", {},
    svg("svg", { class: "board", viewBox: "-.5 -.5 1 1", "aria-hidden": true },
      square(0, 0, { class: "light" }), drawMark([kind, ...(SAMPLES[kind] ?? [0, 0])])),
    meaning)));
}

function fillTable(run, marks) {
  byId("table").hidden = !run.rows.length;
  if (!run.rows.length) return;
  const words = run.rows.map(() => run.columns.map(() => []));
  for (const [kind, row, col, text] of [...marks].reverse()) {
    if (kind === "number" || kind === "corner") words[row][col].push(text);
    else if (page.meanings[kind] && !SAMPLES[kind]) words[row][col].push(page.meanings[kind]);
  }
  const headers = run.columns.map((name) => html("th", { scope: "col" }, name));
  byId("table").replaceChildren(
    html("tr", {}, html("td", {}), ...headers),
    ...words.map((cells, row) => html("tr", {}, html("th", { scope: "row" }, run.rows[row]),
      ...cells.map((cell) => html("td", {}, cell.join(", ") || "empty")))),
  );
}
