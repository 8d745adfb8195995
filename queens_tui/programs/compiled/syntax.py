"""A source file as tree-sitter parses it, and the questions that are alike in each language."""

import re
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from tree_sitter import Language, Node, Parser

from queens_tui.helpers.encodings import decode
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.files import unreadable
from queens_tui.programs.plan import Place

CALLS = "method_invocation", "call_expression", "object_creation_expression", "new_expression"
CLASSES: tuple[str, ...] = ("class_declaration", "record_declaration", "enum_declaration")
CLASSES += ("class_specifier", "struct_specifier")
FUNCTIONS = "method_declaration", "constructor_declaration", "function_definition"
LOOPS: tuple[str, ...] = ("for_statement", "while_statement", "do_statement")
LOOPS += ("enhanced_for_statement", "for_range_loop")
NAMES = "identifier", "field_identifier", "type_identifier", "namespace_identifier"
NUMBERS = "decimal_integer_literal", "number_literal", "preproc_arg"
SUBSCRIPTS = "array_access", "subscript_expression"
_LARGEST = 2**20
_BASE_MODULE = re.compile(rb"import module java\.base;")
_BASE_IMPORTS = b" ".join(
    b"import java.%s.*;" % name for name in (b"io", b"util", b"util.function", b"util.stream")
)


class Function(NamedTuple):
    node: Node
    name: str
    owner: str
    """Its class, if it has one."""
    parameters: list[Node]
    is_static: bool
    returns: str

    @property
    def parameter_names(self) -> list[str]:
        return [last_name(field(parameter, "name", "declarator")) for parameter in self.parameters]

    @property
    def is_constructor(self) -> bool:
        return self.name == self.owner


def _parsed(code: bytes, language: str) -> list[Node]:
    return list(walk(Parser(_grammar(language)).parse(code).root_node))


class SourceFile:
    def __init__(self, path: Path, language: str, data: bytes) -> None:
        self.path, self.language = path, language
        lines = decode(data).replace("\r\n", "\n").replace("\r", "\n")
        self.source = lines.replace("\N{NO-BREAK SPACE}", " ")
        self.code = _BASE_MODULE.sub(_BASE_IMPORTS, self.source.encode(errors="replace"))
        self.nodes = _parsed(self.code, language)
        self.root = self.nodes[0]
        if "method_declaration" in (node.type for node in self.root.children):
            # Methods that were copied without their class get one, as Java 25 gives them.
            members = (node for node in self.root.children if node.type != "import_declaration")
            start = next(node for node in members if node.type.endswith("_declaration")).start_byte
            head, body = self.code[:start], self.code[start:]
            self.code = b"%s%s class Solution { %s\n}" % (head, _BASE_IMPORTS, body)
            self.nodes = _parsed(self.code, language)
            self.root = self.nodes[0]

    def find(self, *types: str) -> list[Node]:
        return [node for node in self.nodes if node.type in types]

    def place(self, node: Node) -> Place:
        return Place(self.path.name, line_of(node), node.start_point.column)

    @cached_property
    def names(self) -> set[str]:
        return set(map(text, self.find(*NAMES)))

    @cached_property
    def functions(self) -> list[Function]:
        return [function_of(one) for one in self.find(*FUNCTIONS) if field(one, "body")]


_source_file = lru_cache(maxsize=32)(SourceFile)  # Every run of a program reads its files again.


def read_source(path: Path, language: str) -> SourceFile:
    try:
        if path.stat().st_size > _LARGEST:
            raise QueensError(f"a source file takes up to {_LARGEST:,} bytes")
        return _source_file(path, language, path.read_bytes())
    except OSError as error:
        raise unreadable(path, error) from None
    except QueensError as error:
        raise QueensError(f"cannot read {path}: {error}") from None


@cache
def _grammar(language: str) -> Language:
    return Language(import_module(f"tree_sitter_{language}").language())


def walk(node: Node, stop_at: tuple[str, ...] = ()) -> Iterator[Node]:
    """In the order of the text. A node of a type to stop at is given, but not what is in it."""
    ahead = [node]
    while ahead:
        yield (one := ahead.pop())
        if one.type not in stop_at or one == node:
            ahead += reversed(one.named_children)


