"""How `judge` does on right programs with one line changed.

python -m benchmarks.mutants [--each K] [--seed S] [PROGRAM.py...]

Plain Python says whether a mutant's answer has changed. One that has should lose points, which
`unsure` does not. What `judge` says of its first failure is scored as:

named    it gives the line that was changed, or a variable of that line
FALSE    it blames only another line, says that an undo is missing where none is, or says that
         every solution was reached where one was not
unnamed  it is neither
"""

import argparse
import ast
import copy
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import combinations, permutations, zip_longest
from pathlib import Path

from queens_tui import Place, QueensError, Remove, start
from queens_tui.engine.events import NOWHERE
from queens_tui.programs.judging.programs import Terms, judge
from queens_tui.programs.naming import ProgramName
from queens_tui.programs.plan import Form, Task
from queens_tui.sandbox.limits import Limits

HERE = Path(__file__).parent
PROGRAMS = [HERE.parent / "examples" / "homework.py", *sorted((HERE / "shapes").glob("*.py"))]
SIZES = range(4, 7)
SWAPS = {
    ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Eq: ast.GtE, ast.GtE: ast.Gt, ast.Lt: ast.LtE,
    ast.In: ast.NotIn, ast.NotIn: ast.In, ast.And: ast.Or, ast.Or: ast.And,
    ast.LShift: ast.RShift, ast.RShift: ast.LShift, ast.BitOr: ast.BitXor,
}  # fmt: skip


def changes(node):
    """What may stand in a node's place."""
    match node:
        case (
            ast.Expr(ast.Call())
            | ast.AugAssign()
            | ast.Assign([ast.Subscript()])
            | ast.Return(None)
        ):
            yield ast.Pass()
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value)):
            yield ast.Constant(value + 1)
        case ast.BoolOp(op, values):
            for at in range(len(values)):
                rest = values[:at] + values[at + 1 :]
                yield ast.BoolOp(op, rest) if len(rest) > 1 else rest[0]
        case ast.Subscript(value, ast.Slice(None, None, None)):
            yield value
        case ast.Call(ast.Name("range") as function, [stop]):
            yield ast.Call(function, [ast.Constant(1), stop], [])
            yield ast.Call(function, [ast.BinOp(stop, ast.Sub(), ast.Constant(1))], [])
        case ast.Call(ast.Name("len")):
            yield ast.BinOp(node, ast.Add(), ast.Constant(1))
    if type(node) in SWAPS:
        yield SWAPS[type(node)]()


def mutants(source):
    tree, found = ast.parse(source), set()
    for parent in ast.walk(tree):
        for field, held in ast.iter_fields(parent):
            for at, node in enumerate(held if isinstance(held, list) else [held]):
                for change in changes(node):
                    changed = copy.copy(held) if isinstance(held, list) else change
                    if isinstance(held, list):
                        changed[at] = change
                    setattr(parent, field, changed)
                    found.add(ast.unparse(tree))
                    setattr(parent, field, held)
    return sorted(found)


def answers(path):
    """For each size, its boards and its counts; or None if it fails. It uses nothing of ours."""
    found = []
    for n in SIZES:
        try:
            command = [sys.executable, "-S", path]
            ran = subprocess.run(command, input=str(n), capture_output=True, text=True, timeout=2)
        except subprocess.TimeoutExpired:
            return None
        if ran.returncode:
            return None
        lines = ran.stdout.splitlines()
        rows = [line.replace(" ", "") for line in lines if re.fullmatch("[Q. ]+", line)]
        cols = [row.index("Q") if row.count("Q") == 1 and len(row) == n else -9 for row in rows]
        boards = [cols[at : at + n] for at in range(0, len(cols), n)]
        boards += [ast.literal_eval(line) for line in lines if line.startswith("[")]
        words = " ".join(line for line in lines if not re.search(r"[\[:]", line))
        found.append((sorted(boards), re.findall(r"-?\d+", words)))
    return found


def attacked(queens):
    pairs = combinations([(row, col) for row, col in enumerate(queens) if col != -1], 2)
    return any(abs(c - d) in (0, s - r) for (r, c), (s, d) in pairs)


