"use strict";

// Each step lists the marks that appear or vanish, so the same list goes forwards and back.
// What the recording says reaches the page only as text nodes.
const byId = (id) => document.getElementById(id);
const run = JSON.parse(byId("recording").textContent);
const steps = run.steps.map(([toggled, sentence, legend, attacks, levels, lit, ran]) => (
  { toggled, sentence, legend, attacks, levels, lit, ran }
));
const lastStep = steps.length - 1;
const shown = new Set();
let present = -1;
let playing = false;
let frame = 0;

function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

function html(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

const figures = (value) => value.toLocaleString("en", value < 1000 && value % 1
  ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 });

// The board. A square's side is 1, and its centre is at (column, row).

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
  barred: square,
  last: square,
  attack: line,
  reason: line,
  move: line,
  dead: (top, left, bottom, right) => svg("path", {
    d: `M${left - 0.45} ${top - 0.45}H${right + 0.45}V${bottom + 0.45}H${left - 0.45}Z`,
  }),
  origin: ring(0.14),
  best: ring(0.36),
  struck: cross(0.12),
  number: (row, col, text) => lettering(row, col, text, Math.min(0.38, 1.3 / text.length)),
  attacked: (row, col) => svg("g", {},
    square(row + 0.08, col + 0.08, { width: 0.84, height: 0.84 }), crown(row, col, 0.85)),
  queen: crown,
  pin: (row, col) => svg("polygon", {
    points: [col - 0.5, row - 0.5, col - 0.2, row - 0.5, col - 0.5, row - 0.2],
  }),
  refused: cross(0.23),
};
const LAYERS = Object.keys(DRAW);

function drawSquares() {
  const size = Math.max(run.n, 5) / 27;
  const margin = 0.5 + 1.8 * size;
  const every = Math.ceil(run.n / 16);
  const side = run.n - 0.5 + margin;
  byId("board").setAttribute("viewBox", `${-margin} ${-margin} ${side} ${side}`);
  for (let row = 0; row < run.n; row++) {
    for (let col = 0; col < run.n; col++) {
      byId("squares").append(square(row, col, { class: (row + col) % 2 ? "dark" : "light" }));
    }
    if (row % every === 0) {
      byId("squares").append(
        lettering(row, -0.5 - size, run.rows[row], size),
        lettering(-0.5 - size, row, run.columns[row], size),
      );
    }
  }
}

function drawMarks() {
  const marks = [...shown].map((number) => run.marks[number]);
  marks.sort((one, other) => LAYERS.indexOf(one[0]) - LAYERS.indexOf(other[0]));
  const landed = marks.filter(([kind]) => kind === "last").map(([, ...place]) => `${place}`);
  byId("marks").replaceChildren(...marks.map(([kind, ...place]) => {
    const element = DRAW[kind](...place);
    element.classList.add(kind);
    element.classList.toggle("landed", landed.includes(`${place}`));
    element.dataset.place = place;
    return element;
  }));
}

// The code and the graphs.

const codeLines = run.code.map((text) => html("li", text));

function lightCode({ lit, ran }) {
  codeLines.forEach((item, index) => {
    item.className = index === lit ? "lit" : ran.includes(index) ? "ran" : "";
  });
  const box = byId("code");
  const top = codeLines[lit]?.offsetTop;
  if (top < box.scrollTop || top > box.scrollTop + box.clientHeight - 30) {
    box.scrollTop = top - box.clientHeight / 2;
  }
}

// Gives the function that moves its cursor. A level below zero stands for none.
function addGraph(label, gauge) {
  const levels = steps.map((step) => step.levels[gauge]);
  const peak = Math.max(0, ...levels);
  if (!peak && gauge) return () => {};
  const x = (step) => (1000 * step) / (lastStep || 1);
  const points = levels.flatMap((level, step) =>
    level < 0 ? [] : [`${x(step)} ${100 - (100 * level) / (peak || 1)}`]);
  const now = html("b");
  const ahead = svg("rect", { class: "ahead", y: -4, width: 1010, height: 108 });
  const cursor = svg("path", { class: "cursor" });
  const plot = svg("svg", { viewBox: "-3 -4 1006 108", preserveAspectRatio: "none" },
    svg("path", { d: points.length ? `M${points.join("L")}` : "" }), ahead, cursor);
  const box = html("div", html("span", label), now, html("small", `0 to ${figures(peak)}`), plot);
  box.className = label.startsWith("attack") ? "graph attacks" : "graph";
  byId("graphs").append(box);
  return (step) => {
    now.textContent = levels[step] < 0 ? "" : figures(levels[step]);
    ahead.setAttribute("x", x(step));
    cursor.setAttribute("d", `M${x(step)} -4v108`);
  };
}

