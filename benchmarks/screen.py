"""The screen, measured in a real pseudo-terminal.

python -m benchmarks.screen [rate] [replay] [keys] [panels] [idle] [start] [million] [memory]
"""

import argparse
import random
import subprocess
import sys
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.terminal import QUEENS_TUI, Terminal
from queens_tui.engine.problem import Problem
from queens_tui.engine.runs.run import Run
from queens_tui.engine.runs.spec import RunSpec
from queens_tui.engine.solvers import ALGORITHMS
from queens_tui.solving import make_solver

STEP = r"step ([\d,]+) +\S* *attacks"
STATE = r"attacks [\d,]+ +\S* *([a-z-]+) "
# Runs that outlast a measurement. At N = 8 that takes pins with no completion.
HOPELESS = (0, 2, -1, -1, -1, -1, -1, -1)
NEVER_COOLS = "annealing:cooling=0.999999999"
ENDLESS = (
    (8, NEVER_COOLS, HOPELESS),
    (8, "hill-climbing:restarts=1000000", HOPELESS),
    (30, "backtracking", None),
    (30, "bitmask", None),
    (100, "backtracking", None),
    (100, NEVER_COOLS, None),
)
TRACED = ((30, "backtracking", 3_000_000), (30, "bitmask", 1_000_000), (100, NEVER_COOLS, 600_000))
ROUNDS = 3
RATES = "  steps/s  frames/s  of headless  of no-history"
EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self): yield Static("attacks 0")
Empty().run()
"""


def watch(n: int, algorithm: str, *more: str, size: tuple[int, int] = (160, 48)) -> Terminal:
    words = [QUEENS_TUI, str(n), "-a", algorithm, "--seed", "2", "--speed", "max", *more]
    terminal = Terminal(words, size)
    terminal.wait_for(STEP)
    return terminal


def headless_rate(run: Run) -> float:
    started, first = perf_counter(), run.step
    while perf_counter() - started < 0.4:
        run.advance()
    return (run.step - first) / (perf_counter() - started)


def screen_rate(terminal: Terminal, seconds: float = 1) -> tuple[float, float]:
    """Steps and frames a second."""
    terminal.idle(0.15)
    seen = terminal.watch(STEP, seconds)
    (start, first), (end, last) = seen[0], seen[-1]
    steps = int(last.replace(",", "")) - int(first.replace(",", ""))
    return steps / (end - start), (len({step for _, step in seen}) - 1) / (end - start)


def beside_headless(terminal: Terminal, spec: RunSpec) -> str:
    """The medians of several rounds, taken in turns because a shared machine's speed drifts."""
    rounds = []
    terminal.press(" ")
    terminal.wait_for("paused")
    with Run(spec, recounts=True) as kept, Run(spec, watched=False) as bare:
        # The first steps, on a nearly empty board, are cheaper than those the screen is at.
        for run in (kept, bare):
            run.seek(0 if spec.solver.randomised else 500_000)
        for _ in range(ROUNDS):
            rates = headless_rate(kept), headless_rate(bare)
            terminal.press(" ")
            steps, frames = screen_rate(terminal)
            rounds.append((steps, frames, *(steps / rate for rate in rates)))
            terminal.press(" ")
            terminal.wait_for("paused")
    terminal.press(" ")
    return "{:>9,.0f} {:>9.1f} {:>12.2f} {:>14.2f}".format(*map(median, zip(*rounds, strict=True)))


def latency(terminal: Terminal, presses: int) -> float:
    """The 95th percentile, in ms, from pressing space at full speed to `paused` on screen."""
    rng, delays = random.Random(0), []
    while len(delays) < presses:
        states = terminal.watch(STATE, 0.15 + rng.random() / 10)
        pressed = perf_counter()
        if states and states[-1][1] == "running":
            terminal.press(" ")
            shown, state = terminal.wait_for(r"(paused|solved)")
            if state == "paused":
                delays.append(1000 * (shown - pressed))
                terminal.press(" ")
        else:
            terminal.press("R")
            if terminal.wait_for(r"(paused|running)")[1] == "paused":
                terminal.press(" ")
    return quantiles(delays, n=20)[-1]


def rate() -> None:
    print(f"size     N    algorithm     {RATES}")
    for n, algorithm, pins in ENDLESS:
        spec = RunSpec(make_solver(algorithm, Problem(n, pins)), 2)
        flags = ["--pin", str(list(pins))] if pins else []
        for size in ((80, 24), (120, 40), (200, 60)):
            with watch(n, algorithm, *flags, size=size) as terminal:
                rates = beside_headless(terminal, spec)
            print(f"{size[0]:>3}x{size[1]} {n:>4} {spec.solver.name:<14} {rates}", flush=True)


