"""What to type, each time that a program reads."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from queens_tui.programs.outline import Read, Wanted
from queens_tui.programs.plan import Fault, Guess, Reply
from queens_tui.programs.planning.names import asks_for_size, size_rank
from queens_tui.programs.planning.sizes import Site, Sizes

_YES_OR_NO = re.compile(r"\by(es)?\W{1,4}(or\W)?no?\b", re.IGNORECASE)
_MORE_INPUT = Guess("it asks for more input than N, so this may not be its fault")
_SAID_NO = Guess("it asked a question, and was told no", Fault.ABSENCE)
_REFUSES = Guess("it may refuse this N, and keep asking for another", Fault.TIME)
_WAITS = Guess("it may be waiting for a word that ends its loop", Fault.TIME)


class Typing(NamedTuple):
    replies: tuple[Reply, ...]
    guesses: tuple[Guess, ...]
    has_n: bool


def plan_typing(reads: list[Read], sizes: Sizes, constants: list[Site], has_n: bool) -> Typing:
    """`has_n` says that N reaches the program in another way."""
    size = None if has_n else _read_of_size(reads, sizes, constants)
    planned = [pair for read in reads for pair in _replies(read, size, reads, sizes)]
    guesses = dict.fromkeys(guess for _, guess in planned if guess)
    types_board = not (has_n or constants) and any("board" in read.wanted.value for read in reads)
    return Typing(tuple(reply for reply, _ in planned), tuple(guesses), bool(size) or types_board)


def _read_of_size(reads: list[Read], sizes: Sizes, constants: list[Site]) -> Read | None:
    """A number that is read is N, unless it steers something else and a constant is called N."""

    def is_named(read: Read) -> bool:
        is_question = _YES_OR_NO.search(read.prompt)
        return not is_question and (sizes.rank(read.variable) > 0 or asks_for_size(read.prompt))

    words = (read for read in reads if read.wanted is Wanted.WORD and sizes.rank(read.variable))
    numbers = [read for read in reads if read.wanted is Wanted.NUMBER] or list(words)
    numbers = [read for read in numbers if is_named(read) or not _words_for(read, sizes)]
    best = max(
        numbers, key=lambda read: (is_named(read), sizes.limits(read.variable)), default=None
    )
    if best is None or is_named(best) or not constants:
        return best
    limits, constant = sizes.limits(best.variable), constants[0].variable
    is_menu = 1 in sizes.compared_with(best.variable)
    is_other = is_menu or (limits and size_rank(constant) > 1)
    return None if is_other and limits < sizes.limits(constant) else best


def _words_for(read: Read, sizes: Sizes) -> set[str]:
    literals = sizes.compared_with(read.variable)
    return {word.lower() for word in literals if word and isinstance(word, str)}


def _replies(
    read: Read, size: Read | None, reads: list[Read], sizes: Sizes
) -> Iterator[tuple[Reply, Guess | None]]:
    words = _words_for(read, sizes)
    if size and read.variable == size.variable:
        yield Reply(read.place, "{n}"), _REFUSES if sizes.is_asked_again(read.variable) else None
        # A contest's input may end on a number that is no size.
        ends = sizes.compared_with(read.variable) & {0, -1}
        if read.in_loop and ends and not _counts_cases(reads[0], size, reads):
            yield Reply(read.place, str(min(map(int, ends)))), None
    elif words & {"y", "yes", "n", "no"} or _YES_OR_NO.search(read.prompt):
        yield Reply(read.place, "n", repeats=True), _SAID_NO
    elif read.wanted is not Wanted.NUMBER:
        is_key_press = read.wanted is Wanted.WORD and not words
        waiting = _WAITS if read.in_loop else None
        yield Reply(read.place, read.wanted.value, True), waiting if is_key_press else _MORE_INPUT
    elif size and _counts_cases(read, size, reads) and not sizes.compared_with(read.variable):
        yield Reply(read.place, "1"), None
    else:
        # In a loop it may be a queen's place, and 1 is on the board however that is counted.
        is_menu = bool(sizes.compared_with(read.variable))
        yield Reply(read.place, "1", repeats=read.in_loop and not is_menu), _MORE_INPUT


def _counts_cases(read: Read, size: Read, reads: list[Read]) -> bool:
    """Whether, as in a contest, it says how many sizes will follow."""
    return reads == [read, size] and size.in_loop and not read.in_loop
