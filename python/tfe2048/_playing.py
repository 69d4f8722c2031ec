"""Plays a plan's games, here or in shards on an executor."""

import uuid
from collections.abc import Callable
from concurrent.futures import CancelledError, Executor, Future
from contextlib import suppress
from dataclasses import dataclass, replace
from queue import Empty, SimpleQueue
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from tfe2048 import _checks, _fingerprints, _games, _native
from tfe2048._checks import Boards, Flags
from tfe2048._games import Games
from tfe2048._plan import MOST_GAMES, Plan
from tfe2048._search import Rater, Search

Policy: TypeAlias = Callable[[Boards, Flags], ArrayLike]
Strategy: TypeAlias = str | Policy

DEFAULT_SHARDS = 100
# On Windows, a wait without a time limit does not hear Ctrl-C.
WAIT_SECONDS = 0.1


def name_of(strategy: Strategy) -> str:
    """Raises unless it is a strategy."""
    if isinstance(strategy, str):
        return strategy.strip()
    if not callable(strategy):
        raise TypeError(
            "a strategy is a spec such as 'greedy' or network.spec(), or a function of boards and "
            f"masks; not {type(strategy).__name__}"
        )
    return str(strategy) if isinstance(strategy, Search) else _checks.name_of(strategy)


@dataclass(frozen=True)
class _OneAtATime:
    policy: Policy

    def __call__(self, boards: Boards, masks: Flags) -> ArrayLike:
        return np.array([self.policy(*turn) for turn in zip(boards, masks, strict=True)])

    @property
    def __name__(self) -> str:
        return _checks.name_of(self.policy)


def as_batched(strategy: Strategy, batched: bool) -> Strategy:
    """Unless it is `batched`, a function takes one board and its mask, and returns one action."""
    name_of(strategy)
    return strategy if batched or isinstance(strategy, str | Search) else _OneAtATime(strategy)


class _Call:
    """What the shards of one call share.

    `stop` ends those that run in this process. `name` makes them differ from those of any other
    call, because Dask answers a task that it has seen with the old result or the old failure.
    """

    def __init__(self, name: str) -> None:
        self.name = name
        self.stop = _native.Stop()

    def __reduce__(self) -> tuple[type["_Call"], tuple[str]]:
        return _Call, (self.name,)


@dataclass(frozen=True)
class _Shard:
    strategy: Strategy
    plan: Plan
    threads: int
    batch_size: int
    call: _Call

    def play(self) -> Games:
        if isinstance(self.strategy, str):
            games = Games(
                **_native.play_spec(self.strategy, self.plan, self.threads, self.call.stop)
            )
        elif isinstance(self.strategy, Search):
            rater, stop = Rater(self.strategy, self.plan.rules), self.call.stop
            games = self._play_policy(lambda boards, _: rater.choose(boards, stop))
        else:
            games = self._play_policy(self.strategy)
        if self.call.stop.is_set():
            raise CancelledError
        return games

    def _play_policy(self, policy: Policy) -> Games:
        run = _native.PolicyRun(self.plan, self.batch_size)
        with _fingerprints.collected() as fingerprints:
            while len(run) and not self.call.stop.is_set():
                run.step(_checks.actions(policy(*run.view()), len(run)))
        return replace(Games(**run.finish()), fingerprints=fingerprints)


class Means:
    """Where and how games are played, which does not change them."""

    def __init__(
        self, threads: int | None, batch_size: int, executor: Executor | None, shards: int | None
    ) -> None:
        all_cores = 0
        self.threads = all_cores if executor is None else 1
        if threads is not None:
            self.threads = _checks.threads(threads)
        self.batch_size = _checks.whole(batch_size, "batch_size", 1, MOST_GAMES)
        self.executor = executor
        self.shards = (
            DEFAULT_SHARDS if shards is None else _checks.whole(shards, "shards", 1, 10**6)
        )

    def play(self, strategy: Strategy, plan: Plan) -> Games:
        whole = _Shard(strategy, plan, self.threads, self.batch_size, _Call(uuid.uuid4().hex))
        if self.executor is None:
            return whole.play()
        total = min(self.shards, plan.count)
        futures: list[Future[Games]] = []
        try:
            for number in range(1, total + 1):
                shard = replace(whole, plan=replace(plan, shard=number, shards=total))
                futures.append(self.executor.submit(_Shard.play, shard))
            _wait_for(futures)
        finally:
            for future in futures:
                future.cancel()
            whole.call.stop.set()
        return _games.join([future.result() for future in futures])


def _wait_for(futures: list[Future[Games]]) -> None:
    """Raises at the first shard that fails, is cancelled or has played with other files."""
    # `as_completed` never hears of the futures that an executor's shutdown cancels.
    done: SimpleQueue[Future[Games]] = SimpleQueue()
    for future in futures:
        future.add_done_callback(done.put)
    fingerprints: dict[str, str] = {}
    for _ in futures:
        future = _next_of(done)
        if future.cancelled():
            raise CancelledError("the executor cancelled a shard of the run")
        _games.note_fingerprints(fingerprints, future.result())


def _next_of(done: SimpleQueue[Future[Games]]) -> Future[Games]:
    while True:
        with suppress(Empty):
            return done.get(timeout=WAIT_SECONDS)
