"""Adding a probe to every statement of a compiled program, on the statement's own line."""

import re
from collections import ChainMap
from collections.abc import Iterable, Sequence
from typing import Any

from tree_sitter import Node

from queens_tui.programs.compiled import syntax
from queens_tui.programs.compiled.probes import CProbes, Declared, JavaProbes, declared_by
from queens_tui.programs.compiled.sites import Site, SiteKind
from queens_tui.programs.compiled.syntax import Edits, SourceFile, ancestor, field, last_name, text

Scope = ChainMap[str, Declared]
_BLOCKS = "block", "compound_statement", "constructor_body"
_DECLARATIONS = "local_variable_declaration", "declaration"
_JUMPS = "return_statement", "break_statement", "continue_statement", "throw_statement"
_CLOSED = "lambda_expression", "class_body", "field_declaration_list", "switch_rule"
"""What stands inside a statement, but does not run with it."""
_PRINTS = re.compile(r"\b(print\w*|puts|putchar|cout|System\.out)\b")
_FREES = re.compile(r"\b(free|delete|realloc)\b")
_SIMPLE_INDEX = re.compile(r"(?!.*(\+\+|--))[\w\s+\-*]+")
_ALLOCATORS = {
    "malloc": "queens_allocate(1, ",
    "calloc": "queens_allocate(",
    "free": "queens_free(",
}


