"""Shards that fail, are cancelled or play with different files."""

import _thread
import shutil
import signal
import threading
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor

import numpy as np
import pytest
from dask.distributed import Client
from support import FIXTURE, command, priority

import tfe2048


class InTurn(Executor):
    """Runs each task as it is submitted, and calls `afterwards`."""

    def __init__(self, afterwards):
        self.afterwards = afterwards

    def submit(self, function, *arguments):
        future = Future()
        future.set_result(function(*arguments))
        self.afterwards()
        return future


def test_a_shutdown_that_cancels_shards_ends_the_run():
    executor, submitted = ThreadPoolExecutor(1), threading.Event()
    threading.Timer(0.3, submitted.set).start()

    def shuts_down(boards, masks):
        submitted.wait()
        executor.shutdown(wait=False, cancel_futures=True)
        return priority(boards, masks)

    with pytest.raises(CancelledError, match="cancelled a shard"):
        tfe2048.evaluate(shuts_down, 100, executor=executor, shards=5)


@pytest.mark.parametrize(
    "endless", ["expectimax:depth=24", priority, tfe2048.Search(lambda boards: boards[:, 0, 0], 24)]
)
def test_ctrl_c_ends_the_shards_of_a_thread_pool(endless):
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # Leaving the block waits for the threads.
    with pytest.raises(KeyboardInterrupt), ThreadPoolExecutor(2) as executor:
        threading.Timer(0.3, _thread.interrupt_main).start()
        tfe2048.evaluate(endless, 10**7, batch_size=1, executor=executor, shards=3)


def test_dask_plays_again_once_the_cause_of_a_failure_is_mended(tmp_path):
    path = tmp_path / "net.safetensors"
    spec = f"ntuple:weights={path}"
    with Client(n_workers=1, processes=False, dashboard_address=None) as client:
        arguments = {"seed": 1, "executor": client.get_executor(), "shards": 2}
        with pytest.raises(ValueError, match=r"net\.safetensors") as kept:
            tfe2048.evaluate(spec, 4, **arguments)
        shutil.copy(FIXTURE, path)
        found = tfe2048.evaluate(spec, 4, **arguments)
    assert kept.value and found.digest == tfe2048.evaluate(spec, 4, seed=1).digest


def test_shards_that_played_with_different_weights_do_not_mix(tmp_path):
    path = tmp_path / "net.safetensors"

    def policy(boards, masks):
        after, points, legal = tfe2048.afterstates(boards)
        return np.where(legal, points + tfe2048.Network(path).values(after), -np.inf).argmax(axis=1)

    def retrain():
        command("train", "--out", str(path), "--resume", "--games", "20")

    for strategy in f"ntuple:weights={path}", policy:
        shutil.copy(FIXTURE, path)
        tfe2048.evaluate(strategy, 2, executor=InTurn(path.touch))
        with pytest.raises(RuntimeError, match=r"different contents of .*net\.safetensors"):
            tfe2048.evaluate(strategy, 2, executor=InTurn(retrain))
