"""What `judge` prints and saves."""

from collections.abc import Iterator, Sequence

from queens_tui.programs.judging.programs import JudgedProgram
from queens_tui.text import plural

COLUMNS = "source", "n", "verdict", "problem", "seconds", "command", "gave", "cause"


def record(program: JudgedProgram) -> dict[str, object]:
    return {"source": program.name.path, "right": program.right, "sizes": list(_sizes_of(program))}


def rows(judged: Sequence[JudgedProgram]) -> Iterator[list[object]]:
    return ([one.name.path, *size.values()] for one in judged for size in _sizes_of(one))


def _sizes_of(program: JudgedProgram) -> Iterator[dict[str, object]]:
    for one in program.sizes:
        yield {
            "n": one.n,
            "verdict": one.verdict,
            "problem": one.problem or None,
            "seconds": round(one.seconds, 4),
            "command": program.command(one) if one in program.failures else None,
            "gave": program.gave(one),
            "cause": one.cause or None,
        }


def table(judged: Sequence[JudgedProgram]) -> Iterator[str]:
    """A verdict for each program and size, and then each program's first failure and skip."""
    sizes = sorted({judgement.n for one in judged for judgement in one.sizes})
    width = max(len("program"), *(len(one.name.path) for one in judged))

    def row(first: str, gave: str, cells: Sequence[str]) -> str:
        return "  ".join(
            [first.ljust(width), gave.ljust(5), *(cell.ljust(7) for cell in cells)]
        ).rstrip()

    yield row("program", "gave", [f"N = {n}" for n in sizes])
    for one in judged:
        verdicts = {judgement.n: judgement.verdict for judgement in one.sizes}
        gave = next(filter(None, map(one.gave, reversed(one.sizes))), "-")
        yield row(one.name.path, gave, [verdicts.get(n, "") for n in sizes])
    for one in judged:
        if one.failures or one.skips:
            yield ""
        for failure in one.failures[:1]:
            yield f"{one.name.path}, N = {failure.n}: {failure.problem}"
            if failure.cause:
                yield f"  {failure.cause}"
            yield f"  {one.command(failure)}"
        for skip in one.skips[:1]:
            yield f"{one.name.path}, skipped: {skip.problem}"


def summary(judged: Sequence[JudgedProgram]) -> str:
    right, undecided = sum(one.right for one in judged), sum(one.undecided for one in judged)
    apart = f"; {undecided:,} could not be judged, and a person must decide" if undecided else ""
    return f"{right:,} of {plural(len(judged), 'program')} right{apart}."
