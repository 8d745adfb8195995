// Playing a run, and going from stop to stop. `present` counts from the run's first step here.

const FIRST_SPEED = 2;
const SPEEDS = [1, FIRST_SPEED, 5, 10, 30, 100, 1000];
const PLACE = `queens-tui ${byId("recording").dataset.checksum}`;

for (const one of page.runs) {
  one.steps = one.steps.map(([toggled, sentence, legend, attacks, levels, lit, ran]) => (
    { toggled, sentence, legend, attacks, levels, lit, ran }
  ));
}

const shown = new Set();
let stopIndex, stop, run, panel, graphs, present, lastStep, wrongStep;
let playing = false;
let frame = 0;

const within = (step) => Math.max(0, Math.min(lastStep, step));

function openStop(index, place = {}) {
  stop = page.stops[stopIndex = index];
  run = page.runs[stop.run];
  lastStep = run.steps.length - 1;
  wrongStep = run.mistake === null ? -1 : run.mistake - run.first;
  shown.clear();
  present = -1;
  const asked = { stack: "picture", variables: "picture" }[stop.panel] ?? stop.panel;
  panel = [place.panel, asked, ...run.panels].find((one) => run.panels.includes(one));
  fillHeader();
  fillLesson();
  fillControls(place.speed ?? stop.speed ?? FIRST_SPEED);
  drawSquares(run);
  drawKey([...run.marks, ...lessonMarks()]);
  listCode(run);
  listPanels(run, (chosen) => { panel = chosen; show(present); });
  byId("pictures").className = run.isSource || stop.panel === "code" ? "under-code" : "";
  byId("graphs").replaceChildren();
  graphs = run.gauges.map((label, gauge) => addGraph(run, label, gauge));
  pauseAt(place.step ?? stop.step - run.first);
  if (!run.unpacked) unpackPictures(run).then(() => drawPicture(run, panel, present));
}

function fillHeader() {
  byId("name").textContent = run.name;
  byId("n").textContent = figures(run.n);
  byId("seed").textContent = run.seed;
  byId("seed").parentElement.hidden = run.seed === null;
  byId("total").textContent = figures(run.first + lastStep) + (run.ending ? "" : "+");
}

function fillLesson() {
  byId("lesson").hidden = !stop.text;
  byId("player").className = stop.text ? "lesson" : "";
  byId("heading").textContent = `${page.title}, ${stopIndex + 1} of ${page.stops.length}`;
  byId("text").replaceChildren(...withCode(stop.text));
  byId("exercise").hidden = !stop.command;
  byId("command").textContent = stop.command;
  // A button that is `disabled` would lose the keyboard's focus.
  byId("previous").ariaDisabled = stopIndex === 0;
  byId("next").ariaDisabled = stopIndex === page.stops.length - 1;
}

function fillControls(speed) {
  Object.assign(byId("slider"), { min: run.first, max: run.first + lastStep });
  byId("flag").hidden = byId("mistake").hidden = wrongStep < 0;
  byId("flag").style.setProperty("--share", wrongStep / (lastStep || 1));
  byId("mistake").textContent = `mistake: step ${figures(run.first + wrongStep)}`;
  byId("speed").replaceChildren(...[...new Set([...SPEEDS, speed])].sort((a, b) => a - b)
    .map((one) => new Option(`${one}/s`, one, false, one === speed)));
}

const lessonMarks = () => stop.marks.map((place) => ["marked", ...place]);

function toggle(step) {
  for (const mark of run.steps[step].toggled) shown.delete(mark) || shown.add(mark);
}

function stateInWords() {
  if (present === wrongStep) return run.verdict;
  if (present === lastStep && run.ending) return run.ending;
  return playing ? "running" : "paused";
}

function show(wanted) {
  const goal = within(wanted);
  while (present < goal) toggle(++present);
  while (present > goal) toggle(present--);
  const step = run.steps[present];
  const marks = [...shown].map((number) => run.marks[number]);
  if (present === within(stop.step - run.first)) marks.push(...lessonMarks());
  drawMarks(marks);
  if (!playing) fillTable(run, marks);
  drawPicture(run, panel, present);
  lightCode(step);
  graphs.forEach((moveCursor) => moveCursor(present));
  byId("step").textContent = figures(run.first + present);
  byId("attacks").textContent = figures(step.attacks);
  byId("state").textContent = byId("player").dataset.state = stateInWords();
  byId("sentence").setAttribute("aria-live", playing ? "off" : "polite");
  byId("sentence").replaceChildren(...withCode(run.texts[step.sentence]));
  byId("legend").textContent = run.texts[step.legend];
  byId("slider").value = run.first + present;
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
  const end = present < wrongStep ? wrongStep : lastStep;
  let position = present;
  let before;
  frame = requestAnimationFrame(function tick(time) {
    // A tab that was hidden carries on from where it was.
    position += (Math.min(time - (before ?? time), 250) * byId("speed").value) / 1000;
    before = time;
    if (position >= end) return pauseAt(end);
    if (Math.floor(position) !== present) show(Math.floor(position));
    frame = requestAnimationFrame(tick);
  });
}

// A browser may refuse storage. The page then opens at its start.
function storedPlace() {
  try {
    return JSON.parse(sessionStorage.getItem(PLACE)) ?? {};
  } catch {
    return {};
  }
}

function storePlace() {
  const place = { stop: stopIndex, step: present, panel, speed: Number(byId("speed").value) };
  try {
    sessionStorage.setItem(PLACE, JSON.stringify(place));
  } catch {}
}

const ACTIONS = {
  first: () => pauseAt(0),
  back: () => pauseAt(present - 1),
  play: playOrPause,
  on: () => pauseAt(present + 1),
  last: () => pauseAt(lastStep),
  mistake: () => wrongStep >= 0 && pauseAt(wrongStep),
  previous: () => openStop(Math.max(stopIndex - 1, 0)),
  next: () => openStop(Math.min(stopIndex + 1, page.stops.length - 1)),
};
const KEYS = {
  Home: "first", ArrowLeft: "back", " ": "play", ArrowRight: "on", End: "last", m: "mistake",
};

for (const [id, action] of Object.entries(ACTIONS)) byId(id).addEventListener("click", action);
// After a click with the mouse, space is to play, not to press that button again.
document.addEventListener("click", (event) => event.detail && event.target.closest("button")?.blur());
document.addEventListener("keydown", (event) => {
  const pressing = event.key === " " && event.target.matches("button");
  if (KEYS[event.key] && !(pressing || event.altKey || event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    ACTIONS[KEYS[event.key]]();
  }
});
byId("slider").addEventListener("input", (event) => pauseAt(event.target.value - run.first));
window.addEventListener("pagehide", storePlace);

const stored = storedPlace();
openStop(stored.stop ?? page.opening, stored);
new ResizeObserver(() => drawLabels(run)).observe(byId("board"));
