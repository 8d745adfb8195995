"""One program at all its sizes: its answers, then its method, then the cause of what is wrong."""

from collections.abc import Sequence
from time import monotonic

from msgspec.structs import replace

from queens_tui.engine.problem import DEFAULT_N, UNSOLVABLE
from queens_tui.programs.judging.method import by_method
from queens_tui.programs.judging.runs import Runner
from queens_tui.programs.launch import Form, Request, Sizing
from queens_tui.programs.reports import FinalReport, Restart
from queens_tui.programs.verdicts import Judgement, Verdict
from queens_tui.text import plural

_SEEDS = 5
_MAY_BE_RESIZING = Verdict.SKIPPED, Verdict.WRONG, Verdict.ERROR
_QUICK_TRACE = 1.5
"""Seconds. After a trace that takes longer, the cause is not looked for at larger sizes."""


def judge_sizes(request: Request, sizes: Sequence[int], runner: Runner) -> list[Judgement]:
    """Its own N is judged too if others are skipped, so that no program passes untried."""
    launch, own = request.launch, request.launch.written_n or DEFAULT_N
    runs: dict[int, list[Judgement]] = {}
    for n in [own] if launch.sizing is Sizing.OWN else sizes:
        if not runner.cancelled.is_set():
            runs[n] = _at_several_seeds(replace(request, n=n), runner)
    failed = any(one.verdict in _MAY_BE_RESIZING for some in runs.values() for one in some)
    if launch.sizing is Sizing.CONSTANT and failed and own not in runs:
        runs[own] = _at_several_seeds(replace(request, n=own), runner)
    if request.homework.method:
        runs = by_method(runs, request, runner)
    judgements = _consistent([_over_seeds(runs[n]) for n in sorted(runs)])
    without_method = replace(request, homework=replace(request.homework, method=""))
    judgements = _excusing_experiments(judgements, without_method, runner)
    judgements = _with_causes(judgements, without_method, runner)
    if launch.sizing is Sizing.CONSTANT:
        judgements = _beside_own_size(judgements, own, sizes)
    return (
        _beside_skipped(judgements[0], sizes)
        if launch.sizing is Sizing.OWN and runs
        else judgements
    )


def _at_several_seeds(request: Request, runner: Runner) -> list[Judgement]:
    """A program that uses random numbers may be right by luck, so further seeds share its time."""
    runs: list[Judgement] = []
    seconds, spent = runner.limits.seconds, 0.0
    while len(runs) < _SEEDS and spent < seconds and not (runs and runner.cancelled.is_set()):
        seed = request.seed ^ len(runs)  # Adding could pass the largest seed.
        left = runner._replace(limits=runner.limits._replace(seconds=seconds - spent))
        run = left.answer(replace(request, seed=seed))
        if run.verdict is Verdict.TIMEOUT and spent > seconds / 10:
            break  # It did not have its fair time.
        runs.append(run)
        spent += run.seconds
        may_stop = run.stopped_short and (request.homework.method or run.verdict is Verdict.GAVE_UP)
        if not (run.uses_random and (run.verdict is Verdict.RIGHT or may_stop)):
            break
    return runs


def _over_seeds(runs: list[Judgement]) -> Judgement:
    """The worst of them."""
    order = (
        Verdict.WRONG,
        Verdict.ERROR,
        Verdict.TIMEOUT,
        Verdict.UNSURE,
        Verdict.SKIPPED,
        Verdict.GAVE_UP,
        Verdict.RIGHT,
    )
    worst = min(runs, key=lambda run: order.index(run.verdict))
    if worst.verdict is not Verdict.GAVE_UP:
        return worst
    right = sum(run.verdict is Verdict.RIGHT for run in runs)
    return replace(
        worst, problem=f"{worst.problem}; it was right at {right} of {plural(len(runs), 'seed')}"
    )


def _consistent(judgements: list[Judgement]) -> list[Judgement]:
    """One solution is no full answer from a program that gives several at another N."""
    several = [
        one for one in judgements if Form.ALL in one.forms and one.n > 3 and not one.uses_random
    ]

    def held(one: Judgement) -> Judgement:
        if not (several and one.verdict is Verdict.RIGHT and one.forms == (Form.ONE,)):
            return one
        problem = f"it gave only one solution, though it gave more at N = {several[0].n}"
        on_purpose = all(other.verdict is Verdict.UNSURE for other in several)
        return replace(
            one, verdict=Verdict.UNSURE if on_purpose else Verdict.WRONG, problem=problem
        )

    return list(map(held, judgements))


