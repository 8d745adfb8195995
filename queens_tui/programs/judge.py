"""Judging many programs by their answers, at several sizes."""

import os
import re
import threading
from collections.abc import Collection, Generator, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from queens_tui.engine.problem import DEFAULT_N
from queens_tui.engine.runs.spec import shell_command
from queens_tui.errors import QueensError
from queens_tui.processes import usable_cores
from queens_tui.programs.file_solver import read_python
from queens_tui.programs.naming import ProgramName
from queens_tui.programs.process.limits import Limits, judge_size, with_squares
from queens_tui.programs.python.launch import (
    Launch,
    Request,
    Sizing,
    imports,
    plan_launch,
    yields_events,
)
from queens_tui.programs.verdicts import Judgement, Verdict

SIZES = range(4, 9)
_TEST = re.compile(r"tests?|tests?_.*|.*_tests?", re.IGNORECASE)
_CLUTTER = {"__init__.py", "conftest.py", "__pycache__", "__MACOSX", "site-packages", "venv"}


class JudgedProgram(Struct, frozen=True):
    name: ProgramName
    sizes: Sequence[Judgement]
    asked: Sequence[int]
    fixes_n: bool = False

    @property
    def failures(self) -> list[Judgement]:
        return [one for one in self.sizes if one.verdict not in (Verdict.RIGHT, Verdict.SKIPPED)]

    @property
    def skips(self) -> list[Judgement]:
        return [one for one in self.sizes if one.verdict is Verdict.SKIPPED]

    @property
    def unjudged(self) -> bool:
        """Whether every size that was asked for was skipped."""
        return {one.n for one in self.skips}.issuperset(self.asked)

    @property
    def right(self) -> bool:
        return not (self.failures or self.unjudged)

    def command(self, judgement: Judgement) -> str:
        """The command that opens this run on screen."""
        size = [] if self.fixes_n else [str(judgement.n)]
        return shell_command([*size, "-a", str(self.name), "--seed", str(judgement.seed), "--all"])


def find_programs(paths: Iterable[Path]) -> tuple[list[Path], dict[Path, str]]:
    """The programs; and all else that is in the folders, each with why it is left out."""
    reasons: dict[Path, str] = {}
    for path in paths:
        if not os.path.exists(path):  # noqa: PTH110
            raise QueensError(f"cannot read {path}: no such file or folder")
        within = _sort_out(path) if path.is_dir() else {path: ""}
        if all(within.values()):
            others = (
                ", other than tests and imported modules" if any(map(_is_python, within)) else ""
            )
            raise QueensError(f"there is no .py file in {path}{others}")
        reasons |= {file: why for file, why in within.items() if reasons.get(file) != ""}
    left_out = {file: why for file, why in reasons.items() if why}
    return [file for file in reasons if file not in left_out], left_out


def _sort_out(folder: Path) -> dict[Path, str]:
    """What it holds at any depth, each with the reason why it is no program, if it is none."""
    reasons: dict[Path, str] = {}
    for path in sorted(folder.rglob("*")):
        parts = path.relative_to(folder).parts
        if any(map(_is_clutter, parts[:-1])):
            continue
        if _is_clutter(path.name):
            reasons[path] = "hidden, or part of Python's set-up"
        elif not path.is_dir():
            reasons[path] = "" if _is_python(path) else "not a .py file"
    imported = {file: _imports_of(file) for file, why in reasons.items() if not why}
    tested = {"pytest", "unittest", *(file.stem for file in imported)}
    for file, modules in imported.items():
        # A submission may well be called test.py.
        if _TEST.fullmatch(file.stem) and tested & {name.split(".")[-1] for name in modules}:
            reasons[file] = "a test"
    programs = {file for file in imported if not reasons[file]}
    for file in programs:
        helpers = {file.parent / f"{name.replace('.', '/')}.py" for name in imported[file]} - {file}
        reasons |= dict.fromkeys(helpers & programs, "imported by a program")
    return reasons


def _imports_of(file: Path) -> Collection[str]:
    with suppress(QueensError):
        return list(imports(read_python(file)[1]))
    return ()


def _is_clutter(name: str) -> bool:
    return name in _CLUTTER or name[0] == "."


def _is_python(path: Path) -> bool:
    return path.suffix.lower() == ".py" and path.is_file()


def judge(
    names: Sequence[ProgramName], sizes: Sequence[int], limits: Limits, seed: int, jobs: int | None
) -> Generator[JudgedProgram, None, None]:
    """In the order given. Closing the iterator ends the programs that are running."""
    cancelled = threading.Event()

    def judge_one(name: ProgramName) -> JudgedProgram:
        try:
            launch = _plan(name)
        except QueensError as error:
            errors = [Judgement(n, Verdict.ERROR, str(error), seed=seed) for n in sizes]
            return JudgedProgram(name, errors, sizes)
        fixes_n = launch.sizing is Sizing.OWN
        judgements: list[Judgement] = []
        for n in [launch.written_n or DEFAULT_N] if fixes_n else sizes:
            if judgements and cancelled.is_set():
                break
            request = Request(launch, n, seed)
            judgement = judge_size(request, limits, cancelled)
            # Tracing is slow, so only the failure that the table shows is traced.
            if judgement.attacked and not JudgedProgram(name, judgements, sizes).failures:
                judgement = with_squares(judgement, request, limits, cancelled)
            judgements.append(judgement)
        judgements = _beside_skipped(judgements[0], sizes) if fixes_n else _consistent(judgements)
        return JudgedProgram(name, judgements, sizes, fixes_n)

    with ThreadPoolExecutor(jobs or usable_cores()) as pool:
        try:
            yield from pool.map(judge_one, names)
        finally:
            cancelled.set()


def _plan(name: ProgramName) -> Launch:
    path = Path(name.path)
    tree = read_python(path)[1]
    if yields_events(tree) and not name.entry:
        return Launch(str(path.absolute()), Sizing.ARGUMENT)
    return plan_launch(path.absolute(), tree, name.entry)


def _beside_skipped(only: Judgement, sizes: Sequence[int]) -> list[Judgement]:
    """Its own N is judged even if it was not asked for, so that no program passes untried."""
    skipped = f"it fixes N = {only.n} itself"
    return [
        only if n == only.n else Judgement(n, Verdict.SKIPPED, skipped)
        for n in sorted({*sizes, only.n})
    ]


def _consistent(judgements: list[Judgement]) -> list[Judgement]:
    """A list of one solution is no full answer from a program that falls short at another N."""
    lists_many = any(one.verdict is Verdict.WRONG and (one.listed or 0) > 1 for one in judgements)

    def held(one: Judgement) -> Judgement:
        if not (lists_many and one.listed == 1 and one.verdict is Verdict.RIGHT and one.n > 1):
            return one
        return replace(one, verdict=Verdict.WRONG, problem="it returned only one of the solutions")

    return list(map(held, judgements))
