"""Whether a program follows the algorithm that `--as` names, going by all its runs."""

from msgspec.structs import replace

from queens_tui.engine.method_checkers import CHECKERS
from queens_tui.engine.method_checkers.base import Evidence
from queens_tui.engine.solvers import name_of
from queens_tui.programs.judging.runs import Runner
from queens_tui.programs.launch import Request
from queens_tui.programs.reports import MethodReport
from queens_tui.programs.verdicts import Judgement, Verdict

_MOVES_ENOUGH_TO_TELL = 20
_EXPONENTIAL = {"exp", "expf", "e", "pow", "log"}
_UNSEEN = {
    Evidence.SEARCH: "it was never seen to search, so it may only be writing down a known answer",
    Evidence.WORSE_MOVE: "it never accepted a worse board",
    Evidence.ONE_QUEEN: "each move was the best of all the queens' moves, as in hill climbing",
    Evidence.SELECTION: "it accepted worse boards as often as a random walk does",
}


def by_method(
    runs: dict[int, list[Judgement]], request: Request, runner: Runner
) -> dict[int, list[Judgement]]:
    """A short run may not show which algorithm it is, so all the runs give evidence together."""
    method = name_of(request.homework.method)
    may_stop = CHECKERS[method].is_local and request.homework.expect is None
    reports: dict[tuple[int, int], MethodReport] = {}
    for n, some in runs.items():
        for run in some:
            if run.verdict is Verdict.RIGHT or (may_stop and run.stopped_short):
                reports[n, run.seed] = runner.method_report(replace(request, n=n, seed=run.seed))
                if reports[n, run.seed].broken:
                    break
    seen = Evidence.NONE
    for report in reports.values():
        seen |= Evidence(report.evidence)
    unseen = CHECKERS[method].needs & ~seen
    steps = sum(report.steps for report in reports.values())
    anneals = method == "annealing" and bool(request.launch.facts.names & _EXPONENTIAL)
    is_another = bool(unseen) and Evidence.SEARCH not in unseen and steps > _MOVES_ENOUGH_TO_TELL
    # Annealing that is far too hot walks at random, and is still annealing.
    cools = method == "annealing" and request.launch.facts.mentions("anneal", "temperature", "cool")
    is_another = is_another and not (anneals or cools or Evidence.LEVEL_MOVE in seen)
    missing = _UNSEEN[next(iter(unseen))] if unseen else ""
    if method == "annealing" and not (missing or anneals):
        missing = "no line of it works out the probability e^(-delta/T)"

    def held(n: int, run: Judgement) -> Judgement:
        if (report := reports.get((n, run.seed))) is None:
            return run
        run = replace(run, attacked=None)
        if broken := report.broken:
            cause = f"Step {broken.step:,}: {broken.sentence}"
            problem = f"it breaks the rule of {request.homework.method}"
            return replace(
                run, verdict=Verdict.WRONG, problem=problem, cause=cause, step=broken.step
            )
        if is_another and not report.doubt:
            return replace(
                run,
                verdict=Verdict.WRONG,
                problem=f"it is not {method}: {missing}",
                step=0,
            )
        # At N = 1, 2 and 3 there is hardly a search to see.
        if why := (report.doubt if n > 3 else "") or missing:
            return replace(
                run,
                verdict=Verdict.UNSURE,
                problem=f"it is not certain that this is {method}: {why}",
            )
        return replace(run, verdict=Verdict.RIGHT, problem="")

    return {n: [held(n, run) for run in some] for n, some in runs.items()}
