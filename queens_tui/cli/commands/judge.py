"""`judge`: whether programs give the right answers."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

import click

from queens_tui import ranges
from queens_tui.cli import options, run_options
from queens_tui.cli.output import note, print_json, progress_bar
from queens_tui.engine.runs.spec import draw_seed
from queens_tui.errors import QueensError
from queens_tui.export.spreadsheet import write_rows
from queens_tui.files import atomic_write
from queens_tui.programs.judge import SIZES, JudgedProgram, find_programs, judge
from queens_tui.programs.naming import ProgramName
from queens_tui.programs.process.limits import Limits
from queens_tui.programs.python.snapshots import MAX_N
from queens_tui.text import plural, printable

_COLUMNS = "source", "n", "verdict", "problem", "seconds", "command"
_DEFAULT = Limits()


def _sizes(text: str) -> list[int]:
    sizes = sorted(set(ranges.whole_numbers(text, "N", MAX_N)))
    if not 1 <= sizes[0] <= sizes[-1] <= MAX_N:
        raise QueensError(f"-n takes sizes from 1 to {MAX_N:,}, such as 4..8: not {text}")
    return sizes


@click.command()
@click.argument("paths", nargs=-1, required=True, type=options.FILE, metavar="PROGRAM.py|FOLDER...")
@click.option(
    "-n", "sizes", type=_sizes, metavar="A..B", help="The sizes to try; 4..8 if not given."
)
@click.option(
    "--time-limit",
    type=click.FloatRange(0, 1e6, min_open=True),
    default=_DEFAULT.seconds,
    metavar="SECONDS",
    help=f"For each run; {_DEFAULT.seconds:g} if not given.",
)
@click.option(
    "--memory-limit",
    type=click.IntRange(64),
    default=_DEFAULT.megabytes,
    metavar="MB",
    help=f"For each run; {_DEFAULT.megabytes} if not given.",
)
@run_options.entry
@click.option("--seed", type=run_options.parse_seed, metavar="S", help="0 if not given.")
@options.jobs
@options.output
@options.force
@options.as_json
def command(
    paths: tuple[Path, ...],
    sizes: list[int] | None,
    time_limit: float,
    memory_limit: int,
    entry: str | None,
    seed: int | None,
    jobs: int | None,
    output: Path | None,
    force: bool,
    as_json: bool,
) -> int:
    """Run Python programs at several N, and judge what they return or print.

    They run with your rights: this is no sandbox. -o writes a CSV.
    """
    programs, left_out = find_programs(paths)
    names = [ProgramName(str(path), entry or "") for path in programs]
    options.check_output("judge", output, "csv", force)
    limits, judged = Limits(time_limit, memory_limit), list[JudgedProgram]()
    coming = judge(names, sizes or SIZES, limits, draw_seed(seed or 0), jobs)
    with closing(coming), progress_bar("Judging") as report:
        for program in coming:
            judged.append(program)
            report(len(judged), len(names))
    if as_json:
        others = [{"source": str(path), "reason": why} for path, why in left_out.items()]
        print_json({"programs": list(map(_record, judged)), "left_out": others})
    else:
        print(*map(printable, _table(judged)), sep="\n")
    if output:
        with atomic_write(output, replace=force) as stream:
            write_rows(stream, _COLUMNS, _rows(judged))
        note(f"Wrote {output}.")
    for reason in dict.fromkeys(left_out.values()):
        files = (str(path) for path, why in left_out.items() if why == reason)
        note(f"Left out, as {reason}: {', '.join(files)}")
    right, unjudged = sum(one.right for one in judged), sum(one.unjudged for one in judged)
    apart = f"; {unjudged:,} could not be judged at any size asked for" if unjudged else ""
    note(f"{right:,} of {plural(len(judged), 'program')} right{apart}.")
    return 0 if right == len(judged) else 1


def _sizes_of(program: JudgedProgram) -> Iterator[dict[str, object]]:
    for one in program.sizes:
        yield {
            "n": one.n,
            "verdict": one.verdict,
            "problem": one.problem or None,
            "seconds": round(one.seconds, 4),
            "command": program.command(one) if one in program.failures else None,
        }


def _record(program: JudgedProgram) -> dict[str, object]:
    sizes = list(_sizes_of(program))
    return {"source": program.name.path, "right": program.right, "sizes": sizes}


def _rows(judged: Sequence[JudgedProgram]) -> Iterator[list[object]]:
    return ([one.name.path, *size.values()] for one in judged for size in _sizes_of(one))


def _table(judged: Sequence[JudgedProgram]) -> Iterator[str]:
    """A verdict for each program and size, and then each program's first failure and skip."""
    sizes = sorted({judgement.n for one in judged for judgement in one.sizes})
    width = max(len("program"), *(len(one.name.path) for one in judged))

    def row(first: str, cells: Sequence[str]) -> str:
        return "  ".join([first.ljust(width), *(cell.ljust(7) for cell in cells)]).rstrip()

    yield row("program", [f"N = {n}" for n in sizes])
    for one in judged:
        verdicts = {judgement.n: judgement.verdict for judgement in one.sizes}
        yield row(one.name.path, [verdicts.get(n, "") for n in sizes])
    for one in judged:
        if one.failures or one.skips:
            yield ""
        for failure in one.failures[:1]:
            yield f"{one.name.path}, N = {failure.n}: {failure.problem}"
            yield f"  {one.command(failure)}"
        for skip in one.skips[:1]:
            yield f"{one.name.path}, skipped: {skip.problem}"