def _with_causes(judgements: list[Judgement], request: Request, runner: Runner) -> list[Judgement]:
    explained, is_quick = [], not request.launch.yields_events
    failed = Verdict.WRONG, Verdict.ERROR, Verdict.TIMEOUT, Verdict.GAVE_UP
    for one in judgements:
        if is_quick and one.n and one.verdict in failed and one.step is None:
            started = monotonic()
            if report := runner.trace(replace(request, n=one.n, seed=one.seed), FinalReport):
                one = _explained(one, report, request.launch.language)
            is_quick = monotonic() - started < _QUICK_TRACE
        explained.append(one)
    return explained


def _excusing_experiments(
    judgements: list[Judgement], request: Request, runner: Runner
) -> list[Judgement]:
    """A random search that starts again after a solution is not slow for want of one."""
    slow = [one for one in judgements if one.verdict is Verdict.TIMEOUT and one.n not in UNSOLVABLE]
    if not (slow and request.launch.facts.mentions("rand")) or request.launch.yields_events:
        return judgements
    if runner.trace(replace(request, n=slow[0].n, seed=slow[0].seed), Restart) is None:
        return judgements
    many = "but it starts again after a solution, so it may be an experiment of many runs"
    return [
        replace(one, verdict=Verdict.UNSURE, problem=f"{one.problem}, {many}")
        if one in slow
        else one
        for one in judgements
    ]


def _explained(judgement: Judgement, report: FinalReport, language: str) -> Judgement:
    # The traced run names squares as the screen does, and in C only it knows a crash's line.
    same_board = judgement.attacked and report.judgement.attacked == judgement.attacked
    same_crash = report.crashed and judgement.verdict is Verdict.ERROR
    if same_board or (same_crash and language in ("c", "cpp")):
        judgement = replace(judgement, problem=report.judgement.problem)
    if (mistake := report.mistake) is None or (mistake.crash and not mistake.step):
        return judgement
    cause = "It crashes there." if mistake.crash else mistake.cause
    shows_bug = mistake.step > 0 and mistake.kind in ("attack", "missed", "copy")
    judgement = replace(judgement, shows_bug=shows_bug)
    if judgement.verdict is Verdict.GAVE_UP and mistake.stale:
        judgement = replace(judgement, verdict=Verdict.WRONG, stopped_short=False)
    return replace(judgement, cause=f"Step {mistake.step:,}: {cause}", mistake_step=mistake.step)


def _beside_own_size(
    judgements: list[Judgement], own: int, sizes: Sequence[int]
) -> list[Judgement]:
    """If it is right as written, a failure is its fault only where a step shows the bug."""
    # To be right at a second size shows that its N can be changed.
    is_right = {one.n for one in judgements if one.verdict is Verdict.RIGHT and one.n > 3} == {own}
    changed = f"But it is right at its own N = {own}, and may be written only for that N"

    def held(one: Judgement) -> Judgement:
        unexplained = not (one.uses_random or one.shows_bug or one.step is not None)
        # The smallest sizes are asked for to test just such assumptions.
        if not (
            is_right and unexplained and one.n > 3 and one.verdict in (Verdict.WRONG, Verdict.ERROR)
        ):
            return one
        return replace(one, verdict=Verdict.UNSURE, problem=f"{one.problem}. {changed}")

    skipped = any(one.verdict is Verdict.SKIPPED for one in judgements)
    return [held(one) for one in judgements if one.n in sizes or skipped]


def _beside_skipped(only: Judgement, sizes: Sequence[int]) -> list[Judgement]:
    if only.verdict is Verdict.TIMEOUT and not only.cause:
        unknown_n = f"{only.problem}, but its N cannot be set, and may be a large one"
        return [replace(only, n=n, verdict=Verdict.UNSURE, problem=unknown_n) for n in sizes]
    if not only.n:
        unknown = only.verdict in (Verdict.RIGHT, Verdict.WRONG)
        unsure = replace(
            only,
            verdict=Verdict.UNSURE,
            problem="it has no N that can be set, and its answer shows none",
        )
        return [replace(unsure if unknown else only, n=n) for n in sizes]
    skipped = f"it has no N that can be set, and its answer is for N = {only.n}"
    return [
        only if n == only.n else Judgement(n, Verdict.SKIPPED, skipped)
        for n in sorted({*sizes, only.n})
    ]
