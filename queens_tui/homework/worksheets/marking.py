"""Marking answer lines by a key. A line that may not be its student's own gets no mark."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice

from msgspec import Struct

from queens_tui.engine.board import Board, Queens, Square, attack
from queens_tui.engine.phrases import Convention
from queens_tui.engine.problem import Problem
from queens_tui.engine.runs.spec import RunSpec
from queens_tui.helpers.text import listed
from queens_tui.homework.marks import Mark, full_name
from queens_tui.homework.worksheets.key import Key, KeyQuestion, KeySheet
from queens_tui.homework.worksheets.line import AnswerLine, looks_like_line
from queens_tui.homework.worksheets.owners import Basis, Respondent, respondents
from queens_tui.homework.worksheets.printing import right_answers
from queens_tui.homework.worksheets.responses import Response
from queens_tui.learn.positions import positions_from
from queens_tui.solving import make_solver


class MarkedSheet(Struct, frozen=True):
    mark: Mark
    wrong: dict[int, str] = {}
    """The reason for each wrong answer, by its question's number."""
    handed_in: bool = True
    known_by_line: bool = False
    """Whether only the line says whose these points are."""


def mark_responses(responses: Sequence[Response], key: Key) -> list[MarkedSheet]:
    """One for each student who answered, and then one for each on the key who did not."""
    found = respondents(responses, key)
    marker = _Marker(key, found)
    marker.find_reasons(line for respondent in found for line in respondent.lines)
    present = {respondent.sheet.code for respondent in found if respondent.sheet}
    absent = [sheet for sheet in key.sheets if key.named and sheet.code not in present]
    missing = (Mark(sheet.student, None, "no answer line was handed in") for sheet in absent)
    return [*map(marker.mark, found), *(MarkedSheet(mark, handed_in=False) for mark in missing)]


class _Marker:
    def __init__(self, key: Key, found: Sequence[Respondent]) -> None:
        self._key, self._sheets = key, {sheet.code: sheet for sheet in key.sheets}
        self._reasons: dict[tuple[int, Queens, int, Square], str] = {}
        """Why a square is wrong, by the run's seed, its board and its step."""
        self._users = Counter(code for who in found for code in {line.code for line in who.lines})
        self._claimants: dict[str, list[Respondent]] = defaultdict(list)
        for respondent in found:
            if respondent.sheet:
                self._claimants[respondent.sheet.code].append(respondent)

    def mark(self, respondent: Respondent) -> MarkedSheet:
        first, lines = respondent.responses[0], respondent.lines
        own = respondent.sheet if self._is_owner(respondent) else None
        student = own.student if own and not first.system else first.student
        if problem := self._why_unmarked(respondent):
            return MarkedSheet(Mark(student, None, problem, first.system))
        sheet = own or self._sheets[lines[0].code]
        attempts = [self._wrong_answers(sheet, line) for line in lines if line.code == sheet.code]
        total, wrong = len(sheet.questions), attempts[-1]
        if len(scores := {total - len(attempt) for attempt in attempts}) > 1:
            each = listed(map(str, sorted(scores)), "and")
            problem = f"several lines were handed in, with {each} of {total} right"
            return MarkedSheet(Mark(student, None, problem, first.system))
        reason = " ".join(f"Question {number}: {why}" for number, why in wrong.items())
        mark = Mark(student, 1 - len(wrong) / total, reason, first.system)
        return MarkedSheet(mark, wrong, known_by_line=bool(own) and respondent.basis is Basis.LINE)

    def _is_owner(self, respondent: Respondent) -> bool:
        """Whether nobody else has as good a claim to the sheet."""
        if respondent.sheet is None:
            return False
        rivals = (who for who in self._claimants[respondent.sheet.code] if who is not respondent)
        claim = respondent.basis, respondent.has_own_line
        return all(claim > (rival.basis, rival.has_own_line) for rival in rivals)

    def _why_unmarked(self, respondent: Respondent) -> str:
        responses, lines = respondent.responses, respondent.lines
        if not lines:
            if any(looks_like_line(response.text) for response in responses):
                return "the line is mistyped or cut short: ask for it to be copied again"
            problems = (response.problem for response in responses if response.problem)
            return next(problems, "it holds no answer line")
        if respondent.sheet and respondent.has_own_line:
            if self._is_owner(respondent):
                return ""
            return f"the sheet of {full_name(respondent.sheet.student)} may be another student's"
        if (sheet := self._sheets.get(lines[0].code)) is None:
            return "the line is from no sheet of this key"
        whose = full_name(sheet.student)
        if self._key.named:
            unknown = "" if respondent.sheet else ", and no sheet is surely this student's"
            return f"the line is from the sheet of {whose}{unknown}"
        if len({line.code for line in lines}) > 1:
            return "the lines are from several sheets"
        return f"another student also answered {whose}" if self._users[sheet.code] > 1 else ""

    def find_reasons(self, lines: Iterable[AnswerLine]) -> None:
        """Plays each run once, however many wrong decisions were given in it."""
        key = self._key
        if key.algorithm is None:
            return
        wrong: dict[int, dict[int, set[Square]]] = defaultdict(lambda: defaultdict(set))
        for line in (line for line in lines if line.code in self._sheets):
            squares = zip(line.numbers[::2], line.numbers[1::2], strict=True)
            for question, square in zip(self._sheets[line.code].questions, squares, strict=False):
                if square not in question.answers and max(square) < key.n:
                    wrong[question.seed or 0][question.step or 0].add(square)
        problem = Problem(key.n, convention=Convention(key.by, key.labels))
        for seed, steps in wrong.items():
            solver, last = make_solver(key.algorithm, problem), max(steps)
            for position in positions_from(RunSpec(solver, seed, solver.finds_all), min(steps)):
                for square in steps.get(position.step, ()):
                    if violation := position.question.violation(key.names.seen(square)):
                        self._reasons[seed, position.queens, position.step, square] = (
                            violation.reason
                        )
                if position.step >= last:
                    break

    def _wrong_answers(self, sheet: KeySheet, line: AnswerLine) -> dict[int, str]:
        numbers, wrong = iter(line.numbers), {}
        for number, question in enumerate(sheet.questions, 1):
            if self._key.algorithm:
                why = self._against_decision(question, (next(numbers), next(numbers)))
            else:
                rows = sorted(row for row, _ in question.answers)
                added = list(zip(rows, islice(numbers, len(rows)), strict=True))
                why = self._against_completion(question, added)
            if why:
                wrong[number] = f"{why} Right: {right_answers(question, self._key)}."
        return wrong

    def _against_decision(self, question: KeyQuestion, square: Square) -> str:
        key = self._key
        if square in question.answers:
            return ""
        if max(square) >= key.n:
            return "It was not answered."
        words = (word for word, meant in question.words.items() if meant == square)
        given = f"The answer was {next(words, key.names.square(key.names.seen(square)))}."
        reason = self._reasons.get(
            (question.seed or 0, question.queens, question.step or 0, square)
        )
        return f"{given} {reason}" if reason else given

    def _against_completion(self, question: KeyQuestion, added: list[Square]) -> str:
        key = self._key
        if sorted(added) == sorted(question.answers):
            return ""
        placed = [key.names.seen(square) for square in added if square[1] < key.n]
        queens = [*Board.of(question.queens).squares(), *placed]
        for at, queen in enumerate(queens):
            for other in queens[:at]:
                if attack(other, queen):
                    return f"The queens {key.names.clash(other, queen)}."
        return (
            f"Only {len(placed)} of {len(added)} queens were added."
            if placed
            else "It was not answered."
        )
