"""What a program printed or returned, read in the notations of `check` with N known."""

import re
from collections.abc import Iterator
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from queens_tui.answers.model import Hints, Malformed, Reading, excerpt
from queens_tui.answers.notations.cleaning import normalise
from queens_tui.answers.notations.labels import SOLUTIONS, STATISTICS, names_statistic
from queens_tui.answers.notations.page import TAKEN, Confidence, Find, blanked, has_words
from queens_tui.answers.notations.scanning import find_boards
from queens_tui.engine.board import is_solution
from queens_tui.engine.phrases import By, Numbering
from queens_tui.engine.totals import total_solutions
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.text import plural

_PROMPT = re.compile(
    r"^ *(?:(?:please )?(?:enter|input|type|how many|请输入)[^:?>\n]{0,80}[:?>]+ ?|n\? ?)+",
    re.I | re.M,
)
_ONE_LABEL = re.compile(
    r"^(?=.{0,60}\b(?:position|column|col|row)\b)([^\d\n]{1,70}+)\d+ *(?:\n\1\d+ *$){3,}",
    re.I | re.M,
)
"""The same words before each queen's column, a line each."""
_DIGIT, _HEADING = re.compile(r"\d"), re.compile(r"Solution #?\d+:?[ \0]*")
_NUMBER = re.compile(
    r"(?<![\dA-Za-z_.])(?<!\d[eE][-+])-?(?:\d{1,3}(?:,\d{3})+|\d{1,18})(?![\dA-Za-z]|\.\d)"
)
_NO_TOTAL = re.compile(
    # The number of a board.
    r"(?:\b(?:solution|sol|board|answer|result|case|soluci[oó]n|l[öo]e?sung|решение|first|top)"
    r"(?: n(?:o|r|umber)\b)?[ .#]*|\bno\. ?|#|第 ?)\d+|(?:解|方案) ?\d+ ?:|^[ (]*\d+[.):](?!\d)"
    # A statistic, before or after its name.
    rf"|(?<![\d.,])\d[\d.,]*+ ?(?:(?!counts?\b)(?:{STATISTICS}|s|sec|\w+seconds)\b(?! ?[:=] ?\d)"
    r"|[%秒步次])"
    rf"|(?:\b(?!counts?\b)(?:{STATISTICS})\b(?: [a-z]+){{0,2}}?|耗时|步数|次数)[ :=#']*\d[\d.,]*"
    r"|\([^()]* (?:if|when) [^()]*\)",
    re.I,
)
_SIZE = re.compile(
    r"\b(?:n|size) ?(?:[=:]|is)? ?(\d+)|(?<!\d)(\d+)(?:[- ]?(?:queens?|damen|reinas|reines|个?皇后)"
    r"| ?(?:[x×*]|by) ?\2\b)",
    re.I,
)
_TOTAL = re.compile(
    rf"{SOLUTIONS}|\d solution\b|solution.?count|solution +of \d|解\D*\d"
    r"|^\W*(?:(?:the|total|count|answer|result|found|is|for|output)\W+)+\d+\W*$",
    re.I,
)
_PLAIN_TOTAL = re.compile(
    r"(?:\b(?:solutions?|s|the|a|an|of|for|in|on|is|are|was|were|there|has|have|we|i|it|this|to|with"
    r"|total|totally|all|number|num|no|count|found|valid|possible|distinct|different|exists?|n|x|by"
    r"|queens?|nqueens?|board|chess(?:board)?|size|problem|puzzle|soluciones|hay|de|para|reinas|anzahl"
    r"|der|l[öo]e?sungen|solu[cç][oõ]es|soluzioni|oplossingen|всего|решени[йя])\b"
    r"|[一共有个個种種解法的数总皇后问题]|[\W\d])*+",
    re.I,
)
"""Any other word may make it a count of something else, as in `solutions explored`."""
_OF_SOLUTIONS = re.compile(r"solu[tcçz]|sungen|oplossingen|решени|解", re.I)
_OF_RUNS = re.compile(r"\b(?:run|trial|attempt|restart)s?\b", re.I)
_NOT_ALL = re.compile(r"candidate|partial|evaluated|tried|explored|tested|checked|showing", re.I)
_NONE = re.compile(
    r"(?<!total )\bno (?!of |more |other |further )(?:\w+ )?(?:solution|answer|placement)"
    r"|\bnot? (?:exist|possible|found|solv)|n't exist|unsolvable|impossible|infeasible|unsat"
    r"|g[ai]v(?:e|ing) up|\bstuck\b|local (?:minim|maxim|optim)|\bfail(?:ed|ure)?\W*$|unsuccessful"
    r"|(?:failed to|unable to|could ?n.t|can ?n.t) (?:find|solve|converge|place)"
    r"|keine l|(?:sin|no hay|no tiene|sem|pas de|aucune|nessuna) solu|нет решени|无解|没有.{0,3}解",
    re.I | re.M,
)
_NOTHING = re.compile(
    r"(?:^|[:=] ?)[( ]*(?:\[\]|\(\)|\{\}|None|False|-1|\[-1\])(?:,.*\))? *$", re.M
)
_OPEN_ROW = re.compile(r"\|[^|\n]{1,5}$", re.M)
_PROMPT_LINES = 20
_LAST_LINES = 12
"""Statistics may follow the line that says how a search ended."""
_STRAY_ITEM = re.compile(r"(?:(?<=\[)|(?<=, ))(?:\[[-\d, ]*\]|None)(?=, |\])")
"""In a list of boards, an item that no notation took."""


