"""The outline of a program in Java, C or C++."""

import re
from collections.abc import Sequence

from tree_sitter import Node

from queens_tui.programs.compiled import syntax
from queens_tui.programs.compiled.callables import calling
from queens_tui.programs.compiled.syntax import SourceFile, ancestor, field, find, last_name, text
from queens_tui.programs.outline import Call, Function, Number, Operand, Outline, Read, Wanted

_BINDINGS = "variable_declarator", "init_declarator", "assignment_expression", "preproc_def"
_OTHER_BINDINGS = "enumerator", "field_declaration", "optional_parameter_declaration"
_DECLARATIONS = "local_variable_declaration", "declaration"
_STATEMENTS = "expression_statement", *_DECLARATIONS, "condition_clause", "return_statement"
_REPEATING = {"while_statement", "do_statement", "lambda_expression"}
_COMPARISONS = "<", "<=", ">", ">=", "==", "!="
_CONVERSIONS = "parseInt", "valueOf", "atoi", "stoi"
_OF_TEXT = "trim", "strip", "charAt", "toLowerCase"
_READERS = "nextInt", "nextLine", "next", "readLine", "readInt", "readln"
_ARGUMENT = r"(?:to[il]|parseInt|valueOf|sscanf)\s*\(\s*{}\s*\[\s*(\d)"


def outline_compiled(files: Sequence[SourceFile]) -> Outline:
    outline = Outline(files[0].path.name)
    everything = [function for file in files for function in file.functions]
    for file in files:
        outline.library |= file.names
        _Unit(outline, file, None)
        for own in file.functions:
            earlier, unit = len(outline.reads), _Unit(outline, file, own)
            outline.functions.append(unit.function(*calling(own, everything, file.language)))
            if own.name == "main" and file is files[0] and outline.start is None:
                outline.start = outline.functions[-1]
                outline.reads = outline.reads[earlier:] + outline.reads[:earlier]  # They run first.
                argument = _ARGUMENT.format("".join(own.parameter_names[-1:]) or "argv")
                outline.arguments = len(set(re.findall(argument, text(own.node))))
    return outline


