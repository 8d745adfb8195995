"""Gathering the evidence on one program: its answers, its steps, and runs without our guesses."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from msgspec.structs import replace

from queens_tui.engine.problem import DEFAULT_N
from queens_tui.programs.deciding import Case
from queens_tui.programs.deciding.evidence import Evidence
from queens_tui.programs.judging.runs import Runner
from queens_tui.programs.plan import Mode, Request, Sizing
from queens_tui.programs.starting import with_build
from queens_tui.programs.verdicts import Verdict
from queens_tui.sandbox.guard import FULL

_SEEDS = 5
_QUICK_TRACE = 1.5
"""Seconds. After a trace that takes longer, the cause is not looked for at larger sizes."""


def gather(request: Request, runner: Runner) -> list[Evidence]:
    runs = _runs(request, request.task.sizes, runner, traces=True)
    case = Case(request.task, runs)
    findings = [(run, case.finding(run)) for run in runs]
    for guess in request.plan.guesses:
        retried = {Verdict.SKIPPED, Verdict.UNSURE} if guess.skips else {Verdict.SKIPPED}
        verdicts = ((run.n, finding.verdict) for run, finding in findings if guess in run.guesses)
        sizes = {n for n, verdict in verdicts if verdict.is_failure or verdict in retried}
        if guess.retry and sizes:
            retries = _runs(replace(request, plan=guess.retry), sorted(sizes), runner, guess.skips)
            runs = runs + [replace(run, retried=guess.clause) for run in retries]
    return runs


def _runs(request: Request, sizes: Sequence[int], runner: Runner, traces: bool) -> list[Evidence]:
    if request.plan.sizing is Sizing.OWN:
        sizes = [request.plan.written_n or DEFAULT_N]
    with ThreadPoolExecutor(1) as ahead:
        if request.task.method and runner.jobs > 1:
            traced = replace(request, n=sizes[-1], mode=Mode.REPORTS)
            ahead.submit(with_build, traced, runner.cancelled)
        # The largest take longest, so they start first.
        at_each = runner.each(
            lambda n: _at_several_seeds(replace(request, n=n), runner), sizes[::-1]
        )
    runs = [run for at_one in reversed(at_each) for run in at_one]
    if request.task.method:
        runs = _with_methods(runs, request, runner)
    return _with_traces(runs, request, runner) if traces else runs


def _at_several_seeds(request: Request, runner: Runner) -> list[Evidence]:
    """A program that uses random numbers may be right by luck, so further seeds share its time."""
    runs: list[Evidence] = []
    seconds, spent = runner.limits.seconds, 0.0
    while len(runs) < _SEEDS and spent < seconds:
        seed = request.seed ^ len(runs)  # Adding could pass the largest seed.
        run = runner.answer(replace(request, seed=seed), seconds - spent)
        finding = Case(request.task, [run]).answer_finding(run)
        if finding.verdict is Verdict.TIMEOUT and spent > seconds / 10:
            break  # It did not have its fair time.
        # A program that keeps its own N has the same one at every seed.
        runs.append(replace(run, n=runs[0].n) if runs else run)
        spent += run.seconds
        may_stop = finding.stopped_short and request.task.method
        is_fine = finding.verdict in (Verdict.RIGHT, Verdict.GAVE_UP) or may_stop
        if not (run.uses_random and is_fine):
            break
    return runs


def _with_methods(runs: list[Evidence], request: Request, runner: Runner) -> list[Evidence]:
    """At each size, the seeds share the time limit."""
    case, reports, spent = Case(request.task, runs), {}, [0.0] * len(runs)

    def has_time(at: int) -> bool:
        earlier = (spent[other] for other in range(at) if runs[other].n == runs[at].n)
        return sum(earlier) < runner.limits.seconds

    def watch(at: int) -> None:
        run = runs[at]
        assert case.method
        if has_time(at) and case.method.applies(case.answer_finding(run)):
            seeded = replace(request, n=max(run.n, 0), seed=run.seed)
            reports[at], spent[at] = runner.method_report(seeded)

    # Every size's first seed, then every second, so that few start in vain.
    order = sorted(range(len(runs)), key=lambda at: (runs[at].seed ^ request.seed, -runs[at].n))
    runner.each(watch, order)
    # A seed that one core would not have started does not count, or cores would change a verdict.
    kept = {at: report for at, report in reports.items() if has_time(at)}
    return [replace(run, method=kept.get(at, run.method)) for at, run in enumerate(runs)]


def _with_traces(runs: list[Evidence], request: Request, runner: Runner) -> list[Evidence]:
    """Of the first run at each size that fails, or that a bug would settle."""
    case, traced, sizes = Case(request.task, runs), [], set()
    is_quick = not request.plan.yields_events
    request = replace(request, task=replace(request.task, method=""))
    for at, run in enumerate(runs):
        finding = case.finding(run)
        is_last = run.n not in (later.n for later in runs[at + 1 :])
        lacks_cause = finding.verdict.is_failure and finding.step is None
        is_wanted = finding.needs_trace or (lacks_cause and request.task.wants_causes)
        is_skipped = run.n < 1 or run.problem == FULL or any(guess.skips for guess in run.guesses)
        is_wanted = is_wanted and not run.type_fault
        if is_quick and is_wanted and not is_skipped and (is_last or run.n not in sizes):
            trace, seconds = runner.trace(replace(request, n=run.n, seed=run.seed), run.end)
            run, is_quick = replace(run, trace=trace), seconds < _QUICK_TRACE or run.n < 4
            sizes.add(run.n)
        traced.append(run)
    return traced