class Output(Struct, frozen=True):
    boards: list[Reading] = []
    """The answers in order, right or wrong. Each has N rows."""
    starts: list[Reading] = []
    """Empty boards, and those that are labelled as the start."""
    malformed: list[tuple[int, str]] = []
    """The line and the problem of what is written as a board, but is not one of this N."""
    totals: list[int] = []
    """What may be stated as the number of solutions."""
    other_numbers: list[tuple[int, str, int]] = []
    """The line, its text and the value of each number that may or may not be a total."""
    says_none: bool = False
    """Whether it ends by saying that there is no solution, or that it gave up or got stuck."""
    stated: list[int] = []
    """Those of the totals whose every word is known, and says that they count solutions."""
    unread: bool = False
    """Whether what is left could hold a board."""
    last_number: int | None = None
    """Of the totals and the other numbers."""
    last_total: int | None = None
    """Of the totals that have words beside them."""
    other_solutions: int = 0
    """How many of the malformed boards are solutions for another N."""
    alternative: "Output | None" = None
    """A second reading, where the text has two."""


def read_output(text: str, n: int, *, by: By = By.ROWS, base: int | None = None) -> Output:
    """Never raises: text beyond the reader's limits is reported as malformed."""
    try:
        return _with_alternative(_without_prompts(text), Hints(base, n, by=by))
    except QueensError as error:
        return Output(malformed=[(1, str(error))])


def admits_failure(line: str) -> bool:
    return _NONE.search(line) is not None


def _without_prompts(text: str) -> str:
    if "\\n" in text and "\n" not in text.strip():  # the repr of strings that hold a board each
        text = re.sub(r"""^[\[(]*['"]|['"][\]),]*$|['"], ['"]""", "\n\n", text.strip())
        text = text.strip("\n").replace("\\n", "\n")
    text = _PROMPT.sub("", normalise(text))
    return _ONE_LABEL.sub(lambda lines: lines[0].replace(lines[1], ""), text)


def _with_alternative(text: str, hints: Hints) -> Output:
    output = _read(text, hints)
    for mended in _mended(text) if output.malformed else ():
        second = _read(mended, hints)
        if not second.malformed and len(second.boards + second.starts) >= max(
            1, len(output.boards)
        ):
            text, output = mended, second
            break
    if len(output.malformed) == 1:  # A line such as a row of flags may have run into a board.
        lines = text.split("\n")
        del lines[output.malformed[0][0] - 1 : output.malformed[0][0]]
        second = _read("\n".join(lines), hints)
        if not second.malformed and len(second.boards) > len(output.boards):
            return replace(output, alternative=second)
    boards = output.starts + output.boards
    if hints.n == 1 and not boards and output.totals:
        second = _read(text, hints, lone_number_is_board=True)
    elif hints.base is None and any("--base" in (board.doubt or "") for board in boards):
        second = _read(text, hints._replace(base=1))
        if not second.malformed and any(b.numbering is Numbering.FROM_1 for b in boards):
            return second  # its other boards show that it counts from 1
    else:
        return output
    if second.malformed or not second.boards + second.starts:
        return output
    return replace(output, alternative=second)


