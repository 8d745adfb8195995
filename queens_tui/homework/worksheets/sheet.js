// Each question's answer is a list of squares.
const n = page.board.side;
const numbered = ([row, col]) => row * n + col;
const rowOf = (square) => Math.floor(square / n);
const storageKey = `queens-tui ${page.code}`;
let answers = page.questions.map(() => []);
let isInAddress = location.hash.startsWith("#%5B");

// A browser may refuse storage to a file. The address then keeps the answers over a reload.
function save() {
  const saved = JSON.stringify(answers);
  try {
    if (!isInAddress) localStorage.setItem(storageKey, saved);
  } catch {
    isInAddress = true;
  }
  if (isInAddress) location.replace(`#${encodeURIComponent(saved)}`);
}

// Another tab may have saved answers, so this comes before every change.
function restore() {
  try {
    const kept = JSON.parse(isInAddress ? decodeURIComponent(location.hash.slice(1)) : localStorage.getItem(storageKey));
    answers = answers.map((_, at) => [...kept[at]]);
  } catch {}
}

// The answer line, as line.py reads it.

const openRows = ({ queens }) =>
  page.board.rows.map((_, row) => row).filter((row) => !queens.some(([taken]) => taken === row));

function numbersOf(question, answer) {
  const blank = page.letters.length - 1;
  if (!page.puzzles) return answer.length ? [rowOf(answer[0]), answer[0] % n] : [blank, blank];
  return openRows(question).map((row) => {
    const square = answer.find((one) => rowOf(one) === row);
    return square === undefined ? blank : square % n;
  });
}

function answerLine() {
  const numbers = page.questions.flatMap((question, at) => numbersOf(question, answers[at]));
  const body = page.code + numbers.map((number) => page.letters[number]).join("");
  const total = [...body].reduce((sum, one) => (sum * 37 + page.letters.indexOf(one) + 1) % 1048573, 0);
  const checksum = [15, 10, 5, 0].map((shift) => page.letters[(total >> shift) & 31]).join("");
  return ["NQ", ...(body + checksum).match(/.{1,4}/g)].join("-");
}

function showLine() {
  const needed = (question) => (page.puzzles ? openRows(question).length : 1);
  const open = page.questions.flatMap((one, at) => (answers[at].length < needed(one) ? [at + 1] : []));
  byId("line").value = answerLine();
  byId("line").rows = 1 + Math.ceil(byId("line").value.length / 60);
  byId("copy").textContent = "Copy the line";
  byId("progress").textContent = open.length
    ? `Still to answer: question${open.length > 1 ? "s" : ""} ${open.join(", ")}.`
    : "Every question is answered. Copy this line, and paste it where your teacher asks for it.";
}

// A question.

// Gives the function that shows its answer.
function addQuestion(question, at) {
  const queens = new Set(question.queens.map(numbered));
  const wordSquares = Object.values(question.words).map(numbered);
  const said = html("p", { role: "status" });
  const board = new Board(page.board, choose);
  const words = Object.keys(question.words).map((word, place) =>
    button(word, () => choose(wordSquares[place]), { class: "word" }));

  function choose(square) {
    if (page.puzzles && !openRows(question).includes(rowOf(square))) {
      said.textContent = "That row has a given queen, which must stay.";
      return;
    }
    // Choosing a queen where one is to be moved says that none can be.
    if (question.words.stuck && queens.has(square)) square = numbered(question.words.stuck);
    // The choice is about the board that is in view, which another tab may have overtaken.
    const clears = answers[at].includes(square);
    restore();
    const isReplaced = (other) => (page.puzzles ? rowOf(other) === rowOf(square) : true);
    const kept = answers[at].filter((other) => (clears ? other !== square : !isReplaced(other)));
    answers[at] = clears ? kept : [...kept, square];
    save();
    showAll();
  }

  function inWords(answer, word) {
    if (page.puzzles) return `Queens added: ${answer.length} of ${openRows(question).length}.`;
    return `Your answer: ${words[word]?.textContent ?? page.board.squares[answer[0]] ?? "none yet"}.`;
  }

  for (const cell of board.cells) cell.disabled = question.wordsOnly;
  filled(board.element, { role: "group", "aria-label": `Board of question ${at + 1}` }, []);
  byId("questions").append(html("section", {},
    html("h2", {}, `Question ${at + 1}`), html("p", {}, question.prompt),
    board.element, html("div", {}, ...words, said)));

  return () => {
    const answer = answers[at];
    const word = wordSquares.indexOf(answer[0]);
    const chosen = word < 0 ? answer : [];
    board.show([...question.marks, ...chosen.map((square) => [page.answerSymbol, ...board.place(square)])]);
    board.cells.forEach((cell, square) => { cell.ariaPressed = chosen.includes(square); });
    words.forEach((element, place) => { element.ariaPressed = place === word; });
    said.classList.toggle("unanswered", !answer.length);
    const text = inWords(answer, word);
    if (said.textContent !== text) said.textContent = text;
  };
}

function showAll() {
  for (const show of questions) show();
  showLine();
}

function catchUp() {
  restore();
  showAll();
}

byId("copy").addEventListener("click", () => {
  catchUp();
  byId("line").select();
  // The newer clipboard interface is closed to pages that are opened as files on some phones.
  byId("copy").textContent = document.execCommand("copy") ? "Copied" : "Now copy the selected line";
});
document.body.style.setProperty("--n", n);
byId("key").append(...keyItems(page.board));
const questions = page.questions.map(addQuestion);
for (const event of ["storage", "pageshow", "focus"]) window.addEventListener(event, catchUp);
catchUp();
