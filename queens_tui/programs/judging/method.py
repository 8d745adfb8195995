"""Whether a program follows the algorithm that `--as` names, going by all its runs."""

from collections.abc import Collection
from time import monotonic

from msgspec.structs import replace

from queens_tui.engine.method_checkers import CHECKERS
from queens_tui.engine.method_checkers.base import Evidence
from queens_tui.engine.solvers import name_of
from queens_tui.programs.judging.runs import Runner
from queens_tui.programs.launch import Launch, Request, SourceFacts
from queens_tui.programs.reports import MethodReport
from queens_tui.programs.verdicts import Judgement, Verdict
from queens_tui.programs.verdicts.exits import guess_in
from queens_tui.text import listed

_MOVES_ENOUGH_TO_TELL = 20
_EXPONENTIAL = {"exp", "expf", "e", "pow", "log"}
_NAME_PARTS = {
    "backtracking": "backtrack",
    "hill climbing": "hill",
    "annealing": "anneal",
    "a genetic algorithm": "genetic",
}
_UNSEEN = {
    Evidence.SEARCH: "it was never seen to search, so it may only be writing down a known answer",
    Evidence.WORSE_MOVE: "it never accepted a worse board",
    Evidence.ONE_QUEEN: "each move was the best of all the queens' moves, as in hill climbing",
    Evidence.SELECTION: "it accepted worse boards as often as a random walk does",
}

Runs = dict[int, list[Judgement]]
"""For each N, a run at each seed."""


def by_method(runs: Runs, request: Request, runner: Runner) -> Runs:
    """A short run may not show which algorithm it is, so all the runs give evidence together."""
    method = name_of(request.homework.method)
    reports = _watch(runs, request, runner)
    missing, is_another = _missing_evidence(method, reports.values(), request.launch.facts)
    excuse = guess_in(request.launch) or _several_algorithms(request.launch)

    def held(n: int, run: Judgement) -> Judgement:
        if (report := reports.get((n, run.seed))) is None:
            return run
        verdict, problem, cause, step = Verdict.RIGHT, "", "", None
        if broken := report.broken:
            verdict, problem = Verdict.WRONG, f"it breaks the rule of {request.homework.method}"
            cause, step = f"Step {broken.step:,}: {broken.sentence}", broken.step
        elif is_another and not report.doubt:
            verdict, problem, step = Verdict.WRONG, f"it is not {method}: {missing}", 0
        # At N = 1, 2 and 3 there is hardly a search to see.
        elif why := (report.doubt if n > 3 else "") or missing:
            verdict, problem = Verdict.UNSURE, f"it is not certain that this is {method}: {why}"
        if run.verdict is Verdict.TIMEOUT and verdict is not Verdict.WRONG:
            keeps = f"{run.problem}, though its steps keep the rule of {method}"
            return run if problem else replace(run, verdict=Verdict.UNSURE, problem=keeps)
        if verdict is Verdict.WRONG and excuse:
            verdict, problem = Verdict.UNSURE, f"{problem}. But {excuse}"
        return replace(run, verdict=verdict, problem=problem, cause=cause, step=step, attacked=None)

    return {n: [held(n, run) for run in some] for n, some in runs.items()}


def _several_algorithms(launch: Launch) -> str:
    """A script that runs one algorithm after another breaks each one's rule."""
    named = [name for name, part in _NAME_PARTS.items() if launch.facts.mentions(part)]
    if len(named) < 2 or launch.call:
        return ""
    return f"it seems to have {listed(named, 'and')}. Choose one with --entry"


def _watch(runs: Runs, request: Request, runner: Runner) -> dict[tuple[int, int], MethodReport]:
    """By N and seed, for the runs that nothing is known against."""
    homework, reports = request.homework, {}
    may_stop = CHECKERS[name_of(homework.method)].is_local and homework.expect is None
    for n, some in runs.items():
        report, deadline = None, monotonic() + runner.limits.seconds
        for run in some:
            unsolved = run.stopped_short or run.verdict is Verdict.TIMEOUT
            if run.verdict is Verdict.RIGHT or (may_stop and unsolved):
                # The seeds share the time limit, and one broken rule settles it.
                if report is None or not (report.broken or monotonic() > deadline):
                    report = runner.method_report(replace(request, n=n, seed=run.seed))
                reports[n, run.seed] = report
    return reports


def _missing_evidence(
    method: str, reports: Collection[MethodReport], facts: SourceFacts
) -> tuple[str, bool]:
    """What none of the runs showed, and whether that makes it another algorithm."""
    seen = Evidence.NONE
    for report in reports:
        seen |= Evidence(report.evidence)
    has_formula = method == "annealing" and bool(facts.names & _EXPONENTIAL)
    if not (unseen := CHECKERS[method].needs & ~seen):
        no_formula = "no line of it works out the probability e^(-delta/T)"
        return no_formula if method == "annealing" and not has_formula else "", False
    # Annealing that is far too hot walks at random, and is still annealing.
    cools = method == "annealing" and facts.mentions("anneal", "temperature", "cool")
    is_clear = Evidence.SEARCH in seen and Evidence.LEVEL_MOVE not in seen
    is_long = sum(report.steps for report in reports) > _MOVES_ENOUGH_TO_TELL
    return _UNSEEN[next(iter(unseen))], is_clear and is_long and not (has_formula or cools)
