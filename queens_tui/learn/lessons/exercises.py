"""A stop's exercise for its page, with every answer and reason worked out beforehand."""

from collections.abc import Iterator, Mapping
from contextlib import closing
from itertools import combinations, product

from msgspec.structs import replace

from queens_tui.engine.board import Board, Queens, Square, attack
from queens_tui.engine.phrases import solved
from queens_tui.engine.problem import Problem
from queens_tui.engine.runs.run import Run
from queens_tui.engine.runs.spec import RunSpec
from queens_tui.engine.solvers.questions import PINNED
from queens_tui.export.page.board import NumberedKeys, PageBoard, PageMark
from queens_tui.export.pictures import MAX_SQUARES
from queens_tui.export.pictures.marks import Mark, count_marks, marks_of, placed
from queens_tui.export.pictures.symbols import Symbol
from queens_tui.helpers.errors import QueensError
from queens_tui.learn.dealing import ALL_LISTED_UP_TO, completions
from queens_tui.learn.followed_search import FollowedSearch
from queens_tui.learn.hints import advise
from queens_tui.learn.lessons.model import Stop
from queens_tui.learn.positions import PracticePosition, choose_positions
from queens_tui.view.frame import scene_of_position
from queens_tui.view.request import ViewRequest
from queens_tui.view.scene import Scene, Window

Reply = tuple[int, list[PageMark]]
"""The number of a text, and its marks."""


def exercise_of(stop: Stop, spec: RunSpec) -> dict[str, object]:
    """A square is its number on the board as it is seen: row * N + column."""
    return _Practice(spec).data(stop) if stop.practice else _play(stop, spec)


def _scene(queens: Queens, problem: Problem) -> Scene:
    return scene_of_position(Board.of(queens), problem, ViewRequest(cells=MAX_SQUARES))[0]


def _number(square: Square, n: int) -> int:
    return square[0] * n + square[1]


class _Practice:
    def __init__(self, spec: RunSpec) -> None:
        self._spec, self._problem = spec, spec.solver.problem
        self._seen = self._problem.names.seen
        self._empty = Scene(spec.n, Window(0, 0, spec.n))
        self._board, self._texts = PageBoard(), NumberedKeys[str]()

    def data(self, stop: Stop) -> dict[str, object]:
        if not (positions := choose_positions(self._spec, stop.questions, stop.step)):
            raise QueensError("this search has nothing left to decide")
        questions = list(map(self._question, positions))
        board = self._board.data_to_choose_on(_scene(positions[0].queens, self._problem))
        return {"questions": questions, "texts": list(self._texts), "board": board}

    def _question(self, position: PracticePosition) -> dict[str, object]:
        asked, seen, n = position.question, self._seen, self._spec.n
        barred = {seen(square): label for square, label in asked.barred.items()}
        scene = replace(_scene(position.queens, self._problem), barred=barred)
        clue, wrong = asked.clue, {}
        for square in product(range(n), range(n)):
            if square not in asked.allowed and (violation := asked.violation(square)):
                lines = tuple((seen(start), seen(end)) for start, end in violation.lines)
                marks = marks_of(replace(self._empty, reasons=lines))
                marks += self._counts(scene, violation.counts)
                marks += self._on("chosen", [square])
                wrong[_number(seen(square), n)] = self._reply(violation.reason, marks)
        shown = [*self._on("marked", list(clue.marked)), *self._on("refused", list(clue.crossed))]
        return {
            "prompt": f"{asked.prompt.strip()} {asked.background}".strip(),
            "marks": self._board.numbered([*marks_of(scene), *self._on("asked", asked.about(n))]),
            "words": {word: seen(square) for word, square in asked.words.items()},
            "wordsOnly": asked.proposed is not None,
            "hints": [
                self._reply(asked.hint, []),
                self._reply(clue.text, [*shown, *self._counts(scene, clue.counts)]),
            ],
            "answer": _number(seen(asked.allowed[0]), n),
            "right": {
                _number(seen(square), n): self._after(position, square) for square in asked.allowed
            },
            "wrong": wrong,
        }

    def _after(self, position: PracticePosition, answer: Square) -> Reply:
        """The board that a right answer makes, and why it is right."""
        with closing(FollowedSearch(position.spec, position.step)) as search:
            search.go_on(answer)
            queens = tuple(search.board.queens)
        asked, marks = position.question, marks_of(_scene(queens, self._problem))
        words = [word for word, square in asked.words.items() if square in asked.allowed]
        marks += self._on("right", [] if words else [answer])
        named = words[0] if words else self._problem.names.square(answer)
        return self._reply(f"The answer is {named}. {asked.reason or asked.hint}", marks)

    def _on(self, kind: str, squares: list[Square]) -> list[Mark]:
        return placed(self._empty, Symbol(kind), map(self._seen, squares))

    def _counts(self, scene: Scene, counts: Mapping[Square, int]) -> Iterator[Mark]:
        turned = {self._seen(square): count for square, count in counts.items()}
        return count_marks(replace(scene, counts=turned), "what the search counts for the square")

    def _reply(self, text: str, marks: list[Mark]) -> Reply:
        return self._texts[text], self._board.numbered(marks)


def _play(stop: Stop, spec: RunSpec) -> dict[str, object]:
    n, problem, board = spec.n, spec.solver.problem, PageBoard()
    if n > ALL_LISTED_UP_TO:
        raise QueensError(f"a page has a board to play on for N up to {ALL_LISTED_UP_TO}")
    with Run(spec, watched=False) as run:
        run.seek(stop.step)
        scene = _scene(tuple(run.board.queens), problem)
    names, pinned, pairs = problem.names, sorted(scene.pinned), {}
    for ends in combinations(product(range(n), range(n)), 2):
        if attack(*ends):
            first, second = (_number(square, n) for square in ends)
            pairs[f"{first},{second}"] = {
                "ends": (first, second),
                "line": board.numbered(marks_of(Scene(n, scene.window, lines=(ends,)))),
                "text": f"The queens {scene.names.clash(*ends)}.",
            }
    solutions = [sorted(_number(square, n) for square in found) for found in completions(n, pinned)]
    kinds = "queen", "attacked", "pin", "solved", "marked"
    return {
        "start": [_number(square, n) for square in sorted(scene.queens)],
        "pinned": [_number(square, n) for square in pinned],
        "pairs": pairs,
        "solutions": solutions,
        "symbols": {kind: board.symbols[Symbol(kind)] for kind in kinds},
        "board": board.data_to_choose_on(scene),
        "says": {
            "how": "Choose a square to put a queen on it, and again to lift the queen.",
            "solved": solved(n),
            "pinned": PINNED.reason,
            "full": f"All {n} queens are on the board. Lift one first.",
            "impossible": "" if solutions else advise(pinned, len(pinned), names).text,
            "possible": "This board can still be completed. Ask again to see a square.",
            "place": "Put a queen on the marked square:",
            "lift": "This board cannot be completed. Lift the marked queen, at",
        },
    }
