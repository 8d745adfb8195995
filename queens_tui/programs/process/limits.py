"""Running a program untraced, within limits, for its answer alone."""

import subprocess
import threading
from contextlib import closing, suppress
from time import monotonic
from typing import NamedTuple

import psutil
from msgspec import DecodeError, json
from msgspec.structs import replace

from queens_tui.programs.process.receiver import ChildSource, end_child, start_child
from queens_tui.programs.python.launch import Request
from queens_tui.programs.verdicts import Judgement, Verdict
from queens_tui.text import plural

_POLL = 0.02
_READING_SECONDS = 120.0
_SEEDS = 5
_TRACED_LEAD = 10_000


class Limits(NamedTuple):
    seconds: float = 10.0
    megabytes: int = 1024


def judge_size(request: Request, limits: Limits, cancelled: threading.Event) -> Judgement:
    """A program that draws may be right by luck, so further seeds share its time."""
    runs: list[Judgement] = []
    spent = 0.0
    while len(runs) < _SEEDS and spent < limits.seconds and not (runs and cancelled.is_set()):
        seed = request.seed ^ len(runs)  # Adding could pass the largest seed.
        left = limits._replace(seconds=limits.seconds - spent)
        run = replace(_run(replace(request, seed=seed), left, cancelled), seed=seed)
        if run.verdict is Verdict.TIMEOUT and spent > limits.seconds / 10:
            break  # It did not have its fair time.
        if run.verdict not in (Verdict.RIGHT, Verdict.GAVE_UP) or not run.uses_random:
            return run
        runs.append(run)
        spent += run.seconds
    solved = sum(run.verdict is Verdict.RIGHT for run in runs)
    for run in runs:
        if run.verdict is Verdict.GAVE_UP:
            tally = f"it was right at {solved} of {plural(len(runs), 'seed')}"
            return replace(run, problem=f"{run.problem.removesuffix('.')}; {tally}")
    return runs[0]


def with_squares(
    judgement: Judgement, request: Request, limits: Limits, cancelled: threading.Event
) -> Judgement:
    """With the attack on its board as the screen words it, if a traced run ends in time."""
    request, deadline = replace(request, seed=judgement.seed), monotonic() + limits.seconds
    child = start_child("main_traced", [request.as_argument()], echo=False)
    with closing(ChildSource("", child, _TRACED_LEAD)) as source:
        while not (source.final or cancelled.is_set()) and monotonic() < deadline:
            source.take()
    traced = source.final_report.judgement if source.final_report else judgement
    return (
        replace(judgement, problem=traced.problem)
        if traced.attacked == judgement.attacked
        else judgement
    )


def _run(request: Request, limits: Limits, cancelled: threading.Event) -> Judgement:
    child = start_child("main_untraced", [request.as_argument()], echo=False)
    heard: list[bytes] = []
    listener = threading.Thread(target=_listen, args=(child, heard), daemon=True)
    try:
        assert child.stdout
        child.stdout.readline()
        listener.start()
        started = monotonic()
        while listener.is_alive() and child.poll() is None and not cancelled.is_set():
            listener.join(_POLL)
            seconds = monotonic() - started
            if seconds > limits.seconds + _READING_SECONDS * bool(heard):
                problem = f"it was still running after {round(limits.seconds, 2):g} s"
                return Judgement(request.n, Verdict.TIMEOUT, problem, seconds)
            if _megabytes(child.pid) > limits.megabytes:
                problem = f"it took more than {limits.megabytes:,} MB of memory"
                return Judgement(request.n, Verdict.ERROR, problem, seconds)
        with suppress(subprocess.TimeoutExpired):
            child.wait(1)
    finally:
        end_child(child)
    listener.join(1)
    try:
        return json.decode(b"".join(heard), type=Judgement)
    except DecodeError:
        problem = f"its process ended abruptly, with code {child.returncode}"
        return Judgement(request.n, Verdict.ERROR, problem, monotonic() - started)


def _listen(child: subprocess.Popen[bytes], heard: list[bytes]) -> None:
    assert child.stdout
    with child.stdout as pipe:
        for line in pipe:
            heard.append(line)


def _megabytes(pid: int) -> float:
    """Of a process and all that it has started."""
    try:
        process = psutil.Process(pid)
        family = [process, *process.children(recursive=True)]
        return sum(int(one.memory_info().rss) for one in family) / 2**20
    except psutil.Error:
        return 0