def is_harmless(found, original, form):
    if found is None or form is Form.COUNT:
        return found == original
    if form is Form.ALL:  # To state no total changes no answer.
        return all(
            one in (right, (right[0], [])) for one, right in zip(found, original, strict=True)
        )
    return all(
        len(boards) == 1 and sorted(boards[0]) == list(range(n)) and not attacked(boards[0])
        for n, (boards, _) in zip(SIZES, found, strict=True)
    )


def watched(path, n):
    """The board after each change, and the mistake that is named."""
    boards = []
    with suppress(QueensError), start(n, path, seed=0) as run:
        while not run.finished and run.step < 100_000:
            events = run.advance(1)
            boards += [tuple(run.board.queens) for one in events if type(one) in (Place, Remove)]
        return boards, run.solver.mistake
    return boards, None


def changed_line(source, mutant):
    """Its number from 1, and its text before and after."""
    lines = zip_longest(source.splitlines(), mutant.splitlines(), fillvalue="")
    return next(
        (at, old.strip(), new.strip()) for at, (old, new) in enumerate(lines, 1) if old != new
    )


def score_cause(path, failure, line, old):
    said = f"{failure.problem} {failure.cause}"
    lines = set(map(int, re.findall(r"[Ll]ine (\d+)", said)))
    variables = set(re.findall(r"`(\w+)`", said)) & set(re.findall(r"\w+", old))
    boards, mistake = watched(path, failure.n)
    if "undo is missing" in said and not variables:
        return "FALSE"
    every = (queens for queens in permutations(range(failure.n)) if not attacked(queens))
    if "reaches every solution" in said and not set(boards).issuperset(every):
        return "FALSE"
    if line in lines or variables:
        return "named"
    return "FALSE" if failure.cause and mistake and mistake.line != NOWHERE else "unnamed"


def study(program, folder, each, rng):
    source = re.sub(r"(?<=queens\()8|(?<=\bn = )\d+", "int(input())", program.read_text("utf-8"))
    original = folder / "original.py"
    original.write_text(source := ast.unparse(ast.parse(source)), "utf-8")
    right, texts = answers(original), mutants(source)
    boards = len(right[-1][0])
    form = Form.COUNT if not boards else Form.ONE if boards == 1 else Form.ALL
    paths = []
    for number, text in enumerate(rng.sample(texts, min(each, len(texts)))):
        paths.append(path := folder / f"mutant_{number}.py")
        path.write_text(text, "utf-8")
    with ThreadPoolExecutor(2) as pool:
        found = list(pool.map(answers, paths))
    terms = Terms(SIZES, Task(expect=form), limits=Limits(seconds=2))
    names = [ProgramName(str(path)) for path in paths]
    judged = {one.name.path: one for one in judge(names, terms, None)}
    for path, answer in zip(paths, found, strict=True):
        program = judged[str(path)]
        line, old, new = changed_line(source, path.read_text("utf-8"))
        if is_harmless(answer, right, form):
            result = "harmless, passed" if program.right else "harmless, FAILED"
        elif program.right:
            result = "changed, PASSED"
        elif program.undecided:
            result = "changed, unsure"
        else:
            result = f"changed, {score_cause(path, program.failures[0], line, old)}"
        yield result, f"line {line}: {old}  ->  {new}", program.failures[:1]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="*", type=Path, default=PROGRAMS)
    parser.add_argument("--each", type=int, default=30, help="mutants of each program")
    parser.add_argument("--seed", type=int, default=1)
    arguments, tally = parser.parse_args(), Counter()
    for program in arguments.programs:
        with tempfile.TemporaryDirectory() as folder:
            rng = random.Random(arguments.seed)
            for result, change, failures in study(program, Path(folder), arguments.each, rng):
                tally[result] += 1
                if result not in ("harmless, passed", "changed, named"):
                    print(f"{program.name}: {result}: {change}")
                    for one in failures:
                        print(f"    N = {one.n}, {one.verdict}: {one.problem} {one.cause}")
    for result, count in sorted(tally.items()):
        print(f"{count:4}  {result}")
    changed = sum(count for result, count in tally.items() if result.startswith("changed"))
    failed = changed - tally["changed, PASSED"] - tally["changed, unsure"]
    print(
        f"Of {changed} that change the answer, {failed / max(changed, 1):.0%} lose points,", end=" "
    )
    print(f"and {tally['changed, named'] / max(changed, 1):.0%} have their line or variable named.")


if __name__ == "__main__":
    main()