class _Unit:
    """A function, or what a file has outside its functions. It adds its parts to an outline."""

    def __init__(self, outline: Outline, file: SourceFile, own: syntax.Function | None) -> None:
        self._outline, self._file, self._own = outline, file, own
        nodes = syntax.walk(own.node) if own else syntax.walk(file.root, syntax.FUNCTIONS)
        self._nodes = list(nodes)
        declarations = find(own.node, *_DECLARATIONS) if own else []
        declared = (p for node in declarations for p in node.children_by_field_name("declarator"))
        self._locals = {*map(last_name, declared), *(own.parameter_names if own else ())}
        self._calls: list[Call] = []
        for node in self._nodes:
            self._note(node)

    def function(self, call: str, given_n: str, target: str) -> Function:
        own, types = self._own, [node.type for node in self._nodes]
        assert own
        return Function(
            own.name,
            own.name,
            tuple(map(self._variable, own.parameter_names)),
            self._calls,
            {made.callee for made in self._calls},
            len(types),
            tests=types.count("if_statement"),
            repeats=not _REPEATING.isdisjoint(types),
            call=call,
            given_n=given_n,
            in_main_file=self._file.path.name == self._outline.file,
            target=target,
            returns=own.returns,
        )

    def _note(self, node: Node) -> None:
        outline, kind, place = self._outline, node.type, self._file.place(node)
        if kind in syntax.CALLS:
            self._note_call(node)
        elif kind in _BINDINGS + _OTHER_BINDINGS and text(field(node, "operator")) in ("", "="):
            self._note_binding(node)
        elif kind in _DECLARATIONS:  # Of an engine of random numbers, say.
            declared = self._variable(last_name(field(node, "declarator")))
            outline.assignments.append((declared, last_name(field(node, "type"))))
        elif kind == "field_initializer":  # `Solver(int n) : size(n)`
            for value in node.named_children[-1].named_children:
                outline.assignments.append((last_name(node.children[0]), self._operand(value)))
        elif kind == "return_statement" and node.named_children and self._own:
            returned = self._operand(node.named_children[0])
            outline.assignments.append((f"{self._own.name}:return", returned))
        elif kind == "binary_expression":
            self._note_operation(node)
        elif kind == "for_statement":
            self._note_loop(node)
        elif kind in ("switch_statement", "switch_expression"):
            outline.comparisons.append((self._operand(field(node, "condition")), 1))
        elif kind in ("array_initializer", "initializer_list"):
            outline.operands.append(("", Number(node.named_child_count, place)))
        elif kind in syntax.SUBSCRIPTS:
            index = text(field(node, "index", "indices")).strip("[]")
            outline.indexes.append((last_name(field(node, "array", "argument")), index))
            test = ancestor(node, "if_statement", *_STATEMENTS[:-2], *syntax.LOOPS)
            if test and test.type == "if_statement":
                outline.tests.append(self._file.place(test))
        elif kind in syntax.NUMBERS and isinstance(number := self._operand(node), Number):
            outline.numbers.add(number.value)
            is_compared = text(field(node.parent, "operator")) in _COMPARISONS
            other = self._operand(field(node.parent, "left")) if is_compared else ""
            if node.parent and node.parent.type not in _BINDINGS + _OTHER_BINDINGS:
                outline.operands.append((other, number))

    def _note_call(self, node: Node) -> None:
        name, given = syntax.called_name(node), syntax.arguments_of(node)
        place = self._file.place(node)
        receiver = syntax.receiver_of(node)
        is_own = text(receiver) in ("", "this")
        self._calls.append(Call(name, tuple(map(self._operand, given)), is_own, place))
        if name in ("scanf", "scanf_s") or (name == "fgets" and "stdin" in text(node)):
            for target in given[:1] if name == "fgets" else given[1:]:
                self._note_read(node, self._operand(field(target, "argument") or target))
        elif self._is_java_read(node):
            self._note_read(node, str(place))
        elif name in ("equals", "equalsIgnoreCase") and given:
            self._note_literal(receiver, given[0])
        elif name in ("add", "push", "push_back") and given:
            self._outline.items.append((last_name(receiver), text(given[0]), place))

    def _is_java_read(self, call: Node) -> bool:
        """`nextInt()` draws a number too, and a `nextLine()` that is thrown away reads none."""
        name = syntax.called_name(call)
        if name not in _READERS or not re.search(r"System\.in|readln", self._file.source):
            return False
        is_used = call.parent is not None and call.parent.type != "expression_statement"
        is_other = re.search("rand|iter", text(field(call, "object")), re.IGNORECASE)
        return is_used and not is_other and (name == "readln" or not syntax.arguments_of(call))

    def _note_read(self, node: Node, variable: Operand) -> None:
        statement, loop = ancestor(node, *_STATEMENTS) or node, ancestor(node, *syntax.LOOPS)
        after, above = statement.next_named_sibling, statement.prev_named_sibling
        main = self._own if self._own and self._own.name == "main" else None
        in_main = main and statement.parent == field(main.node, "body")
        is_last = in_main and (after is None or after.type == "return_statement")
        if is_last and len(find(statement, *syntax.CALLS)) < 2:
            return  # It only keeps its window open.
        literals = (part for near in (above, node) if near for part in find(near, "string_literal"))
        prompt = " ".join(map(text, literals))
        read = Read(self._file.place(node), str(variable), Wanted.NUMBER, prompt, bool(loop))
        self._outline.reads.append(read)
        # `while (cin >> n && n)` and `if (!n) break;` end on 0.
        name = re.escape(read.variable.rpartition(":")[2])
        if re.search(rf"(&&|\), ?|{name}, ?|!|while ?\()\s*{name}\s*(\)|>\s*0)", text(loop)):
            self._outline.comparisons.append((variable, 0))

    def _note_binding(self, node: Node) -> None:
        target = field(node, "name", "declarator", "left")
        value = field(node, "value", "right", "default_value")
        if value and value.type in ("argument_list", "initializer_list"):  # `Solver solver(8);`
            owner, given = last_name(field(node.parent, "type")), value.named_children
            place = self._file.place(node)
            self._calls.append(Call(owner, tuple(map(self._operand, given)), False, place))
        elif target and value and not find(target, *syntax.SUBSCRIPTS):
            variable = self._operand(target) or self._variable(last_name(target))
            self._outline.assignments.append((str(variable), self._operand(value)))

    def _note_operation(self, node: Node) -> None:
        operator, sides = text(field(node, "operator")), (field(node, "left"), field(node, "right"))
        if operator == ">>" and re.fullmatch(r"(std::)?cin", text(sides[0])):
            while text(field(node, "operator")) == ">>" and node.parent:  # `cin >> a >> b`
                self._note_read(node, self._operand(field(node, "right")))
                node = node.parent
        if text(sides[0]).endswith("cout"):
            self._calls.append(Call("print", (), False, self._file.place(node)))
        if operator in ("==", "!="):
            self._note_literal(*sides)
        if operator in ("<", "<=", ">", ">=") and text(sides[1]) != "0":
            self._note_bound(sides[0])
        if operator in _COMPARISONS and ancestor(node, *syntax.LOOPS) != node.parent:
            self._outline.tests.append(self._file.place(node))
        if operator in _COMPARISONS or text(sides[0]) + operator == "1<<":
            for side in filter(None, sides):
                parts = side.named_children if side.type == "binary_expression" else [side]
                self._outline.limits.update(map(self._operand, parts))

    def _note_bound(self, variable: Node | None) -> None:
        loop = variable and ancestor(variable, *syntax.LOOPS)
        around, name = text(loop or (self._own and self._own.node)), re.escape(text(variable))
        repeats = loop or "goto" in around
        if repeats and re.search(rf"(&|>> *){name}\b|\b{name} *= *[\w.:]+\(", around):
            self._outline.asked_again.add(self._operand(variable))

    def _note_literal(self, variable: Node | None, literal: Node | None) -> None:
        if found := re.fullmatch(r"""(-?\d{1,9})|["'](\w*)["']""", text(literal)):
            value = int(found[1]) if found[1] else found[2]
            self._outline.comparisons.append((self._operand(variable), value))

    def _note_loop(self, loop: Node) -> None:
        """One such as `for (n = 4; n <= 8; n++)` is known by its first number."""
        start = field(loop, "init", "initializer")
        limit = re.fullmatch(r"(\w+) *(<=?) *(\d*).*", text(field(loop, "condition")))
        if not (start and limit):
            return
        self._outline.loop_variables.add(variable := self._variable(limit[1]))
        numbers = find(start, *syntax.NUMBERS)
        if limit[3] and len(numbers) == 1 and syntax.whole_number(numbers[0]):
            last = Number(int(limit[3]) - (limit[2] == "<"), self._file.place(numbers[0]))
            self._outline.sweeps.append((variable, last))

    def _operand(self, node: Node | None) -> Operand:
        if node is None:
            return ""
        if (value := syntax.whole_number(node)) is not None:
            return Number(value, self._file.place(node))
        if node.type == "identifier":
            return self._variable(text(node))
        if node.type in ("parenthesized_expression", "condition_clause", "assignment_expression"):
            return self._operand(node.named_children[0])
        if node.type not in syntax.CALLS:
            return last_name(node) if node.type.startswith(("field_", "qualified_")) else ""
        if self._is_java_read(node):
            return str(self._file.place(node))
        if (name := syntax.called_name(node)) in _OF_TEXT:
            return self._operand(field(node, "object"))
        given = syntax.arguments_of(node)
        return self._operand(given[0]) if name in _CONVERSIONS and given else f"{name}:return"

    def _variable(self, name: str) -> str:
        return f"{self._own.name}:{name}" if self._own and name in self._locals else name
