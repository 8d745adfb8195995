"""A class's sheets, with their key."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from queens_tui.answers.model import Student
from queens_tui.engine.phrases import By, Convention
from queens_tui.engine.problem import Problem
from queens_tui.engine.solvers.base import Solver
from queens_tui.export.pictures import scene_for
from queens_tui.export.pictures.marks import Mark, barred_marks, marks_of, placed
from queens_tui.export.pictures.symbols import Symbol
from queens_tui.homework.marks import file_stems
from queens_tui.homework.worksheets.exercises import Exercise
from queens_tui.homework.worksheets.instructions import instructions
from queens_tui.homework.worksheets.key import VERSION, Key, KeyQuestion, KeySheet
from queens_tui.homework.worksheets.line import CODE_LENGTH, letters_of, write_line
from queens_tui.view.scene import Scene


class Worksheets(NamedTuple):
    title: str
    rule: str
    key: Key
    exercises: list[list[Exercise]]
    """Of each of the key's sheets."""

    def board(self, exercise: Exercise) -> tuple[Scene, list[Mark]]:
        """A question's squares, and its marks, none of which tells an answer."""
        key, seen = self.key, self.key.names.seen
        labels = {seen(square): label for square, label in exercise.labels.items()}
        scene = replace(scene_for(exercise.queens, Convention(key.by, key.labels)), barred=labels)
        asked = placed(scene, Symbol("asked"), map(seen, exercise.about))
        return scene, [*marks_of(scene, plain=True), *barred_marks(scene), *asked]


def assemble(
    problem: Problem,
    solver: Solver | None,
    students: Sequence[Student] | None,
    pool: Sequence[Exercise],
    exercises: list[list[Exercise]],
    seed: int,
    suffix: str,
) -> Worksheets:
    """With no `solver` they are puzzles, and with no `students` they are numbered.

    The sheets' `exercises` were drawn from `pool`.
    """
    digits = len(str(len(exercises)))
    owners = students or [Student(f"Sheet {at + 1:0{digits}}") for at in range(len(exercises))]
    sheets, codes = [], set[str]()
    # The same boards by columns have other answers.
    turned = " by columns" if problem.convention.by is By.COLUMNS else ""
    for owner, stem, own in zip(owners, file_stems(list(owners)), exercises, strict=True):
        questions = [_question(one, problem) for one in own]
        boards = [question.queens for question in questions]
        codes.add(code := _code(f"{owner.name}{owner.id}{boards}{turned}", codes))
        numbers = [number for one in questions for number in _numbers(one, solver is None)]
        line = write_line(code, numbers)
        file, id, email = f"sheets/{stem}.{suffix}", owner.id or None, owner.email or None
        sheets.append(KeySheet(owner.name, id, email, file, code, line, questions))
    by, labels = problem.convention.by, problem.convention.labels
    algorithm = solver.algorithm if solver else None
    key = Key(VERSION, problem.n, algorithm, seed, by, labels, bool(students), sheets)
    title = f"{problem.n} queens by {solver.name}" if solver else f"Puzzles with {problem.n} queens"
    rule, exercises = instructions(solver, pool, exercises)
    return Worksheets(title, rule, key, exercises)


def _numbers(question: KeyQuestion, is_puzzle: bool) -> Sequence[int]:
    """A decision is its row and column. A puzzle is the column of each row that was filled."""
    return [col for _, col in sorted(question.answers)] if is_puzzle else question.answers[0]


def _question(exercise: Exercise, problem: Problem) -> KeyQuestion:
    seen = problem.names.seen
    answers = sorted(map(seen, exercise.answers))
    words = {word: seen(square) for word, square in exercise.words.items()}
    # The line then uses the word, as a student would.
    answers.sort(key=lambda square: square not in words.values())
    return KeyQuestion(exercise.queens, answers, exercise.kind, words, exercise.seed, exercise.step)


def _code(sheet: str, used: set[str]) -> str:
    """It comes from what is on the sheet, so that another homework's line does not fit."""
    digest = hashlib.sha256(sheet.encode(errors="replace")).hexdigest()
    code = letters_of(int(digest, 16), CODE_LENGTH)
    return _code(digest, used) if code in used else code
