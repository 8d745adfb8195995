"""Judging many programs by their answers, at several sizes."""

import os
import threading
from collections.abc import Generator, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from queens_tui.engine.outside.naming import FileName
from queens_tui.engine.outside.parent_marking import Limits, mark
from queens_tui.engine.outside.parent_solver import read_python
from queens_tui.engine.outside.programs.launch import (
    Launch,
    Order,
    Sizing,
    imports,
    plan_launch,
    yields_events,
)
from queens_tui.engine.outside.reports import Marking, Verdict
from queens_tui.engine.problem import DEFAULT_N
from queens_tui.engine.runs.spec import shell_command
from queens_tui.errors import QueensError
from queens_tui.processes import usable_cores

SIZES = range(4, 9)
_NOT_PROGRAMS = {"__init__.py", "__pycache__", "__MACOSX", "site-packages", "venv"}


class Judgement(Struct, frozen=True):
    name: FileName
    seed: int
    sizes: Sequence[Marking]

    @property
    def failures(self) -> list[Marking]:
        return [one for one in self.sizes if one.verdict not in (Verdict.RIGHT, Verdict.SKIPPED)]

    def command(self, marking: Marking) -> str:
        """The command that opens this run on screen."""
        fixed = any(one.verdict is Verdict.SKIPPED for one in self.sizes)
        size = [] if fixed else [str(marking.n)]
        return shell_command([*size, "-a", str(self.name), "--seed", str(self.seed), "--all"])


def find_programs(paths: Iterable[Path]) -> list[Path]:
    found: list[Path] = []
    for path in paths:
        if not os.path.exists(path):  # noqa: PTH110
            raise QueensError(f"cannot read {path}: no such file or folder")
        within = _programs_in(path) if path.is_dir() else [path]
        if not within:
            raise QueensError(f"there is no .py file in {path}")
        found += within
    return list(dict.fromkeys(found))


def _programs_in(folder: Path) -> list[Path]:
    """Its Python files at any depth, other than those that one beside them imports."""
    files = [
        file
        for file in sorted(folder.rglob("*"))
        if file.suffix.lower() == ".py" and file.is_file()
        if not any(p in _NOT_PROGRAMS or p[0] == "." for p in file.relative_to(folder).parts)
    ]
    helpers: set[Path] = set()
    for file in files:
        with suppress(QueensError):
            modules = imports(read_python(file)[1])
            helpers |= {file.parent / f"{name.replace('.', '/')}.py" for name in modules} - {file}
    return [file for file in files if file not in helpers]


def judge(
    names: Sequence[FileName], sizes: Sequence[int], limits: Limits, seed: int, jobs: int | None
) -> Generator[Judgement, None, None]:
    """In the order given. Closing the iterator ends the programs that are running."""
    cancelled = threading.Event()

    def judge_one(name: FileName) -> Judgement:
        try:
            launch = _plan(name)
        except QueensError as error:
            return Judgement(name, seed, [Marking(n, Verdict.ERROR, str(error)) for n in sizes])
        if launch.sizing is Sizing.OWN:
            only = mark(Order(launch, launch.written_n or DEFAULT_N, seed), limits, cancelled)
            return Judgement(name, seed, _beside_skipped(only, sizes))
        wanted = (n for n in sizes if not cancelled.is_set())
        markings = [mark(Order(launch, n, seed), limits, cancelled) for n in wanted]
        return Judgement(name, seed, _held_to_its_habit(markings))

    with ThreadPoolExecutor(jobs or usable_cores()) as pool:
        try:
            yield from pool.map(judge_one, names)
        finally:
            cancelled.set()


def _plan(name: FileName) -> Launch:
    path = Path(name.path)
    tree = read_python(path)[1]
    if yields_events(tree) and not name.entry:
        return Launch(str(path.absolute()), Sizing.ARGUMENT)
    return plan_launch(path.absolute(), tree, name.entry)


def _beside_skipped(only: Marking, sizes: Sequence[int]) -> list[Marking]:
    """Its own N is judged even if it was not asked for, so that no program passes untried."""
    skipped = "it fixes N itself"
    return [
        only if n == only.n else Marking(n, Verdict.SKIPPED, skipped)
        for n in sorted({*sizes, only.n})
    ]


def _held_to_its_habit(markings: list[Marking]) -> list[Marking]:
    """A list of one solution is no full answer from a program that falls short at another N."""
    lists_many = any(one.verdict is Verdict.WRONG and (one.listed or 0) > 1 for one in markings)

    def held(one: Marking) -> Marking:
        if not (lists_many and one.listed == 1 and one.verdict is Verdict.RIGHT and one.n > 1):
            return one
        return replace(one, verdict=Verdict.WRONG, problem="it returned only one of the solutions")

    return list(map(held, markings))
