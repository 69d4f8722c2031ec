"""Plays a strategy's games, here or on an executor."""

import json
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor, as_completed
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tfe2048 import _checks, _native
from tfe2048._checks import Boards, Flags
from tfe2048._results import Comparison, Evaluation

Policy: TypeAlias = Callable[[Boards, Flags], ArrayLike]
Strategy: TypeAlias = str | Policy
# Scores, numbers of moves, last boards, seconds and the back end.
Games: TypeAlias = tuple[NDArray[np.uint32], NDArray[np.uint32], Boards, float, str]

# Each game takes about 60 bytes here; `tfe run` has no such limit.
MOST_GAMES = 100_000_000
DEFAULT_SHARDS = 100


@dataclass(frozen=True)
class _Run:
    count: int
    seed: int
    four_chance: float
    threads: int
    batch_size: int

    def play_shard(self, strategy: Strategy, number: int, total: int) -> Games:
        part = self.seed, self.count, self.four_chance, (number, total)
        if isinstance(strategy, str):
            return _native.play_spec(strategy, part, self.threads)
        return _native.play_policy(
            lambda boards, masks: _checks.actions(strategy(boards, masks), len(boards)),
            part,
            self.batch_size,
        )

    def play(self, strategy: Strategy, executor: Executor | None, shards: int | None) -> Games:
        wanted = DEFAULT_SHARDS if shards is None else _checks.whole(shards, "shards", 1, 10**6)
        if executor is None:
            return self.play_shard(strategy, 1, 1)
        total = min(wanted, self.count)
        futures = [executor.submit(self.play_shard, strategy, n + 1, total) for n in range(total)]
        try:
            for future in as_completed(futures):
                future.result()  # The first failure ends the run, whichever shard has it.
        finally:
            for future in futures:
                future.cancel()
        scores, moves, boards, seconds, backends = zip(*(f.result() for f in futures), strict=True)
        arrays = np.concatenate(scores), np.concatenate(moves), np.concatenate(boards)
        return *arrays, sum(seconds), "+".join(sorted(set(backends)))


def _plan(
    count: int,
    seed: int | None,
    four_chance: float,
    threads: int | None,
    batch_size: int,
    executor: Executor | None,
) -> _Run:
    all_cores = 0
    default_threads = all_cores if executor is None else 1
    return _Run(
        _checks.whole(count, "count", 1, MOST_GAMES),
        _native.random_seed() if seed is None else _checks.whole(seed, "seed", 0, 2**64 - 1),
        four_chance,
        default_threads if threads is None else _checks.whole(threads, "threads", 1, 1024),
        _checks.whole(batch_size, "batch_size", 1, MOST_GAMES),
    )


def _name(strategy: Strategy) -> str:
    if isinstance(strategy, str):
        return strategy.strip()
    if not callable(strategy):
        raise TypeError(
            "a strategy is a spec such as 'greedy' or network.spec(), or a function of boards and "
            f"masks; not {type(strategy).__name__}"
        )
    return str(getattr(strategy, "__name__", type(strategy).__name__))


def _evaluation(stats: dict[str, Any], games: Games) -> Evaluation:
    # Signed, so that differences between scores do not wrap.
    return Evaluation(stats, games[0].astype(np.int64), games[1].astype(np.int64), games[2])


def evaluate(
    strategy: Strategy,
    count: int = 1000,
    *,
    seed: int | None = None,
    four_chance: float = 0.1,
    threads: int | None = None,
    batch_size: int = 1024,
    executor: Executor | None = None,
    shards: int | None = None,
) -> Evaluation:
    """Plays the `count` games that `tfe run` plays under this seed, each to its end.

    `strategy` is a spec such as `"expectimax:depth=2"`, which plays on `threads` (all cores, or one
    on an executor), or a policy. A policy gets up to `batch_size` boards `(n, 4, 4)` and their
    masks `(n, 4)`, and returns `n` legal actions. With an `executor`, the games go to it in `shards`
    (100 by default).
    """
    name, run = _name(strategy), _plan(count, seed, four_chance, threads, batch_size, executor)
    games = run.play(strategy, executor, shards)
    return _evaluation(json.loads(_native.summarise(name, games, run.seed, four_chance)), games)


def compare(
    strategies: Sequence[Strategy] | Mapping[str, Strategy],
    count: int = 1000,
    *,
    seed: int | None = None,
    four_chance: float = 0.1,
    threads: int | None = None,
    batch_size: int = 1024,
    executor: Executor | None = None,
    shards: int | None = None,
) -> Comparison:
    """Plays the same games with each strategy and says which is better; see `evaluate`.

    A mapping gives the strategies names.
    """
    if isinstance(strategies, str) or len(strategies) < 2:
        raise ValueError("compare takes a list or a dict of two or more strategies")
    players = list(strategies.values() if isinstance(strategies, Mapping) else strategies)
    names = [_name(player) for player in players]
    if isinstance(strategies, Mapping):
        names = list(strategies)
    run = _plan(count, seed, four_chance, threads, batch_size, executor)
    games = [run.play(player, executor, shards) for player in players]
    found = json.loads(_native.compare(list(zip(names, games, strict=True)), run.seed, four_chance))
    evaluations = list(map(_evaluation, found["strategies"], games))
    return Comparison(evaluations, found["differences"], found["warnings"])
