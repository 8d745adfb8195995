"""Changes to a Python program that leave its search and its answer as they are."""

import ast
import builtins
import re
import string

KEPT = {*dir(builtins), *dir(list), *dir(set), *dir(dict), *dir(str), "self", "__name__"}
LABELS = "Steps", "Placements", "Ways tried", "Solutions explored", "Configurations", "Total", ""


def _word(rng):
    return "".join(rng.choices(string.ascii_lowercase, k=rng.randint(4, 8)))


def scramble_identifiers(tree, rng):
    own = {node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    own |= {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
    stored = (node for node in ast.walk(tree) if isinstance(getattr(node, "ctx", None), ast.Store))
    own |= {getattr(node, "id", None) or getattr(node, "attr", "") for node in stored}
    new = {name: f"{_word(rng)}_" for name in sorted(own - KEPT) if not name.startswith("__")}
    for node in ast.walk(tree):
        for field in "id", "name", "arg", "attr":
            if getattr(node, field, None) in new and not isinstance(node, ast.alias):
                setattr(node, field, new[getattr(node, field)])
        if isinstance(node, ast.Global | ast.Nonlocal):
            node.names = [new.get(name, name) for name in node.names]


def scramble_words(tree, rng):
    new = {}
    for call in ast.walk(tree):
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") in ("print", "input"):
            for node in ast.walk(call):
                if isinstance(node, ast.Constant) and isinstance(node.value, str):
                    node.value = re.sub(
                        r"[A-Za-z]{2,}",
                        lambda word: new.setdefault(word[0], _word(rng)),
                        node.value,
                    )


def add_counter(tree, rng):
    """Of the calls of its functions, printed at the end of a script."""
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    if functions and not isinstance(tree.body[-1], ast.FunctionDef | ast.ClassDef):
        for function in functions:
            function.body[:0] = ast.parse("tally[0] += 1").body
        label = rng.choice([*LABELS, _word(rng)])
        shown = rng.choice([f"'{label}:', tally[0]", f"tally[0], '{label.lower()}'"])
        tree.body = [*ast.parse("tally = [0]").body, *tree.body, *ast.parse(f"print({shown})").body]


def join_lines(source):
    """Each run of simple statements on one line, and that on the line of its `if` or `for`."""
    lines = []
    for line in source.splitlines():
        indent, is_simple = re.match(" *", line)[0], not line.endswith(":") and "@" not in line
        if lines and is_simple and line.strip() and lines[-1][1:] == (indent, True):
            lines[-1] = f"{lines[-1][0]}; {line.strip()}", indent, True
        elif line.strip():
            lines.append((line, indent, is_simple))
    text = "".join(f"{line}\n" for line, _, _ in lines)
    return re.sub(r"^( *)(.*:)\n\1    ([^ @].*[^:])\n(?!\1 )", r"\1\2 \3\n", text, flags=re.M)


def disguised(source, rng):
    tree = ast.parse(source)
    changes = rng.sample([scramble_identifiers, scramble_words, add_counter], rng.randint(1, 3))
    for change in changes:
        change(tree, rng)
    split = ast.unparse(ast.fix_missing_locations(tree))
    return join_lines(split) if rng.random() < 0.5 else split
