"""Marking answer lines by a key. A line that may not be its student's own gets no mark."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from msgspec import Struct

from queens_tui.answers.model import Student
from queens_tui.engine.board import Board, Queens, Square, attack
from queens_tui.engine.phrases import Convention
from queens_tui.engine.problem import Problem
from queens_tui.engine.runs.spec import RunSpec
from queens_tui.homework.marks import Mark, full_name, plain_id, spellings
from queens_tui.homework.worksheets.key import Key, KeyQuestion, KeySheet
from queens_tui.homework.worksheets.line import AnswerLine, lines_in, looks_like_line
from queens_tui.homework.worksheets.printing import right_answers
from queens_tui.homework.worksheets.responses import Response
from queens_tui.learn.positions import positions_from
from queens_tui.solving import make_solver
from queens_tui.text import listed


class MarkedSheet(Struct, frozen=True):
    mark: Mark
    wrong: dict[int, str] = {}
    """The reason for each wrong answer, by its question's number."""
    handed_in: bool = True


def mark_responses(responses: Sequence[Response], key: Key) -> list[MarkedSheet]:
    """One for each student who answered, and then one for each on the key who did not."""
    marker = _Marker(key)
    grouped: dict[object, list[Response]] = defaultdict(list)
    for response in (part for one in responses for part in marker.separated(one)):
        own = marker.sheet_of(response)
        grouped[own.code if own else response.student].append(response)
    lines = {who: marker.lines(some) for who, some in grouped.items()}
    users = Counter(code for some in lines.values() for code in {line.code for line in some})
    marker.find_reasons(line for some in lines.values() for line in some)
    marked = [marker.mark(grouped[who], lines[who], users) for who in grouped]
    absent = [sheet for sheet in key.sheets if key.named and sheet.code not in grouped]
    missing = (Mark(sheet.student, None, "no answer line was handed in") for sheet in absent)
    return marked + [MarkedSheet(mark, handed_in=False) for mark in missing]


class _Marker:
    def __init__(self, key: Key) -> None:
        self._key, self._sheets = key, {sheet.code: sheet for sheet in key.sheets}
        questions = key.sheets[0].questions if key.sheets else []
        self._length = sum(2 if key.algorithm else len(one.answers) for one in questions)
        self._reasons: dict[tuple[int, Queens, int, Square], str] = {}
        """Why a square is wrong, by the run's seed, its board and its step."""
        self._by_id: dict[str, list[KeySheet]] = defaultdict(list)
        self._by_name: dict[str, list[KeySheet]] = defaultdict(list)
        for sheet in key.sheets if key.named else ():
            for id in {sheet.id, sheet.email} - {None}:
                self._by_id[plain_id(id or "")].append(sheet)
            for name in spellings(sheet.name) | spellings(full_name(sheet.student)):
                self._by_name[name].append(sheet)

    def lines(self, responses: Sequence[Response]) -> list[AnswerLine]:
        found = (line for one in responses for line in lines_in(one.text, self._length))
        return list(dict.fromkeys(found))

    def separated(self, response: Response) -> Iterator[Response]:
        """Text that names no student may hold the lines of many, which then name them."""
        rows = [row for row in response.text.splitlines() if looks_like_line(row)]
        if not response.is_unnamed or self._named(response.student) or len(rows) < 2:
            yield response
            return
        for number, row in enumerate(rows, 1):
            place = Student(f"{response.student.name}, answer line {number}")
            yield response._replace(student=place, text=row)

    def sheet_of(self, response: Response) -> KeySheet | None:
        """The one that was made for its student."""
        named = self._named(response.student)
        used = [
            self._sheets[one.code] for one in self.lines([response]) if one.code in self._sheets
        ]
        if not named and response.is_unnamed and self._key.named:
            named = used
        elif len(named) > 1:
            named = [sheet for sheet in named if sheet in used]  # Of namesakes, the line tells.
        return named[0] if len({sheet.code for sheet in named}) == 1 else None

    def _named(self, student: Student) -> list[KeySheet]:
        ids = (plain_id(one) for one in (student.id, student.email, student.name) if one)
        by_id = [sheet for id in ids for sheet in self._by_id.get(id, ())]
        names = sorted(spellings(student.name))
        by_name = [sheet for name in names for sheet in self._by_name.get(name, ())]
        # A course system's own number may happen to be another student's ID.
        named = [sheet for sheet in by_id if sheet in by_name] or by_name or by_id
        return list({sheet.code: sheet for sheet in named}.values())

    def mark(
        self, responses: list[Response], lines: list[AnswerLine], users: Counter[str]
    ) -> MarkedSheet:
        first, own = responses[0], self.sheet_of(responses[0])
        student = own.student if own and not first.system else first.student
        if problem := self._why_unmarked(responses, own, lines, users):
            return MarkedSheet(Mark(student, None, problem, first.system))
        sheet = own or self._sheets[lines[0].code]
        attempts = [self._wrong_answers(sheet, line) for line in lines if line.code == sheet.code]
        total, wrong = len(sheet.questions), attempts[-1]
        if len(scores := {total - len(one) for one in attempts}) > 1:
            each = listed(map(str, sorted(scores)), "and")
            problem = f"several lines were handed in, with {each} of {total} right"
            return MarkedSheet(Mark(student, None, problem, first.system))
        reason = " ".join(f"Question {number}: {why}" for number, why in wrong.items())
        return MarkedSheet(Mark(student, 1 - len(wrong) / total, reason, first.system), wrong)

    def _why_unmarked(
        self,
        responses: list[Response],
        own: KeySheet | None,
        lines: list[AnswerLine],
        users: Counter[str],
    ) -> str:
        if not lines:
            if any(looks_like_line(one.text) for one in responses):
                return "the line is mistyped or cut short: ask for it to be copied again"
            problems = (one.problem for one in responses if one.problem)
            return next(problems, "it holds no answer line")
        if own and any(line.code == own.code for line in lines):
            return ""
        if (sheet := self._sheets.get(lines[0].code)) is None:
            return "the line is from no sheet of this key"
        whose = full_name(sheet.student)
        if self._key.named:
            unknown = "" if own else ", and this student is not on the key"
            return f"the line is from the sheet of {whose}{unknown}"
        if len({line.code for line in lines}) > 1:
            return "the lines are from several sheets"
        return f"another student also answered {whose}" if users[sheet.code] > 1 else ""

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