def find(node: Node, *types: str) -> list[Node]:
    return [one for one in walk(node) if one.type in types]


def text(node: Node | None) -> str:
    return node.text.decode(errors="replace") if node and node.text else ""


def field(node: Node | None, *names: str) -> Node | None:
    """The first of these that it has: the grammars name some parts differently."""
    return next((part for name in names if node and (part := node.child_by_field_name(name))), None)


def line_of(node: Node) -> int:
    """Counted from 1."""
    return node.start_point.row + 1


def ancestor(node: Node, *types: str) -> Node | None:
    while (above := node.parent) and above.type not in types:
        node = above
    return node.parent


def whole_number(node: Node | None) -> int | None:
    digits = text(node).split("/")[0].strip(" ()\t") if node and node.type in NUMBERS else ""
    return int(digits) if digits.isascii() and digits.isdecimal() and len(digits) < 10 else None


def last_name(node: Node | None) -> str:
    """`board`, for `this.board`, `s->board`, `Solver::board` and the declarator `*board[8]`."""
    while node and node.type not in NAMES:
        inner = field(node, "declarator", "field", "name", "type")
        wraps = node.type in ("reference_declarator", "parenthesized_declarator", "generic_type")
        node = inner or (node.named_children[0] if wraps and node.named_children else None)
    return text(node)


def called_name(call: Node) -> str:
    return last_name(field(call, "name", "function", "type"))


def receiver_of(call: Node) -> Node | None:
    return field(call, "object") or field(field(call, "function"), "argument")


def arguments_of(call: Node) -> list[Node]:
    listed = field(call, "arguments")
    return [one for one in listed.named_children if "comment" not in one.type] if listed else []


def function_of(node: Node) -> Function:
    header = node
    while (inner := field(header, "declarator")) or header.type == "reference_declarator":
        if header.type in ("function_declarator", "abstract_function_declarator"):
            break
        header = inner or header.named_children[0]
    name = field(header, "name", "declarator") if node.type != "lambda_expression" else None
    owner = last_name(field(name, "scope")) or last_name(field(ancestor(node, *CLASSES), "name"))
    listed = field(header, "parameters")
    given = listed.named_children if listed else []
    parameters = [one for one in given if last_name(field(one, "name", "declarator"))]
    declarator = field(node, "declarator")
    pointer = "*" if declarator and declarator.type == "pointer_declarator" else ""
    returns = text(field(node, "type")) + pointer
    return Function(node, last_name(name), owner, parameters, is_static(node), returns)


def is_static(node: Node) -> bool:
    kinds = "modifiers", "storage_class_specifier"
    parts = (part for part in node.children if part.type in kinds)
    return "static" in " ".join(map(text, parts)).split()


class Edits:
    """Changes to a file. None has a line break, so every line keeps its number."""

    def __init__(self, file: SourceFile) -> None:
        self._code = file.code
        self._edits: list[tuple[int, int, int, int, str]] = []

    def before(self, node: Node, new: str) -> None:
        self._add(node.start_byte, node.start_byte, new, closes=False)

    def after(self, node: Node, new: str) -> None:
        self._add(node.end_byte, node.end_byte, new, closes=True)

    def at(self, offset: int, new: str) -> None:
        self._add(offset, offset, new, closes=False)

    def replace(self, node: Node, new: str) -> None:
        self._add(node.start_byte, node.end_byte, new + "\n" * text(node).count("\n"), closes=False)

    def _add(self, start: int, end: int, new: str, closes: bool) -> None:
        # At one place, what was opened last is closed first, and before the next thing opens.
        order = -len(self._edits) if closes else len(self._edits)
        self._edits.append((start, 0 if closes else 1 + (end > start), order, end, new))

    def applied(self) -> bytes:
        parts, done = list[bytes](), 0
        for start, _, _, end, new in sorted(self._edits):
            if start >= done:  # Else it lies inside something that was replaced.
                parts += self._code[done:start], new.encode()
                done = end
        return b"".join([*parts, self._code[done:]])
