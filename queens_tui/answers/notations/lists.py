"""Lists of columns: in brackets, on a line of their own, or in a sentence."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from string import ascii_lowercase

from queens_tui.answers.model import Malformed, Reading, excerpt
from queens_tui.answers.notations.boards import from_list
from queens_tui.answers.notations.choosing import is_shuffled, uses_each_column
from queens_tui.answers.notations.labels import ends_label, is_table_of_counts, names_answer
from queens_tui.answers.notations.page import SMALLEST_PUZZLE, Confidence, Find, Page, has_words

UNLABELLED = "nothing calls these numbers an answer"
BRACKETED = re.compile(r"[\[({]([^\[\](){}\0]*+)[\])}]")
_UNCLOSED = re.compile(
    r"""[\[({] *(?:-?\d+ *[,: ] *-?\d|["'][.Q]{2})[^\[\](){}\0\n]*+$(?![^\[\](){}]*+[\])}])""", re.M
)
_ITEM = re.compile(r"[ \n]*[,;|\t][ \n]*|[ \n]+")
_INTEGER = re.compile(r"\+?(-?\d{1,18})(?:\.0*(?:e\+?0+)?)?")
_EMPTY_ROW = frozenset({"none", "null", "nil", "nan", "", "_", ".", "?", "-", "*"})
_LINE = re.compile(
    r"^(?:[^:=\n]{0,200}+[:=](?!>)(?!\d+:)| *+(?:#?\d+(?:\.(?= )|\))|#\d+|\[\d+\]|[-*•](?= ))"
    r"|(?:[^\W\d][^\n\0,;\t]{1,40}[,;\t])?(?= ?(?:[a-zA-Z] ?[,;\t] ?){3,}[a-zA-Z][ ,;\t]*$)"
    r"|[^\W\d][^\d\n\0]{0,40}(?:[.#]\d+ |(?<=[,;\t])))?+"
    r"""[ \t`*<"']*+(?P<body>[^\n\0]*[^\s\0`*>"',;|])[ \t`*>"',;|]*+$""",
    re.M,
)
"""A label, a bullet or a name in a cell of its own; and the rest of the line."""
_JOINED = r"\d{1,9}( ?[^\w\s,;.:]{1,3} ?|_)\d{1,9}(?:\1\d{1,9})++"
_RUN = re.compile(
    r"(?<![\w.-])-?\d{1,3}(?:(?:,? and | *[,;|\t] *| +)-?\d{1,3}(?![\w%]|[.:]\d)){2,}+"
    rf"|(?<![\w.]){_JOINED}(?!\w)"
)
_NO_TITLE = re.compile(r'(?:"?sep=.)?[\s",;]{0,200}')
_SEVERAL = re.compile(r"\d++(?:(?:,\d++){3,}+|(?:,? \d++){3,}+)")
_LETTERS = re.compile(r"(?:\W*+[a-zA-Z]\b){4,}+\W*")
_LETTERED = re.compile(r"""\b([a-z])["']? ?[:=] ?(-?\d{1,9})\b""", re.I)


def in_brackets(page: Page) -> Iterator[Find]:
    """`[1, 3, 0, 2]`, `(2 4 1 3)`, `['b', 'd', 'a', 'c']`."""
    for group in page.matches(BRACKETED):
        line = page.line(group.start())
        if re.search(r"\d[ ,|]*\.\.\.|\.\.\.[ ,]*\d", group[1]):
            yield Find(*group.span(), Malformed(line, "this list is cut short with '...'"))
        elif (numbers := columns_in(group[1].strip().removesuffix(","))) is not None:
            find = list_at(page, group.span(), numbers, group[0][0], Confidence.CERTAIN)
            if find.size >= SMALLEST_PUZZLE or _is_short_list(page, find, group[0]):
                yield find
    for group in page.matches(_UNCLOSED):
        problem = "a bracket opens here and is never closed"
        yield Find(*group.span(), Malformed(page.line(group.start()), problem))


def _is_short_list(page: Page, find: Find, text: str) -> bool:
    """Tells the board of a tiny N from an index, a call, a remark or a score beside a board."""
    before, after = page.before(find.start), page.after(find.end)
    if re.search(r"[\w\])]$", before) or re.fullmatch(r"[({]\d*[)}]", text):
        return False
    if find.size in (page.hints.n, page.stated_size(find.start)):
        return isinstance(find.board, Reading) or find.style == "["
    if find.size < 2 and (has_words(page.whole[:1000]) or after.strip(" \t]),;.")):
        return False  # it would pass as a right board
    if find.size == 2 and find.style != "[":
        find.doubt("it may be one (row, column) pair; -n settles it")
    sound = isinstance(find.board, Reading) and find.size > 1 and find.style == "["
    if not sound or has_words(after) or (has_words(before) and not names_answer(before)):
        find.lower(Confidence.IF_ALONE)
    return True


def on_lines(page: Page) -> Iterator[Find]:
    """`1 3 0 2`, `Solution 1: 2-4-1-3`, `b d a c`: nothing else but a label is on the line."""
    for lines in page.runs(_LINE):
        block: list[Find] = []
        for line in lines:
            body = re.sub(r"(?<=\d)(?:[.!]| ?\([^()]*\))$", "", line["body"])
            several = list(_SEVERAL.finditer(page.text, *line.span("body")))
            if len(several) > 1 and not _SEVERAL.sub("", body).strip(" ;|/"):
                yield from (list_at(page, one.span(), _integers(one[0]), "line") for one in several)
            elif (numbers := _columns_on_line(body)) is not None:
                block.append(list_at(page, line.span("body"), numbers, "line"))
                continue
            yield from _together(page, block)
            block = []
        yield from _together(page, block)


def _columns_on_line(body: str) -> list[int] | str | None:
    if re.fullmatch(rf"{_JOINED}|\d(?:[.:]\d){{3,}}", body) and not re.search(r" -\d", body):
        return [abs(number) for number in _integers(body)]
    numbers = None if re.fullmatch(r"\d{1,3}(,\d{3})+", body) else columns_in(body, on_line=True)
    return None if isinstance(numbers, list) and len(numbers) < 2 else numbers


def _together(page: Page, finds: list[Find]) -> list[Find]:
    """Lines of numbers are a board each, unless together they are a table or one wrapped list."""
    # pandas heads unnamed columns `0,1,2,3`, and may number the lines too.
    if len(finds) > 1 and page.is_sheet and _NO_TITLE.fullmatch(page.whole, 0, finds[0].start):
        header, first, *others = finds
        in_cells = " " not in page.text[header.start : header.end]
        if in_cells and header.numbers == list(range(first.size)) and first.size >= SMALLEST_PUZZLE:
            first.start = header.start
            advice = "if it is a board, put a title above it"
            first.doubt(f"line {header.board.line} was taken for a header; {advice}")
            return [first, *_together(page, others)]
    rows = [list(find.numbers) for find in finds if find.numbers]
    if len(rows) < 2 or len(rows) < len(finds):
        return finds
    if is_table_of_counts([(row[0], row[1]) for row in rows if len(row) == len(rows[0])]):
        why = "it is a table of counts"
        return [
            one.lower(Confidence.NEVER, why) if one.size == len(rows[0]) else one for one in finds
        ]
    headed = rows[0] == list(range(len(rows[1]) - 1))
    counting = all(row[0] == at for at, row in enumerate(rows[headed:], min(1, rows[headed][0])))
    if counting and not all(uses_each_column(find.board) for find in finds[headed:]):
        kind = "list after an index"
        lists = [
            list_at(page, (find.start, find.end), row[1:], "line", kind=kind)
            for find, row in zip(finds[headed:], rows[headed:], strict=True)
        ]
        if 2 * sum(is_shuffled(find.board) for find in lists) > len(lists):
            lists[0].start = finds[0].start
            return lists
    if 2 * sum(isinstance(find.board, Malformed) for find in finds) <= len(finds):
        return finds
    whole = list_at(page, (finds[0].start, finds[-1].end), list(chain(*rows)), "line")
    if isinstance(whole.board, Reading) and len(set(chain(*rows))) > 0.9 * whole.size:
        return [whole]
    return [one if is_shuffled(one.board) else one.lower(Confidence.IF_ALONE) for one in finds]


def lettered(page: Page) -> Iterator[Find]:
    """`A = 1, B = 3, C = 0, D = 2`, where the rows are a constraint problem's variables."""
    for run in page.runs(_LETTERED, r"""[ ,;"']*\n?[ "']*"""):
        rows = {match[1].lower(): int(match[2]) for match in run}
        if len(rows) > 3 and "".join(sorted(rows)) == ascii_lowercase[: len(run)]:
            numbers = [rows[letter] for letter in sorted(rows)]
            yield list_at(page, (run[0].start(), run[-1].end()), numbers, "", Confidence.CERTAIN)


def in_sentences(page: Page) -> Iterator[Find]:
    """`My answer is 1, 3, 0 and 2.` Among words, numbers must use each column once."""
    for run in page.matches(_RUN):
        if re.fullmatch(r"\d{1,3}(,\d{3})+", run[0]):
            continue
        numbers = [abs(n) for n in _integers(run[0])] if run[1] else _integers(run[0])
        find = list_at(page, run.span(), numbers, "sentence")
        before = page.before(find.start)
        if names_answer(before) and (ends_label(before) or uses_each_column(find.board)):
            yield find
        elif is_shuffled(find.board):
            if find.size != page.hints.n:
                find.doubt(f"{UNLABELLED}; brackets settle it")
            yield find.lower(Confidence.IF_ALONE)
        else:
            why = UNLABELLED if uses_each_column(find.board) else "it does not use each column once"
            yield find.lower(Confidence.BESIDE_OTHERS, f"it is in a sentence, and {why}")


def _integers(text: str) -> list[int]:
    return [int(number) for number in re.findall(r"-?\d{1,18}", text)]


def columns_in(text: str, *, on_line: bool = False) -> list[int] | str | None:
    """The columns; or the one item that spoils them; or None if this is no list."""
    items = [item.strip("\"'") for item in _ITEM.split(text.lower())] if text else []
    if all(item.isdecimal() and len(item) < 19 for item in items):
        widest = max(3, len(str(len(items))))
        digit_strings = 2 * sum(len(item) > widest for item in items) >= max(1, len(items))
        return None if digit_strings else list(map(int, items))
    if set(items) <= {"true", "false"} and (len(items) > 3 or not on_line):
        return [int(item == "true") for item in items]
    if len(items) > 3 and all(len(item) == 1 and item in ascii_lowercase for item in items):
        columns = [ascii_lowercase.index(item) for item in items]
        return columns if max(columns) < len(columns) else None
    matches = [_INTEGER.fullmatch(item) for item in items]
    written = len(items) - matches.count(None)
    strays = [at for at, item in enumerate(items) if not matches[at] and item not in _EMPTY_ROW]
    if not strays:
        numbers = [int(match[1]) if match else -1 for match in matches]
        return numbers if written or (not on_line and len(items) > 1) else None
    # On a line, a word at the start or near the end makes a sentence.
    slip = len(items[strays[0]]) == 1 and items[strays[0]].isalpha()
    inside = not on_line or (0 < strays[0] < len(items) - 2 + slip and matches[-1])
    inside = inside and items[strays[0]] not in ("->", "=>", "=")
    return items[strays[0]] if inside and written >= 3 * len(strays) else None


def list_at(
    page: Page,
    span: tuple[int, int],
    numbers: Sequence[int] | str,
    style: str,
    confidence: Confidence = Confidence.LIKELY,
    kind: str = "list",
) -> Find:
    line = page.line(span[0])
    if isinstance(numbers, str):
        problem = Malformed(line, f"{excerpt(numbers)} is not a column number")
        return Find(*span, problem, confidence, len(_ITEM.split(page.text[slice(*span)])), style)
    board, size = from_list(numbers, kind, line, page.hints), len(numbers)
    find = Find(*span, board, confidence, board.n if isinstance(board, Reading) else size, style)
    find.numbers = numbers
    if isinstance(board, Malformed) and size > 4 and is_table_of_counts([*enumerate(numbers, 1)]):
        return find.lower(Confidence.NEVER, "these are the counts of solutions")
    if isinstance(board, Malformed) and 2 * sum(number > size for number in numbers) > size:
        find.style = "" if list(numbers) == sorted(numbers) else style  # as sizes would be
        return find.lower(Confidence.IF_ALONE, "most of its numbers are too large for columns")
    if _LETTERS.fullmatch(page.text, *span):
        return _of_letters(find, numbers)
    short = size < SMALLEST_PUZZLE and confidence < Confidence.CERTAIN
    return find.lower(Confidence.IF_ALONE) if short else find


def _of_letters(find: Find, columns: Sequence[int]) -> Find:
    """Letters in order, or a few letters again and again, may be headings or a grid's row."""
    find.style += " of letters"
    in_order = sorted(columns) in (list(columns), list(reversed(columns)))
    if in_order or 2 * len(set(columns)) - 2 < len(columns):
        return find.lower(Confidence.IF_ALONE, "these letters may be labels")
    return find
