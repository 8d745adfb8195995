import os
import subprocess
import sys

import pytest

from queens_tui.compute.kernels import native
from queens_tui.helpers.errors import QueensError


@pytest.mark.parametrize(
    ("owner", "name"),
    [
        (native.llvm, "get_host_cpu_name"),
        (native.llvm, "get_host_cpu_features"),
        (native.llvm, "get_process_triple"),
        (native, "_numba_version"),
    ],
)
def test_another_processor_or_numba_has_another_key(monkeypatch, owner, name):
    before = native.cache_key((1,))
    monkeypatch.setattr(owner, name, lambda: "another")
    assert native.cache_key((1,)) != before


def test_the_key_holds_numbas_version():
    import numba

    assert numba.__version__.encode() in native.cache_key((1,))


def test_a_users_own_numba_settings_do_not_reach_a_cold_compile(tmp_path):
    settings = {"NUMBA_BOUNDSCHECK": "1", "NUMBA_OPT": "0", "NUMBA_DISABLE_JIT": "1"}
    environment = {**os.environ, **settings, "NUMBA_CACHE_DIR": str(tmp_path)}
    command = [sys.executable, "-m", "queens_tui", "count", "13"]
    assert subprocess.check_output(command, env=environment, text=True).split() == ["73712"]
    assert list(tmp_path.glob("*.kernel"))


def test_only_the_compilers_process_imports_numpy():
    code = (
        "import pickle, sys; from queens_tui.compute.kernels.arrays import Array;"
        "sent = pickle.dumps(Array(2, 3)); print('numpy' in sys.modules, pickle.loads(sent).shape)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False (2, 3)\n"


def test_a_compiler_without_its_request_leaves_the_terminal_alone(monkeypatch, tmp_path, capfd):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(native.pickle, "dump", lambda _, pipe: pipe.write(b"\xff"))
    with pytest.raises(QueensError, match="could not compile walk: it ended with exit code 1"):
        native.Kernel("walk", "walk")(0)
    assert capfd.readouterr().err == ""
