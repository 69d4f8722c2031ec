import _thread
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest
from dask.distributed import Client, LocalCluster
from support import command, priority, timeless

import tfe2048


@pytest.mark.parametrize("spec", ["random", "greedy"])
def test_a_spec_gives_the_command_lines_statistics(spec):
    found = tfe2048.evaluate(spec, 3000, seed=5, four_chance=0.3)
    expected = command("run", "-s", spec, "-c", "3000", "--seed", "5", "--four-chance", "0.3")
    assert timeless(found.stats) == timeless(expected)
    assert (found.scores.argmax(), found.moves.sum()) == (
        expected["best"]["index"],
        expected["moves"],
    )
    assert (found.largest_tiles >= 128).mean() == expected["reached"]["128"]


def test_a_policy_plays_the_same_games_at_any_batch_size():
    expected = tfe2048.evaluate("priority:order=ldru", 100, seed=1)
    for size in 1, 7, 100, 4096:
        assert tfe2048.evaluate(priority, 100, seed=1, batch_size=size).digest == expected.digest


def test_compare_gives_the_command_lines_verdicts():
    found = tfe2048.compare({"mine": priority, "b": "greedy", "c": "random"}, 200, seed=3)
    expected = command("compare", "priority", "greedy", "random", "-c", "200", "--seed", "3")
    assert found.differences == expected["differences"]
    assert [one.stats["strategy"] for one in found.strategies] == ["mine", "b", "c"]


@pytest.mark.parametrize(
    ("strategy", "error", "cause"),
    [
        (
            lambda boards, masks: np.zeros(len(boards), int),
            ValueError,
            r"game \d+, move \d+: up is illegal on",
        ),
        (lambda boards, masks: masks, ValueError, "shape"),
        (lambda boards, masks: np.full(len(boards), 4), ValueError, "an action is"),
        (lambda boards, masks: 1 / 0, ZeroDivisionError, "zero"),
        ("gredy", ValueError, "greedy"),
        (3, TypeError, "a strategy is"),
    ],
)
def test_faults_reach_the_caller(strategy, error, cause):
    with ThreadPoolExecutor(2) as threads:
        for executor in None, threads:
            with pytest.raises(error, match=cause):
                tfe2048.evaluate(strategy, 10, seed=1, executor=executor)


@pytest.mark.parametrize(
    "call",
    [
        lambda: tfe2048.evaluate("expectimax:depth=24", 4),
        lambda: tfe2048.move_values([1] + [0] * 15, "expectimax:depth=24"),
        lambda: next(tfe2048.trajectories("expectimax:depth=24")),
        lambda: tfe2048.evaluate(tfe2048.Search(lambda boards: boards[:, 0, 0], 24)),
        lambda: tfe2048.hint("1" + "0" * 15, "expectimax:depth=24"),
    ],
)
def test_endless_calls_let_other_threads_run_and_answer_ctrl_c(call):
    # Under a shell that ignores the signal, Python starts without this handler.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.3, _thread.interrupt_main).start()
        call()


def test_a_process_pool_gives_the_local_games():
    expected = tfe2048.evaluate(priority, 50, seed=2)
    with ProcessPoolExecutor(2) as executor:
        for strategy, shards in (priority, 7), ("priority", 1000):
            found = tfe2048.evaluate(strategy, 50, seed=2, executor=executor, shards=shards)
            assert found.digest == expected.digest and (found.scores == expected.scores).all()


def test_a_dask_cluster_survives_the_death_of_a_worker(tmp_path):
    marker, calls = tmp_path / "killed", []

    def dies_once(boards, masks):
        calls.append(None)
        if len(calls) == 100:
            try:
                marker.touch(exist_ok=False)
                os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))
            except FileExistsError:
                pass
        return np.argmax(masks * np.array([1, 2, 3, 4]), axis=1)

    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        ) as cluster,
        Client(cluster) as client,
    ):
        found = tfe2048.evaluate(dies_once, 600, seed=4, executor=client.get_executor(), shards=12)
        searched = tfe2048.evaluate("expectimax:depth=1", 6, seed=4, executor=client.get_executor())
    assert marker.exists()
    assert found.digest == tfe2048.evaluate(priority, 600, seed=4).digest
    assert searched.digest == tfe2048.evaluate("expectimax:depth=1", 6, seed=4).digest


def test_numpy_is_the_only_requirement():
    hide = "import sys; sys.modules.update(gymnasium=None, typing_extensions=None)"
    use = "import tfe2048; print(tfe2048.evaluate('random', seed=1).digest)"
    assert (
        subprocess.check_output([sys.executable, "-c", f"{hide}; {use}"]).strip()
        == b"34e1970277a5c309"
    )
