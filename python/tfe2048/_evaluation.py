"""How good a strategy is, and which of several is better."""

from collections.abc import Mapping, Sequence, Sized
from concurrent.futures import Executor
from dataclasses import replace

from numpy.typing import ArrayLike

from tfe2048 import _checks, _native, _plan, _results, _rules
from tfe2048._games import Judged, Played
from tfe2048._plan import Plan, Starts
from tfe2048._playing import Means, Strategy, as_batched, name_of
from tfe2048._results import Comparison, Evaluation
from tfe2048._rules import Size, Spawns

DEFAULT_COUNT = 1000
# Only its moves can replay a policy's game. At a byte each, those of larger runs must be asked for.
MOST_GAMES_WITH_MOVES = 100_000


def _play(
    strategy: Strategy, label: str | None, plan: Plan, keep_moves: bool | None, means: Means
) -> Played:
    if keep_moves is None:
        keep_moves = not isinstance(strategy, str) and plan.count <= MOST_GAMES_WITH_MOVES
    plan = replace(plan, keep_moves=bool(keep_moves))
    name, games = name_of(strategy), means.play(strategy, plan)
    return Played(name, label, "+".join(sorted(games.fingerprints.values())) or None, plan, games)


def _check_judge(judge: str | None, plan: Plan) -> None:
    if judge is not None:
        _native.Regrets(judge, plan.rules)


def _judged(played: Played, judge: str | None, threads: int | None) -> Played:
    if judge is None:
        return played
    judged = Judged(**_native.judge_games(played, judge, _checks.threads(threads)))
    return replace(played, judged=judged)


def _checked_label(label: object) -> str:
    if not isinstance(label, str):
        raise TypeError(f"a label is a string, not {label!r}")
    return label


def evaluate(
    strategy: Strategy,
    count: int = DEFAULT_COUNT,
    *,
    seed: int | None = None,
    four_chance: float | None = None,
    size: Size | None = None,
    spawns: Spawns | None = None,
    max_moves: int | None = None,
    board: ArrayLike | None = None,
    boards: Starts | None = None,
    until: int | None = None,
    save_at: int | None = None,
    keep_moves: bool | None = None,
    label: str | None = None,
    judge: str | None = None,
    threads: int | None = None,
    batched: bool = True,
    batch_size: int = 1024,
    executor: Executor | None = None,
    shards: int | None = None,
) -> Evaluation:
    """Plays the `count` games that `tfe run` plays under this seed.

    `strategy` is a spec such as `"expectimax:depth=2"`, which plays on `threads` (all cores, or one
    on an executor), or a policy. A policy gets up to `batch_size` boards `(n, 4, 4)` and their
    masks `(n, 4)`, and returns `n` legal actions; with `batched=False` it gets one board and its
    mask, and returns one action. With an `executor`, the games go to it in `shards` (100 by default).

    The games start on `board`, or on `boards` in turn (a list, an array or a file's path), and end
    when lost or once the tile `until` stands. `save_at` is the tile sum of `saved_boards`.
    `keep_moves` is on by default for a policy, up to 100,000 games. `judge` is a spec by whose
    values the moves' regret is added up, such as `"expert"` or `table.spec()`; it keeps the moves.

    `size` and `spawns` give other rules, such as `"3x4"` and `{2: 0.8, 4: 0.15, 8: 0.05}`. Games are
    cut off after `max_moves`: a million under other rules, unless it is given. The rules are
    4x4 with a `four_chance` of 0.1 by default, or those that the strategy's file names.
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
        save_at=save_at,
    )
    label = None if label is None else _checked_label(label)
    means = Means(threads, batch_size, executor, shards)
    _check_judge(judge, plan)
    played = _play(strategy, label, plan, keep_moves if judge is None else True, means)
    return _results.evaluation_of(_judged(played, judge, threads))


def compare(
    strategies: Sequence[Strategy | Evaluation] | Mapping[str, Strategy | Evaluation],
    count: int | None = None,
    *,
    seed: int | None = None,
    four_chance: float | None = None,
    size: Size | None = None,
    spawns: Spawns | None = None,
    max_moves: int | None = None,
    board: ArrayLike | None = None,
    boards: Starts | None = None,
    until: int | None = None,
    tile: int | None = None,
    judge: str | None = None,
    keep_moves: bool | None = None,
    threads: int | None = None,
    batched: bool = True,
    batch_size: int = 1024,
    executor: Executor | None = None,
    shards: int | None = None,
) -> Comparison:
    """Plays the same games with each strategy and says which is better; see `evaluate`.

    A mapping gives the strategies labels. `tile` is the one whose rate gets a verdict too.
    A finished `Evaluation` is not played again, and the other strategies play its games.
    """
    if not isinstance(strategies, Sized) or isinstance(strategies, str) or len(strategies) < 2:
        raise ValueError("compare takes a list or a dict of two or more strategies or results")
    entries: list[tuple[str | None, Strategy | Evaluation]]
    if isinstance(strategies, Mapping):
        entries = [(_checked_label(label), entry) for label, entry in strategies.items()]
    else:
        entries = [(None, entry) for entry in strategies]
    # Whatever can be refused is refused before the first game.
    means = Means(threads, batch_size, executor, shards)
    finished = []
    for _, entry in entries:
        if isinstance(entry, Evaluation):
            finished.append(_results.played_of(entry))
        else:
            name_of(entry)
    if not finished:
        own = _rules.of_first_file(entry for _, entry in entries)
        plan = _plan.checked(
            DEFAULT_COUNT if count is None else count,
            seed=seed,
            rules=_rules.completed(own, size, spawns, four_chance),
            max_moves=max_moves,
            board=board,
            boards=boards,
            until=until,
        )
    elif all(
        given is None
        for given in (count, seed, four_chance, size, spawns, max_moves, board, boards, until)
    ):
        plan = finished[0].plan
    else:
        raise ValueError(
            "a finished result fixes the games; leave out count, seed, four_chance, size, spawns, "
            "max_moves, board, boards and until"
        )
    tile = None if tile is None else _checks.tile(tile, "tile", plan.rules)
    _check_judge(judge, plan)
    if 1 < len(finished) < len(entries):
        _results.comparison_of(finished, tile)

    def played(label: str | None, entry: Strategy | Evaluation) -> Played:
        if not isinstance(entry, Evaluation):
            return _play(
                as_batched(entry, batched),
                label,
                plan,
                keep_moves if judge is None else True,
                means,
            )
        run = _results.played_of(entry)
        return run if label is None else replace(run, label=label)

    return _results.comparison_of(
        [_judged(played(*entry), judge, threads) for entry in entries], tile
    )
