"""What a program asks for: N, a board, or only a key press or a yes or no."""

import ast
import re

from queens_tui.programs.python.source import called_name, calls_in, last_name, names_in
from queens_tui.programs.size_names import asks_for_size, is_size

_YES_OR_NO = re.compile(r"""\by(es)?\W{1,4}(or\W)?no?\b|['"](y|yes|n|no)['"]""", re.IGNORECASE)
_CONVERSIONS = {"int", "float", "eval", "map", "literal_eval", "isdigit", "isnumeric", "split"}
_OF_A_BOARD = re.compile(r"state|position|configuration|(initial|start\w*) board", re.IGNORECASE)
_OF_A_QUEEN = re.compile(r"(input|print)\(f?['\"].{0,40}\b(row|column|position)\b", re.IGNORECASE)
_OF_N = re.compile(r"queen|size|\bn\b|dimension|皇后", re.IGNORECASE)


def word_replies(tree: ast.Module) -> dict[int, str]:
    """By line, what to type where `input` wants no number: Enter, or `n` to a yes or no."""
    return {line: reply or "" for line, reply in _word_replies(tree).items()}


def asks_for_words(tree: ast.Module) -> bool:
    """Whether it acts on a word that we cannot know, as a menu does."""
    return None in _word_replies(tree).values()


def _word_replies(tree: ast.Module) -> dict[int, str | None]:
    parents = {child: node for node in ast.walk(tree) for child in ast.iter_child_nodes(node)}
    replies: dict[int, str | None] = {}
    for call in (call for call in calls_in(tree) if called_name(call) == "input"):
        user = parents[call]
        while isinstance(user, ast.Attribute | ast.Call) and not names_in(user) & _CONVERSIONS:
            user = parents[user]  # Past `.strip().lower()`.
        tests: list[ast.AST] = [user] if isinstance(user, ast.Compare) else []
        if isinstance(user, ast.Assign) and not _is_converted(
            name := last_name(user.targets[0]), tree
        ):
            compared = (one for one in ast.walk(tree) if isinstance(one, ast.Compare))
            tests = [one for one in compared if name in names_in(one.left)]
        elif not (tests or isinstance(user, ast.Expr)):
            continue
        if isinstance(user, ast.Assign) and is_size(last_name(user.targets[0])):
            continue
        asks = any(_YES_OR_NO.search(ast.unparse(one)) for one in (call, *tests))
        replies[call.lineno] = ("n" if asks else None) if tests else ""
    return replies


def board_replies(tree: ast.Module, n: int) -> dict[int, str]:
    """By line, a board to type where `input` wants the one to start from."""
    replies = {}
    for loop in (node for node in ast.walk(tree) if isinstance(node, ast.For)):
        # A queen at a time. 1 is on the board, whether that is counted from 0 or from 1.
        calls = [call for statement in loop.body for call in calls_in(statement)]
        numbers = (call for call in calls if called_name(call) == "int")
        reads = [one for call in numbers for one in calls_in(call) if called_name(one) == "input"]
        if len(reads) == 1 and _OF_A_QUEEN.search(ast.unparse(loop)):
            replies[reads[0].lineno] = "1"
    for call in calls_in(tree):
        match call:
            case ast.Call(ast.Attribute(typed, "split"), arguments):
                comma = [getattr(one, "value", None) for one in arguments] == [","]
                for read in calls_in(typed):
                    if called_name(read) == "input" and _OF_A_BOARD.search(ast.unparse(read)):
                        replies[read.lineno] = ("," if comma else " ").join(map(str, range(n)))
    return replies


def number_replies(tree: ast.Module, has_constant: bool) -> dict[int, bool]:
    """By line, whether `input` wants N. Empty if nothing tells N from the other numbers."""
    words, wants_n = word_replies(tree) | board_replies(tree, 1), {}
    for block in (getattr(node, "body", None) for node in ast.walk(tree)):
        statements = block if isinstance(block, list) else []
        for above, statement in zip([None, *statements], statements, strict=False):
            prints = (
                isinstance(above, ast.Expr)
                and last_name(getattr(above.value, "func", above)) == "print"
            )
            for call in [] if hasattr(statement, "body") else calls_in(statement):
                if called_name(call) == "input" and call.lineno not in words:
                    prompt = call if call.args or not (above and prints) else above
                    texts = (one.value for one in ast.walk(prompt) if isinstance(one, ast.Constant))
                    targets = map(last_name, getattr(statement, "targets", ()))
                    wants_n[call.lineno] = any(map(is_size, targets)) or any(
                        isinstance(one, str) and asks_for_size(one) for one in texts
                    )
    return wants_n if has_constant or any(wants_n.values()) else {}


def reads_input(tree: ast.Module, has_constant: bool) -> bool:
    """Whether N is typed in. Beside a constant, it must be asked for by name."""
    words = word_replies(tree)
    assigned = (one for one in ast.walk(tree) if isinstance(getattr(one, "ctx", None), ast.Store))
    readers = {"input", "stdin"} - ({"input"} & set(map(last_name, assigned)))
    for statement in (node for node in ast.walk(tree) if isinstance(node, ast.stmt)):
        for node in ast.walk(statement) if not hasattr(statement, "body") else _head(statement):
            if _reads(node, readers) and getattr(node, "lineno", 0) not in words:
                named = any(map(is_size, names_in(statement))) or _OF_N.search(
                    ast.unparse(statement)
                )
                if named or not has_constant:
                    return True
    return False


def _head(statement: ast.stmt) -> list[ast.AST]:
    """The parts of a compound statement that are not in its body."""
    parts = (one for one in ast.iter_child_nodes(statement) if not isinstance(one, ast.stmt))
    return [node for part in parts for node in ast.walk(part)]


def _reads(node: ast.AST, readers: set[str]) -> bool:
    match node:
        case ast.Call(args=[ast.Constant(0 | "/dev/stdin"), *_]):
            return called_name(node) in ("open", "read", "fdopen")
    return last_name(node) in readers


def _is_converted(name: str, tree: ast.Module) -> bool:
    """Whether what is typed may be made a number, here or by whoever it is returned to."""
    uses: list[ast.AST] = [one for one in calls_in(tree) if called_name(one) in _CONVERSIONS]
    uses += [one for one in ast.walk(tree) if isinstance(one, ast.Return)]
    return any(name in names_in(one) for one in uses)
