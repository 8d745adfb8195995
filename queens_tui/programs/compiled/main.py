"""The child process that runs a compiled program, and reads what its probes write."""

import json
import os
import re
import subprocess
from contextlib import suppress
from itertools import zip_longest
from pathlib import Path
from tempfile import mkstemp
from typing import Any, NoReturn

import msgspec
from msgspec.structs import replace

from queens_tui.engine.events import NOWHERE, Ending, Outcome
from queens_tui.programs.analysis.analyser import Analyser
from queens_tui.programs.compiled.decoding import Decoder
from queens_tui.programs.compiled.sites import SITES_FILE, Site
from queens_tui.programs.language import LANGUAGES
from queens_tui.programs.plan import MAX_PRINTED, Exit, Mode, Request, Sizing
from queens_tui.programs.process.child import begin
from queens_tui.programs.process.pipe import Sender

_TAIL = 400
_UNKNOWN_WIDTH = 34
_MESSAGE = re.compile(rb"^([PRMX])\t(.*)\n", re.MULTILINE)
"""The offset that printing has reached, the result of the call, its misuse, or a crash."""
_OUR_DOING = re.compile(
    r"Headless|FileNotFound|AccessDenied|NoSuchElement|InputMismatch|NumberFormat|Socket"
)


class CompiledRun:
    def __init__(self, request: Request, pipe: int) -> None:
        assert request.build
        self._request, self._plan, self._build = request, request.plan, request.build
        sites = Path(self._build.folder, SITES_FILE).read_bytes()
        self._sites = msgspec.json.decode(sites, type=list[Site])
        self._decoder: Decoder | None = None
        self._sender = Sender(pipe, lambda: self._decoder.shown_line if self._decoder else NOWHERE)
        self._analyser: Analyser | None = None
        self._exit, self._shown = Exit(), 0

    def run(self) -> NoReturn:
        if self._request.mode is not Mode.ANSWER:
            self._decoder = Decoder(self._sites, self._stop)
            # Its draws are not seen, so one that can draw is never taken for an endless loop.
            state = object if self._plan.facts.draws else bool
            self._analyser = Analyser(self._request, self._sender, self._stop, state)
        try:
            self._start()
        except OSError as error:
            problem = self._plan.located(NOWHERE, f"it could not be started here: {error}")
            self._exit = Exit(problem=problem, excused=True)
            self._end()
        assert self._process.stderr
        rest = b""
        while block := os.read(self._process.stderr.fileno(), 2**16):
            whole, newline, rest = (rest + block).rpartition(b"\n")
            self._take(whole + newline)
        code = self._process.wait()
        if (code < 0 or (code and self._plan.facts.has_exit_code)) and not self._exit.problem:
            problem = self._plan.located(NOWHERE, f"it ended with exit code {code}")
            self._exit = replace(self._exit, problem=problem, on_purpose=code > 0)
        self._end()

    def _start(self) -> None:
        request, plan = self._request, self._plan
        writing, name = mkstemp()
        self._printed = Path(name).open("rb")  # noqa: SIM115
        if os.name == "posix":
            import resource

            Path(name).unlink()
            resource.setrlimit(resource.RLIMIT_FSIZE, (4 * MAX_PRINTED, 4 * MAX_PRINTED))
        widest = _UNKNOWN_WIDTH if plan.sizing is Sizing.OWN else request.n + 2
        settings = {"QUEENS_N": request.n, "QUEENS_SEED": request.seed, "QUEENS_WIDEST": widest}
        self._process = subprocess.Popen(
            [*self._build.command, *([str(request.n)] if plan.sizing is Sizing.ARGV else [])],
            stdin=subprocess.PIPE,
            stdout=writing,
            stderr=subprocess.PIPE,
            env={**os.environ, **{key: str(value) for key, value in settings.items()}},
            bufsize=0,
        )
        assert self._process.stdin
        with suppress(OSError), self._process.stdin as keys:
            keys.write(plan.typed(request.n).encode())

    def _take(self, lines: bytes) -> None:
        parts = _MESSAGE.split(lines)
        for probes, kind, content in zip_longest(parts[::3], parts[1::3], parts[2::3]):
            if self._decoder and self._analyser:
                self._decoder.feed(probes.splitlines(), self._analyser)
            if kind == b"P":
                self._show(int(content))
            elif kind == b"R":
                self._exit = replace(self._exit, result=json.dumps(_plain(json.loads(content))))
            elif kind == b"M":
                self._exit = replace(self._exit, misuse=content.decode())
            elif kind == b"X":
                self._crash(*json.loads(content))

    def _show(self, end: int) -> None:
        new = self._printed.read(max(0, min(end, MAX_PRINTED) - self._printed.tell()))
        if self._decoder and new:
            self._decoder.printed = (self._decoder.printed + new.decode(errors="replace"))[-_TAIL:]
        if self._request.echo:
            os.write(2, new)

    def _crash(self, what: str, *places: Any) -> None:
        """Java gives the files and lines of its calls, and C the site that it had reached."""
        line = self._decoder.shown_line if self._decoder else NOWHERE
        for place in reversed(places):
            if isinstance(place, int) and self._sites[place].in_main_file:
                line = self._sites[place].line - 1
            elif isinstance(place, list) and place[0] == self._build.main_file:
                line = place[1] - 1
        excused = bool(_OUR_DOING.search(what))
        problem = f"it {LANGUAGES[self._plan.language].crashes} {what:.200}"
        problem += ". It may need input or a file that it is not given here" if excused else ""
        problem = self._plan.located(line, problem)
        self._exit = Exit(problem=problem, line=line, excused=excused, on_purpose=excused)

    def _stop(self, line: int, problem: str) -> NoReturn:
        self._process.kill()
        self._exit = Exit(problem=self._plan.located(line, problem), line=line)
        self._end()

    def _end(self) -> NoReturn:
        self._show(MAX_PRINTED)
        self._printed.seek(0)
        printed = self._printed.read(MAX_PRINTED).decode(errors="replace")
        uses_random = self._plan.facts.draws
        exited = replace(self._exit, printed=printed, uses_random=uses_random)
        if self._analyser:
            self._analyser.end(exited)
        else:
            self._sender.flush(Ending(Outcome.SOLVED), exited)
        os._exit(0)


def _plain(value: Any) -> Any:
    """Without the marks by which the runtime tells a set from an object."""
    if isinstance(value, dict):
        fields = {key: _plain(field) for key, field in value.items() if key}
        return fields if "" in value else fields["set"]
    return list(map(_plain, value)) if isinstance(value, list) else value


def main() -> None:
    CompiledRun(*begin()).run()


if __name__ == "__main__":
    main()
