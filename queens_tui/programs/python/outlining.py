"""The outline of a Python program, and of the modules beside it that it imports."""

import ast
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from queens_tui.errors import QueensError
from queens_tui.programs.launch import Place, SourceFacts
from queens_tui.programs.outline import Call, Function, Number, Operand, Outline, Read, Wanted
from queens_tui.programs.planning.names import size_rank
from queens_tui.programs.python.source import (
    DEFINITIONS,
    called_name,
    calls_in,
    imports,
    last_name,
    modules_beside,
    names_in,
    read_python,
)

_DRAWS = {"random", "randint", "randrange", "choice", "choices", "sample", "shuffle", "uniform"}
_DRAWS |= {"integers", "permutation", "rand"}
_CONVERSIONS = {"int", "float", "eval", "map", "literal_eval", "isdigit", "isnumeric", "split"}
_WRAPPERS = {*_CONVERSIONS, "strip", "rstrip", "lower", "upper", "str", "abs"}
_OTHER_OUTPUT = {"open", "stderr", "logging", "matplotlib", "pygame", "tkinter", "turtle", "PIL"}
_OTHER_OUTPUT |= {"write_text", "savetxt", "curses", "cv2", "plotly", "streamlit"}
_OF_A_BOARD = re.compile(r"state|position|configuration|(initial|start\w*) board", re.IGNORECASE)


def outline_python(path: Path, tree: ast.Module) -> Outline:
    trees = {path: tree}
    for file in modules_beside(path, tree):
        with suppress(QueensError):
            trees[file] = read_python(file).tree
    outline = Outline(facts=_facts(list(trees.values())))
    for file, module in trees.items():
        for name, node, body, call in _units(module, is_main=file == path):
            outline.functions.append(_Unit(outline, file.name, name, node, body).function(call))
        used = names_in(module) | {name.partition(".")[0] for name in imports(module)}
        outline.writes_elsewhere |= bool(used & _OTHER_OUTPUT)
        _note_command_line(module, outline)
    outline.reads.sort(key=lambda read: (read.place.file != path.name, read.place))
    if _runs_itself(tree, borrows=len(trees) > 1):
        outline.start = outline.functions[0]
    return outline


_Definition = ast.FunctionDef | ast.AsyncFunctionDef
_Calling = tuple[str, str] | None
"""An expression that calls a function, and the variable that gets N. None in another file."""


def _units(
    tree: ast.Module, is_main: bool
) -> Iterator[tuple[str, _Definition | None, list[ast.stmt], _Calling]]:
    """The script, and then each function and method."""
    classes = [node for node in tree.body if isinstance(node, ast.ClassDef)]
    statements = [*tree.body, *(node for owner in classes for node in owner.body)]
    script = [node for node in statements if not isinstance(node, DEFINITIONS)]
    script = [node for node in script if is_main or "__name__" not in names_in(node)]
    yield "", None, script, ("", "") if is_main else None
    functions = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
    # Methods that were copied without their class get one.
    loose = [node.name for node in functions if [a.arg for a in node.args.args[:1]] == ["self"]]
    made = f"type('Solution', (), dict({', '.join(f'{name}={name}' for name in loose)}))()."
    for node in functions:
        callee = made * (node.name in loose) + node.name
        yield node.name, node, node.body, _calling(callee, node, node.name) if is_main else None
    for owner in classes:
        methods = {node.name: node for node in owner.body if isinstance(node, ast.FunctionDef)}
        maker = f"{owner.name}()", ""
        if "__init__" in methods:
            maker = _calling(owner.name, methods["__init__"], owner.name)
        for name, node in methods.items():
            call, given = _calling(f"{maker[0]}.{name}", node, name)
            usable = maker[0] and not name.startswith("_")
            calling = (call, given or maker[1]) if usable else ("", "")
            yield f"{owner.name}.{name}", node, node.body, calling if is_main else None


def _parameters(function: _Definition) -> list[str]:
    names = [argument.arg for argument in (*function.args.posonlyargs, *function.args.args)]
    return names[1:] if names[:1] in (["self"], ["cls"]) else names


