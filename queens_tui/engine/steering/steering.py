"""Making a changed run out of one that stands at a step."""

from collections.abc import Iterable
from random import Random

from msgspec.structs import replace

from queens_tui.engine.changes import Change, parse_change
from queens_tui.engine.phrases import Names
from queens_tui.engine.runs.run import Run
from queens_tui.engine.runs.spec import RunSpec
from queens_tui.engine.solvers.base import BuiltIn, Origin
from queens_tui.engine.solvers.options import next_round_value, options_of
from queens_tui.engine.steering.handover import Moment, Part, hand_over
from queens_tui.engine.steering.steered import Steered
from queens_tui.helpers.errors import QueensError


def changed(run: Run, change: Change) -> RunSpec:
    """The run stands at the change's step. Any changes that came after it are dropped."""
    spec, first, parts = run.spec, *_so_far(run)
    if parts and parts[-1].change.step == run.step and not change.square:
        parts.pop()
    tree = run.state.tree
    path = [(node.row, node.col) for node in tree.path[1:]] if tree and not tree.broken else None
    if path is not None and len(path) + spec.n - len(first.rows) != run.board.placed:
        path = None
    solver = parts[-1].solver if parts else first
    now = Moment(solver, run.board, run.event if solver is run.search else None, path)
    part = hand_over(now, change, Random(spec.seed + run.step))
    if spec.find_all and not part.solver.finds_all:
        raise QueensError(f"{part.solver.name} finds one solution, and this run looks for all")
    return replace(spec, solver=Steered(first, [*parts, part]))


def steps_by_hand(spec: RunSpec) -> int:
    """How many steps the last change takes, if it moves a queen."""
    assert isinstance(spec.solver, Steered)
    part = spec.solver.parts[-1]
    return len(part.by_hand) if part.change.square else 0


def with_changes(
    spec: RunSpec, changes: Iterable[tuple[int, str]], names: Names | None = None
) -> RunSpec:
    """For `--at`: each is a step and a change, as they were typed."""
    for step, text in sorted(changes, key=lambda change: change[0]):
        change = parse_change(step, text, names or spec.solver.problem.names)
        _first_of(spec)
        with Run(spec) as run:
            run.seek(step)
            if run.step < step:
                raise QueensError(
                    f"the run ends at step {run.step:,}, before the change at {step:,}"
                )
            spec = changed(run, change)
    return spec


def turned(run: Run, by: int) -> Change:
    """The change that raises the search's main option or, with a negative number, lowers it."""
    solver = present_search(run)
    if not (name := solver.main_option):
        raise QueensError(f"{solver.name} has no option to turn up or down: try moving a queen")
    value = present_value(run)
    text = f"{next_round_value(value, by):.10g}"
    try:
        options_of(type(solver))[name].parse(text)
    except QueensError:
        way = "higher" if by > 0 else "lower"
        raise QueensError(f"{name} is {value:.3g}, and can go no {way}") from None
    return Change(run.step, _with_option(solver, name, text))


def with_options(run: Run, wanted: BuiltIn) -> Change:
    """The change to other options. A temperature that is left alone goes on from where it is."""
    solver, name = present_search(run), wanted.main_option
    if name and getattr(wanted, name) == getattr(solver, name) != present_value(run):
        return Change(run.step, _with_option(wanted, name, f"{present_value(run):.3g}"))
    return Change(run.step, wanted.algorithm)


def present_search(run: Run) -> BuiltIn:
    """The search that would make the next step, if nothing more were changed."""
    first, parts = _so_far(run)
    return parts[-1].solver if parts else first


def present_value(run: Run) -> float:
    solver = present_search(run)
    return solver.main_value(run.event if solver is run.search else None)


def _with_option(solver: BuiltIn, name: str, text: str) -> str:
    options = solver.given_texts | {name: text}
    return f"{solver.name}:{','.join(map('='.join, options.items()))}"


def _so_far(run: Run) -> tuple[BuiltIn, list[Part]]:
    """A queen that is to be moved after this step has not been moved yet."""
    solver, step = run.spec.solver, run.step
    parts = solver.parts if isinstance(solver, Steered) else ()
    made = [part for part in parts if part.change.step + bool(part.change.square) <= step]
    return _first_of(run.spec), made


def _first_of(spec: RunSpec) -> BuiltIn:
    solver = spec.solver.unchanged()
    if not isinstance(solver, BuiltIn):
        what = "a replay" if solver.origin is Origin.TRACE else "your own program"
        raise QueensError(f"{what} cannot be changed as it runs: only a built-in search can")
    return solver
