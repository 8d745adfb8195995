"""Against a real scheduler and real workers, each a process of its own on loopback."""

import json
import os
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from queens_tui.compute.counting import cluster, count_solutions
from queens_tui.compute.counting.checkpoint import Subtotals
from queens_tui.compute.counting.task import Task
from queens_tui.helpers.errors import QueensError


@pytest.fixture
def dask(tmp_path, monkeypatch):
    distributed = pytest.importorskip("distributed")
    # So that the first death under a job is what the fourth would be: Dask gives the job up.
    monkeypatch.setenv("DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES", "0")
    with ExitStack() as processes:

        def start(*arguments):
            on_loopback = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
            command = [sys.executable, "-m", "dask", *arguments, *on_loopback]
            process = subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL)
            processes.enter_context(process)
            processes.callback(process.kill)
            return process

        def start_workers(count):
            workers = [start("worker", address, "--nthreads=1", "--no-nanny") for _ in range(count)]
            with distributed.Client(address) as client:
                client.wait_for_workers(count, timeout=60)
            return workers

        announcement = tmp_path / "scheduler.json"
        scheduler = start("scheduler", "--port=0", f"--scheduler-file={announcement}")
        while not (announcement.exists() and announcement.read_text().rstrip().endswith("}")):
            assert scheduler.poll() is None
            time.sleep(0.05)
        address = json.loads(announcement.read_text())["address"]
        yield SimpleNamespace(address=address, scheduler=scheduler, start_workers=start_workers)


def test_a_cluster_through_the_loss_of_a_worker_and_then_of_its_scheduler(
    dask, tmp_path, monkeypatch
):
    with monkeypatch.context() as impatient:
        impatient.setattr(cluster, "FIRST_WORKER_SECONDS", 0.1)
        with pytest.raises(QueensError, match="has no workers"):
            count_solutions(16, scheduler=dask.address)

    doomed, _ = dask.start_workers(2)
    recorded, record = [], Subtotals.record

    def record_and_kill(subtotals, job, solutions):
        record(subtotals, job, solutions)
        recorded.append(job)
        if len(recorded) == 10:
            doomed.kill()

    monkeypatch.setattr(Subtotals, "record", record_and_kill)
    assert count_solutions(16, scheduler=dask.address).solutions == 14_772_512
    assert doomed.poll() is not None
    assert sorted(recorded) == list(range(Task(16).jobs))

    assert count_solutions(8, scheduler=dask.address, unique=True).unique == 12

    path = tmp_path / "count"
    with pytest.raises(QueensError, match="lost the connection to the scheduler"):
        count_solutions(
            15,
            scheduler=dask.address,
            checkpoint=path,
            progress=lambda done, total: done == 10 and dask.scheduler.kill(),
        )
    assert json.loads(path.read_text())["solutions"] > 0
    assert count_solutions(15, checkpoint=path).solutions == 2_279_184


def test_a_job_that_workers_keep_dying_on_ends_the_count(dask, monkeypatch):
    monkeypatch.setattr(cluster, "MOST_SUBMISSIONS", 1)
    monkeypatch.setattr(cluster, "_count_job", lambda job, task, division: os._exit(1))
    dask.start_workers(1)
    with pytest.raises(QueensError, match="keep dying on one job"):
        count_solutions(4, scheduler=dask.address)


def test_an_address_where_nothing_listens_is_refused(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.1)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        with pytest.raises(QueensError, match="no Dask scheduler answers at"):
            count_solutions(16, scheduler=f"tcp://127.0.0.1:{reserved.getsockname()[1]}")


@pytest.mark.parametrize("address", ["", "pigeon://127.0.0.1:1", "tcp://127.0.0.1:port"])
def test_a_malformed_address_is_refused(address):
    pytest.importorskip("distributed")
    with pytest.raises(QueensError, match=r"needs an address|cannot use the scheduler"):
        count_solutions(16, scheduler=address)


def test_without_dask_the_message_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(QueensError, match=r"install .*\[cluster\]"):
        count_solutions(16, scheduler="tcp://127.0.0.1:1")
