"""The outline of a program in Java, C or C++."""

import re
from collections.abc import Sequence

from tree_sitter import Node

from queens_tui.programs.compiled import syntax
from queens_tui.programs.compiled.syntax import (
    CALLS,
    LOOPS,
    NUMBERS,
    SourceFile,
    ancestor,
    arguments_of,
    called_name,
    field,
    find,
    last_name,
    line_of,
    text,
    walk,
    whole_number,
)
from queens_tui.programs.launch import SourceFacts
from queens_tui.programs.outline import Call, Function, Number, Operand, Outline, Read, Wanted
from queens_tui.programs.planning.names import LEETCODE

_WHOLE = re.compile(
    r"(final |const |unsigned )*(int|long|size_t|unsigned|Integer)( \w+| ?& ?\w+)( ?=.*)?"
)
_BINDINGS = (
    *("variable_declarator", "init_declarator", "assignment_expression", "preproc_def"),
    *("enumerator", "field_declaration", "optional_parameter_declaration"),
)
_DECLARATIONS = "local_variable_declaration", "declaration"
_STATEMENTS = "expression_statement", *_DECLARATIONS, "condition_clause", "return_statement"
_CONVERSIONS = "parseInt", "valueOf", "atoi", "stoi", "trim", "strip"
_COMPARISONS = "<", "<=", ">", ">=", "==", "!="
_SCANS = "scanf", "scanf_s"
_READERS = "nextInt", "nextLine", "next", "readLine", "readInt", "readln"
_RANDOM = {"rand", "random", "Random", "SecureRandom", "ThreadLocalRandom", "SplittableRandom"}
_RANDOM |= {"shuffle", "random_shuffle", "drand48", "lrand48", "rand_r", "arc4random"}
_RANDOM |= {"mt19937", "mt19937_64", "default_random_engine", "random_device", "minstd_rand"}
_FILE_READERS = {"fopen", "ifstream", "fstream", "FileReader", "FileInputStream", "File", "Files"}
_OTHER_OUTPUT = {"fopen", "ofstream", "fstream", "FileWriter", "PrintWriter", "Files", "swing"}
_OTHER_OUTPUT |= {"javafx", "awt", "cerr", "stderr", "err", "Logger", "initscr", "initgraph"}
_PRINTS = {"print", "println", "printf", "puts", "putchar", "cout"}
_LOOP_LIMIT = re.compile(r"(\w+) *(<=?) *(\d+)")


def outline_compiled(files: Sequence[SourceFile]) -> Outline:
    names = {name for file in files for name in file.names}
    outline = Outline(
        reads_files=bool(names & _FILE_READERS),
        writes_elsewhere=bool(names & _OTHER_OUTPUT),
        facts=_facts(files, names),
    )
    everything = [function for file in files for function in file.functions]
    for file in files:
        _Unit(outline, file, None).note()
        for function in file.functions:
            earlier = len(outline.reads)
            calling = _calling(function, everything, file.language)
            unit = _Unit(outline, file, function)
            outline.functions.append(unit.function(*calling, in_main_file=file is files[0]))
            if function.name == "main" and file is files[0] and outline.start is None:
                outline.start, outline.arguments = outline.functions[-1], _arguments(function)
                outline.reads = outline.reads[earlier:] + outline.reads[:earlier]  # They run first.
    return outline


def _parameter_name(parameter: Node) -> str:
    return last_name(field(parameter, "name", "declarator"))


def _size_parameter(function: syntax.Function) -> str:
    """Its one parameter, if that is a whole number."""
    match function.parameters:
        case [only] if _WHOLE.fullmatch(" ".join(text(only).split())):
            return f"{function.name}:{_parameter_name(only)}"
    return ""