def _calling(callee: str, function: ast.FunctionDef, scope: str) -> tuple[str, str]:
    names = _parameters(function)
    required = names[: len(names) - len(function.args.defaults)]
    if not required:
        size = next(filter(size_rank, names), "")
        return (f"{callee}({size}=n)", f"{scope}:{size}") if size else (f"{callee}()", "")
    if required[1:] == ["rng"]:
        return f"{callee}(n, __import__('random'))", f"{scope}:{required[0]}"
    parts = (part for part in ast.walk(function) if isinstance(part, ast.Subscript | ast.Attribute))
    if len(required) > 1 or any(getattr(part.value, "id", "") == required[0] for part in parts):
        return "", ""
    return f"{callee}(n)", f"{scope}:{required[0]}"


class _Unit:
    """A function with those that it holds, or a file's script. It adds its parts to an outline."""

    def __init__(
        self, outline: Outline, file: str, name: str, node: _Definition | None, body: list[ast.stmt]
    ) -> None:
        self._outline, self._file, self._name, self._node = outline, file, name, node
        owner, _, last = name.rpartition(".")
        self._callee = owner if last == "__init__" else last
        self._nodes = [part for top in ([node] if node else body) for part in ast.walk(top)]
        self._parents = {
            part: above for above in self._nodes for part in ast.iter_child_nodes(above)
        }
        stored = (part for part in self._nodes if isinstance(getattr(part, "ctx", 0), ast.Store))
        own = {part.id for part in stored if isinstance(part, ast.Name)}
        own |= {part.arg for part in self._nodes if isinstance(part, ast.arg)}
        shared = {
            name for part in self._nodes if isinstance(part, ast.Global) for name in part.names
        }
        self._shadows_input, self._locals = "input" in own, own - shared if node else set()

    def function(self, calling: _Calling) -> Function:
        for node in self._nodes:
            self._note(node)
        calls = [node for node in self._nodes if isinstance(node, ast.Call)]
        inner = {node.name for node in self._nodes[1:] if isinstance(node, ast.FunctionDef)}
        call, given_n = calling or ("", "")
        return Function(
            self._name,
            self._callee,
            tuple(map(self._variable, _parameters(self._node))) if self._node else (),
            list(map(self._call, calls)),
            set(map(last_name, self._nodes)) - self._locals,
            len(self._nodes),
            tests=sum(isinstance(node, ast.Compare | ast.If) for node in self._nodes),
            repeats=bool(inner) or any(isinstance(node, ast.While) for node in self._nodes),
            prints="print" in map(called_name, calls),
            call=call,
            given_n=given_n,
            in_main_file=calling is not None,
        )

    def _note(self, node: ast.AST) -> None:
        outline = self._outline
        match node:
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
                self._assign(targets, values)
            case ast.Assign(targets, value):
                self._assign(targets, [value] * len(targets))
            case ast.AnnAssign(target, _, ast.expr() as value) | ast.NamedExpr(target, value):
                self._assign([target], [value])
            case ast.Return(ast.expr() as value):
                outline.assignments.append((f"{self._callee}:return", self._operand(value)))
            case ast.arguments(args=names, defaults=defaults):
                for name, default in zip(
                    names[::-1], map(self._operand, defaults[::-1]), strict=False
                ):
                    outline.assignments.append((self._variable(name.arg), default))
                    outline.defaults += [default] if isinstance(default, Number) else []
            case ast.Compare(left, _, rights):
                self._note_comparison(node, left, rights)
            case ast.For(ast.Name(name), values):
                outline.loop_variables.add(self._variable(name))
                if last := _last_size(values):
                    outline.sweeps.append((self._variable(name), Number(last, self._place(node))))
            case ast.BinOp(left, operator, right):
                self._note_operands([left, right], is_limit=isinstance(operator, ast.LShift))
            case ast.Subscript(slice=index):
                self._note_operands([index])
            case ast.List(items) if all(isinstance(one, ast.Constant | ast.List) for one in items):
                outline.operands.append(("", Number(len(items), self._place(node))))
            case ast.Call(args=arguments, keywords=keywords) if called_name(node) != "print":
                self._note_operands(arguments, is_limit=called_name(node) == "range")
                for keyword in keywords:
                    parameter = f"{called_name(node)}:{keyword.arg}"
                    outline.assignments.append((parameter, self._operand(keyword.value)))
        if isinstance(node, ast.expr) and self._reads(node):
            self._note_read(node)

    def _assign(self, targets: Sequence[ast.expr], values: Sequence[ast.expr]) -> None:
        for target, value in zip(map(self._operand, targets), values, strict=False):
            if target and isinstance(target, str):
                self._outline.assignments.append((target, self._operand(value)))

    def _note_operands(self, nodes: Sequence[ast.expr], is_limit: bool = False) -> None:
        for node in nodes:
            if isinstance(number := self._operand(node), Number):
                self._outline.operands.append((self._operand(nodes[0]) if is_limit else "", number))
            elif is_limit:  # As `n` is in `range(1, n + 1)`.
                parts = map(
                    self._operand,
                    (node.left, node.right) if isinstance(node, ast.BinOp) else [node],
                )
                self._outline.limits += [part for part in parts if part and isinstance(part, str)]

    def _note_comparison(self, node: ast.Compare, left: ast.expr, rights: list[ast.expr]) -> None:
        self._note_operands([left, *rights], is_limit=True)
        variable = self._operand(left)
        if isinstance(variable, str) and isinstance(
            node.ops[0], ast.Eq | ast.NotEq | ast.In | ast.NotIn
        ):
            for literal in getattr(rights[0], "elts", rights[:1]):
                with suppress(ValueError, TypeError):
                    if type(value := ast.literal_eval(literal)) in (int, str):
                        self._outline.comparisons.append((variable, value))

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
        around = above[: above.index(statement)]
        words = [str(part.value) for part in ast.walk(node) if isinstance(part, ast.Constant)]
        prompt, wanted, separator = (
            " ".join(words) or self._printed_above(statement),
            Wanted.WORD,
            " ",
        )
        target = last_name(statement.targets[0]) if isinstance(statement, ast.Assign) else ""
        calls = [part for part in self._nodes if isinstance(part, ast.Call | ast.Return)]
        users = [call for call in calls if call in around or (target and target in names_in(call))]
        # Text that is returned or passed on may be made a number elsewhere.
        kept = {"input", "print", "strip", "lower", "upper", "startswith"}
        if isinstance(statement, ast.Return) or not isinstance(node, ast.Call):
            wanted = Wanted.NUMBER
        if any(not isinstance(use, ast.Call) or called_name(use) not in kept for use in users):
            wanted = Wanted.NUMBER
        for use in users:
            if (
                isinstance(use, ast.Call)
                and called_name(use) == "split"
                and _OF_A_BOARD.search(prompt)
            ):
                wanted, separator = Wanted.BOARD, "," if "','" in ast.unparse(use.args) else " "  # type: ignore[arg-type]
        in_loop = any(
            isinstance(part, ast.For | ast.While | ast.ListComp)
            and node not in ast.walk(getattr(part, "iter", part.__class__()))
            for part in above
        )
        variable = str(self._place(node))
        self._outline.reads.append(
            Read(self._place(node), variable, wanted, prompt, in_loop, separator)
        )

    def _printed_above(self, statement: ast.stmt) -> str:
        earlier = [
            part for part in self._nodes if getattr(part, "lineno", 0) == statement.lineno - 1
        ]
        prints = any(
            isinstance(part, ast.Call) and called_name(part) == "print" for part in earlier
        )
        return " ".join(
            str(part.value) for part in earlier if prints and isinstance(part, ast.Constant)
        )

    def _call(self, node: ast.Call) -> Call:
        receiver = last_name(node.func.value) if isinstance(node.func, ast.Attribute) else "self"
        given = [*node.args, *(keyword.value for keyword in node.keywords if not node.args)]
        arguments = tuple(map(self._operand, given)) if len(node.keywords) < 2 or node.args else ()
        return Call(called_name(node), arguments, receiver in ("self", "cls"))

    def _operand(self, node: ast.expr) -> Operand:
        if self._reads(node):
            return str(self._place(node))
        match node:
            case ast.Constant(int(value)) if type(value) is int:
                return Number(value, self._place(node))
            case ast.Name(name):
                return self._variable(name)
            case ast.Attribute(attr=name):
                return name
            case ast.Call(ast.Attribute(inner, name)) if name in {*_WRAPPERS, "readline", "read"}:
                return self._operand(inner)
            case ast.Call(ast.Name(name), [inner]) if name in _WRAPPERS:
                return self._operand(inner)
            case ast.Call():
                return f"{called_name(node)}:return"
        return ""

    def _variable(self, name: str) -> str:
        return f"{self._callee}:{name}" if name in self._locals else name

    def _place(self, node: ast.expr | ast.stmt) -> Place:
        return Place(self._file, node.lineno, node.col_offset)


