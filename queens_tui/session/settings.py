"""What the settings show of a run, and what changing them does to it."""

from msgspec.structs import replace

from queens_tui.engine.runs.spec import RunSpec
from queens_tui.engine.solvers.base import BuiltIn
from queens_tui.engine.steering.steering import present_search, with_options
from queens_tui.session.watching import WatchSession
from queens_tui.solving import make_solver


def shown_in_settings(session: WatchSession) -> RunSpec:
    """The search that would go on from here."""
    if not session.spec.changes:
        return session.spec
    solver, problem = present_search(session.player.current), session.spec.solver.problem
    problem = problem if solver.takes_start else replace(problem, start=None)
    return replace(session.spec, solver=make_solver(solver.algorithm, problem))


def apply_settings(session: WatchSession, spec: RunSpec) -> None:
    """A change of terms keeps the step, and one of options goes on from it."""
    run, old, solver = session.player.current, shown_in_settings(session), spec.solver
    step, convention = run.step, solver.problem.convention
    is_same_run = (old.n, old.seed, old.find_all) == (spec.n, spec.seed, spec.find_all)
    has_same_options = old.solver.algorithm == solver.algorithm
    can_go_on = solver.can_go_on()
    goes_on = is_same_run and (has_same_options or (can_go_on and not run.board.solved))
    if convention != session.convention:
        session.preferred = convention
    if not (goes_on and step):
        session.start(spec)
        return
    if has_same_options or convention != session.convention:
        terms = session.spec.solver.in_terms(convention) if can_go_on else solver
        session.start(replace(session.spec, solver=terms))
        session.go_to(step)
    if isinstance(solver, BuiltIn) and not has_same_options:
        session.change(lambda run: with_options(run, solver))
