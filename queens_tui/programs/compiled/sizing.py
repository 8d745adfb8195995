"""How a compiled program gets its N."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tree_sitter import Node

from queens_tui.programs.compiled.entries import CompiledEntries, parameter_name, takes_only_size
from queens_tui.programs.compiled.syntax import (
    CALLS,
    FUNCTIONS,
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
    whole_number,
)
from queens_tui.programs.launch import MAX_N
from queens_tui.programs.size_names import asks_for_size, is_size, size_rank, tied_numbers

SIZE = "{n}"
_STATEMENTS = (
    "expression_statement",
    "local_variable_declaration",
    "declaration",
    "condition_clause",
)
_COMPARISONS = "<", "<=", ">", ">=", "==", "!="
_READERS = "scanf", "scanf_s", "nextInt", "nextLine", "next", "readLine", "fgets", "readInt"
_TEST_CASES = re.compile(r"\b(t|tc|tests?|test_?cases?|cases)\b", re.IGNORECASE)
_LOOP_LIMIT = re.compile(r"(\w+) *(<=?) *(\d+)")
_BINDINGS = (
    "variable_declarator",
    "init_declarator",
    "assignment_expression",
    "preproc_def",
    "enumerator",
    "field_declaration",
)


class SizeSite(NamedTuple):
    """A number that may be N."""

    file: int
    node: Node
    name: str
    n: int
    is_passed: bool = False


def size_sites(files: Sequence[SourceFile], entries: CompiledEntries) -> list[SizeSite]:
    """The likeliest, and every other place that gives a size the same value."""
    compared = _compared(files)
    sites = [
        one
        for at in range(len(files))
        for one in _numbers(at, files, entries)
        if 1 <= one.n <= MAX_N
    ]
    passed = {
        text(one) for file in files for call in file.find(*CALLS) for one in arguments_of(call)
    }

    def likelihood(site: SizeSite) -> tuple[bool, bool, int, int]:
        # `N = 20` may be only the room in its arrays; the real N is what loops run to.
        used = site.is_passed or compared[site.name] > 0 or site.name in passed
        return (
            site.is_passed,
            used and is_size(site.name),
            used * compared[site.name],
            size_rank(site.name),
        )

    sites = [
        one
        for one in sites
        if one.is_passed
        or size_rank(one.name) > 1
        or (4 <= one.n <= 32 and (is_size(one.name) or compared[one.name] > 2))
    ]
    best = max(
        [one for one in sites if one.n > 3 or one.is_passed or size_rank(one.name) == 3],
        key=likelihood,
        default=None,
    )
    return [
        one
        for one in sites
        if best and one.n == best.n and (one is best or one.is_passed or is_size(one.name))
    ]


def size_loop(entries: CompiledEntries) -> tuple[Node, int] | None:
    """A loop of `main` such as `for (n = 4; n <= 8; n++)`: its first number, and its last N."""
    for loop in find(entries.main.node, "for_statement") if entries.main else ():
        start, condition = field(loop, "init", "initializer"), field(loop, "condition")
        limit = _LOOP_LIMIT.fullmatch(text(condition))
        numbers = list(find(start, *NUMBERS)) if start else []
        if limit and is_size(limit[1]) and len(numbers) == 1 and any(find(loop, *CALLS)):
            last = int(limit[3]) - (limit[2] == "<")
            if 1 <= (whole_number(numbers[0]) or 0) < last and 4 <= last <= MAX_N:
                return numbers[0], last
    return None


def tied_line(file: SourceFile, sites: Sequence[SizeSite]) -> int:
    """The first line with another number that fits this N; or 0."""
    n, changed, names = sites[0].n, [one.node for one in sites], {one.name for one in sites}
    tied = {n} - {1, 2, 3} if any(one.is_passed for one in sites) else tied_numbers(n)
    lines = [
        line_of(one)
        for one in file.find("array_initializer", "initializer_list")
        if one.named_child_count == n
    ]
    for node in file.find(*NUMBERS):
        beside = [last_name(one) for one in node.parent.named_children] if node.parent else []
        # `if (n < 4)` asks about N, and does not fix it.
        asks = node.parent in _comparisons(file) and any(
            one in names or is_size(one) for one in beside
        )
        if whole_number(node) in tied and node not in changed and not asks:
            lines.append(line_of(node))
    return min(lines, default=0)


def reads(files: Sequence[SourceFile]) -> list[Node]:
    """Each place where it reads a number from standard input."""
    found = []
    for file in files:
        for node in file.find(*CALLS):
            has_input = file.language != "java" or (
                "System.in" in file.source
                and not arguments_of(node)
                and "rand" not in text(node).lower()
            )
            discarded = (
                node.parent is not None
                and node.parent.type == "expression_statement"
                and file.language == "java"
            )
            if (
                called_name(node) in _READERS
                and has_input
                and not discarded
                and (
                    called_name(node) != "next"
                    or "parse" in text(node.parent.parent if node.parent else None)
                )
            ):
                found += [node] * max(1, text(node).count("%"))
        found += [
            one
            for one in file.find("binary_expression")
            if re.match(r"(std::)?cin\s*>>", text(one))
        ]
    return found


def typed(found: Sequence[Node], files: Sequence[SourceFile], has_constant: bool) -> list[str]:
    """What to type, with `{n}` for N. For any other number, such as a menu's choice, it is 1."""
    compared = _compared(files)
    found = sorted(found, key=lambda one: last_name(ancestor(one, *FUNCTIONS)) != "main")
    keys = []
    for read in found:
        statement = ancestor(read, *_STATEMENTS) or read
        names = [text(one) for one in find(statement, "identifier", "field_identifier")]
        above = statement.prev_named_sibling
        prompt = "".join(map(text, find(above, "string_literal"))) if above else ""
        is_n = asks_for_size(prompt) or any(map(is_size, names))
        is_bound = len(found) == 1 and any(compared[name] > 2 for name in names)
        keys.append(SIZE if is_n or is_bound else "1")
    if counts_cases(found):
        return ["1", SIZE]
    if SIZE not in keys and not has_constant:
        keys[0] = SIZE
    loop = ancestor(found[0], "while_statement", "do_statement")
    in_body = loop and found[0] not in find(field(loop, "condition") or loop, found[0].type)
    # A contest's input may end on 0.
    return [SIZE, "0"] if keys == [SIZE] and in_body else keys