def _last_size(values: ast.expr) -> int:
    """Of a loop such as `for n in range(4, 9)` or `for n in 4, 8`; else 0."""
    is_range = isinstance(values, ast.Call) and called_name(values) == "range"
    parts = (
        values.args[:2]
        if isinstance(values, ast.Call) and is_range
        else getattr(values, "elts", [])
    )
    sizes = [part.value for part in parts if type(getattr(part, "value", None)) is int]
    return int(max(sizes)) - is_range if len(sizes) == len(parts) > 1 and min(sizes) > 0 else 0


def _runs_itself(tree: ast.Module, borrows: bool) -> bool:
    """Whether it loops or calls its own code; or, if it `borrows` from beside it, any import."""
    own = {node.name for node in ast.walk(tree) if isinstance(node, DEFINITIONS)}
    imported = {node.asname or node.name for node in ast.walk(tree) if isinstance(node, ast.alias)}
    code = own | imported if borrows else own
    return not own or any(
        isinstance(node, ast.While)
        or (isinstance(node, ast.Call) and not code.isdisjoint(map(last_name, ast.walk(node))))
        for statement in tree.body
        if not isinstance(statement, DEFINITIONS)
        for node in ast.walk(statement)
    )


def _note_command_line(tree: ast.Module, outline: Outline) -> None:
    """To show `argv`, to take its own name from it, or to comb it for flags is not to take N."""
    idle: list[ast.AST] = []
    indexes = {1}
    for node in ast.walk(tree):
        match node:
            case (
                ast.For(iter=part) | ast.Subscript(part, ast.Constant(0)) | ast.FormattedValue(part)
            ):
                idle += [part, getattr(part, "value", part)]
            case ast.Subscript(part, ast.Constant(int(index))) if last_name(part) == "argv":
                indexes.add(index)
            case ast.Call(args=shown) if called_name(node) in ("print", "repr", "str", "dumps"):
                idle += shown
            case ast.Call(args=names) if called_name(node) == "add_argument":
                outline.flags += [
                    str(name.value) for name in names if isinstance(name, ast.Constant)
                ]
    uses = (node for node in ast.walk(tree) if last_name(node) == "argv" and node not in idle)
    if any(uses) and "int" in names_in(tree):
        outline.arguments = max(indexes)


