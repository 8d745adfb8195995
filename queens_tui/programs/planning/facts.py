"""What the libraries that a program uses say of it, in any language."""

from queens_tui.programs.outline import Outline
from queens_tui.programs.plan import Fault, Guess, SourceFacts

_RANDOM = {"random", "secrets", "rand", "Random", "SecureRandom", "ThreadLocalRandom", "shuffle"}
_RANDOM |= {"SplittableRandom", "random_shuffle", "drand48", "rand_r", "arc4random", "mt19937"}
_RANDOM |= {"mt19937_64", "default_random_engine", "random_device", "minstd_rand"}
_DRAWS = _RANDOM | {"randint", "randrange", "choice", "choices", "sample", "uniform", "integers"}
_DRAWS |= {"permutation", "nextInt", "nextDouble", "nextFloat", "nextBoolean"}
_POWERS = {"exp", "expf", "e", "E", "M_E", "pow", "log"}
_READS_FILES = {"fopen", "ifstream", "fstream", "FileReader", "FileInputStream", "File", "Files"}
"""With these a program may go on, with no error, when its file is missing."""
_WRITES_ELSEWHERE = {"open", "write_text", "savetxt", "stderr", "logging", "matplotlib", "pygame"}
_WRITES_ELSEWHERE |= {"tkinter", "turtle", "PIL", "curses", "fopen", "ofstream", "fstream", "cerr"}
_WRITES_ELSEWHERE |= {"FileWriter", "PrintWriter", "Files", "err", "Logger"}
_WRITES_ELSEWHERE |= {"swing", "awt", "javafx"}


def library_of(outline: Outline) -> set[str]:
    """A program's own function may have any name."""
    called = {call.callee for function in outline.functions for call in function.calls}
    return (outline.library | called) - {function.callee for function in outline.functions}


def facts_of(outline: Outline) -> SourceFacts:
    library, main = library_of(outline), outline.file
    calls = [call for function in outline.functions for call in function.calls]
    # A distribution of C++'s <random> is called under a variable's name, with its engine.
    engines = {name for name, kind in outline.assignments if kind in _RANDOM}
    draws = (call for call in calls if call.callee in _DRAWS or engines & set(call.arguments))
    return SourceFacts(
        frozenset(outline.numbers),
        bool(library & _RANDOM),
        frozenset((call.place.file == main, call.place.line) for call in draws),
        bool(library & _POWERS),
        frozenset(place.line - 1 for place in outline.tests if place.file == main),
        tuple(outline.indexes),
        tuple((board, item, at.line - 1) for board, item, at in outline.items if at.file == main),
        {name: at.line - 1 for name, at in outline.shared_rows.items() if at.file == main},
        not (outline.start and outline.start.returns == "void" and not main.endswith(".java")),
    )


def guesses_of(outline: Outline, reads: bool) -> list[Guess]:
    library = library_of(outline)
    files = Guess("it opens a file: its input may be missing, or its answer may be there")
    elsewhere = Guess("it may draw or save its answer", Fault.ABSENCE)
    guesses = [files] if reads and library & _READS_FILES else []
    return [*guesses, elsewhere] if library & _WRITES_ELSEWHERE else guesses
