"""How good a strategy is, and which of several is better."""

import json
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from typing import Any

import numpy as np

from tfe2048 import _native, _plan
from tfe2048._games import Games
from tfe2048._playing import Means, Strategy
from tfe2048._results import Comparison, Evaluation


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
    return Evaluation(
        stats, games.scores.astype(np.int64), games.moves.astype(np.int64), games.boards
    )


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
    name, plan = _name(strategy), _plan.checked(count, seed, four_chance)
    games = Means(threads, batch_size, executor, shards).play(strategy, plan)
    return _evaluation(json.loads(_native.summarise(name, plan, games)), games)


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
    plan = _plan.checked(count, seed, four_chance)
    means = Means(threads, batch_size, executor, shards)
    games = [means.play(player, plan) for player in players]
    found = json.loads(_native.compare(plan, list(zip(names, games, strict=True))))
    evaluations = list(map(_evaluation, found["strategies"], games))
    return Comparison(evaluations, found["differences"], found["warnings"])
