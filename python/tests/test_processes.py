"""Forks, exits, memory caps and bots."""

import multiprocessing
import shlex
import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor

import gymnasium as gym
import pytest
from support import ID, ROOT

import tfe2048

forks = pytest.mark.skipif(sys.platform != "linux", reason="forking is safe only on Linux")
BOARD = "3100300030003000"


def run_python(code):
    line = [sys.executable, "-c", textwrap.dedent(code)]
    return subprocess.run(line, capture_output=True, text=True, timeout=60, check=False)


def in_forks(function, count):
    context = multiprocessing.get_context("fork")
    answers = context.SimpleQueue()
    workers = [context.Process(target=lambda: answers.put(function())) for _ in range(count)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join(30)
        assert worker.exitcode == 0
    return [answers.get() for _ in workers]


def unseeded_digest(_):
    return tfe2048.evaluate("random", 10).digest


@forks
def test_a_fork_pool_plays_different_unseeded_games():
    own = unseeded_digest(None)
    with multiprocessing.get_context("fork").Pool(4, maxtasksperchild=1) as pool:
        assert len({own, *pool.map(unseeded_digest, range(8), chunksize=1)}) == 9


@forks
@pytest.mark.parametrize("make", [gym.make, lambda id: gym.make_vec(id, 1)])
def test_forked_environments_play_different_unseeded_games(make):
    make(ID).reset()
    env = make(ID)

    def starts():
        return b"".join(env.reset()[0].tobytes() for _ in range(20))

    assert len(set(in_forks(starts, 3))) == 3


@pytest.mark.parametrize(
    "work",
    [
        "tfe2048.evaluate(lambda b, m: time.sleep(0.001) or m.argmax(axis=1), 10**6)",
        "tfe2048.evaluate(tfe2048.Search(lambda b: time.sleep(0.001) or b[:, 0, 0]), 10**6)",
        "tfe2048.evaluate('greedy', 10**7)",
        "tfe2048.hint('1' + '0' * 15, 'expectimax:depth=24')",
    ],
)
def test_python_exits_cleanly_while_a_daemon_thread_works(work):
    done = run_python(f"""
        import threading, time, tfe2048

        class SlowToGo:
            def __del__(self, sleep=time.sleep):
                sleep(0.1)

        lingering = SlowToGo()
        threading.Thread(target=lambda: {work}, daemon=True).start()
        time.sleep(0.2)
    """)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_too_much_for_a_memory_cap_raises_memory_error():
    done = run_python("""
        import resource, numpy as np, gymnasium as gym, tfe2048

        boards = np.ones((1_000_000, 16), np.uint8)
        one_hot = gym.make_vec("TwentyFortyEight-v0", 200_000, observation="one_hot")
        in_use = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (in_use + 50_000_000,) * 2)
        for call in [
            lambda: tfe2048.spawns(boards),
            lambda: tfe2048.afterstates(boards),
            lambda: tfe2048.unpack(np.zeros(3_000_000, np.uint64)),
            lambda: tfe2048.evaluate("random", 10**8),
            lambda: tfe2048.evaluate(lambda boards, masks: 0, 10**8),
            lambda: tfe2048.evaluate(lambda boards, masks: 0, 10**6, batch_size=10**8),
            lambda: gym.make_vec("TwentyFortyEight-v0", 10**6),
            lambda: one_hot.reset(seed=1),
        ]:
            try:
                call()
            except MemoryError:
                print("refused")
        print(tfe2048.spawns(boards[:9])[1].shape)
    """)
    assert (done.stdout, done.stderr) == ("refused\n" * 8 + "(9, 32)\n", "")


@pytest.fixture
def bot(tmp_path):
    """A spec, and the file in which each start of its bot leaves a line."""
    starts, script = tmp_path / "starts", tmp_path / "bot.py"
    logging = f"with open({str(starts)!r}, 'a') as log: print('started', file=log)\n"
    script.write_text(logging + (ROOT / "examples/bot.py").read_text())
    return "exec:" + shlex.join([sys.executable, str(script)]), starts


def test_an_adviser_starts_its_bot_once_whichever_thread_asks(bot):
    spec, starts = bot
    adviser, hints = tfe2048.Adviser(spec), []
    for _ in range(3):
        with ThreadPoolExecutor(1) as thread:
            hints.append(thread.submit(adviser.hint, BOARD).result())
    assert starts.read_text() == "started\n"
    assert hints == [tfe2048.hint(BOARD, spec)] * 3


@forks
def test_a_forked_adviser_starts_a_bot_of_its_own(bot):
    spec, starts = bot
    adviser = tfe2048.Adviser(spec)
    first = adviser.hint(BOARD)
    assert in_forks(lambda: adviser.hint(BOARD), 2) == [first] * 2
    assert adviser.hint(BOARD) == first
    assert starts.read_text() == "started\n" * 3


@pytest.mark.parametrize("spec", ["expectimax:depth=2", "montecarlo:rollouts=10", "random"])
def test_a_hint_does_not_depend_on_the_ones_before(spec):
    adviser, boards = tfe2048.Adviser(spec), [BOARD, "1234000500000011", BOARD] * 4
    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(adviser.hint, boards)) == [tfe2048.hint(b, spec) for b in boards]
