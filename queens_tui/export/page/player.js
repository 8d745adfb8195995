// Playing a run, and going from stop to stop. `present` counts from the run's first step here.

const FIRST_SPEED = 2;
const SPEEDS = [1, FIRST_SPEED, 5, 10, 30, 100, 1000];
const PLACE = `queens-tui ${byId("data").dataset.checksum}`;

for (const recorded of page.runs) {
  recorded.steps = recorded.steps.map(([toggled, sentence, legend, attacks, levels, lit, ran, part]) => (
    { toggled, sentence, legend, attacks, levels, lit, ran, part }
  ));
}

const shown = new Set();
const meaningsSeen = new Set();
let stopIndex, stop, run, board, panel, graphs, present, lastStep, wrongStep;
let playing = false;
let exercising = false;
let frame = 0;

const within = (step) => Math.max(0, Math.min(lastStep, step));

function openStop(index, place = {}) {
  stop = page.stops[stopIndex = index];
  run = page.runs[stop.run];
  lastStep = run.steps.length - 1;
  wrongStep = run.mistake === null ? -1 : run.mistake - run.first;
  shown.clear();
  present = -1;
  exercising = false;
  const panels = panelsOf(run, stop.lesson);
  panel = [place.panel, stop.lesson ? stop.panel : panels[0]].find((name) => panels.includes(name));
  fillHeader();
  fillLesson();
  fillControls(place.speed ?? stop.speed ?? FIRST_SPEED);
  mountBoard(run.board);
  byId("panels").hidden = panels.length < 2;
  byId("panels").replaceChildren(...panels.map((name) =>
    button(name === "picture" ? run.pictureName : name, () => choosePanel(name), { value: name })));
  byId("panels").classList.toggle("under-code", run.isSource && !stop.lesson);
  byId("pictures").classList.toggle("under-code", run.isSource && !stop.lesson);
  byId("graphs").replaceChildren();
  const addGraph = run.scrolls ? addScrollingGraph : addWholeGraph;
  graphs = run.gauges.map((label, gauge) => addGraph(run, label, gauge));
  showPanel(run, panel, Boolean(stop.lesson));
  pauseAt(place.step ?? stop.step - run.first);
  if (!run.unpacked) unpackPictures(run).then(() => choosePanel(panel));
  if (stop.exercise && !stop.exercise.questions) openExercise();
}

function choosePanel(name) {
  showPanel(run, panel = name, Boolean(stop.lesson));
  drawPicture(run, panel, present);
  lightCode(run, run.steps[present]);
}

function openExercise() {
  pauseAt(present);
  exercising = true;
  fillLesson();
  byId("table").hidden = true;
  (stop.exercise.questions ? openPractice : openPlay)(stop.exercise);
}

function mountBoard(data, choose) {
  board = new Board(data, choose);
  byId("board").replaceChildren(board.element);
  meaningsSeen.clear();
  byId("key").replaceChildren(...keyItems(data, () => !stop.lesson));
  return board;
}

// A lesson's key names only the marks that the reader has met at this stop.
function showMarks(marks) {
  board.show(marks);
  const known = meaningsSeen.size;
  for (const [symbol] of marks) meaningsSeen.add(board.data.symbols[symbol].meaning);
  if (stop.lesson && meaningsSeen.size > known) {
    byId("key").replaceChildren(...keyItems(board.data, (meaning) => meaningsSeen.has(meaning)));
  }
}

// A screen reader gets this in place of the board.
function fillTable() {
  const { rows, columns } = board.data;
  byId("table").hidden = !rows.length;
  if (!rows.length) return;
  const words = board.inWords();
  byId("table").replaceChildren(
    html("tr", {}, html("td", {}), ...columns.map((name) => html("th", { scope: "col" }, name))),
    ...rows.map((name, row) => html("tr", {}, html("th", { scope: "row" }, name),
      ...columns.map((_, col) => html("td", {}, words[board.square(row, col)].join(", ") || "empty")))),
  );
}

function fillHeader() {
  byId("name").textContent = run.name;
  byId("n").textContent = figures(run.n);
  byId("seed").textContent = run.seed;
  byId("seed").parentElement.hidden = run.seed === null;
  byId("total").textContent = figures(run.first + lastStep) + (run.ending ? "" : "+");
}