def _mended(text: str) -> Iterator[str]:
    """Without a prompt in unknown words before a board's first row, or with its rows closed."""
    yield from _unprompted(text)
    # Without a last bar, a blank square at the end of a row is not seen.
    if (closed := _OPEN_ROW.sub(r"\g<0>|", text)) != text:
        yield from (closed, *_unprompted(closed))


def _unprompted(text: str) -> Iterator[str]:
    """A prompt ends with its punctuation, or else where a row as wide as the next begins."""
    if prompt := re.match(r".{0,100}[^\W\d].{0,100}?[:?>=]+ ?", text):
        yield text[prompt.end() :]
    for lines in islice(re.finditer(r"^(.+)(?=\n+(.+)\n+(.+))", text, re.M), _PROMPT_LINES):
        if (width := len(lines[2])) == len(lines[3]) and has_words(lines[1][:-width]):
            yield text[: lines.start()] + text[lines.end() - width :]
            return


def _read(text: str, hints: Hints, *, lone_number_is_board: bool = False) -> Output:
    scan, n = find_boards(text, hints), hints.n or 0
    boards, starts, malformed, spans = list[Reading](), list[Reading](), [], []
    other_solutions = 0
    for find in scan.counted:
        board, written = find.board, scan.text[find.start : find.end]
        if n == 1 and written.isdecimal() and not lone_number_is_board:
            continue
        if _is_array_with_room(find, n):
            pass
        elif isinstance(board, Reading) and board.n == n and _is_meant(find, n):
            (starts if find.is_start else boards).append(board.indexed(hints.by))
        elif _is_meant(find, n) and not find.is_start:
            malformed.append((board.line, _problem(find, n)))
            other_solutions += _solves_another_n(board, n)
        elif not find.is_start:
            continue
        spans.append((find.start, find.end))
    spans += [(one.start, one.end) for one in scan.others if _is_statistic(one)]
    rest = blanked(scan.text, spans)
    if rest.startswith("[") and (boards or rest.startswith("[[]")):
        first_line = rest.partition("\n")[0]
        items = list(_STRAY_ITEM.finditer(first_line)) if first_line.endswith("]") else []
        malformed += [(1, f"{excerpt(item[0])} is not a board of N = {n}") for item in items]
        rest = blanked(rest, (item.span() for item in items))
    if boards and n > 1:  # N itself, repeated above the boards
        rest = re.sub(rf"\A *{n} *(?=\n)", "", rest)
    numbers = _numbers(rest, scan.text, n, len(boards))
    lines = [line for line in rest.split("\n") if line.strip(" " + TAKEN)]
    last = list(filter(has_words, lines[-10 * _LAST_LINES :]))[-_LAST_LINES:]
    says_none = any(map(admits_failure, last)) or bool(not boards and _NOTHING.search(rest))
    return replace(
        numbers,
        boards=boards,
        starts=starts,
        malformed=malformed,
        says_none=says_none,
        unread=_could_hold_board(lines, n, len(boards + starts)),
        other_solutions=other_solutions,
    )


def _solves_another_n(board: Reading | Malformed, n: int) -> bool:
    if isinstance(board, Malformed) or board.n in (1, n) or board.extras:
        return False
    return is_solution(board.queens())


def _could_hold_board(lines: list[str], n: int, boards: int) -> bool:
    """Each board that was read may have left a heading and a rule."""
    if len(lines) >= max(n, 3) + 2 * boards:
        return True
    numbers = sum(len(_NUMBER.findall(line)) for line in lines[-50:])
    wordless = (line for line in lines[-50:] if not has_words(line))
    # A board has two kinds of square, unless it has only one square.
    drawn = (line for line in wordless if len(set(line) - {" "}) > 1 or len(line.strip()) == n == 1)
    return numbers >= max(n, 6) + 2 * boards or any(
        len(line.strip(" " + TAKEN)) >= n * n for line in drawn
    )