def counts_cases(found: Sequence[Node]) -> bool:
    """Whether, as in a contest, it first reads how many sizes will follow."""
    return len(found) == 2 and any(
        _TEST_CASES.search(text(ancestor(one, *_STATEMENTS))) for one in found
    )


def numbers_in_arguments(files: Sequence[SourceFile], entries: CompiledEntries) -> int:
    """How many it takes from its command line."""
    if entries.main is None or not entries.main.parameters:
        return 0
    name = parameter_name(entries.main.parameters[-1])
    pattern = rf"(?:to[il]|parseInt|valueOf|sscanf)\s*\(\s*{name}\s*\[\s*(\d)"
    return len(set(re.findall(pattern, text(entries.main.node))))


def _compared(files: Sequence[SourceFile]) -> Counter[str]:
    comparisons = (node for file in files for node in _comparisons(file))
    return Counter(last_name(side) for node in comparisons for side in node.named_children)


def _comparisons(file: SourceFile) -> list[Node]:
    return [
        one
        for one in file.find("binary_expression")
        if text(field(one, "operator")) in _COMPARISONS
    ]


def _numbers(at: int, files: Sequence[SourceFile], entries: CompiledEntries) -> Iterator[SizeSite]:
    for node in files[at].find(*_BINDINGS):
        value = field(node, "value", "right", "default_value")
        if (
            value
            and (n := whole_number(value)) is not None
            and text(field(node, "operator")) in ("", "=")
        ):
            yield SizeSite(at, value, last_name(field(node, "name", "declarator", "left")), n)
    functions = [function for file in files for function in file.functions]
    for call in files[at].find(*CALLS, "init_declarator"):
        made = call.type == "init_declarator"  # `Solver solver(8);`
        name = last_name(field(call.parent, "type")) if made else called_name(call)
        value = field(call, "value")
        given = (
            value.named_children
            if made and value and value.type != "number_literal" and value.type.endswith("list")
            else arguments_of(call)
        )
        for function in (
            one for one in functions if one.name == name and len(one.parameters) == len(given)
        ):
            is_entry = takes_only_size(function) and (
                function.is_constructor or entries.searches(function)
            )
            for parameter, argument in zip(
                map(parameter_name, function.parameters), given, strict=True
            ):
                n = whole_number(argument)
                # `solve(1)` starts at the first row, whatever its parameter is called.
                if n is not None and n > 3 and (is_entry or is_size(parameter)):
                    yield SizeSite(at, argument, parameter, n, is_passed=True)
