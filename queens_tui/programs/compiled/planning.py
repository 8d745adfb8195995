"""Deciding how a compiled program is to be run and given its N."""

import re
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from queens_tui.errors import QueensError
from queens_tui.programs.compiled.entries import CompiledEntries
from queens_tui.programs.compiled.files import program_files
from queens_tui.programs.compiled.sizing import (
    SIZE,
    counts_cases,
    numbers_in_arguments,
    reads,
    size_loop,
    size_sites,
    tied_line,
    typed,
)
from queens_tui.programs.compiled.syntax import (
    CALLS,
    NUMBERS,
    SourceFile,
    arguments_of,
    called_name,
    field,
    last_name,
    line_of,
    text,
    whole_number,
)
from queens_tui.programs.launch import Launch, Sizing, SourceFacts

_ROOMY = 8
"""Beside input, a constant above this is more likely the room in its arrays than N."""
_DRAWS = re.compile(
    r"rand|random|drand48|next(Int|Double|Float|Boolean)|(random_)?shuffle|\w*dis\w*|gen\w*|rng|mt"
)


def plan(path: Path, language: str, entry: str) -> tuple[str, Launch]:
    """Its source, and its launch."""
    files = program_files(path.absolute(), language)
    entries = CompiledEntries(files)
    sites, inputs = size_sites(files, entries), reads(files)
    launch = Launch(
        str(path.absolute()),
        Sizing.OWN,
        language,
        _facts(files),
        written_n=sites[0].n if sites else None,
    )
    keys = typed(inputs, files, any(one.n <= _ROOMY for one in sites)) if inputs else [SIZE]
    guesses = "1" in keys and not counts_cases(inputs)
    launch = replace(launch, typed="".join(f"{key}\n" for key in keys), asks_more=guesses)
    if arguments := numbers_in_arguments(files, entries):
        launch = replace(launch, sizing=Sizing.ARGV, asks_more=arguments > 1)
    elif inputs and SIZE in keys:
        launch = replace(launch, sizing=Sizing.INPUT)
    elif (loop := size_loop(entries)) and all(
        one.node == loop[0] for one in sites if one.n <= loop[1]
    ):
        place = (0, loop[0].start_byte)
        launch = replace(launch, sizing=Sizing.CONSTANT, constants=(place,), written_n=loop[1])
    elif sites:
        constants = tuple((one.file, one.node.start_byte) for one in sites)
        launch = replace(
            launch,
            sizing=Sizing.CONSTANT,
            constants=constants,
            tied_line=tied_line(files[0], sites),
        )
    chosen = entries.chosen()
    try:
        function, call = (
            entries.named(entry)
            if entry
            else (chosen[0], entries.call_of(chosen[0]))
            if chosen
            else (None, "")
        )
    except QueensError as error:
        raise QueensError(f"{path.name}: {error}") from None
    if call:
        others = () if entry else tuple(one.name for one in chosen[1:])
        returns = function.returns if function else ""
        launch = replace(
            launch, call=call, entry=entry or chosen[0].name, other_entries=others, returns=returns
        )
        if re.search(r"\bn\b", call):
            launch = replace(
                launch, sizing=Sizing.ARGUMENT, constants=(), tied_line=0, asks_more=False
            )
    return files[0].source.rstrip(), launch


def _facts(files: Sequence[SourceFile]) -> SourceFacts:
    main = files[0]
    subscripts = main.find("array_access", "subscript_expression")
    indexes = [
        (
            last_name(field(one, "array", "argument")),
            text(field(one, "index", "indices")).strip("[]"),
        )
        for one in subscripts
    ]
    adding = [
        call for call in main.find(*CALLS) if called_name(call) in ("add", "push", "push_back")
    ]
    items = [
        (last_name(field(call, "object") or field(field(call, "function"), "argument")), text(one))
        for call in adding
        for one in arguments_of(call)
    ]
    names = frozenset(name.lower() for file in files for name in file.names)
    is_random = any(re.search("rand|shuffle|mt19937", name) for name in names)
    draws = [
        call for call in main.find(*CALLS) if is_random and _DRAWS.fullmatch(called_name(call))
    ]
    numbers = (node for file in files for node in file.find(*NUMBERS))
    return SourceFacts(
        names | ({"random"} if is_random else set()),
        frozenset(n for node in numbers if (n := whole_number(node)) is not None),
        frozenset(map(line_of, draws)),
        tuple(indexes),
        tuple(items),
    )
