"""From the evidence of a program's runs to its verdicts. Nothing changes them afterwards.

1. A program fails only if what was asked for is absent, or if it plainly gives a false answer,
   crashes or uses up its time (`Case.answer_finding` and `answer_rules`).
2. A failure that rests on a guess stands only if it recurs without that guess (`_beyond_guesses`).
3. An identifier never decides, and a word that we do not know never costs points (`answer`).
4. A method is wrong only if its rule is broken however its boards are read (`method_rules`).
5. A cause is stated only where the trace proves it (`analysis.diagnosis`).

Every function here is pure. `judging` gathers the evidence, and asks `Case` what more it needs.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from queens_tui.engine.problem import UNSOLVABLE
from queens_tui.helpers.text import plural
from queens_tui.programs.deciding.answer_rules import Answered
from queens_tui.programs.deciding.evidence import UNKNOWN_N, End, Evidence
from queens_tui.programs.deciding.habits import Habits
from queens_tui.programs.deciding.method_rules import MethodRules
from queens_tui.programs.plan import Fault, Guess, Sizing, Task
from queens_tui.programs.reports import Mistake
from queens_tui.programs.verdicts import Finding, Judgement, Verdict

_ENDINGS = {End.CRASHED: Verdict.ERROR, End.NOT_RUN: Verdict.UNSURE, End.BAD_ENTRY: Verdict.UNSURE}
_EXPERIMENT = "but it starts again after a solution, so it may be an experiment of many runs"


def decide(task: Task, runs: Sequence[Evidence]) -> list[Judgement]:
    """A judgement for each size of the task; and for the program's own, if others are skipped."""
    clauses = dict.fromkeys(run.retried for run in runs)
    cases = {key: Case(task, [run for run in runs if run.retried == key]) for key in clauses}
    if (case := cases.get("")) is None:
        return []
    first = case.runs[0]
    if first.sizing is Sizing.OWN:
        return _beside_own_size(_over_seeds(case, first.n, cases), task.sizes)
    sizes = dict.fromkeys(run.n for run in case.runs)
    judgements = [_over_seeds(case, n, cases) for n in sizes]
    if any(judgement.verdict is Verdict.SKIPPED for judgement in judgements):
        untouched = (case for case in cases.values() if case.runs[0].sizing is Sizing.OWN)
        if (own := next(untouched, None)) and own.runs[0].n not in (UNKNOWN_N, *sizes):
            judgements.append(_over_seeds(own, own.runs[0].n, {}))
    return sorted(judgements, key=lambda judgement: judgement.n)


class Case:
    """The runs of one plan, which bear on each other, before any guess is allowed for."""

    def __init__(self, task: Task, runs: Sequence[Evidence]) -> None:
        self.task, self.runs, self._habits = task, runs, Habits.of(runs)
        self.method = MethodRules(task, runs) if task.method else None

    def answered(self, run: Evidence) -> Answered:
        return Answered(self.task, run, self._habits)

    def finding(self, run: Evidence) -> Finding:
        answer = self.answer_finding(run)
        if self.method and self.method.applies(answer):
            return self.method.finding(run, answer)
        return answer

    def answer_finding(self, run: Evidence) -> Finding:
        if run.end is End.OUT_OF_TIME and run.n == UNKNOWN_N:
            unknown = "but its N cannot be set, and may be a large one"
            return Finding(Verdict.UNSURE, f"{run.problem}, {unknown}")
        if run.end is End.OUT_OF_TIME and self._habits.starts_again and run.n not in UNSOLVABLE:
            return Finding(Verdict.UNSURE, f"{run.problem}, {_EXPERIMENT}")
        if run.end is End.OUT_OF_TIME:
            return Finding(Verdict.TIMEOUT, run.problem, Fault.TIME)
        if run.end in _ENDINGS:
            return Finding(_ENDINGS[run.end], run.trace.crash or run.problem)
        return self.answered(run).finding()


def _beyond_guesses(finding: Finding, run: Evidence, cases: dict[str, Case]) -> Finding:
    """What is left of a finding, when all that may have caused it is allowed for."""
    for guess in run.guesses if finding.verdict is not Verdict.RIGHT else ():
        if guess.skips:
            return Finding(Verdict.SKIPPED, guess.clause)
        is_open = finding.verdict.is_failure or (finding.needs_trace and not guess.retry)
        if finding.verdict is Verdict.WRONG and run.n < guess.least_n:
            continue
        if is_open and finding.fault in guess.explains and not _recurs(finding, run, guess, cases):
            but = f". But {guess.clause}" if guess.clause else ""
            problem = finding.problem.rstrip(".") + but
            return replace(finding, verdict=Verdict.UNSURE, problem=problem)
    return finding


def _recurs(finding: Finding, run: Evidence, guess: Guess, cases: dict[str, Case]) -> bool:
    if not guess.retry or (case := cases.get(guess.clause)) is None:
        return False
    retries = (retry for retry in case.runs if retry.sizing is Sizing.OWN or retry.n == run.n)
    verdicts = {_beyond_guesses(case.finding(retry), retry, {}).verdict for retry in retries}
    return bool(verdicts & {finding.verdict, Verdict.WRONG, Verdict.ERROR})


def _over_seeds(case: Case, n: int, cases: dict[str, Case]) -> Judgement:
    """The worst of its runs at this N."""
    runs = [run for run in case.runs if run.n == n]
    findings = [_beyond_guesses(case.finding(run), run, cases) for run in runs]
    verdicts = [finding.verdict for finding in findings]
    worst = verdicts.index(min(verdicts, key=list(Verdict).index))
    run, finding = runs[worst], findings[worst]
    problem, cause = finding.problem, finding.cause
    if finding.verdict is Verdict.GAVE_UP and not case.task.is_watched:
        right = verdicts.count(Verdict.RIGHT)
        problem += f"; it was right at {right} of {plural(len(runs), 'seed')}"
    mistake = run.trace.mistake if finding.verdict.is_failure and not cause else None
    if mistake:
        cause = _cause_of(mistake, run.end)
    return Judgement(
        n,
        finding.verdict,
        problem,
        case.answered(run).forms,
        run.seconds,
        run.seed,
        run.uses_random,
        finding.attacked,
        finding.stopped_short,
        cause,
        finding.step,
        mistake.step if mistake and cause else None,
    )


def _cause_of(mistake: Mistake, end: End) -> str:
    step = f"Step {mistake.step:,}: "
    if not mistake.crash:
        return step + mistake.cause
    if end is End.OUT_OF_TIME:  # It has not crashed: its trace was stopped, and says why.
        return step + mistake.cause if mistake.step else ""
    if not (mistake.step or mistake.sources):
        return ""
    ends = "ends" if end is End.EXITED else "crashes"
    said = f"{step}It {ends} there." if mistake.step else f"It {ends} at that line."
    return said + mistake.sources


def _beside_own_size(own: Judgement, sizes: Sequence[int]) -> list[Judgement]:
    if own.n == UNKNOWN_N:
        return [replace(own, n=n) for n in sizes]
    is_for = "seems to be for" if own.verdict is Verdict.UNSURE else "is for"
    skipped = f"it has no N that can be set, and its answer {is_for} N = {own.n}"
    every = sorted({*sizes, own.n})
    return [own if n == own.n else Judgement(n, Verdict.SKIPPED, skipped) for n in every]