def _calling(
    function: syntax.Function, everything: list[syntax.Function], language: str
) -> tuple[str, str, str]:
    """What stands before its arguments, a whole call, and the variable that gets N."""
    target, made_with = _target(function, everything, language)
    given = _size_parameter(function)
    if language == "c" and function.name == LEETCODE[0] and len(function.parameters) == 3:
        given = f"{function.name}:{_parameter_name(function.parameters[0])}"
        return target, f"{target}(n, &returnSize, &returnColumnSizes)", given
    if not target or (function.parameters and not given):
        return target, "", ""
    return target, f"{target}({'n' if given else ''})", given or made_with


def _target(
    function: syntax.Function, everything: list[syntax.Function], language: str
) -> tuple[str, str]:
    """With the parameter of its class's constructor, if that gets N."""
    name, owner = function.name, function.owner
    if not owner:
        return name, ""
    if function.is_static:
        return f"{owner}{'.' if language == 'java' else '::'}{name}", ""
    makers = [maker for maker in everything if maker.is_constructor and maker.owner == owner]
    sized = next(filter(None, map(_size_parameter, makers)), "")
    is_plain = not makers or any(not maker.parameters for maker in makers)
    if function.is_constructor or not (sized or is_plain):
        return "", ""
    sized = "" if is_plain and function.parameters else sized
    made = f"new {owner}({'n' if sized else ''})"
    return f"{made}.{name}" if language == "java" else f"({made})->{name}", sized


def _arguments(main: syntax.Function) -> int:
    """How many numbers it takes from its command line."""
    name = _parameter_name(main.parameters[-1]) if main.parameters else "argv"
    pattern = rf"(?:to[il]|parseInt|valueOf|sscanf)\s*\(\s*{name}\s*\[\s*(\d)"
    return len(set(re.findall(pattern, text(main.node))))


