// A stop's exercise. Every answer, reason and solution is looked up in the data of exercises.py.

function say(text, tone = "") {
  byId("reply").replaceChildren(...withCode(text));
  byId("reply").className = tone;
}

// Buttons are replaced as the exercise goes on, so the keyboard's place is kept by hand.
function offer(...buttons) {
  const hadFocus = byId("offers").contains(document.activeElement);
  byId("offers").replaceChildren(...buttons);
  if (hadFocus) buttons[0].focus();
}

function openPractice({ board: data, questions, texts }) {
  const board = mountBoard(data, answer);
  let at, question, hints, isHelped, isOver, firstTries;

  function ask(index) {
    question = questions[at = index];
    if (!at) firstTries = 0;
    hints = 0;
    isHelped = isOver = false;
    byId("prompt").textContent = `Question ${at + 1} of ${questions.length}. ${question.prompt}`;
    for (const cell of board.cells) cell.disabled = question.wordsOnly;
    const words = Object.entries(question.words).map(([word, square]) =>
      button(word, () => answer(board.square(...square)), { class: "word" }));
    offer(...words, button("hint", hint, { id: "hint" }), button("show answer", () => finish(question.answer)));
    showMarks(question.marks);
    say("");
  }

  function hint() {
    const [text, marks] = question.hints[Math.min(hints++, question.hints.length - 1)];
    isHelped = true;
    showMarks([...question.marks, ...marks]);
    say(texts[text]);
  }

  function answer(square) {
    if (isOver) return;
    if (question.right[square]) {
      firstTries += !isHelped;
      finish(square, "Right. ");
      return;
    }
    const [text, marks] = question.wrong[square];
    isHelped = true;
    showMarks([...question.marks, ...marks]);
    say(`Not quite. ${texts[text]}`, "bad");
  }

  function finish(square, praise = "") {
    const [text, marks] = question.right[square];
    const isLast = at + 1 === questions.length;
    const score = isLast ? ` You got ${firstTries} of ${questions.length} right at the first try.` : "";
    isOver = true;
    showMarks(marks);
    say(praise + texts[text] + score, praise && "good");
    if (isLast) offer(...wayOn(), button("try again", () => ask(0)));
    else offer(button("next question", () => ask(at + 1), { class: "chief" }));
  }

  ask(0);
}

function openPlay({ board: data, start, pinned, symbols, pairs, solutions, says }) {
  const board = mountBoard(data, toggle);
  const on = (kind, squares) => squares.map((square) => [symbols[kind], ...board.place(square)]);
  let queens, hints;

  function draw(marked = []) {
    const sorted = [...queens].sort((first, second) => first - second);
    const attacks = sorted.flatMap((first) => sorted.flatMap((second) => pairs[`${first},${second}`] ?? []));
    const attacked = queens.filter((square) => attacks.some(({ ends }) => ends.includes(square)));
    const isSolved = queens.length === data.side && !attacks.length;
    showMarks([
      ...attacks.flatMap(({ line }) => line),
      ...on("attacked", attacked),
      ...on("queen", queens.filter((square) => !attacked.includes(square))),
      ...on("pin", pinned),
      ...on("solved", isSolved ? queens : []),
      ...on("marked", marked),
    ]);
    return { attacks, isSolved };
  }

  function change(squares) {
    queens = squares;
    hints = 0;
    const { attacks, isSolved } = draw();
    const latest = attacks.find(({ ends }) => ends.includes(queens.at(-1))) ?? attacks[0];
    const count = `Queens: ${queens.length} of ${data.side}. Attacks: ${attacks.length}.`;
    if (isSolved) say(says.solved, "good");
    else if (latest) say(`${count} ${latest.text}`, "bad");
    else say(count);
    offer(...(isSolved ? wayOn() : [button("hint", hint, { id: "hint" })]),
      button("start again", () => change(start)));
  }

  function toggle(square) {
    if (pinned.includes(square)) say(says.pinned, "bad");
    else if (queens.includes(square)) change(queens.filter((other) => other !== square));
    else if (queens.length === data.side) say(says.full, "bad");
    else change([...queens, square]);
  }

  // It leads to the solution that keeps most of the queens.
  function hint() {
    if (!solutions.length) return say(says.impossible);
    const kept = (solution) => queens.filter((square) => solution.includes(square)).length;
    const nearest = solutions.reduce((best, other) => (kept(other) > kept(best) ? other : best));
    const stray = queens.findLast((square) => !nearest.includes(square));
    if (stray === undefined && !hints++) return say(says.possible);
    const square = stray ?? nearest.find((other) => !queens.includes(other));
    draw([square]);
    say(`${stray === undefined ? says.place : says.lift} ${data.squares[square]}.`);
  }

  byId("prompt").textContent = says.how;
  change(start);
}
