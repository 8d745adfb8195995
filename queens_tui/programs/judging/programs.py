"""Judging many programs at once."""

import threading
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from queens_tui.engine.phrases import USUAL, Convention
from queens_tui.engine.runs.spec import shell_command
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.processes import usable_cores
from queens_tui.helpers.text import listed
from queens_tui.programs.deciding import decide
from queens_tui.programs.deciding.evidence import UNKNOWN_N, End, Evidence
from queens_tui.programs.judging.gathering import gather
from queens_tui.programs.judging.runs import Runner, end_of
from queens_tui.programs.naming import ProgramName
from queens_tui.programs.plan import Form, Mode, Plan, Request, Sizing, Task
from queens_tui.programs.planning.names import LEETCODE
from queens_tui.programs.starting import plan_of
from queens_tui.programs.verdicts import Judgement, Verdict
from queens_tui.sandbox.limits import Limits

DEFAULT_SIZES, LEETCODE_SIZES = range(4, 9), range(1, 10)


class Terms(Struct, frozen=True):
    """All that is the same for every program of a class."""

    asked: Sequence[int] | None = None
    """The sizes at every one of which a program must be right."""
    task: Task = Task()
    convention: Convention = USUAL
    limits: Limits = Limits()
    seed: int = 0

    @property
    def sizes(self) -> Sequence[int]:
        return self.asked or DEFAULT_SIZES


class JudgedProgram(Struct, frozen=True):
    name: ProgramName
    terms: Terms
    sizes: Sequence[Judgement]
    takes_n: bool = True
    bad_entry: str = ""
    """Why what `--entry` names cannot be called."""

    @property
    def failures(self) -> list[Judgement]:
        return [one for one in self.sizes if one.verdict not in (Verdict.RIGHT, Verdict.SKIPPED)]

    @property
    def skips(self) -> list[Judgement]:
        return [one for one in self.sizes if one.verdict is Verdict.SKIPPED]

    @property
    def right(self) -> bool:
        right = {one.n for one in self.sizes if one.verdict is Verdict.RIGHT}
        enough = right.issuperset(self.terms.asked or ()) and not right.isdisjoint(self.terms.sizes)
        return enough and not self.failures

    @property
    def undecided(self) -> bool:
        """Whether it is not right, though nothing is known against it."""
        return not self.right and all(one.verdict is Verdict.UNSURE for one in self.failures)

    @property
    def may_be_local_search(self) -> bool:
        """Whether it failed only by ending without a solution, with no method asked for."""
        stopped = [one.stopped_short and one.uses_random for one in self.failures]
        return bool(stopped) and all(stopped) and not self.terms.task.method

    def gave(self, judgement: Judgement) -> Form | None:
        expect = self.terms.task.expect
        return expect if expect in judgement.forms else next(iter(judgement.forms), None)

    def command(self, judgement: Judgement) -> str:
        """The command that opens this run on screen, in a sandbox too."""
        words = [str(judgement.n)] if self.takes_n else []
        words += ["-a", str(self.name), "--sandbox", "--seed", str(judgement.seed), "--all"]
        words += ["--step", str(judgement.step)] if judgement.step else []
        return shell_command([*words, *self.terms.convention.flags()])


def _as_on_leetcode(plan: Plan, entry: str) -> Plan:
    """It calls the function by its name, whatever else the file would run."""
    if not plan.leetcode:
        raise QueensError(f"it has no {listed(LEETCODE)} that takes N as LeetCode gives it")
    return plan_of(Path(plan.path), entry or plan.leetcode)[1]


def judge(
    names: Sequence[ProgramName],
    terms: Terms,
    jobs: int | None,
    stop: threading.Event | None = None,
) -> Generator[JudgedProgram, None, None]:
    """Each as soon as it is judged.

    Closing the iterator ends those that run. So does `stop`, which raises `CancelledError`.
    """
    cancelled, jobs = stop or threading.Event(), jobs or usable_cores()
    spare = max(1, jobs // max(len(names), 1))

    def judge_one(name: ProgramName) -> JudgedProgram:
        task = replace(terms.task, sizes=terms.sizes)
        try:
            plan = plan_of(Path(name.path), name.entry)[1]
            if task.leetcode:
                plan = _as_on_leetcode(plan, name.entry)
                task = task.for_leetcode(plan)
        except QueensError as error:
            problem = str(error).replace(name.path, Path(name.path).name)
            runs = [Evidence(UNKNOWN_N, terms.seed, Sizing.OWN, (), end_of(error), problem)]
            takes_n = True
        else:
            runner = Runner(terms.limits, cancelled, name.whole_folder, spare)
            find_all = task.expect in (Form.ALL, Form.COUNT)
            request = Request(
                plan, 0, terms.seed, Mode.ANSWER, name.board, terms.convention, task, find_all
            )
            runs, takes_n = gather(request, runner), plan.sizing is not Sizing.OWN
        bad_entry = next((run.problem for run in runs if run.end is End.BAD_ENTRY), "")
        return JudgedProgram(name, terms, decide(task, runs), takes_n, bad_entry)

    with ThreadPoolExecutor(jobs) as pool:
        try:
            for done in as_completed([pool.submit(judge_one, name) for name in names]):
                yield done.result()
        except BaseException:
            cancelled.set()
            pool.shutdown(cancel_futures=True)
            raise
