// The code, the graphs and the algorithm's picture.

const ABSENT = {
  "-1": "This step has no picture.",
  "-2": "The page has no room for more pictures. Record fewer steps, or a smaller board.",
};

function listCode(run) {
  byId("code").replaceChildren(...run.code.map((text) => {
    const item = html("li", {}, text);
    // A long line goes on under its own start.
    item.style.setProperty("--indent", Math.min(text.length - text.trimStart().length, 16));
    return item;
  }));
  byId("code").hidden = !run.code.length;
  byId("code").className = run.isSource ? "source" : "";
}

function lightCode({ lit, ran }) {
  const box = byId("code");
  [...box.children].forEach((item, index) => {
    item.className = index === lit ? "lit" : ran.includes(index) ? "ran" : "";
    item.ariaCurrent = index === lit ? "step" : null;
  });
  const item = box.children[lit];
  const top = item?.offsetTop;
  if (top < box.scrollTop || top + item?.offsetHeight > box.scrollTop + box.clientHeight) {
    box.scrollTop = top - box.clientHeight / 2;
  }
}

// Gives the function that moves its cursor. A level below zero stands for none.
function addGraph(run, label, gauge) {
  const levels = run.steps.map((step) => step.levels[gauge]);
  const peak = Math.max(0, ...levels);
  if (!peak && gauge) return () => {};
  const x = (step) => (1000 * step) / (levels.length - 1 || 1);
  const points = levels.flatMap((level, step) =>
    level < 0 ? [] : [`${x(step)} ${100 - (100 * level) / (peak || 1)}`]);
  const now = html("b", {});
  const range = `0 to ${figures(peak)}`;
  const ahead = svg("rect", { class: "ahead", y: -4, width: 1010, height: 108 });
  const cursor = svg("path", { class: "cursor" });
  const plot = svg("svg", {
    viewBox: "-3 -4 1006 108",
    preserveAspectRatio: "none",
    role: "img",
    "aria-label": `Graph of ${label} at each step, from ${range}`,
  }, svg("path", { d: points.length ? `M${points.join("L")}` : "" }), ahead, cursor);
  byId("graphs").append(html("div", { class: label.startsWith("attack") ? "graph attacks" : "graph" },
    html("span", {}, `${label} `), now, html("small", {}, range), plot));
  return (step) => {
    now.textContent = levels[step] < 0 ? "" : figures(levels[step]);
    ahead.setAttribute("x", x(step));
    cursor.setAttribute("d", `M${x(step)} -4v108`);
  };
}

async function unpackPictures(run) {
  const bytes = Uint8Array.from(atob(run.pictures), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  run.unpacked = await new Response(stream).json();
}

function listPanels(run, choose) {
  byId("pictures").hidden = !run.panels.length;
  byId("panels").hidden = run.panels.length < 2;
  byId("panels").replaceChildren(...run.panels.map((panel) => {
    const button = html("button", { value: panel }, panel === "picture" ? run.pictureName : panel);
    button.addEventListener("click", () => choose(panel));
    return button;
  }));
}

function drawPicture(run, panel, step) {
  for (const button of byId("panels").children) button.ariaPressed = button.value === panel;
  const number = run.unpacked?.steps[panel]?.[step];
  const picture = run.unpacked?.pictures[number];
  byId("frame").className = panel;
  byId("absent").textContent = ABSENT[number] ?? "";
  byId("picture").style.display = picture ? "" : "none";
  if (!picture) return;
  const [width, height, title, shapes] = picture;
  byId("picture").setAttribute("viewBox", `0 0 ${width} ${height}`);
  byId("picture").setAttribute("aria-label", title);
  byId("picture").innerHTML = `<defs>${run.unpacked.figures}</defs><g aria-hidden="true">${
    shapes.map((shape) => run.unpacked.shapes[shape]).join("")}</g>`;
}
