"""The outline of a Python program, and of the modules beside it that it imports."""

import ast
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from queens_tui.helpers.errors import QueensError
from queens_tui.programs.outline import Call, Function, Number, Operand, Outline, Read, Wanted
from queens_tui.programs.plan import Place
from queens_tui.programs.python.callables import Callable, callables, parameters
from queens_tui.programs.python.files import python_files
from queens_tui.programs.python.source import (
    DEFINITIONS,
    called_name,
    last_name,
    names_in,
    read_python,
)

_OF_TEXT = {"strip", "rstrip", "lower", "upper", "startswith"}
_WRAPPERS = {*_OF_TEXT, "int", "float", "eval", "literal_eval", "str", "abs", "readline", "read"}
_OF_A_BOARD = re.compile(r"state|position|configuration|(initial|start\w*) board", re.IGNORECASE)
_EQUALITIES = ast.Eq, ast.NotEq, ast.In, ast.NotIn


def outline_python(path: Path, tree: ast.Module) -> Outline:
    outline, trees = Outline(path.name), {path: tree}
    for file in python_files(path)[1:]:
        with suppress(QueensError):
            trees[file] = read_python(file).tree
    for file, module in trees.items():
        classes = (node.body for node in module.body if isinstance(node, ast.ClassDef))
        script = [node for body in (module.body, *classes) for node in body]
        script = [node for node in script if not isinstance(node, DEFINITIONS)]
        run = [part for part in script if file == path or "__name__" not in names_in(part)]
        _Unit(outline, file.name, run)
        for function in callables(module):
            _Unit(outline, file.name, [function.node], function)
    outline.reads.sort(key=lambda read: (read.place.file != path.name, read.place))
    # A script that only sets things up, or prints, leaves its functions to be called.
    script_of_main, *others = outline.functions
    own = {function.callee for function in others} - {""}
    borrowed = {node.asname or node.name for node in ast.walk(tree) if isinstance(node, ast.alias)}
    code = own | borrowed if len(trees) > 1 else own
    if not own or script_of_main.repeats or (script_of_main.calls and code & script_of_main.uses):
        outline.start = script_of_main
    return outline


