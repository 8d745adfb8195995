"""What programs can see of the product, through its public names alone.

`released.json` holds what this module printed at commit 2144a79. It is never made again.
"""

import contextlib
import hashlib
import inspect
import io
import json
import re
import tempfile
from itertools import islice

import queens_tui
from queens_tui.cli import main

COMMANDS = ["watch", "solve", "race", "compare", "record", "replay", "check", "convert", "count"]
ALGORITHMS = [
    "backtracking",
    "bitmask",
    "forward-checking",
    "forward-checking:order=rows",
    "hill-climbing",
    "hill-climbing:sideways=0,pick=stochastic",
    "hill-climbing:pick=first-choice",
    "annealing",
    "annealing:temperature=2,cooling=0.9,floor=0.01,restarts=3",
    "min-conflicts",
    "min-conflicts:start=random",
    "genetic:generations=12",
    "genetic:population=12,mutation=0.8,generations=40",
]
PROBLEMS = {
    "6": (6, {}),
    "8": (8, {}),
    "40": (40, {}),
    "pinned": (8, {"pins": [-1, -1, -1, 3, 1, -1, -1, -1]}),
}
PRESETS = ["tree-4", "no-solution-3", "textbook-17", "local-minimum", "plateau", "quench"]
PRESETS += ["nauck-1850"]
CALLS = [
    "solve 8 --seed 1 --json",
    "solve 13 --seed 1 --json",
    "solve 3 --seed 1 --json",
    "solve 0 --seed 1 --json",
    "solve 6 --all --seed 1 --json",
    "solve 8 --unique --seed 1 --json",
    "solve 8 --max-steps 5 --seed 1 --json",
    "solve --pin [-1,-1,-1,3,1,-1,-1,-1] --seed 1 --json",
    "solve --from [0,0,0,0,0] --seed 1 --json",
    "solve 8 --seed 1 -o board.txt --json",
    "solve 6 -a swap-repair --seed 1 --json",
    "compare 6 -a annealing -a backtracking --trials 3 --seed 1 --json",
    "check [1,3,0,2] --json",
    "check [1,2,3,4] --base 1 --json",
    "check [1,3,0,2] --all --json",
    "check missing.txt --json",
    "convert [1,3,0,2] --format json",
    "count 8 --unique --json",
    "count --pin [1,-1,-1,-1] --json",
    *(f"convert [1,3,0,2] --format {name}" for name in ("txt", "list", "csv", "leetcode", "fen")),
    "solve -a nothing",
    "solve 8 -a annealing --all",
    "solve 8 -a swap-repair --all",
    "count 28",
    "record 4 -o run.jsonl",
    "record 3 -o run.jsonl",
    "record 4 -o run.txt",
    "replay missing.jsonl",
    "--version",
]


def call(line):
    """The exit code and the standard output of a command, in an empty folder."""
    out = io.TextIOWrapper(io.BytesIO(), "utf-8", newline="", write_through=True)
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.chdir(folder),
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(io.StringIO()),
    ):
        code = main(line.split())
    return code, out.buffer.getvalue().decode()


def flags(command):
    rows = re.findall(r"^  (-[\w-]+, )?(--[\w-]+|-\w)", call(f"{command} --help")[1], re.M)
    return sorted(flag.strip(", ") for row in rows for flag in row if flag)


def result(line):
    def without_wording(fields):
        worded = {"seconds", "message", "problems", "problem", "read_as", "doubt"}
        return {key: "…" if key in worded else value for key, value in fields.items()}

    code, out = call(line)
    if out.startswith("{"):
        return {"exit": code, "json": json.loads(out, object_hook=without_wording)}
    return {"exit": code, "text": re.sub(r"\d+\.\d+\.\d+", "VERSION", out)}


def parameters(name):
    """Each as its name, how it is passed, and its default if it is a plain value."""
    thing = getattr(queens_tui, name)
    if name in ("Outcome", "QueensError"):
        return []
    plain = (int, str, tuple, type(None))
    return [
        [one.name, one.kind.name, repr(one.default) if type(one.default) in plain else ""]
        for one in inspect.signature(thing).parameters.values()
    ]


def digest(things):
    return hashlib.sha256(json.dumps(things).encode()).hexdigest()[:16]


def run(algorithm, problem):
    n, given = PROBLEMS[problem]
    fields = ("row", "col", "origin", "attacker", "queens", "after", "line", "work")
    return digest(
        [
            [type(event).__name__, *(getattr(event, name, None) for name in fields)]
            for seed in (0, 7)
            for event in islice(queens_tui.events(n, algorithm, seed=seed, **given), 300)
        ]
    )


def preset(name):
    """Its trace's events and their work, which is the same by rows and by columns."""
    with tempfile.TemporaryDirectory() as folder:
        call(f"record --lesson {name} -o {folder}/run.jsonl")
        with open(f"{folder}/run.jsonl") as file:  # noqa: PTH123
            lines = [json.loads(line) for line in file][1:]
    return digest([[line.get(key) for key in ("event", "work", "queens")] for line in lines])


if __name__ == "__main__":
    seen = {
        "flags": {command: flags(command) for command in COMMANDS},
        "results": {line: result(line) for line in CALLS},
        "names": {name: parameters(name) for name in queens_tui.__all__},
        "outcomes": {outcome.name: outcome.value for outcome in queens_tui.Outcome},
        "runs": {
            f"{one} {problem}": run(one, problem) for one in ALGORITHMS for problem in PROBLEMS
        },
        "presets": {name: preset(name) for name in PRESETS},
    }
    parts = (
        f' "{part}": {{\n'
        + ",\n".join(f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in items.items())
        + "\n }"
        for part, items in seen.items()
    )
    print("{\n" + ",\n".join(parts) + "\n}")
