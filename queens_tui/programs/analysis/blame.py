"""The lines of a program that a mistake comes from, where its trace shows them."""

import re
from collections.abc import Iterable, Sequence
from itertools import dropwhile, pairwise, takewhile

from queens_tui.engine.board import Board, Square
from queens_tui.engine.events import NOWHERE
from queens_tui.helpers.text import listed
from queens_tui.programs.analysis.records import RETURNED, Activation, Record
from queens_tui.programs.plan import Plan, Sizing

_ENOUGH = 60
_MOST_NAMED = 4


def direction(one: Square, other: Square) -> str:
    if one[1] == other[1]:
        return "|"
    return "/" if sum(one) == sum(other) else "\\"


class Blame:
    """A sentence that adds to a cause starts with a space, and is empty if nothing is known."""

    def __init__(self, plan: Plan | None) -> None:
        self._plan, self._seen, self.is_learning = plan or Plan("", Sizing.OWN), 0, True
        self._lines: set[int] = set()
        """The lines that test a square: the conditions that run before one is refused."""
        self._refusing: dict[str, int] = {}
        """The line that refuses a square which is attacked in only this direction."""
        self._strides: dict[int, Activation] = {}
        """A recursive call for each amount by which its numbers exceed its caller's."""

    def note_refusal(self, square: Square, board: Board, records: Sequence[Record]) -> None:
        """`records` are those of this square alone."""
        self._seen += 1
        self.is_learning = self._seen < _ENOUGH
        if lines := self._tests_among(records):
            self._lines.update(lines)
            directions = {direction(square, other) for other in board.attackers(*square)}
            if len(directions) == 1:
                self._refusing[directions.pop()] = lines[-1]

    def note_descent(self, call: Activation) -> None:
        """`call` has begun the next row."""
        if self.is_learning and call.caller and call.caller.function == call.function:
            titles = call.caller.title, call.title
            pairs = zip(*(re.findall(r"=(-?\d+)", title) for title in titles), strict=False)
            self._strides.setdefault(sum(int(new) - int(old) for old, new in pairs), call)

    def skipping_rows(self) -> str:
        if list(self._strides) != [2] or not (call := self._strides[2]).caller:
            return ""
        line = self.places([call.called_from - 1]).capitalize()
        return f" {line} goes from `{call.caller.title}` to `{call.title}`, past the one between."

    def letting_through(
        self, along: str, line: int, records: Sequence[Record]
    ) -> tuple[list[int], int, str]:
        """The tests that an attacked queen passed, and the line to blame if only one can be.

        `records` lead up to her placement at `line`.
        """
        tried = _since_loop(records)
        ran, idle = self._tests_among(tried), self._lines - set(self._refusing.values())
        lines = sorted(idle or self._lines or {*ran})
        lines = [self._refusing[along]] if along in self._refusing else lines
        end = _in_helper(tried)[-2:]
        ends_on_test = len(end) == 2 and self._tests_among(end) == [end[0].shown_line]
        returned_early = ends_on_test and not end[1].loops
        if returned_early or (len(end) == 2 and {*ran}.isdisjoint(lines)):
            lines = [record.shown_line for record in end]
            said = f" `{end[1].call.function}` lets her through at {self.places(lines)}."
            return lines, lines[-1], said
        if not lines:
            return [], NOWHERE, self.sources([line], records)
        if len(lines) > 1:
            return lines, NOWHERE, f" The tests at {self.places(lines)} let her through."
        sources = self.sources(lines, tried[1:])
        return lines, lines[0], f" The test at {self.places(lines)} lets her through.{sources}"

    def refusing(
        self, tried: Sequence[Record], earlier: Sequence[Record] = (), square: str = "it"
    ) -> tuple[int, str]:
        """`tried` are the records up to the refusal of one square."""
        tried = _since_loop(tried)
        if any(r.enters and r.call.function == tried[0].call.function for r in tried[1:]):
            return NOWHERE, ""  # It went deeper, though no queen was seen.
        if lines := self._tests_among(tried)[-1:]:
            sources = self.sources(lines, [*earlier, *tried[tried[0].loops :]])
            return lines[0], f" The test at {self.places(lines)} refuses {square}.{sources}"
        if not (helper := _in_helper(tried)):
            return NOWHERE, ""
        line, name = helper[-1].shown_line, helper[-1].call.function
        return line, f" `{name}` refuses {square} at {self.places([line])}."

    def sources(self, lines: list[int], records: Sequence[Record]) -> str:
        """The variables that these lines use, however indirectly, and where each was last set."""
        wanted, found = self.names_on(lines), dict[str, int]()
        for record in dropwhile(lambda later: later.shown_line not in lines, reversed(records)):
            line = record.shown_line
            for name in record.changed if line not in lines else ():
                if name.rpartition(".")[2] in wanted and name not in found:
                    found[name], wanted = line, wanted | self.names_on([line])
        named = [f"`{name}` from {self._plan.place(line)}" for name, line in found.items()]
        return f" That depends on {listed(named[:_MOST_NAMED], 'and')}." if named else ""

    def handling(self, at_solution: Sequence[Record], last: Sequence[Record]) -> str:
        said = "Its search reaches every solution, so the fault is in what it does with them."
        if ran := self.after_placing(at_solution):
            said += f" On a full board it runs {ran}."
        prints = [now.shown_line for was, now in pairwise(last) if now.printed != was.printed]
        return f"{said} It prints at {self.places(prints)}." if prints else said

    def after_placing(self, records: Sequence[Record]) -> str:
        """The lines that ran next, up to the one to which any call of theirs returned."""
        ran = [record for record in records if not record.enters]
        called = [at for at, record in enumerate(ran) if record.call.depth > ran[-1].call.depth]
        straight = list(takewhile(lambda record: not record.loops, ran))
        ran = ran[called[0] : called[-1] + 2] if called else straight
        places = self.places(record.shown_line for record in ran)
        changed = [f"`{name}`" for last in ran[-1:] for name in last.changed if name != RETURNED]
        return f"{places}, and sets {listed(changed, 'and')}" if changed else places

    def places(self, lines: Iterable[int]) -> str:
        places = list(map(self._plan.place, dict.fromkeys(lines)))[:_MOST_NAMED]
        return listed(places, "and") if places else ""

    def names_on(self, lines: Iterable[int]) -> set[str]:
        code = (re.split("#|// ", "".join(self._plan.lines[line : line + 1]))[0] for line in lines)
        return set(re.findall(r"\w+", " ".join(code)))

    def _tests_among(self, records: Sequence[Record]) -> list[int]:
        ran = (record for record in records if record.call.in_main_file and not record.loops)
        return [record.line - 1 for record in ran if record.line - 1 in self._plan.facts.test_lines]


def _since_loop(records: Sequence[Record]) -> list[Record]:
    """From where the outermost loop last came round."""
    loops = [record for record in records if record.loops]
    start = max(loops, key=lambda loop: (-loop.call.depth, loop.number), default=None)
    return [record for record in records if start is None or record.number >= start.number]


def _in_helper(tried: Sequence[Record]) -> list[Record]:
    """Those of the first call that was made, if that has returned."""
    call = next((record.call for record in tried if record.call.depth > tried[0].call.depth), None)
    return [record for record in tried if record.call is call is not tried[-1].call]