class _Unit:
    """A function with those that it holds, or a file's script. It adds itself to an outline."""

    def __init__(
        self, outline: Outline, file: str, tops: Sequence[ast.AST], own: Callable | None = None
    ) -> None:
        self._outline, self._file = outline, file
        self._nodes = nodes = [node for top in tops for node in ast.walk(top)]
        self._parents = {part: node for node in nodes for part in ast.iter_child_nodes(node)}
        owner, _, name = own.name.rpartition(".") if own else ("", "", "")
        self._callee = owner if name == "__init__" else name
        bound = {node.arg for node in nodes if isinstance(node, ast.arg)}
        bound |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
        shared = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
        self._shadows_input, self._locals = "input" in bound, bound - shared if own else set()
        self._calls: list[Call] = []
        for node in nodes:
            self._note(node)
        function = Function(
            own.name if own else "",
            self._callee,
            tuple(map(self._variable, parameters(own.node))) if own else (),
            self._calls,
            set(map(last_name, nodes)) - self._locals,
            len(nodes),
            tests=sum(isinstance(node, ast.Compare | ast.If) for node in nodes),
            repeats=any(
                isinstance(node, ast.While | ast.FunctionDef) for node in nodes[bool(own) :]
            ),
            call=own.call if own else "",
            given_n=own.given_n if own else "",
            in_main_file=file == outline.file,
        )
        outline.functions.append(function)

    def _note(self, node: ast.AST) -> None:
        outline = self._outline
        match node:
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
                self._assign(targets, values)
            case ast.Assign(
                [target], ast.BinOp(ast.List([ast.BinOp(ast.List()) | ast.ListComp()]))
            ):
                outline.shared_rows[last_name(target)] = self._place(target)
            case ast.Assign(targets, value):
                self._assign(targets, [value] * len(targets))
            case ast.AnnAssign(target, _, ast.expr() as value) | ast.NamedExpr(target, value):
                self._assign([target], [value])
            case ast.Return(ast.expr() as value):
                outline.assignments.append((f"{self._callee}:return", self._operand(value)))
            case ast.arguments(args=names, defaults=defaults):
                for name, default in zip(names[::-1], defaults[::-1], strict=False):
                    outline.assignments.append((self._variable(name.arg), self._operand(default)))
                    outline.defaults.add(self._place(default))
            case ast.Compare():
                self._note_comparison(node)
            case ast.If(test) if any(isinstance(part, ast.Subscript) for part in ast.walk(test)):
                outline.tests.append(self._place(test))
            case ast.For(ast.Name(name), values):
                outline.loop_variables.add(self._variable(name))
                if last := _last_size(values):
                    outline.sweeps.append((self._variable(name), Number(last, self._place(node))))
            case ast.BinOp(left, operator, right):
                self._note_operands([left, right], is_limit=isinstance(operator, ast.LShift))
                outline.library.add("pow" if isinstance(operator, ast.Pow) else "")
            case ast.Subscript(board, index):
                self._note_subscript(node, board, index)
            case ast.List(items) if all(isinstance(one, ast.Constant | ast.List) for one in items):
                outline.operands.append(("", Number(len(items), self._place(node))))
            case ast.Call():
                self._note_call(node)
            case ast.Constant(int(value)):
                outline.numbers.add(value)
            case ast.alias(name) | ast.ImportFrom(str(name)) | ast.Attribute(attr=name):
                outline.library.update(name.split("."))
        if isinstance(node, ast.expr) and self._reads(node):
            self._note_read(node)

    def _assign(self, targets: Sequence[ast.expr], values: Sequence[ast.expr]) -> None:
        for target, value in zip(map(self._operand, targets), values, strict=False):
            self._outline.assignments.append((str(target), self._operand(value)))

    def _note_call(self, node: ast.Call) -> None:
        outline, name = self._outline, called_name(node)
        receiver = last_name(node.func.value) if isinstance(node.func, ast.Attribute) else "self"
        named = [(f"{name}:{word.arg}", self._operand(word.value)) for word in node.keywords]
        only = tuple(value for _, value in named if len(named) == 1)
        given = tuple(map(self._operand, node.args)) or only
        self._calls.append(Call(name, given, receiver in ("self", "cls"), self._place(node)))
        outline.assignments += named
        if name == "append" and node.args:
            outline.items.append((receiver, last_name(node.args[0]), self._place(node)))
        elif name == "add_argument":
            outline.flags += [str(getattr(flag, "value", "")) for flag in node.args]
        elif name != "print":
            self._note_operands(node.args, is_limit=name == "range")

    def _note_subscript(self, node: ast.Subscript, board: ast.expr, index: ast.expr) -> None:
        self._note_operands([index])
        self._outline.indexes.append((last_name(board), last_name(index)))
        # To take its own name from `argv`, or to comb it for flags, is not to take N.
        is_combed = isinstance(self._parents.get(node), ast.For)
        if last_name(board) == "argv" and not is_combed and "int" in map(last_name, self._nodes):
            self._outline.arguments = max(self._outline.arguments, getattr(index, "value", 1))

    def _note_operands(self, nodes: Sequence[ast.expr], is_limit: bool = False) -> None:
        for node in nodes:
            if isinstance(number := self._operand(node), Number):
                self._outline.operands.append((self._operand(nodes[0]) if is_limit else "", number))
            elif is_limit:  # As `n` is in `range(1, n + 1)`.
                parts = (node.left, node.right) if isinstance(node, ast.BinOp) else [node]
                self._outline.limits.update(map(self._operand, parts))

    def _note_comparison(self, node: ast.Compare) -> None:
        self._note_operands([node.left, *node.comparators], is_limit=True)
        self._outline.tests.append(self._place(node))
        right = node.comparators[0]
        for literal in getattr(right, "elts", [right]) if type(node.ops[0]) in _EQUALITIES else ():
            with suppress(ValueError, TypeError):
                if type(value := ast.literal_eval(literal)) in (int, str):
                    self._outline.comparisons.append((self._operand(node.left), value))

    def _reads(self, node: ast.expr) -> bool:
        match node:
            case ast.Call(ast.Name("input")):
                return not self._shadows_input
            case ast.Call(args=[ast.Constant(0 | "/dev/stdin"), *_]):
                return called_name(node) in ("open", "read", "fdopen")
        return last_name(node) == "stdin"

    def _note_read(self, node: ast.expr) -> None:
        above: list[ast.AST] = [node]
        while above[-1] in self._parents:
            above.append(self._parents[above[-1]])
        statement = next(part for part in above if isinstance(part, ast.stmt))
        before = (part for part in self._nodes if getattr(part, "lineno", 0) == node.lineno - 1)
        prints = [part for part in before if ast.unparse(part).startswith("print(")]
        prompt = _words([node]) or _words(prints)
        target = last_name(statement.targets[0]) if isinstance(statement, ast.Assign) else None
        takers = (part for part in self._nodes if isinstance(part, ast.Call | ast.Return))
        uses = [use for use in takers if use in above or (target and target in names_in(use))]
        callees = {called_name(use) if isinstance(use, ast.Call) else "" for use in uses}
        # Text that is returned or passed on may be made a number elsewhere.
        is_number = callees - _OF_TEXT - {"input", "print"} or not isinstance(node, ast.Call)
        wanted = Wanted.NUMBER if is_number else Wanted.WORD
        if "split" in callees and _OF_A_BOARD.search(prompt):
            has_commas = any("split(',')" in ast.unparse(use) for use in uses)
            wanted = Wanted.BOARD_WITH_COMMAS if has_commas else Wanted.BOARD
        loops = sum(isinstance(part, ast.For | ast.While | ast.ListComp) for part in above)
        loops -= sum(getattr(outer, "iter", None) in above for outer in above)
        place = self._place(node)
        self._outline.reads.append(Read(place, str(place), wanted, prompt, loops > 0))

    def _operand(self, node: ast.expr) -> Operand:
        if self._reads(node):
            return str(self._place(node))
        match node:
            case ast.Constant(int(value)) if type(value) is int:
                return Number(value, self._place(node))
            case ast.Name(name):
                return self._variable(name)
            case ast.Call(ast.Attribute(inner, name)) | ast.Call(ast.Name(name), [inner]) if (
                name in _WRAPPERS
            ):
                return self._operand(inner)
            case ast.Call():
                return f"{called_name(node)}:return"
        return last_name(node)

    def _variable(self, name: str) -> str:
        return f"{self._callee}:{name}" if name in self._locals else name

    def _place(self, node: ast.expr | ast.stmt) -> Place:
        return Place(self._file, node.lineno, node.col_offset)


def _words(nodes: Sequence[ast.AST]) -> str:
    parts = (part for node in nodes for part in ast.walk(node))
    return " ".join(str(part.value) for part in parts if isinstance(part, ast.Constant))


def _last_size(values: ast.expr) -> int:
    """Of a loop such as `for n in range(4, 9)` or `for n in 4, 8`; else 0."""
    if found := re.fullmatch(r"range\([1-9]\d*, (\d+)(, \d+)?\)", code := ast.unparse(values)):
        return int(found[1]) - 1
    is_listed = re.fullmatch(r"[\[(][1-9]\d*(, [1-9]\d*)+[\])]", code)
    return max(ast.literal_eval(code)) if is_listed else 0