class Instrumenter:
    """`sites` lists the probes of all the files; each probe reports its place in that list."""

    def __init__(self, files: Sequence[SourceFile]) -> None:
        self.sites: list[Site] = [Site(SiteKind.LINE, 0, False)]
        self._files, self._is_java = files, files[0].language == "java"
        self._probes = JavaProbes() if self._is_java else CProbes(files)
        self._own = {one.name for file in files for one in file.functions}
        lambdas = (node for file in files for node in file.find("lambda_expression"))
        self._own |= {last_name(node.parent) for node in lambdas}

    def instrument(self, file: SourceFile, edits: Edits) -> None:
        self._file, self._edits = file, edits
        for function in file.functions:
            is_constant = "constexpr" in text(function.node).partition("(")[0]
            if not (function.node.has_error or is_constant):
                self._function(function, ChainMap(self._shared(function)))
        for call in [] if self._is_java else file.find("call_expression"):
            name, listed = field(call, "function"), field(call, "arguments")
            if name and listed and text(name) in _ALLOCATORS:
                edits.replace(name, "")
                edits.replace(listed.children[0], _ALLOCATORS[text(name)])

    def _declared(self, *nodes: Node) -> dict[str, Declared]:
        return {one.name: one for node in nodes for one in declared_by(node, self._is_java)}

    def _shared(self, function: syntax.Function) -> dict[str, Declared]:
        """The globals, and the fields of its class, that it can see."""
        found = {}
        for file in self._files:
            for node in file.find("declaration", "field_declaration"):
                owner = ancestor(node, *syntax.CLASSES, "compound_statement")
                is_earlier = file is not self._file or node.start_byte < function.node.start_byte
                is_field = owner and last_name(field(owner, "name")) == function.owner != ""
                for name, variable in self._declared(node).items():
                    is_in_reach = variable.is_static or not function.is_static
                    if (is_field and is_in_reach) or (owner is None and is_earlier):
                        found[name] = variable._replace(has_value=True)
        return found

    def _function(self, function: syntax.Function, outer: Scope) -> None:
        body, parameters = field(function.node, "body"), self._declared(*function.parameters)
        assert body
        if body.type == "try_statement":  # `int main() try { ... } catch ...`
            body = field(body, "body")
            assert body
        named = {text(name) for name in syntax.find(body, "identifier") if not _is_member(name)}
        named -= self._declared(*syntax.find(body, *_DECLARATIONS, *syntax.LOOPS)).keys()
        # A constructor's final fields have no value yet.
        shared = outer.items() if not function.is_constructor else ()
        shown = {name: held for name, held in shared if name in named and held.has_value}
        shown |= parameters if function.name != "main" else {}
        name = function.name or last_name(function.node.parent) or "lambda"
        site = self._site(SiteKind.ENTER, function.node, function=name, parameters=(*parameters,))
        entering, leaving = self._probes.expression(site, shown), self._site(SiteKind.LEAVE, body)
        opening, closing = self._probes.function(entering, leaving)
        chained = syntax.find(body, "explicit_constructor_invocation")
        first = chained[:1] if function.is_constructor else []
        self._edits.at(first[0].end_byte if first else body.start_byte + 1, opening)
        self._statement(body, outer.new_child(parameters))
        self._edits.at(body.end_byte - 1, closing)

    def _statement(self, node: Node, scope: Scope) -> None:
        if node.type in _CLOSED or node.type in syntax.CLASSES:
            return
        if node.type in syntax.LOOPS:
            self._loop(node, scope.new_child())
        elif node.type in ("expression_statement", *_DECLARATIONS, *_JUMPS):
            self._simple(node, scope)
        elif node.type == "if_statement":
            site = self._site(SiteKind.LINE, node)
            probe = self._probes.arriving(site) + self._probes.expression(site, {})
            self._surround(node, f"{probe}; ", "")
            for part in filter(None, (field(node, "consequence"), field(node, "alternative"))):
                self._statement(part, scope)
        elif not re.fullmatch("(?!switch).*expression|condition_clause", node.type):
            inner = scope.new_child() if node.type in _BLOCKS else scope
            for child in node.named_children:
                self._statement(child, inner)

    def _simple(self, node: Node, scope: Scope) -> None:
        parts = list(syntax.walk(node, _CLOSED))
        calls = (part for part in parts if part.type in syntax.CALLS)
        calls_own = any(syntax.called_name(call) in self._own for call in calls)
        site = self._site(SiteKind.LINE, node, stores_constant=_stores_constant(node))
        before = self._probes.arriving(site)
        if calls_own or node.type in _JUMPS:
            kind = SiteKind.LINE if node.type in _JUMPS else SiteKind.CALLING
            before += f"{self._probes.expression(self._site(kind, node), {})}; "
        after, new = "", []
        for one in declared_by(node, self._is_java) if node.type in _DECLARATIONS else ():
            after += (clearing := self._probes.clearing(one))
            scope[one.name] = one = one._replace(has_value=one.has_value or bool(clearing))
            new += [one] if one.has_value else []
        if node.type not in _JUMPS:
            stored, index = _store(node)
            touched = [stored, *parts] if stored else parts
            variables = {} if _FREES.search(text(node)) else self._touched(touched, scope)
            variables |= {one.name: one for one in new}
            if _PRINTS.search(text(node)):
                after += f" {self._probes.printed}"
            index = index if stored and self._path(stored, scope) else []
            after += f" {self._probes.expression(site, variables, index)};"
        self._surround(node, before, after)
        for part in parts:
            if part.type == "lambda_expression" and not self._is_java:
                self._function(syntax.function_of(part), scope)

    def _loop(self, node: Node, scope: Scope) -> None:
        body, condition = field(node, "body"), field(node, "condition")
        heads = [one for one in node.named_children if one != body]
        for head in node, *heads:
            if head.type in (*_DECLARATIONS, "enhanced_for_statement", "for_range_loop"):
                scope.update(self._declared(head))
        in_heads = [node for head in heads for node in syntax.walk(head, _CLOSED)]
        variables = self._touched(in_heads, scope)
        variables |= {name: one for name, one in scope.maps[0].items() if one.has_value}
        site = self._site(SiteKind.LOOP, node)
        probe = self._probes.expression(site, variables)
        if condition and condition.type in ("parenthesized_expression", "condition_clause"):
            condition = condition.named_children[-1]
        # Java takes what follows `while (true)` to be unreachable, and that must stay so.
        is_test = condition and condition.type not in ("true", "declaration")
        if condition and is_test and node.type != "do_statement":
            self._edits.before(condition, f"{probe} && (")
            self._edits.after(condition, ")")
        elif body:
            if node.type in ("enhanced_for_statement", "for_range_loop"):
                self._surround(node, "", f" {self._probes.expression(site, {})};", may_wrap=False)
            self._edits.before(body, f"{{ {probe}; ")
            self._edits.after(body, " }")
        if body:
            self._statement(body, scope)

    def _surround(self, node: Node, before: str, after: str, may_wrap: bool = True) -> None:
        """A lone statement under `if` or `for` gets braces, to keep its probes with it."""
        alone = node.parent is not None and node.parent.type not in _BLOCKS
        if alone and node.type not in _DECLARATIONS:
            if not may_wrap:
                return
            before, after = f"{{ {before}", f"{after} }}"
        self._edits.before(node, before)
        self._edits.after(node, after)

    def _touched(self, parts: Iterable[Node], scope: Scope) -> dict[str, Declared]:
        """The variables that these may change, each by the code that gives it."""
        found = {}
        for node in parts:
            targets: list[Node | None] = []
            if node.type in ("assignment_expression", "update_expression", *syntax.SUBSCRIPTS):
                is_read = node.type in syntax.SUBSCRIPTS and field(node.parent, "left") != node
                targets = [] if is_read else [field(node, "left") or node.named_children[0]]
            elif node.type in syntax.CALLS:
                targets = [syntax.receiver_of(node), *syntax.arguments_of(node)]
            elif node.type == "binary_expression" and re.match(r"(std::)?cin\b", text(node)):
                targets = [field(node, "right")]
            for target in filter(None, targets):
                if path := self._path(target, scope):
                    code, variable = path
                    # Java refuses to read a variable that is assigned only sometimes.
                    in_for = node.parent and node.parent.type == "for_statement"
                    repeats = in_for and node != field(node.parent, "init")
                    sometimes = repeats or ancestor(node, "binary_expression", "ternary_expression")
                    if variable.has_value or not (self._is_java and sometimes):
                        found[code] = variable
        return found

    def _path(self, node: Node, scope: Scope) -> tuple[str, Declared] | None:
        """The variable at the root of `board[row].col`, `&n` or `this.board[row]`."""
        while node.type != "identifier":
            inner = field(node, "array", "object", "argument", "function")
            if inner is None or node.type in ("sizeof_expression", "unary_expression"):
                return None
            if inner.type == "this":
                member = scope.maps[-1].get(last_name(node))
                return (text(node), member) if member and node.type != "method_invocation" else None
            node = inner
        return (text(node), scope[text(node)]) if text(node) in scope else None

    def _site(self, kind: SiteKind, node: Node, **details: Any) -> int:
        self.sites.append(Site(kind, syntax.line_of(node), self._file is self._files[0], **details))
        return len(self.sites) - 1


def _is_member(name: Node) -> bool:
    """Whether it follows a dot, other than that of `this.`."""
    owner = text(field(name.parent, "object"))
    return field(name.parent, "field", "name") == name and owner not in ("", "this")


def _assignment(statement: Node) -> Node | None:
    first = next(iter(statement.named_children), None)
    return first if first and first.type in ("assignment_expression", "update_expression") else None


def _stores_constant(statement: Node) -> bool:
    value = field(_assignment(statement), "right")
    assigns = value and text(field(value.parent, "operator")) == "="
    return bool(value and assigns and not syntax.find(value, "identifier"))


def _store(statement: Node) -> tuple[Node | None, list[str]]:
    """For `a[i][j] = x`, its target and the code of `i` and `j`, if that changes nothing."""
    assignment = _assignment(statement)
    target = node = assignment and (field(assignment, "left") or assignment.named_children[0])
    index: list[str] = []
    while node and node.type in syntax.SUBSCRIPTS:
        index.insert(0, " ".join(text(field(node, "index", "indices")).strip("[]").split()))
        node = field(node, "array", "argument")
    return (target, index) if index and all(map(_SIMPLE_INDEX.fullmatch, index)) else (None, [])
