"""The changes that every copy of a compiled program gets: its N, its seed and its call."""

import re

from tree_sitter import Node

from queens_tui.programs.compiled import syntax
from queens_tui.programs.compiled.syntax import Edits, SourceFile, ancestor, field, last_name, text
from queens_tui.programs.language import LANGUAGES
from queens_tui.programs.plan import Plan

JAVA_RUNTIME = "queenstui.Queens"
JAVA_ENTRY = "queensEntry"
_CLOCK = re.compile(r"\b(time|clock|getpid|now|currentTimeMillis|nanoTime|getTime)\s*\(")
_WAITS = "sleep", "usleep", "Sleep", "sleep_for", "system"
_SEEDS = re.compile(r"rand|seed|mt19937|engine", re.IGNORECASE)
_OWN_HEADERS = "array bitset deque list map queue set stack tuple unordered_map unordered_set"
_HEADERS_BY_NAME = {
    **{name: name for name in _OWN_HEADERS.split()},
    **dict.fromkeys(("function", "bind", "greater"), "functional"),
    **dict.fromkeys(("accumulate", "iota"), "numeric"),
    **dict.fromkeys(("pow", "sqrt", "log2"), "cmath"),
    **dict.fromkeys(("stringstream", "ostringstream"), "sstream"),
    **{"multiset": "set", "priority_queue": "queue"},
}
"""LeetCode includes these too, but each is slow to compile, so they wait to be needed."""


def leetcode_header(file: SourceFile) -> str:
    if file.find("preproc_include"):
        return ""
    words = re.findall(r"\w+", file.source) if file.language == "cpp" else []
    needed = sorted({_HEADERS_BY_NAME[word] for word in words if word in _HEADERS_BY_NAME})
    headers = *LANGUAGES[file.language].headers, *needed
    includes = "".join(f"#include <{name}>\n" for name in headers)
    return includes + ("using namespace std;\n" if file.language == "cpp" else "")


def constants_in(file: SourceFile, plan: Plan) -> list[Node]:
    numbers = file.find(*syntax.NUMBERS) if plan.constants else ()
    return [number for number in numbers if file.place(number) in plan.constants]


def is_fixed_when_compiled(constant: Node, language: str) -> bool:
    """C needs such a number for the length of an array, so it is compiled once for each N."""
    declaration = text(ancestor(constant, "declaration", "field_declaration"))
    in_function = ancestor(constant, "compound_statement") and constant.type != "preproc_arg"
    return language != "java" and (not in_function or "const" in declaration.split("=")[0])


def rewrite(file: SourceFile, index: int, plan: Plan, n: int, edits: Edits) -> None:
    """`index` is the file's place among the program's, and 0 for its main one."""
    is_java = file.language == "java"
    for constant in constants_in(file, plan):
        variable = f"{JAVA_RUNTIME}.N" if is_java else "queens_n()"
        size = str(n) if is_fixed_when_compiled(constant, file.language) else variable
        edits.replace(constant, size)
        loop = ancestor(constant, "for_statement")
        condition = field(loop, "condition") if loop else None
        if condition and constant.end_byte <= condition.start_byte:
            # A loop over several sizes runs only this one.
            edits.replace(condition, f"{text(field(condition, 'left'))} == {size}")
    (_rewrite_java if is_java else _rewrite_c)(file, edits)
    if plan.call and index == 0:
        (_call_in_java if is_java else _call_in_c)(file, plan, edits)


def outer_class(file: SourceFile) -> Node | None:
    """The one that has `main`; else the public one, or the first."""
    classes = [one for one in file.root.named_children if one.type in syntax.CLASSES]
    mains = [one.node for one in file.functions if one.name == "main"]
    owners = [ancestor(main, *syntax.CLASSES) for main in mains]
    return max(classes, key=owners.__contains__, default=None)


