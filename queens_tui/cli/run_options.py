"""The arguments that describe a run."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import click
from msgspec.structs import replace

from queens_tui.cli import options
from queens_tui.cli.waiting import waiting_line
from queens_tui.engine.phrases import USUAL, Convention
from queens_tui.engine.problem import Problem
from queens_tui.engine.runs.spec import RunSpec, draw_seed
from queens_tui.engine.solvers import ALGORITHMS, default_algorithm
from queens_tui.engine.solvers.base import Origin
from queens_tui.engine.solvers.options import Option, options_of
from queens_tui.engine.steering.steering import with_changes
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.text import parse_whole
from queens_tui.learn.lessons import COURSE, NAMED_STOPS, Lesson, open_lesson
from queens_tui.programs.naming import ProgramName
from queens_tui.solving import make_solver


def parse_seed(text: str) -> int:
    return parse_whole(text, "the seed")


def _names(context: object, parameter: object, incomplete: str) -> list[str]:
    return [name for name in ALGORITHMS if name.startswith(incomplete)]


def _only_one(context: object, parameter: object, algorithms: tuple[str, ...]) -> str | None:
    if len(algorithms) > 1:
        raise QueensError("this command takes one -a; the commands race and compare take several")
    return algorithms[0] if algorithms else None


class Searching(click.Command):
    """A command that takes `-a`. Its help lists the algorithms."""

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        rows = [
            (name, ", ".join(map(_spelt, options_of(algorithm).values())))
            for name, algorithm in ALGORITHMS.items()
        ]
        with formatter.section("Algorithms and their options, as in -a hill-climbing:sideways=0"):
            formatter.write_dl(rows)


def _spelt(option: Option[Any]) -> str:
    return option.name + (f"={'|'.join(option.choices)}" if option.choices else "")


def with_program_options(
    algorithms: Sequence[str], entry: str | None, board: str | None, sandbox: bool = False
) -> tuple[str, ...]:
    """`--entry`, `--board` and `--sandbox` go to each program that does not name its own."""
    if not (entry or board or sandbox):
        return tuple(algorithms)
    names = [ProgramName.parse(algorithm) for algorithm in algorithms]
    if not any(names):
        raise QueensError("--entry, --board and --sandbox are for a program: add -a PROGRAM.py")

    def completed(name: ProgramName) -> str:
        own_entry, own_board = name.entry or entry or "", name.board or board or ""
        return str(name._replace(entry=own_entry, board=own_board, sandbox=name.sandbox or sandbox))

    pairs = zip(algorithms, names, strict=True)
    return tuple(completed(name) if name else algorithm for algorithm, name in pairs)


_algorithm = partial(
    click.option,
    "-a",
    "--algorithm",
    multiple=True,
    metavar="NAME[:KEY=VALUE,...]",
    shell_complete=_names,
    help="An algorithm from the list below, or your own program: .py, .ipynb, .java, .c or .cpp.",
)
algorithms = _algorithm("algorithms")
entry = click.option(
    "--entry",
    metavar="NAME",
    help="The function to call in your program, or a whole call such as 'solve(n, 0)'.",
)
board = click.option(
    "--board",
    "expression",
    metavar="EXPRESSION",
    help="The variable that holds your program's board.",
)
seed = click.option(
    "--seed",
    type=parse_seed,
    metavar="S",
    help="The same seed gives the same run. Default: a random seed.",
)
start = click.option(
    "--from", "start", metavar="BOARD", help="The board that local search starts on."
)
lesson = click.option(
    "--lesson",
    metavar="NAME|FILE.toml",
    help=f"A lesson: {', '.join(COURSE)}; or a named stop in one: {', '.join(NAMED_STOPS)}.",
    shell_complete=lambda _, __, typed: [
        name for name in (*COURSE, *NAMED_STOPS) if name.startswith(typed)
    ],
)


class RunOptions(options.BoardOptions, frozen=True):
    """N, and everything else that fixes a single run."""

    n: int | None
    named: str | None
    entry: str | None
    expression: str | None
    sandbox: bool
    seed: int | None
    find_all: bool
    start: str | None
    pin: str | None
    lesson: str | None
    trust: bool
    at: tuple[tuple[int, str], ...]

    def __post_init__(self) -> None:
        options.refuse_idle_base(self.base, "--from or --pin", self.start, self.pin)

    @property
    def algorithm(self) -> str | None:
        named = [] if self.named is None else [self.named]
        whole = with_program_options(named, self.entry, self.expression, self.sandbox)
        return whole[0] if whole else None

    def problem(self, preferred: Convention = USUAL) -> Problem:
        return self.given_problem(self.n, self.start, self.pin, preferred)

    def wanted(self) -> tuple[Problem, str | None, int, bool]:
        """The problem, the algorithm if one is named, the seed, and whether to find all."""
        if self.lesson is None:
            return self.problem(), self.algorithm, draw_seed(self.seed), self.find_all
        lesson = self._lesson(self.lesson)
        return lesson.stop.problem(), lesson.algorithm(), lesson.stop.seed, lesson.stop.all

    def showing(self, preferred: Convention = USUAL) -> tuple[RunSpec, Lesson | None]:
        """A run that is to be looked at, and the lesson that it comes from, if any."""
        if self.lesson is not None:
            lesson = self._lesson(self.lesson)
            return with_changes(lesson.spec(preferred), self.at), lesson
        if (problem := self.problem(preferred)).n < 1:
            raise QueensError("a board to look at needs N of 1 or more")
        solver = make_solver(self.algorithm or default_algorithm(problem), problem)
        with waiting_line.for_program(solver.origin is Origin.FILE):
            spec = RunSpec(solver, draw_seed(self.seed), self.find_all)
        return with_changes(spec, self.at), None

    @property
    def is_changed(self) -> bool:
        return bool(self.at or (self.lesson and self._lesson(self.lesson).stop.at))

    def untrusted_lesson(self) -> Lesson | None:
        """The lesson, if the screen must ask before it runs a program."""
        lesson = None if self.lesson is None else self._lesson(self.lesson)
        return lesson if lesson and lesson.needs_trust else None

    def _lesson(self, name: str) -> Lesson:
        lesson = open_lesson(name)
        given = self.algorithm or self.start or self.pin or self.find_all
        if given or self.n not in (None, lesson.stop.n):
            raise QueensError("a lesson sets N, the algorithm and the board: leave those out")
        lesson = replace(lesson, trusted=lesson.trusted or self.trust)
        return lesson.unless(self.seed and draw_seed(self.seed), self.by, self.labels)


run = options.bundle(
    "run",
    RunOptions,
    options.size,
    _algorithm("named", callback=_only_one),
    entry,
    board,
    click.option(
        "--sandbox", is_flag=True, help="Run a program in a temporary copy of its folder."
    ),
    seed,
    click.option("--all", "find_all", is_flag=True, help="Go on after the first solution."),
    click.option(
        "--at",
        type=(click.IntRange(0), str),
        multiple=True,
        metavar="STEP CHANGE",
        help="After STEP, hand the board to a value of -a, or move a queen to a square: 0,3.",
    ),
    start,
    options.pin,
    options.base,
    options.encoding,
    options.by,
    options.labels,
    lesson,
    click.option("--trust", is_flag=True, help="Let a lesson file run the program that it names."),
)
