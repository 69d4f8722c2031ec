"""Data to learn from: any strategy's move values and whole games."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tfe2048 import _checks, _native, _plan, _rules
from tfe2048._checks import Boards
from tfe2048._plan import Plan, Starts
from tfe2048._playing import Policy, Strategy, as_batched
from tfe2048._rules import Size, Spawns
from tfe2048._search import Rater, Search

# A move takes 44 bytes, so a chunk takes about 12 MB by default and 47 GB at the most.
DEFAULT_CHUNK_MOVES = 2**18
MOST_CHUNK_MOVES = 2**30
# A policy's chunks start small and grow, because nobody knows yet how long its games are.
FIRST_CHUNK_GAMES = 4
CHUNK_GROWTH = 4


def move_values(
    boards: ArrayLike,
    strategy: str | Search = "expectimax",
    *,
    four_chance: float | None = None,
    size: Size | None = None,
    spawns: Spawns | None = None,
    threads: int | None = None,
) -> NDArray[np.float32]:
    """Each action's value `(..., 4)` on each board, as a hint gives it, and NaN where it is illegal.

    A spec uses `threads`, by default all cores. The rules are as for `evaluate`.
    """
    rules = _rules.completed(_rules.of_first_file([strategy]), size, spawns, four_chance)
    if isinstance(strategy, Search):
        rater = Rater(strategy, rules)
        rater.choose(boards)
        return rater.values()
    if not isinstance(strategy, str):
        raise TypeError(f"move values need a spec such as 'greedy' or a Search, not {strategy!r}")
    cells, batch, _ = _checks.boards(boards, rules)
    return _native.move_values(cells, strategy, rules, _checks.threads(threads)).reshape(*batch, 4)


@dataclass(frozen=True, eq=False)
class Trajectories:
    """Whole games, one after the other.

    For each move: the `boards` before it, its action and reward, and the four actions' `values`,
    which are NaN where an action is illegal or the strategy has none. For each game: its index in
    the run, its length in moves, and the board that it ended on.
    """

    boards: Boards
    actions: NDArray[np.int64]
    rewards: NDArray[np.int32]
    values: NDArray[np.float32]
    indices: NDArray[np.int64]
    lengths: NDArray[np.int64]
    final_boards: Boards


def trajectories(
    strategy: Strategy,
    count: int = 1000,
    *,
    seed: int | None = None,
    four_chance: float | None = None,
    size: Size | None = None,
    spawns: Spawns | None = None,
    max_moves: int | None = None,
    board: ArrayLike | None = None,
    boards: Starts | None = None,
    until: int | None = None,
    chunk_moves: int = DEFAULT_CHUNK_MOVES,
    threads: int | None = None,
    batched: bool = True,
    batch_size: int = 1024,
) -> Iterator[Trajectories]:
    """The games of `evaluate` in order, in chunks of whole games with about `chunk_moves` moves.

    A chunk is played only when it is asked for, so a policy may learn between two.
    """
    strategy = as_batched(strategy, batched)
    plan = _plan.checked(
        count,
        seed=seed,
        rules=_rules.completed(_rules.of_first_file([strategy]), size, spawns, four_chance),
        max_moves=max_moves,
        board=board,
        boards=boards,
        until=until,
    )
    chunk_moves = _checks.whole(chunk_moves, "chunk_moves", 1, MOST_CHUNK_MOVES)
    if isinstance(strategy, str):
        games = _native.SpecTrajectories(strategy, plan, _checks.threads(threads), chunk_moves)
        return (Trajectories(**chunk) for chunk in iter(games.next_chunk, None))
    batch_size = _checks.whole(batch_size, "batch_size", 1, _plan.MOST_GAMES)
    return _chunks_of(strategy, plan, chunk_moves, batch_size)


def _chunks_of(
    policy: Policy, plan: Plan, chunk_moves: int, batch_size: int
) -> Iterator[Trajectories]:
    first, games = 0, FIRST_CHUNK_GAMES
    while first < plan.count:
        end = min(first + games, plan.count)
        chunk = _play(policy, plan, range(first, end), batch_size)
        yield chunk
        # The final board counts too, so that games without a move also fill a chunk.
        fitting = int(chunk_moves / (chunk.lengths.mean() + 1))
        first, games = end, max(1, min(fitting, CHUNK_GROWTH * games))


def _play(policy: Policy, plan: Plan, games: range, batch_size: int) -> Trajectories:
    run = _native.PolicyRun(plan, batch_size, (games.start, games.stop))
    rater = Rater(policy, plan.rules) if isinstance(policy, Search) else None
    owners, boards = [np.empty(0, np.int64)], [np.empty((0, *plan.rules.shape), np.uint8)]
    actions, rewards = [np.empty(0, np.int64)], [np.empty(0, np.int32)]
    values: list[NDArray[np.float32]] = [np.empty((0, 4), np.float32)]
    while len(run):
        now, masks = run.view()
        owners.append(run.indices())
        # Copies, because a policy may write to its boards or reuse its array of actions.
        boards.append(now.copy())
        if rater:
            actions.append(rater.choose(now))
            values.append(rater.values())
        else:
            values.append(np.full(masks.shape, np.nan, np.float32))
            actions.append(_checks.actions(policy(now, masks), len(run)).copy())
        rewards.append(run.step(actions[-1]))
    by_game, finished = np.argsort(np.concatenate(owners), kind="stable"), run.finish()
    return Trajectories(
        boards=np.concatenate(boards)[by_game],
        actions=np.concatenate(actions)[by_game],
        rewards=np.concatenate(rewards)[by_game],
        values=np.concatenate(values)[by_game],
        indices=np.arange(games.start, games.stop, dtype=np.int64),
        lengths=finished["moves"].astype(np.int64),
        final_boards=finished["boards"],
    )