def replay() -> None:
    """A trace of a run beside the same run live, in turns."""
    print("N    algorithm        live    replayed  ratio")
    for n, algorithm, steps in TRACED:
        with TemporaryDirectory() as folder:
            trace = f"{folder}/run.jsonl"
            run = [str(n), "-a", algorithm, "--seed", "2"]
            record = [QUEENS_TUI, "record", *run, "--max-steps", str(steps), "-o", trace]
            subprocess.run(record, capture_output=True, check=False)
            rounds = [(first_rate(run), first_rate(["replay", trace])) for _ in range(5)]
        live, replayed = map(median, zip(*rounds, strict=True))
        ratio = median(replayed / live for live, replayed in rounds)
        name = algorithm.partition(":")[0]
        print(f"{n:<4} {name:<12} {live:>9,.0f} {replayed:>10,.0f} {ratio:>6.2f}", flush=True)


def first_rate(arguments: list[str]) -> float:
    with Terminal([QUEENS_TUI, *arguments, "--speed", "max"], (120, 40)) as terminal:
        terminal.wait_for(STEP)
        return screen_rate(terminal)[0]


def keys() -> None:
    for name, algorithm in ALGORITHMS.items():
        if name in ("beam", "breadth-first"):
            continue  # It ends on its largest board before a key can be timed.
        with watch(algorithm.max_n, name) as terminal:
            print(
                f"{name:<17} N {algorithm.max_n:>9,}: key to screen {latency(terminal, 60):.0f} ms"
            )


def panels() -> None:
    print(f"N     algorithm     panel, overlay   {RATES}  key ms   MB")
    for n, algorithm in ((30, "backtracking"), (100, NEVER_COOLS), (1000, "backtracking")):
        spec = RunSpec(make_solver(algorithm, Problem(n)), 2)
        for view in ("tree, attacked", "picture, scores", "stats, visits", "none, diagonals"):
            panel, overlay = view.split(", ")
            with watch(n, algorithm, "--panel", panel, "--overlay", overlay) as terminal:
                rates, delay = beside_headless(terminal, spec), latency(terminal, 30)
                rest = f"{delay:>7.0f} {terminal.megabytes():>4.0f}"
                print(f"{n:<5} {spec.solver.name:<13} {view:<17} {rates} {rest}", flush=True)


def idle() -> None:
    with watch(8, "backtracking", "--step", "60") as terminal:
        terminal.idle(1)
        before = sum(terminal.process.cpu_times()[:2])
        terminal.idle(10)
        print(f"paused: {(sum(terminal.process.cpu_times()[:2]) - before) / 10:.1%} of a core")


def start() -> None:
    times: dict[str, list[float]] = {"ours": [], "empty": []}
    for _ in range(15):
        for name, command in (("ours", [QUEENS_TUI]), ("empty", [sys.executable, "-c", EMPTY_APP])):
            with Terminal(command, (80, 24)) as terminal:
                times[name].append(terminal.wait_for("attacks 0")[0] - terminal.started)
    ours, empty = median(times["ours"]), median(times["empty"])
    print(f"first frame: {ours:.3f} s; an empty app {empty:.3f} s; ratio {ours / empty:.2f}")


def million() -> None:
    with watch(1_000_000, "min-conflicts") as terminal:
        solved = terminal.wait_for("solved", 120)[0] - terminal.started
        terminal.idle(0.5)
        pressed = perf_counter()
        terminal.press("\x1b[D")
        back = terminal.wait_for("paused")[0] - pressed
        print(f"a million: {solved:.1f} s, {terminal.megabytes():.0f} MB; a step back {back:.2f} s")


def memory(minutes: int) -> None:
    with watch(100, "backtracking") as terminal:
        for minute in range(1, minutes + 1):
            step = terminal.watch(STEP, 60)[-1][1]
            print(f"minute {minute}: step {step}, {terminal.megabytes():.0f} MB", flush=True)
        pressed = perf_counter()
        terminal.press("\x1b[H")
        print(f"back to step 0 in {terminal.wait_for('step 0 ')[0] - pressed:.2f} s")


def main() -> None:
    parts = {part.__name__: part for part in (rate, replay, keys, panels, idle, start, million)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=", ".join([*parts, "memory"]))
    parser.add_argument("--minutes", type=int, default=10, help="how long `memory` runs")
    arguments = parser.parse_args()
    for name in arguments.parts or parts:
        if name == "memory":
            memory(arguments.minutes)
        else:
            parts[name]()


if __name__ == "__main__":
    main()