class _Unit:
    """A function, or what a file has outside its functions. It adds its parts to an outline."""

    def __init__(self, outline: Outline, file: SourceFile, own: syntax.Function | None) -> None:
        self._outline, self._file, self._own = outline, file, own
        self._nodes = list(walk(own.node) if own else walk(file.root, syntax.FUNCTIONS))
        declared = (
            declarator
            for node in self._nodes
            if node.type in _DECLARATIONS
            for declarator in node.children_by_field_name("declarator")
        )
        self._locals = (
            {*map(last_name, declared), *map(_parameter_name, own.parameters)} if own else set()
        )
        self._calls: list[Call] = []

    def function(self, target: str, call: str, given_n: str, in_main_file: bool) -> Function:
        own, types = self._own, [node.type for node in self._nodes]
        assert own
        self.note()
        names = {text(node) for node in self._nodes if node.type == "identifier"}
        return Function(
            own.name,
            own.name,
            tuple(self._variable(_parameter_name(parameter)) for parameter in own.parameters),
            self._calls,
            {call.callee for call in self._calls},
            len(self._nodes),
            tests=types.count("if_statement"),
            repeats=bool({"while_statement", "do_statement", "lambda_expression"} & set(types)),
            prints=bool(names & _PRINTS),
            call=call,
            given_n=given_n,
            target=target,
            returns=own.returns,
            in_main_file=in_main_file,
        )

    def note(self) -> None:
        outline = self._outline
        for node in self._nodes:
            if node.type in CALLS:
                self._note_call(node)
            elif node.type in _BINDINGS and text(field(node, "operator")) in ("", "="):
                self._note_binding(node)
            elif node.type == "field_initializer":  # `Solver(int n) : size(n)`
                for value in node.named_children[-1].named_children:
                    outline.assignments.append((last_name(node.children[0]), self._operand(value)))
            elif node.type == "return_statement" and node.named_children and self._own:
                returned = self._operand(node.named_children[0])
                outline.assignments.append((f"{self._own.name}:return", returned))
            elif node.type == "binary_expression":
                self._note_operation(node)
            elif node.type == "for_statement":
                self._note_loop(node)
            elif node.type in ("switch_statement", "switch_expression"):
                outline.comparisons.append((str(self._operand(field(node, "condition"))), 1))
            elif node.type in ("array_initializer", "initializer_list"):
                outline.operands.append(
                    ("", Number(node.named_child_count, self._file.place(node)))
                )
            elif node.type in NUMBERS and node.parent and node.parent.type not in _BINDINGS:
                is_compared = text(field(node.parent, "operator")) in _COMPARISONS
                other = self._operand(field(node.parent, "left")) if is_compared else ""
                if isinstance(number := self._operand(node), Number):
                    outline.operands.append((other, number))

    def _note_call(self, node: Node) -> None:
        name, given = called_name(node), arguments_of(node)
        receiver = text(field(node, "object") or field(field(node, "function"), "argument"))
        self._calls.append(Call(name, tuple(map(self._operand, given)), receiver in ("", "this")))
        if name in _SCANS or (name == "fgets" and "stdin" in text(node)):
            for target in given[1:] if name in _SCANS else given[:1]:
                self._note_read(node, str(self._operand(field(target, "argument") or target)))
        elif self._is_java_read(node):
            self._note_read(node, str(self._file.place(node)))
        elif name in ("equals", "equalsIgnoreCase") and given:
            self._note_literal(field(node, "object"), given[0])

    def _is_java_read(self, call: Node) -> bool:
        """`nextInt()` draws a number too, and a `nextLine()` that is thrown away reads none."""
        reads = called_name(call) in _READERS and re.search(r"System\.in|readln", self._file.source)
        is_used = call.parent is not None and call.parent.type != "expression_statement"
        is_other = re.search("rand|iter", text(field(call, "object")), re.IGNORECASE)
        has_bound = arguments_of(call) and called_name(call) != "readln"
        return bool(reads and is_used and not is_other and not has_bound)

    def _note_read(self, node: Node, variable: str) -> None:
        statement = ancestor(node, *_STATEMENTS) or node
        after, above = statement.next_named_sibling, statement.prev_named_sibling
        ends_main = (
            self._own
            and self._own.name == "main"
            and statement.parent == field(self._own.node, "body")
        )
        if (
            ends_main
            and (after is None or after.type == "return_statement")
            and not any(
                call != node and called_name(call) not in (*_CONVERSIONS, "Scanner")
                for call in find(statement, *CALLS)
            )
        ):
            return  # It only keeps its window open.
        texts = [*find(above, "string_literal"), *find(node, "string_literal")] if above else []
        loop = ancestor(node, *LOOPS)
        read = Read(
            self._file.place(node), variable, Wanted.NUMBER, " ".join(map(text, texts)), bool(loop)
        )
        self._outline.reads.append(read)
        # `while (cin >> n && n)` and `if (!n) break;` end on 0.
        name = re.escape(variable.rpartition(":")[2])
        if loop and re.search(rf"(&&|,|!|while ?\()\s*{name}\s*(\)|>\s*0)", text(loop)):
            self._outline.comparisons.append((variable, 0))

    def _note_binding(self, node: Node) -> None:
        target = field(node, "name", "declarator", "left")
        value = field(node, "value", "right", "default_value")
        if value and value.type in ("argument_list", "initializer_list"):  # `Solver solver(8);`
            given = tuple(map(self._operand, value.named_children))
            self._calls.append(Call(last_name(field(node.parent, "type")), given, False))
        elif target and value and not find(target, "array_access", "subscript_expression"):
            variable = self._operand(target) or self._variable(last_name(target))
            self._outline.assignments.append((str(variable), self._operand(value)))

    def _note_operation(self, node: Node) -> None:
        operator, left, right = (
            text(field(node, "operator")),
            field(node, "left"),
            field(node, "right"),
        )
        if operator == ">>" and re.match(r"(std::)?cin\b", text(node)):
            reads = len(self._outline.reads)
            self._note_read(node, str(self._operand(right)))
            # `cin >> a >> b` is met from its end.
            if node.parent and text(field(node.parent, "operator")) == ">>" and reads:
                self._outline.reads[-2:] = self._outline.reads[-2:][::-1]
        if operator in ("==", "!="):
            self._note_literal(left, right)
        if operator in _COMPARISONS or text(left) + operator == "1<<":
            for side in left, right:
                parts = side.named_children if side and side.type == "binary_expression" else [side]
                self._outline.limits += [
                    p for p in map(self._operand, parts) if p and isinstance(p, str)
                ]

    def _note_literal(self, variable: Node | None, literal: Node | None) -> None:
        if found := re.fullmatch(r"""(-?\d{1,9})|["'](\w*)["']""", text(literal)):
            value = int(found[1]) if found[1] else found[2]
            self._outline.comparisons.append((str(self._operand(variable)), value))

    def _note_loop(self, loop: Node) -> None:
        """One such as `for (n = 4; n <= 8; n++)` is known by its first number."""
        start, limit = (
            field(loop, "init", "initializer"),
            _LOOP_LIMIT.fullmatch(text(field(loop, "condition"))),
        )
        self._outline.loop_variables |= (
            {self._variable(text(name)) for name in find(start, "identifier")} if start else set()
        )
        numbers = find(start, *NUMBERS) if start else []
        if limit and len(numbers) == 1 and (whole_number(numbers[0]) or 0) > 0:
            last = Number(int(limit[3]) - (limit[2] == "<"), self._file.place(numbers[0]))
            self._outline.sweeps.append((self._variable(limit[1]), last))

    def _operand(self, node: Node | None) -> Operand:
        if node is None:
            return ""
        if (value := whole_number(node)) is not None:
            return Number(value, self._file.place(node))
        if node.type == "identifier":
            return self._variable(text(node))
        if node.type in ("field_access", "field_expression", "qualified_identifier"):
            return last_name(node)
        if node.type in ("parenthesized_expression", "condition_clause", "assignment_expression"):
            return self._operand(node.named_children[0])
        if node.type not in CALLS:
            return ""
        if self._is_java_read(node):
            return str(self._file.place(node))
        if called_name(node) in (*_CONVERSIONS, "charAt", "toLowerCase"):
            is_method = called_name(node) in ("trim", "strip", "charAt", "toLowerCase")
            return self._operand(
                field(node, "object") if is_method else next(iter(arguments_of(node)), None)
            )
        return f"{called_name(node)}:return"

    def _variable(self, name: str) -> str:
        return f"{self._own.name}:{name}" if self._own and name in self._locals else name


