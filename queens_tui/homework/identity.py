"""Which of the people on a list a student is, by ID, email and name."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from queens_tui.answers.model import Student

_ACCENT = re.compile("[\u0300-\u036f]")
"""Those of Latin, Greek and Cyrillic letters, which people leave out when they type."""
_LATIN = re.compile(r"LATIN SMALL (?:LETTER|LIGATURE) (?:DOTLESS )?(\w\w?)(?: WITH .*)?")
"""Unicode's name for a letter such as ł or æ, which does not come apart, has its plain form."""
_PARTICIPANT = re.compile(r"\D{2,}(\d+)")


class Person(NamedTuple):
    name: str
    ids: Sequence[str]
    """Numbers, usernames and emails."""


class Register:
    """People are known by their place in the list. Where in doubt, it finds none, or several."""

    def __init__(self, people: Sequence[Person], students: Iterable[Student]) -> None:
        """All the `students` are needed at once, to tell whether their IDs are the list's."""
        self._ids = [{plain_id(id) for id in person.ids if id} for person in people]
        self._by_id: dict[str, set[int]] = defaultdict(set)
        self._by_name: dict[str, set[int]] = defaultdict(set)
        self._by_bare_name = {strip: defaultdict[str, set[int]](set) for strip in _STRIPPINGS}
        for at, person in enumerate(people):
            for id in self._ids[at]:
                self._by_id[id].add(at)
            for name in person.name, *(f"{person.name} {id}" for id in person.ids):
                for spelling in spellings(name):
                    self._by_name[spelling].add(at)
                    for strip, index in self._by_bare_name.items():
                        index[strip(spelling)].add(at)
        self._foreign = self._foreign_kinds(set(students))

    def find(self, student: Student) -> list[int]:
        with_id, named = self.with_id(student), self.named(student.name)
        if with_id and named:
            return sorted(with_id & named)
        if with_id:
            return sorted(with_id)
        # Two people may have one name, so another ID of the same kind rules a person out.
        kinds = set(map(_kind, self._comparable_ids(student)))
        return sorted(at for at in named if kinds.isdisjoint(map(_kind, self._ids[at])))

    def with_id(self, student: Student) -> set[int]:
        return _looked_up(self._by_id, self._comparable_ids(student))

    def named(self, name: str) -> set[int]:
        """Accents tell names apart, unless one of the two is written with none at all."""
        spelt = spellings(name)
        found = _looked_up(self._by_name, spelt)
        for strip, index in self._by_bare_name.items():
            bare = set(map(strip, spelt))
            found = found or _looked_up(index if bare == spelt else self._by_name, bare)
        return found or _looked_up(self._by_id, [plain_id(name)])

    def _comparable_ids(self, student: Student) -> list[str]:
        return [id for id in ids_of(student) if _kind(id) not in self._foreign]

    def _foreign_kinds(self, students: set[Student]) -> set[str]:
        """Canvas's numbers are not the registrar's, which shows if names agree and IDs do not."""
        confirmed, agreeing, differing = set[str](), Counter[str](), Counter[str]()
        for student in students:
            named = self.named(student.name)
            for id in ids_of(student):
                with_id = _looked_up(self._by_id, [id])
                if with_id & named:
                    confirmed.add(_kind(id))
                elif named:
                    differing[_kind(id)] += 1
                elif with_id:
                    agreeing[_kind(id)] += 1
        return {kind for kind in differing if differing[kind] > max(1, agreeing[kind])} - confirmed


def _without_accents(spelling: str) -> str:
    return _ACCENT.sub("", spelling)


def _in_english_letters(spelling: str) -> str:
    if (letters := _without_accents(spelling)).isascii():
        return letters
    plain = (_LATIN.fullmatch(unicodedata.name(letter, "")) for letter in letters)
    pairs = zip(letters, plain, strict=True)
    return "".join(found[1].lower() if found else letter for letter, found in pairs)


_STRIPPINGS = _without_accents, _in_english_letters
"""The closer one is tried first."""


def _looked_up(index: dict[str, set[int]], keys: Iterable[str]) -> set[int]:
    return {at for key in keys for at in index.get(key, ())}


def _kind(id: str) -> str:
    if "@" in id:
        return id[id.index("@") :]
    return "number" if id.isdecimal() else "text"


def ids_of(student: Student) -> list[str]:
    return [plain_id(id) for id in (student.id, student.email) if id]


def plain_id(id: str) -> str:
    """A spreadsheet drops the zeros with which a number starts, or adds `.0`."""
    return re.sub(r"^0*(\d+)(?:\.0+)?$", r"\1", id.strip()).casefold()


def participant_number(identifier: str) -> str:
    """Of Moodle's `Participant 4711`, in any language. Empty for anything else."""
    found = _PARTICIPANT.fullmatch(identifier)
    return found[1] if found else ""


def words_of(text: str) -> list[str]:
    """Unlike `\\w`, this keeps vowel signs and tone marks, and drops `_`."""
    return "".join(char if unicodedata.category(char)[0] in "LMN" else " " for char in text).split()


def plain_words(name: str) -> list[str]:
    return words_of(unicodedata.normalize("NFKD", name).casefold())


def spellings(name: str) -> set[str]:
    """`Pat Example`, `Example, Pat` and `examplepat` have one in common."""
    words = plain_words(name)
    return {"".join(words[at:] + words[:at]) for at in range(len(words))}
