"""Lists of columns: in brackets, on a line of their own, or in a sentence."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from string import ascii_lowercase

from queens_tui.answers.reading.boards import from_list
from queens_tui.answers.reading.model import Flaw, Reading, excerpt
from queens_tui.answers.reading.page import Find, Page, Rank
from queens_tui.answers.reading.ranking import BESIDE_A_NAME, NOT_CALLED, aside, is_shuffled, ranked
from queens_tui.answers.reading.words import Called, called, is_list_of_counts, is_table_of_counts

BRACKETED = re.compile(r"[\[({]([^\[\](){}\0]*+)[\])}]")
_PRINTED = re.compile(r"\[(\d{1,3}+(?:, ?\d{1,3}+){3,}+)\]")
_UNCLOSED = re.compile(
    r"""[\[({] *(?:-?\d+ *[,: ] *-?\d|["'][.Q]{2})[^\[\](){}\0\n]*+$(?![^\[\](){}]*+[\])}])""", re.M
)
_ITEM = re.compile(r"[ \n]*[,;|\t][ \n]*|[ \n]+")
_PLAIN = re.compile(r"\d{1,3}+(?:(?:, ?| )\d{1,3}+)*+")
"""How most lists are written, which needs no look at each item."""
_INTEGER = re.compile(r"\+?(-?\d{1,18})(?:\.0*(?:e\+?0+)?)?")
_EMPTY_ROW = frozenset({"none", "null", "nil", "nan", "", "_", ".", "?", "-", "*"})
_LINE = re.compile(
    r"^(?P<label>[^:=\n]{0,200}+[:=](?!>)(?!\d+:)| *+(?:#?\d+(?:\.(?= )|\))|\[\d+\]|[-*•](?= )))?+"
    r"""[ \t`*<"']*+(?P<body>[^\n\0]*[^\s\0`*>"',;|])[ \t`*>"',;|]*+$""",
    re.M,
)
_ENDING = re.compile(r"(?<=\d)(?:[.!]| ?\([^()]*\))$")
_JOINED = re.compile(r"\d{1,9}( ?[^\w\s,;.:]{1,3} ?|_)\d{1,9}(?:\1\d{1,9})++")
_JOINED_LINE = re.compile(rf"{_JOINED.pattern}|\d(?:[.:]\d){{3,}}")
_RUN = re.compile(
    r"(?<![\w.-])-?\d{1,18}(?:(?:,? and | *[,;|\t] *| +)-?\d{1,18}(?![\w%]|[.:]\d)){2,}+"
    rf"|(?<![\w.]){_JOINED.pattern}(?!\w)"
)
_GAP = re.compile(r"\d(\D+?)(?=-?\d)")
_THOUSANDS = re.compile(r"\d{1,3}(?:,\d{3})+")
_SEVERAL = re.compile(
    r"(?:\d{1,2}(?:,\d{1,2}){3,}+(?: ++|$)){2,}+"
    r"|(?: *+\d++(?:(?:, ?| )\d++){3,}+ *+(?:[;|/]|$)){2,}+"
)
_ONE_OF_SEVERAL = re.compile(r"\d+(?:(?:,\d+){3,}|(?:(?:, | )\d+){3,})")
_NAME_OR_LABEL = re.compile(r"[^.!?]*[,;:=>|\t] *|[\W\d]*|\w+[\W\d]*|(?:[A-Z]\w* ){2,3}")
_WORD = re.compile(r"[^\W\d]\S*")
_LETTERED = re.compile(r"""\b([a-z])["']? ?[:=] ?(-?\d{1,9})\b""", re.I)


def as_printed(page: Page) -> Iterator[Find]:
    """`[1, 3, 0, 2]`, with more different numbers than a row of a grid has.

    No other notation can want these, and taking them first spares the others thousands of lines.
    """
    for group in page.matches(_PRINTED):
        numbers = list(map(int, group[1].split(",")))
        if len(set(numbers)) > 3:
            yield ranked(page, _list(page, *group.span(), numbers, Rank.EXPLICIT, form="["))


def in_brackets(page: Page) -> Iterator[Find]:
    """`[1, 3, 0, 2]`, `(2 4 1 3)`, `['b', 'd', 'a', 'c']`."""
    for group in page.matches(BRACKETED):
        start, end = group.span()
        if re.search(r"\d[ ,|]*\.\.\.|\.\.\.[ ,]*\d", group[1]):
            flaw = Flaw(page.line(start), "this list is cut short with '...'")
            yield ranked(page, Find(start, end, flaw, Rank.EXPLICIT))
        elif (numbers := _numbers(group[1].strip().removesuffix(","))) is not None:
            find = _list(page, start, end, numbers, Rank.EXPLICIT, form=group[0][0])
            if find.size > 3 or _is_short_list(page, find):
                yield ranked(page, find)
    for group in page.matches(_UNCLOSED):
        flaw = Flaw(page.line(group.start()), "a bracket opens here and is never closed")
        yield Find(*group.span(), flaw, Rank.EXPLICIT)


def _is_short_list(page: Page, find: Find) -> bool:
    """Tells the board of a tiny N from an index, a call or an aside, and doubts it if in doubt."""
    before, square = page.before(find.start), find.form == "["
    last = not page.after(find.end).strip(" \t]),;.")
    if re.search(r"[\w\])]$", before) or (find.size < 2 and not square):
        return False
    if find.size < 2 and not last and not before.endswith("["):
        return False
    sound = isinstance(find.result, Reading) and find.size and square and last
    asked = find.size in (page.hints.n, page.stated_size(find.start))
    if find.size == 1 and not asked and re.search(r"[^\W\d]{3}", page.whole[:1000]):
        return False  # it would pass as a valid board
    expected = asked or called(before) is Called.ANSWER
    if not sound or (any(map(str.isalpha, before)) and not expected):
        find.rank = Rank.FAINT
    if isinstance(find.result, Reading) and find.size == 2 and not square and not page.hints.n:
        find.result = find.result.doubting("it may be one (row, column) pair; -n settles it")
    return True


def on_lines(page: Page) -> Iterator[Find]:
    """`1 3 0 2`, `Solution 1: 2-4-1-3`, `b d a c`: nothing else but a label is on the line."""
    for lines in page.runs(_LINE):
        block: list[tuple[re.Match[str], list[int] | str]] = []
        for line in lines:
            body = _ENDING.sub("", line["body"])
            if _SEVERAL.fullmatch(body):
                for part in _ONE_OF_SEVERAL.finditer(page.text, *line.span("body")):
                    yield ranked(page, _list(page, *part.span(), _integers(part[0]), Rank.BARE))
            elif (numbers := _line_of_numbers(body)) is not None:
                block.append((line, numbers))
                continue
            yield from _block(page, block)
            block = []
        yield from _block(page, block)


def _line_of_numbers(body: str) -> list[int] | str | None:
    if _JOINED_LINE.fullmatch(body) and not re.search(r" -\d", body):
        return [abs(number) for number in _integers(body)]
    numbers = None if _THOUSANDS.fullmatch(body) else _numbers(body, in_line=True)
    if isinstance(numbers, list) and (len(numbers) < 2 or _ends_set_apart(body)[0]):
        return None
    return numbers


def _block(page: Page, block: list[tuple[re.Match[str], list[int] | str]]) -> Iterator[Find]:
    """Lines of numbers: a board each, unless together they are a table or one wrapped list."""
    rows = [numbers for _, numbers in block if isinstance(numbers, list)]
    skip, form, top = 0, "line", None
    if len(rows) == len(block) and (headed := _index_heading(rows)) is not None:
        skip, form = 1, "list after an index"
        top, block = block[0][0].start(), block[headed:]
    finds = [
        _list(page, *line.span("body"), numbers[skip:], Rank.BARE, form) for line, numbers in block
    ]
    if top is not None:
        finds[0].start = top
    if len(rows) > 1 and 2 * sum(isinstance(find.result, Flaw) for find in finds) > len(finds):
        whole = _list(page, finds[0].start, finds[-1].end, list(chain(*rows)), Rank.BARE)
        if isinstance(whole.result, Reading) and len(set(chain(*rows))) > 0.9 * whole.size:
            finds = [whole]
        else:
            for find in finds:
                find.rank = Rank.BARE if is_shuffled(find.result) else Rank.FAINT
    counts = is_table_of_counts([(row[0], row[1]) for row in rows])
    heading = page.heading(finds[0].start) if finds else ""
    for find in finds:
        yield aside(find, "it is a table of counts") if counts else ranked(page, find, heading)


def _index_heading(rows: list[list[int]]) -> int | None:
    """If a first column only counts the lists, as pandas has it: the lines that head them."""
    width = len(rows[-1]) if rows else 0
    headed = int(width > 4 and rows[0] == list(range(width - 1)))
    lists = rows[headed:]
    if width < 5 or len(lists) < 2 - headed or lists[0][0] > 1:
        return None
    counting = all(row[0] == place for place, row in enumerate(lists, lists[0][0]))
    repeating = sum(len(set(row)) < len(row) for row in lists)
    distinct = sum(len(set(row[1:])) == width - 1 for row in lists)
    indexed = 2 * distinct > len(lists) and 2 * repeating >= min(len(lists), width - 1)
    return headed if counting and indexed else None


def lettered(page: Page) -> Iterator[Find]:
    """`A = 1, B = 3, C = 0, D = 2`, where the rows are a constraint problem's variables."""
    for run in page.runs(_LETTERED, r"""[ ,;"']*\n?[ "']*"""):
        rows = {match[1].lower(): int(match[2]) for match in run}
        if len(rows) > 3 and "".join(sorted(rows)) == ascii_lowercase[: len(run)]:
            numbers = [rows[letter] for letter in sorted(rows)]
            yield ranked(page, _list(page, run[0].start(), run[-1].end(), numbers, Rank.EXPLICIT))


def in_sentences(page: Page) -> Iterator[Find]:
    """`My answer is 1, 3, 0 and 2.`, or numbers with only a name or a remark beside them."""
    for run in page.matches(_RUN):
        numbers = [abs(n) for n in _integers(run[0])] if run[1] else _integers(run[0])
        first, last = _ends_set_apart(run[0])
        numbers = numbers[first : len(numbers) - last]
        if _THOUSANDS.fullmatch(run[0]) or _are_digit_strings(re.findall(r"\d+", run[0])):
            continue
        find = _list(page, *run.span(), numbers, Rank.PROSE, "sentence")
        before, after = page.before(find.start), page.after(find.end)
        labelled = _NAME_OR_LABEL.fullmatch(before) and not re.match(r"\W*\w{2}\D*$", after)
        named = Called.ANSWER in (called(before), called(after[:30]))
        signed = find.size > 3 and not named and _is_beside_a_name(run[0], before, after)
        if signed and not labelled:
            find.rank = Rank.UNNAMED
        elif find.size < 4 or not (named or labelled):
            aside(find, NOT_CALLED)
        ranked(page, find, promote=False)
        if signed:
            find.form = BESIDE_A_NAME  # such lines are alike, whatever their names
        yield find


def _is_beside_a_name(numbers: str, before: str, after: str) -> bool:
    """A few words on one side only, and the numbers not written as a sentence would list them."""
    words_before, words_after = _WORD.findall(before), _WORD.findall(after)
    few = not (words_before and words_after) and len(words_before + words_after) < 5
    return few and not re.search(", |and", numbers) and called(after) is not Called.STATISTIC


def _ends_set_apart(text: str) -> tuple[bool, bool]:
    """Whether the first and the last number are a label's or a remark's, as in `7, 1 3 0 2`."""
    gaps = [gap.strip(" ") for gap in _GAP.findall(text, 0, 2000)]
    if len(gaps) < 4 or len(set(gaps[1:-1])) > 1:
        return False, False
    return gaps[0] != gaps[1], gaps[-1] != gaps[1] and "and" not in gaps[-1]


def _are_digit_strings(items: list[str]) -> bool:
    """Too long to be the columns of so few rows, as in `1302 2031`."""
    widest = max(3, len(str(len(items))))
    return 2 * sum(len(item) > widest for item in items) >= max(1, len(items))


def _integers(text: str) -> list[int]:
    return [int(number) for number in re.findall(r"-?\d{1,18}", text)]


def _numbers(text: str, *, in_line: bool = False) -> list[int] | str | None:
    """The columns; or the one item that spoils them; or None if this is no list."""
    if _PLAIN.fullmatch(text):
        return list(map(int, text.replace(",", " ").split()))
    items = [item.strip("\"'").lower() for item in _ITEM.split(text)] if text else []
    if all(item.isdecimal() and len(item) < 19 for item in items):
        return None if _are_digit_strings(items) else list(map(int, items))
    if set(items) == {"true", "false"}:
        return [int(item == "true") for item in items]
    if len(items) > 3 and all(len(item) == 1 and item in ascii_lowercase for item in items):
        columns = [ascii_lowercase.index(item) for item in items]
        fits = max(columns) < len(columns) <= 2 * len(set(columns)) - 2
        return columns if fits and sorted(columns) not in (columns, columns[::-1]) else None
    matches = [_INTEGER.fullmatch(item) for item in items]
    written = len(items) - matches.count(None)
    strays = [at for at, item in enumerate(items) if not matches[at] and item not in _EMPTY_ROW]
    if not strays:
        numbers = [int(match[1]) if match else -1 for match in matches]
        return numbers if written or (not in_line and items[0].isalpha()) else None
    # On a line, a word at the start is a name, and one near the end starts a remark.
    slip = len(items[strays[0]]) == 1 and items[strays[0]].isalpha()
    inside = not in_line or (0 < strays[0] < len(items) - 2 + slip and matches[-1])
    return items[strays[0]] if inside and written >= 3 * len(strays) else None


def _list(
    page: Page, start: int, end: int, numbers: Sequence[int] | str, rank: Rank, form: str = ""
) -> Find:
    line = page.line(start)
    if isinstance(numbers, str):
        flaw = Flaw(line, f"{excerpt(numbers)} is not a column number")
        return Find(start, end, flaw, rank, len(_ITEM.split(page.text[start:end])), form)
    size, kind = len(numbers), form if form.startswith("list") else "list"
    find = Find(start, end, from_list(numbers, kind, line, page.hints), rank, size, form)
    if is_list_of_counts(numbers):
        return aside(find, "these are the counts of solutions")
    wild = isinstance(find.result, Flaw) and 2 * sum(n > size for n in numbers) > size
    if wild or (size < 4 and rank < Rank.EXPLICIT):
        find.rank = Rank.FAINT
    return find
