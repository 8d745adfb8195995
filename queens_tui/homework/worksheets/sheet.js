"use strict";

// A square is its number, row * n + column. Each question's answer is a list of squares.
const byId = (id) => document.getElementById(id);
const sheet = JSON.parse(byId("sheet").textContent);
const n = sheet.rows.length;
const numbered = ([row, col]) => row * n + col;
const rowOf = (square) => Math.floor(square / n);
const storageKey = `queens-tui ${sheet.code}`;
const answers = sheet.questions.map(() => []);
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
const CROWN = '<svg viewBox="-.5 -.5 1 1" aria-hidden="true"><use href="#crown"/></svg>';

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// A browser may refuse storage to a file. The address then keeps the answers over a reload.
function save() {
  const saved = JSON.stringify(answers);
  try {
    localStorage.setItem(storageKey, saved);
  } catch {
    location.replace(`#${encodeURIComponent(saved)}`);
  }
}

function restore() {
  let saved;
  try {
    saved = localStorage.getItem(storageKey);
  } catch {}
  try {
    const kept = JSON.parse(saved ?? decodeURIComponent(location.hash.slice(1)));
    answers.forEach((answer, at) => answer.push(...kept[at]));
  } catch {}
}

// The answer line, as line.py reads it.

const openRows = ({ queens }) =>
  sheet.rows.map((_, row) => row).filter((row) => !queens.some(([taken]) => taken === row));

function numbersOf(question, answer) {
  const blank = sheet.letters.length - 1;
  if (!sheet.puzzles) return answer.length ? [rowOf(answer[0]), answer[0] % n] : [blank, blank];
  return openRows(question).map((row) => {
    const square = answer.find((one) => rowOf(one) === row);
    return square === undefined ? blank : square % n;
  });
}

function answerLine() {
  const numbers = sheet.questions.flatMap((question, at) => numbersOf(question, answers[at]));
  const body = sheet.code + numbers.map((number) => sheet.letters[number]).join("");
  const total = [...body].reduce((sum, one) => (sum * 37 + sheet.letters.indexOf(one) + 1) % 1048573, 0);
  const checksum = [15, 10, 5, 0].map((shift) => sheet.letters[(total >> shift) & 31]).join("");
  return ["NQ", ...(body + checksum).match(/.{1,4}/g)].join("-");
}

function showLine() {
  const needed = (question) => (sheet.puzzles ? openRows(question).length : 1);
  const open = sheet.questions.flatMap((one, at) => (answers[at].length < needed(one) ? [at + 1] : []));
  byId("line").value = answerLine();
  byId("copy").textContent = "Copy the line";
  byId("progress").textContent = open.length
    ? `Still to answer: question${open.length > 1 ? "s" : ""} ${open.join(", ")}.`
    : "Every question is answered. Copy this line, and paste it where your teacher asks for it.";
}

// A question.

function addQuestion(question, at) {
  const queens = new Set(question.queens.map(numbered));
  const marked = new Set(question.marked.map(numbered));
  const labels = new Map(question.labels.map((one) => [numbered(one), one[2]]));
  const wordSquares = Object.values(question.words).map(numbered);
  const nameOf = (square) => sheet.squares[rowOf(square)][square % n];
  const said = element("p", { role: "status" });

  function choose(square) {
    if (sheet.puzzles && !openRows(question).includes(rowOf(square))) {
      said.textContent = "That row has a given queen, which must stay.";
      return;
    }
    // Choosing a queen where one is to be moved says that none can be.
    if (question.words.stuck && queens.has(square)) square = numbered(question.words.stuck);
    const kept = answers[at].filter((one) => sheet.puzzles && rowOf(one) !== rowOf(square));
    answers[at] = answers[at].includes(square) ? kept : [...kept, square];
    save();
    show();
  }

  function move(event, square) {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    const within = (value) => Math.max(0, Math.min(n - 1, value));
    const [down, across] = ARROWS[event.key];
    cells[numbered([within(rowOf(square) + down), within((square % n) + across)])].focus();
  }

  const cells = Array.from({ length: n * n }, (_, square) => element("button", {
    tabIndex: square ? -1 : 0,
    disabled: question.wordsOnly,
    onclick: () => choose(square),
    onkeydown: (event) => move(event, square),
    onfocus: () => cells.forEach((cell, other) => { cell.tabIndex = other === square ? 0 : -1; }),
  }));
  const words = Object.keys(question.words).map((word, place) =>
    element("button", { className: "word", onclick: () => choose(wordSquares[place]) }, word));

  function show() {
    const answer = answers[at];
    const word = wordSquares.indexOf(answer[0]);
    cells.forEach((cell, square) => {
      const chosen = word < 0 && answer.includes(square);
      const hasQueen = queens.has(square) || (chosen && sheet.puzzles);
      const notes = [hasQueen && "queen", labels.get(square), marked.has(square) && "marked"];
      if (hasQueen) cell.innerHTML = CROWN;
      else cell.textContent = labels.get(square) ?? "";
      cell.classList.toggle("dark", (rowOf(square) + (square % n)) % 2);
      cell.classList.toggle("marked", marked.has(square));
      cell.classList.toggle("added", chosen && sheet.puzzles);
      cell.setAttribute("aria-pressed", chosen);
      cell.setAttribute("aria-label", [nameOf(square), ...notes].filter(Boolean).join(", "));
    });
    words.forEach((button, place) => button.setAttribute("aria-pressed", place === word));
    const chosen = words[word]?.textContent ?? (answer.length ? nameOf(answer[0]) : "none yet");
    said.textContent = sheet.puzzles
      ? `Queens added: ${answer.length} of ${openRows(question).length}.`
      : `Your answer: ${chosen}.`;
    showLine();
  }

  const board = element("div", { className: "board", role: "group" },
    ...["", ...sheet.columns].map((label) => element("span", { ariaHidden: true }, label)),
    ...sheet.rows.flatMap((label, row) =>
      [element("span", { ariaHidden: true }, label), ...cells.slice(row * n, row * n + n)]));
  board.setAttribute("aria-label", `Board of question ${at + 1}`);
  byId("questions").append(element("section", {},
    element("h2", {}, `Question ${at + 1}`), element("p", {}, question.prompt),
    board, element("div", {}, ...words, said)));
  show();
}

byId("copy").addEventListener("click", () => {
  byId("line").select();
  // The newer clipboard interface is closed to pages that are opened as files on some phones.
  byId("copy").textContent = document.execCommand("copy") ? "Copied" : "Now copy the selected line";
});
document.body.style.setProperty("--n", n);
restore();
sheet.questions.forEach(addQuestion);
