"""The code that reports a statement's variables, in Java and in C or C++."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from tree_sitter import Node

from queens_tui.programs.compiled.rewriting import JAVA_RUNTIME
from queens_tui.programs.compiled.syntax import SourceFile, field, is_static, last_name, text

_NUMBER = re.compile(r"((un)?signed|short|long|int|bool|_Bool|float|double|size_t|u?int\w*_t|\s)+")


class Declared(NamedTuple):
    """A variable, as far as its declaration tells."""

    name: str
    type: str
    depth: int
    """How many `[]` and `*` it has."""
    has_value: bool = True
    is_static: bool = False
    is_array: bool = False


_Variables = Mapping[str, Declared]


def declared_by(node: Node, is_java: bool) -> Iterator[Declared]:
    """Those of a declaration, a parameter or a `for` over a collection."""
    kind = field(node, "type")
    is_struct = kind and kind.type == "struct_specifier"
    type_name, static = last_name(field(kind, "name")) if is_struct else text(kind), is_static(node)
    named = node.children_by_field_name
    for declarator in named("declarator") or named("name"):
        layers, inner = [], declarator
        while inner.named_children and not inner.type.endswith("identifier"):
            layers.append(inner.type)
            inner = field(inner, "declarator", "name") or inner.named_children[0]
        is_local = node.type in ("local_variable_declaration", "declaration")
        is_plain = _NUMBER.fullmatch(type_name) or type_name == "void"
        is_prototype = "function_declarator" in layers and (is_plain or not is_local)
        depth = layers.count("array_declarator") + layers.count("pointer_declarator")
        is_object = not (is_java or depth or _NUMBER.fullmatch(type_name))
        has_value = not is_local or is_object or static or field(declarator, "value") is not None
        is_variable = not (is_prototype or "structured_binding_declarator" in layers)
        if is_variable and inner.type.endswith("identifier"):
            is_array = layers[-1:] == ["array_declarator"]
            yield Declared(last_name(inner), type_name, depth, has_value, static, is_array)


class JavaProbes:
    printed = f"{JAVA_RUNTIME}.printed();"

    def expression(self, site: int, variables: _Variables, index: Sequence[str] = ()) -> str:
        """It is always true. `variables` are keyed by the code that gives each."""
        pairs = [f'"{one.name}", {code}' for code, one in variables.items()]
        pairs += [f'"@", {part}' for part in index]
        return f"{JAVA_RUNTIME}.at({', '.join([str(site), *pairs])})"

    def arriving(self, site: int) -> str:
        return ""

    def clearing(self, variable: Declared) -> str:
        return ""

    def function(self, entering: str, leaving: int) -> tuple[str, str]:
        return f" {entering}; try {{", f"}} finally {{ {self.expression(leaving, {})}; }} "


class CProbes:
    """C cannot look at a type as it runs, so declarations say how each variable is written."""

    printed = "queens_printed();"

    def __init__(self, files: Sequence[SourceFile]) -> None:
        self._is_cpp = files[0].language == "cpp"
        self._aliases: dict[str, Declared] = {}
        self._fields: dict[str, list[Declared]] = {}
        for file in files:
            for node in file.find("type_definition"):
                self._aliases |= {one.name: one for one in declared_by(node, False)}
            for node in file.find("struct_specifier", "class_specifier"):
                members = body.named_children if (body := field(node, "body")) else []
                parts = (part for part in members if part.type == "field_declaration")
                fields = [one for part in parts for one in declared_by(part, False)]
                is_aliased = node.parent and node.parent.type == "type_definition"
                alias = node.parent if is_aliased else None
                for name in field(node, "name"), field(alias, "declarator"):
                    if fields and name:
                        self._fields[last_name(name)] = [one for one in fields if not one.is_static]

    def expression(self, site: int, variables: _Variables, index: Sequence[str] = ()) -> str:
        parts = [self._write(one.name, code, one) for code, one in variables.items()]
        position = Declared("@", "" if self._is_cpp else "int", 0)
        parts += [self._write("@", part, position) for part in index]
        return f"({{ queens_begin({site}); {''.join(parts)}queens_end(); }})"

    def arriving(self, site: int) -> str:
        """So that a crash can be placed."""
        return f"queens_site = {site}; "

    def clearing(self, variable: Declared) -> str:
        """What a new array happens to hold would look like queens."""
        clears = variable.is_array and not variable.has_value and self._macro(variable)
        return f" __builtin_memset({variable.name}, 0, sizeof({variable.name}));" if clears else ""

    def function(self, entering: str, leaving: int) -> tuple[str, str]:
        frame = f"int queens_frame __attribute__((cleanup(queens_leave))) = {leaving}"
        return f" {frame}; {entering}; ", ""

    def _resolved(self, variable: Declared) -> Declared:
        alias = self._aliases.get(variable.type)
        if alias is None or variable.type in self._fields:
            return variable
        return variable._replace(type=alias.type, depth=variable.depth + alias.depth)

    def _macro(self, variable: Declared) -> str:
        variable = self._resolved(variable)
        is_enum = variable.type.startswith("enum") and not self._is_cpp
        is_number = is_enum or _NUMBER.fullmatch(variable.type)
        cell = "CHAR" if variable.type.endswith("char") else "NUMBER" if is_number else ""
        return f"QUEENS_{cell}{variable.depth or ''}" if cell and variable.depth <= 2 else ""

    def _write(self, name: str, code: str, variable: Declared, nested: bool = False) -> str:
        variable = self._resolved(variable)
        if macro := self._macro(variable):
            address = code if variable.depth else "0"
            return f'queens_name("{name}", {address}, {variable.depth}); {macro}({code}); '
        if variable.type in self._fields:
            if nested or variable.depth > 1 or variable.is_array:
                return ""
            joint = "->" if variable.depth else "."
            fields = self._fields[variable.type]
            paths = ((f"{name}.{part.name}", f"{code}{joint}{part.name}", part) for part in fields)
            parts = "".join(self._write(*path, nested=True) for path in paths)
            return f"if ({code}) {{ {parts}}} " if variable.depth else parts
        is_object = self._is_cpp and not variable.depth
        return f'queens_::variable("{name}", {code}); ' if is_object else ""
