"""A program's run as a stream of records, none of which changes once it is made."""

from msgspec import Struct

from queens_tui.programs.analysis.snapshots import Snapshot

Variables = dict[str, Snapshot]
RETURNED = "(returned)"
"""The variable that holds what a function has just returned or yielded."""


class Activation(Struct, frozen=True, eq=False, gc=False):
    """One call of a function."""

    function: str
    title: str
    """With its numeric arguments, as in `place(row=2)`."""
    depth: int
    caller: "Activation | None"
    called_from: int
    """The line of the main file that it was called from."""
    in_main_file: bool


class Record(Struct, frozen=True, gc=False):
    """A line has just run, or a function has just been entered."""

    number: int
    line: int
    """Counted from 1, in the function's own file."""
    call: Activation
    variables: Variables
    changed: Variables
    """Those that this line changed."""
    fresh: Variables
    """Those that may differ from their namesakes of a moment ago: all, after a call or a return."""
    printed: str
    """The last few lines."""
    loops: bool = False
    enters: bool = False

    def repeats(self, store: "Record") -> bool:
        """Whether it belongs to a counting loop that does nothing but that store."""
        is_part = bool(self.changed) if self.loops else self.line == store.line
        return is_part and self.call is store.call

    @property
    def shown_line(self) -> int:
        """Its line of the main file, counted from 0."""
        return (self.line if self.call.in_main_file else self.call.called_from) - 1