def _facts(trees: list[ast.Module]) -> SourceFacts:
    indexes, items, shared_rows, numbers = [], [], {}, set()
    nodes = [node for tree in trees for node in ast.walk(tree)]
    for node in nodes:
        match node:
            case ast.Constant(int(number)):
                numbers.add(number)
            case ast.Subscript(board, index):
                indexes.append((last_name(board), last_name(index)))
            case ast.Call(ast.Attribute(board, "append"), [item]):
                items.append((last_name(board), last_name(item)))
            case ast.Assign(
                [target], ast.BinOp(ast.List([ast.BinOp(ast.List()) | ast.ListComp()]), ast.Mult())
            ) if node in ast.walk(trees[0]):
                shared_rows[last_name(target)] = node.lineno
    used = {getattr(node, "attr", "") for node in nodes}
    used |= {part for tree in trees for name in imports(tree) for part in name.split(".")}
    used |= {node.name for node in nodes if isinstance(node, ast.alias)}
    draws = (
        (tree is trees[0], call.lineno)
        for tree in trees
        for call in calls_in(tree)
        if called_name(call) in _DRAWS
    )
    powers = {"exp", "e", "pow", "log"} & (
        used | {called_name(c) for t in trees for c in calls_in(t)}
    )
    return SourceFacts(
        frozenset(numbers),
        bool(used & {"random", "secrets"}),
        frozenset(draws),
        bool(powers) or any(isinstance(node, ast.Pow) for node in nodes),
        tuple(indexes),
        tuple(items),
        shared_rows,
    )