def _is_meant(find: Find, n: int) -> bool:
    """A scrap that only counts for want of anything better is left to be read as numbers."""
    if find.style.startswith("digits") and abs(find.size - n) > (n > 4):
        return False
    nearly = find.size > 1 and abs(find.size - n) <= (n + 1) // 3 and find.style != "digits"
    return find.confidence >= Confidence.LIKELY or find.size == n or nearly


def _is_array_with_room(find: Find, n: int) -> bool:
    """A whole working array, printed with the many places that this N never uses."""
    unused = list(find.numbers or ())[n + 1 :]
    return len(unused) > 2 and set(unused) in ({0}, {-1})


def _is_statistic(find: Find) -> bool:
    return find.reason.startswith("it follows") and not find.style.startswith("digits")


def _problem(find: Find, n: int) -> str:
    size = find.board.n if isinstance(find.board, Reading) else len(find.numbers or ()) or n
    if size == n and isinstance(find.board, Malformed):
        return find.board.problem
    return f"this board has {plural(size, 'row')}, but N is {n}"


def _numbers(rest: str, whole: str, n: int, boards: int) -> Output:
    """With only the numbers of what the boards leave of the text."""
    totals, stated, others, above = [], [], [], ""
    last = last_total = None
    for number, (line, text) in enumerate(zip(rest.split("\n"), whole.split("\n"), strict=True), 1):
        if _DIGIT.search(line) and not _HEADING.fullmatch(line):
            for value, is_total in _numbers_on(
                re.sub("\0[\0 ,\\[\\]]*", TAKEN, line)[-1000:], above, n
            ):
                last = value
                if is_total:
                    totals.append(value)
                    is_headed = not has_words(line) and above.rstrip().endswith(":")
                    last_total = value if is_headed or has_words(line) else last_total
                    stated += [value] if _is_plain_total(above if is_headed else line) else []
                else:
                    others.append((number, text.strip()[:200], value))
        above = line if line.strip() else above
    for first in (0, 1):  # each board has its number on a line of its own, or a count so far
        if boards > 1 and totals[:boards] == list(range(first, first + boards)):
            totals = totals[boards:]
    stated = [value for value in stated if value in totals]
    return Output(
        totals=totals, other_numbers=others, stated=stated, last_number=last, last_total=last_total
    )


def _is_plain_total(line: str) -> bool:
    words = _NO_TOTAL.sub(" ", line.replace("_", " "))
    is_plain = _PLAIN_TOTAL.fullmatch(words) and not _OF_RUNS.search(line)
    return bool(is_plain and _OF_SOLUTIONS.search(words))


def _numbers_on(line: str, above: str, n: int) -> Iterator[tuple[int, bool]]:
    line = line.replace("_", " ")
    sizes = {size[1] or size[2] for size in _SIZE.finditer(line)}
    plain = _NO_TOTAL.sub(lambda part: "solution " if "olution" in part[0] else " ", line)
    plain = _SIZE.sub(" ", plain) if sizes else plain
    values = [int(number.replace(",", "")) for number in _NUMBER.findall(plain)]
    if not values and line.lower().startswith(("n =", "n:", "n=")):
        yield from ((int(size[:18]), False) for size in sizes - {str(n)})  # it may be a prompt
    if len(values) > 1 and n in values:
        values.remove(n)
    if has_words(line):
        counts = bool(_TOTAL.search(plain) or (sizes and not has_words(plain)))
        counts = counts and not _NOT_ALL.search(line) and sizes <= {str(n)}
        if values == [n] and (_NONE.search(line) or (not counts and n > 1)):
            return
        if values == [n] and re.search(rf"\b(?:for|of) {n}\b", plain):
            return
    elif above.rstrip().endswith(":") and names_statistic(above) and "count" not in above.lower():
        return
    else:
        counts = TAKEN not in line and not line.strip(" \t'\"").strip("0123456789,.")
    for value in values:
        of_classes = value == total_solutions(n, True) != total_solutions(n)
        by_symmetry = of_classes and re.search("uniq|fundam|symm|distinct|本质", line, re.I)
        if value >= 0 or (counts and value < -1):  # -1 is how many programs say there is none
            yield value, counts and len(values) == 1 and not by_symmetry
