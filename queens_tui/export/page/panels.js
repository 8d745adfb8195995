// The code, the graphs and the algorithm's picture.

const LEAST_LETTER = 11;
const MOST_RESTARTS = 40;
const RECENT_CHANGES = 60;
const ABSENT = {
  "-1": "This step has no picture.",
  "-2": "The page has no room for more pictures. Record fewer steps, or a smaller board.",
  "-3": "The way out is drawn only for the board that the text speaks of.",
};

let listed;

function listCode(run, lines) {
  listed = lines;
  byId("code").replaceChildren(...lines.map((text) => {
    const item = html("li", {}, text);
    // A long line goes on under its own start.
    item.style.setProperty("--indent", Math.min(text.length - text.trimStart().length, 16));
    return item;
  }));
  byId("code").className = run.isSource ? "source" : "";
}

function lightCode(run, { lit, ran, part }) {
  if (listed !== run.codes[part]) listCode(run, run.codes[part]);
  const box = byId("code");
  [...box.children].forEach((item, index) => {
    item.classList.toggle("lit", index === lit);
    item.classList.toggle("ran", ran.includes(index));
    item.ariaCurrent = index === lit ? "step" : null;
  });
  const item = box.children[lit];
  const top = item?.offsetTop;
  if (top < box.scrollTop || top + item?.offsetHeight > box.scrollTop + box.clientHeight) {
    box.scrollTop = top - box.clientHeight / 2;
  }
}

// Gives its plot, and the element for its present value.
function addPlot(label, note) {
  const now = html("b", {});
  const plot = svg("svg", {
    viewBox: "-3 -10 1006 114", preserveAspectRatio: "none", role: "img", "aria-label": `Graph of ${label}: ${note}`,
  });
  byId("graphs").append(html("div", { class: label === "attacks" ? "graph attacks" : "graph" },
    html("span", {}, `${label} `), now, html("small", {}, note), plot));
  return [plot, now];
}

// Each of the two kinds of graph gives the function that shows it at a step.
// A level below zero stands for none.
function addWholeGraph(run, label, gauge) {
  const levels = run.steps.map((step) => step.levels[gauge]);
  const peak = Math.max(0, ...levels);
  if (!peak && gauge) return () => {};
  const x = (step) => (1000 * step) / (levels.length - 1 || 1);
  const points = levels.flatMap((level, step) => (level < 0 ? [] : [[x(step), 100 - (100 * level) / (peak || 1)]]));
  const line = points.length ? `M${points.join("L")}` : "";
  const restarts = run.restarts.length <= MOST_RESTARTS ? run.restarts : [];
  const changes = run.steps.flatMap(({ part }, step) => (step && part !== run.steps[step - 1].part ? [step - 1] : []));
  const upright = (steps) => steps.map((step) => `M${x(step)} 0v100`).join("");
  const notes = [`0 to ${figures(peak)}`, restarts.length && "a dotted line is a restart", changes.length && "a dashed line is a change"];
  const [plot, now] = addPlot(label, notes.filter(Boolean).join(", "));
  const ahead = svg("rect", { class: "ahead", y: -10, width: 1010, height: 114 });
  const cursor = svg("path", { class: "cursor" });
  plot.append(
    svg("path", { class: "area", d: line && `${line}V100H${points[0][0]}Z` }), svg("path", { d: line }),
    svg("path", { class: "restarts", d: upright(restarts) }), svg("path", { class: "changes", d: upright(changes) }),
    ahead, cursor);
  return (step) => {
    now.textContent = levels[step] < 0 ? "" : figures(levels[step]);
    ahead.setAttribute("x", x(step));
    cursor.setAttribute("d", `M${x(step)} -10v114`);
  };
}

// A whole tree search would be noise, so this has a bar for each of its latest changes.
function addScrollingGraph(run, label, gauge) {
  const [plot, now] = addPlot(label, `0 to ${figures(run.peak)}, dead ends in red`);
  const deadEnds = new Set(run.deadEnds);
  const pitch = 1000 / RECENT_CHANGES;
  return (step) => {
    const end = run.changes.findLastIndex((change) => change <= step) + 1;
    const recent = run.changes.slice(Math.max(0, end - RECENT_CHANGES), end);
    now.textContent = figures(run.steps[step].levels[gauge]);
    plot.replaceChildren(...recent.map((change, at) => {
      const height = Math.max(1, (100 * run.steps[change].levels[gauge]) / run.peak);
      const isDeadEnd = deadEnds.has(change) && at < recent.length - 1;
      return svg("rect", { class: isDeadEnd ? "bar dead" : "bar", x: at * pitch, y: 100 - height, width: 0.8 * pitch, height });
    }));
  };
}

async function unpackPictures(run) {
  const bytes = Uint8Array.from(atob(run.pictures), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  run.unpacked = await new Response(stream).json();
}

const hasCode = (run) => run.codes.some((lines) => lines.length);

// A lesson shows one panel at most. A run always shows its code and graphs, under one picture.
const panelsOf = (run, isLesson) =>
  [...run.panels, ...(isLesson && hasCode(run) ? ["code"] : []), ...(isLesson ? ["graphs"] : [])];

function showPanel(run, panel, isLesson) {
  for (const tab of byId("panels").children) tab.ariaPressed = tab.value === panel;
  byId("pictures").hidden = !run.panels.includes(panel);
  byId("code").hidden = isLesson ? panel !== "code" : !hasCode(run);
  byId("graphs").hidden = isLesson && panel !== "graphs";
  byId("frame").className = panel;
  // The frame has room for every step's picture, so that nothing moves while it plays.
  const heights = [...new Set(run.unpacked?.steps[panel])].map((at) => run.unpacked.pictures[at]?.[1] ?? 0);
  byId("frame").style.setProperty("--tallest", Math.max(600, ...heights));
}

function drawPicture(run, panel, step) {
  const number = run.unpacked?.steps[panel]?.[step];
  const picture = run.unpacked?.pictures[number];
  const element = byId("picture");
  byId("absent").textContent = ABSENT[number] ?? "";
  element.style.display = picture ? "" : "none";
  if (!picture) return;
  const [width, height, title, shapes] = picture;
  element.setAttribute("viewBox", `0 0 ${width} ${height}`);
  element.setAttribute("aria-label", title);
  element.innerHTML = `<defs>${run.unpacked.figures}</defs><g aria-hidden="true">${
    shapes.map((shape) => run.unpacked.shapes[shape]).join("")}</g>`;
  const sizes = [...element.querySelectorAll("text")].map((text) => text.getAttribute("font-size"));
  const scale = LEAST_LETTER / Math.min(...sizes);
  element.style.setProperty("--least-width", `${width * scale}px`);
  element.style.setProperty("--least-height", `${height * scale}px`);
}