const isExerciseDue = () => Boolean(stop.exercise) && !exercising;
const isLastStop = () => stopIndex === page.stops.length - 1;

function nextInWords() {
  if (isExerciseDue()) return "try it";
  return stop.number === stop.count && !isLastStop() ? "next lesson" : "next";
}

function goOn() {
  if (isExerciseDue()) openExercise();
  else if (!isLastStop()) turnTo(stopIndex + 1);
}

function turnTo(index) {
  openStop(index);
  scrollTo(0, 0);
}

const wayOn = () => (isLastStop() ? [] : [button("go on", goOn, { class: "chief" })]);

function fillLesson() {
  byId("lesson").hidden = !stop.lesson;
  byId("player").classList.toggle("lesson", Boolean(stop.lesson));
  byId("player").classList.toggle("exercising", exercising);
  byId("lessons").value = stopIndex + 1 - stop.number;
  byId("heading").replaceChildren(`${stop.lesson}, `, html("span", {}, `${stop.number} of ${stop.count}`));
  byId("text").replaceChildren(...withCode(stop.text));
  byId("text").hidden = exercising && Boolean(stop.exercise.questions);
  byId("exercise").hidden = !exercising;
  byId("next").textContent = nextInWords();
  byId("next").classList.toggle("chief", !exercising);
  // A button that is `disabled` would lose the keyboard's focus.
  byId("previous").ariaDisabled = stopIndex === 0 && !byId("text").hidden;
  byId("next").ariaDisabled = isLastStop() && !isExerciseDue();
}

function fillControls(speed) {
  Object.assign(byId("slider"), { min: run.first, max: run.first + lastStep });
  byId("flag").hidden = byId("mistake").hidden = wrongStep < 0;
  byId("flag").style.setProperty("--share", wrongStep / (lastStep || 1));
  byId("mistake").textContent = `mistake: step ${figures(run.first + wrongStep)}`;
  byId("speed").replaceChildren(...[...new Set([...SPEEDS, speed])].sort((a, b) => a - b)
    .map((rate) => new Option(`${rate}/s`, rate, false, rate === speed)));
}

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
  if (present === within(stop.step - run.first)) marks.push(...stop.marks);
  showMarks(marks);
  if (!playing) fillTable();
  drawPicture(run, panel, present);
  lightCode(run, step);
  graphs.forEach((showGraph) => showGraph(present));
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
  // From its questions, back leads to the text that they stand in for.
  previous: () => turnTo(byId("text").hidden ? stopIndex : Math.max(stopIndex - 1, 0)),
  next: goOn,
};
const KEYS = {
  Home: "first", ArrowLeft: "back", " ": "play", ArrowRight: "on", End: "last", m: "mistake",
};

for (const [id, action] of Object.entries(ACTIONS)) byId(id).addEventListener("click", action);
// After a click with the mouse, space is to play, not to press that button again.
document.addEventListener("click", (event) => event.detail && event.target.closest("button")?.blur());
document.addEventListener("keydown", (event) => {
  const pressing = event.key === " " && event.target.matches("button");
  if (pressing || event.altKey || event.ctrlKey || event.metaKey || event.target === byId("lessons")) return;
  if (exercising) {
    if (event.key === "h") byId("hint")?.click();
  } else if (KEYS[event.key]) {
    event.preventDefault();
    ACTIONS[KEYS[event.key]]();
  }
});
byId("slider").addEventListener("input", (event) => pauseAt(event.target.value - run.first));
window.addEventListener("pagehide", storePlace);

byId("lessons").append(...page.stops.flatMap(({ lesson, number }, index) =>
  (number === 1 ? [new Option(lesson, index)] : [])));
byId("lessons").hidden = byId("lessons").length < 2;
byId("lessons").addEventListener("change", (event) => turnTo(Number(event.target.value)));
// A reader who is asked to try it may well begin by touching the board.
byId("board").addEventListener("click", () => isExerciseDue() && openExercise());

const stored = storedPlace();
openStop(stored.stop ?? page.opening, stored);