def _facts(files: Sequence[SourceFile], names: set[str]) -> SourceFacts:
    main = files[0]
    indexes = [
        (
            last_name(field(node, "array", "argument")),
            text(field(node, "index", "indices")).strip("[]"),
        )
        for node in main.find("array_access", "subscript_expression")
    ]
    items = [
        (last_name(field(call, "object") or field(field(call, "function"), "argument")), text(item))
        for call in main.find(*CALLS)
        if called_name(call) in ("add", "push", "push_back")
        for item in arguments_of(call)
    ]
    # A distribution of <random> is called like a function, under a variable's name.
    own = {function.name for file in files for function in file.functions}
    declarations = (
        node for file in files for node in file.find(*_DECLARATIONS, "field_declaration")
    )
    engines = (
        node
        for node in declarations
        if re.search("distribution|mt19937|engine", text(field(node, "type")))
    )
    drawing = _RANDOM | {
        last_name(part) for node in engines for part in node.children_by_field_name("declarator")
    }
    drawing |= {"nextInt", "nextDouble", "nextFloat", "nextBoolean"}
    draws = bool((names - own) & _RANDOM)
    lines = (
        (file is main, line_of(call))
        for file in files
        for call in file.find(*CALLS)
        if draws and called_name(call) in drawing
    )
    numbers = (whole_number(node) for file in files for node in file.find(*NUMBERS))
    return SourceFacts(
        frozenset(number for number in numbers if number is not None),
        draws,
        frozenset(lines),
        bool(names & {"exp", "expf", "pow", "log", "M_E", "E"}),
        tuple(indexes),
        tuple(items),
    )