const graphs = run.gauges.map(addGraph);

// Playing.

function toggle(step) {
  for (const mark of steps[step].toggled) shown.delete(mark) || shown.add(mark);
}

function show(wanted) {
  const goal = Math.max(0, Math.min(lastStep, wanted));
  while (present < goal) toggle(++present);
  while (present > goal) toggle(present--);
  const step = steps[present];
  const ended = present === lastStep && run.outcome;
  drawMarks();
  lightCode(step);
  graphs.forEach((moveCursor) => moveCursor(present));
  byId("step").textContent = figures(run.first + present);
  byId("attacks").textContent = figures(step.attacks);
  byId("state").textContent = ended ? run.ending : (playing ? "running" : "paused");
  byId("state").className = ended || "";
  // Names from a program stand between backticks, so they are every second part.
  const parts = run.texts[step.sentence].split(/`([^`]+)`/);
  byId("sentence").replaceChildren(...parts.map((part, at) => (at % 2 ? html("code", part) : part)));
  byId("sentence").setAttribute("aria-live", playing ? "off" : "polite");
  byId("legend").textContent = run.texts[step.legend];
  byId("slider").value = present;
  const action = playing ? "pause" : "play";
  // Safari drops a click whose target's text was replaced during it.
  if (byId("play").textContent !== action) byId("play").textContent = action;
}

function pauseAt(step) {
  playing = false;
  cancelAnimationFrame(frame);
  show(step);
}

function playOrPause() {
  if (playing) return pauseAt(present);
  playing = true;
  show(present === lastStep ? 0 : present);
  let position = present;
  let before;
  frame = requestAnimationFrame(function tick(time) {
    // A tab that was hidden carries on from where it was.
    position += (Math.min(time - (before ?? time), 250) * byId("speed").value) / 1000;
    before = time;
    if (position >= lastStep) return pauseAt(lastStep);
    if (Math.floor(position) !== present) show(Math.floor(position));
    frame = requestAnimationFrame(tick);
  });
}

const ACTIONS = {
  first: () => pauseAt(0),
  back: () => pauseAt(present - 1),
  play: playOrPause,
  on: () => pauseAt(present + 1),
  last: () => pauseAt(lastStep),
};
const KEYS = { Home: "first", ArrowLeft: "back", " ": "play", ArrowRight: "on", End: "last" };

for (const [id, action] of Object.entries(ACTIONS)) {
  byId(id).addEventListener("click", (event) => {
    action();
    // After a click with the mouse, space is to play, not to press this button again.
    if (event.detail) event.currentTarget.blur();
  });
}
document.addEventListener("keydown", (event) => {
  const pressing = event.key === " " && event.target.matches("button, select");
  if (KEYS[event.key] && !(pressing || event.altKey || event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    ACTIONS[KEYS[event.key]]();
  }
});
byId("slider").max = lastStep;
byId("slider").addEventListener("input", (event) => pauseAt(Number(event.target.value)));
for (const speed of [...new Set([1, 3, 10, 30, 100, 1000, run.speed])].sort((a, b) => a - b)) {
  byId("speed").append(new Option(`${speed}/s`, speed, false, speed === run.speed));
}
byId("name").textContent = run.name;
byId("n").textContent = run.n;
byId("seed").textContent = run.seed;
byId("seed").parentElement.hidden = run.seed === null;
byId("code").append(...codeLines);
byId("code").hidden = !codeLines.length;
drawSquares();
show(run.opening - run.first);