def _rewrite_java(file: SourceFile, edits: Edits) -> None:
    if not file.find("import_declaration"):
        packages = file.find("package_declaration")
        edits.at(packages[0].end_byte if packages else 0, "import java.util.*; ")
    for call in file.find(*syntax.CALLS):
        name, given = syntax.called_name(call), syntax.arguments_of(call)
        listed = field(call, "arguments")
        owner = text(field(call, "object")).removeprefix("java.util.").removeprefix("java.lang.")
        if listed is None:
            continue
        if name in ("Random", "SplittableRandom", "setSeed") and _is_unseeded(given):
            edits.replace(listed, f"({JAVA_RUNTIME}.seed())")
        elif (owner, name) == ("Math", "random"):
            edits.replace(call, f"{JAVA_RUNTIME}.RANDOM.nextDouble()")
        elif (name == "current" and "ThreadLocalRandom" in owner) or name == "SecureRandom":
            is_held = call.parent and call.parent.type == "variable_declarator"
            holder = call.parent if is_held else None
            if declared := field(holder and holder.parent, "type"):
                edits.replace(declared, "java.util.Random")
            edits.replace(call, f"{JAVA_RUNTIME}.RANDOM")
        elif (owner, name) == ("Collections", "shuffle") and len(given) == 1:
            edits.after(given[0], f", {JAVA_RUNTIME}.RANDOM")
        elif owner == "IO" and "class IO" not in file.source and (io := field(call, "object")):
            edits.replace(io, f"{JAVA_RUNTIME}.IO")
        elif (owner, name) == ("Thread", "sleep") and (thread := field(call, "object")):
            edits.replace(thread, JAVA_RUNTIME)


def _is_unseeded(arguments: list[Node]) -> bool:
    return not arguments or bool(_CLOCK.search(text(arguments[0])))


def _rewrite_c(file: SourceFile, edits: Edits) -> None:
    for call in file.find("call_expression"):
        statement = ancestor(call, "expression_statement", "declaration", "field_initializer")
        is_own = any(one.name == syntax.called_name(call) for one in file.functions)
        called, last = syntax.called_name(call), "".join(map(text, syntax.arguments_of(call)[-1:]))
        if called in ("time", "getpid", "clock", "count") and _CLOCK.search(text(call)):
            if _SEEDS.search(text(statement)):
                edits.replace(call, "queens_seed()")
        elif called in _WAITS and not is_own:
            edits.replace(call, "0")
        elif called == "freopen" and last in ("stdin", "stdout"):
            edits.replace(call, "(void *)1")  # A contest's program would read and write files.
    for name in file.find("type_identifier", "identifier"):
        if text(name) == "random_device" and not ancestor(name, "using_declaration"):
            qualified = name.parent and name.parent.type == "qualified_identifier" and name.parent
            edits.replace(qualified or name, "queens_::random_device")


def _call_in_java(file: SourceFile, plan: Plan, edits: Edits) -> None:
    if body := field(outer_class(file), "body"):
        run = f"{plan.call}; return null" if plan.returns == "void" else f"return {plan.call}"
        entry = f" static Object {JAVA_ENTRY}(int n) throws Throwable {{ {run}; }} "
        edits.at(body.end_byte - 1, entry)


def _call_in_c(file: SourceFile, plan: Plan, edits: Edits) -> None:
    for declarator in file.find("function_declarator"):
        if last_name(declarator) == "main" and (name := field(declarator, "declarator")):
            edits.replace(name, "queens_unused_main")
    if "returnSize" in plan.call:
        setup = "int returnSize = 0, *returnColumnSizes = 0, j; char ***result"
        row = 'queens_put(j ? "," : "["); queens_text(result[i][j], n);'
        board = f'for (j = 0; j < n; j++) {{ {row} }} queens_put("]")'
        unset = "!returnColumnSizes || returnColumnSizes[j] != n"
        write = (
            f"QUEENS_LIST(result, returnSize, i, {board}); for (j = 0; j < returnSize; j++) "
            f'if ({unset}) queens_put("\\nM\\tdoes not set each of *returnColumnSizes to N");'
        )
    elif file.language == "cpp":
        setup, write = "const auto &result", "queens_::write(result);"
    elif plan.returns.endswith("*"):
        setup = f"{plan.returns} result"
        write = "QUEENS_LIST(result, result ? n : -1, i, QUEENS_NUMBER(result[i]));"
    else:
        setup, write = "long long result", "QUEENS_NUMBER(result);"
    if plan.returns in ("bool", "_Bool"):
        write = 'queens_put(result ? "true" : "false");'
    run = f'{setup} = {plan.call}; queens_whole = 1; queens_put("R\\t"); {write} queens_end();'
    if plan.returns in ("void", ""):
        run = f"{plan.call};"
    edits.at(len(file.code), f"\nint main(void) {{ int n = queens_n(); {run} return 0; }}\n")
