"""What `evaluate`, `compare` and `load` return."""

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from tfe2048 import _checks, _native
from tfe2048._checks import Boards
from tfe2048._games import Games, Played
from tfe2048._plan import Plan
from tfe2048._rules import Rules

Path: TypeAlias = str | os.PathLike[str]


@dataclass(frozen=True, eq=False)
class Replay:
    """One game: move `i` leads from `boards[i]` to `boards[i + 1]`, new tile included."""

    boards: Boards
    actions: NDArray[np.int64]
    rewards: NDArray[np.int32]


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation:
    """How a strategy did. `stats` is what `tfe run --json` prints; element `i` of an array is game `i`.

    Printing it gives the command line's tables.
    """

    stats: dict[str, Any]
    scores: NDArray[np.int64]
    moves: NDArray[np.int64]
    boards: Boards
    _played: Played | None = None

    @property
    def largest_tiles(self) -> NDArray[np.int64]:
        return np.asarray(1 << self.boards.max(axis=(1, 2)).astype(np.int64))

    @property
    def mean(self) -> float:
        return float(self.stats["score"]["mean"])

    @property
    def ci95(self) -> tuple[float, float] | None:
        """The mean's 95% interval, from two games up."""
        interval = self.stats["score"]["ci95"]
        return (interval[0], interval[1]) if interval else None

    @property
    def digest(self) -> str:
        return str(self.stats["digest"])

    @property
    def regrets(self) -> NDArray[np.float64]:
        """What each game's moves lost by the `judge`. Their mean is in `stats["regret"]`."""
        judged = played_of(self).judged
        if judged is None:
            raise ValueError("no judge watched these games; evaluate with judge=SPEC")
        return np.array(judged.totals)

    @property
    def saved_boards(self) -> Boards:
        """The first board at the tile sum `save_at` of each game that came so far."""
        played = played_of(self)
        if played.plan.save_at is None:
            raise ValueError("no boards were saved; evaluate with save_at=TILE_SUM")
        saved = played.games.saved
        return self.boards[:0] if saved is None else saved[saved.any(axis=(1, 2))]

    def replay(self, index: int, strategy: str | None = None) -> Replay:
        """Game `index` by its moves if they were kept, and otherwise played again by its spec.

        An `exec:` spec is run only if you give it as `strategy`. The end is checked in any case.
        """
        index = _checks.whole(index, "index", 0, len(self.scores) - 1)
        return Replay(**_native.replay(played_of(self), index, strategy))

    def save(self, path: Path, *, overwrite: bool = False) -> None:
        """Writes the games as records, `.jsonl` or `.csv`, with their moves if they were kept."""
        _native.save_records([played_of(self)], path, overwrite)

    def report(self, path: Path, *, overwrite: bool = False) -> None:
        """Writes the HTML page of `tfe run --report`."""
        _native.save_text(_native.summarise(played_of(self), "html"), path, overwrite)

    def __str__(self) -> str:
        return _native.summarise(self._played, "text").rstrip() if self._played else repr(self)

    def __repr__(self) -> str:
        stats = self.stats
        interval = " (95% interval {:.1f} to {:.1f})".format(*self.ci95) if self.ci95 else ""
        warnings = "".join(f"; {warning}" for warning in stats["warnings"])
        return (
            f"<{stats['strategy']}: mean {self.mean:.1f}{interval} over {stats['games']} games, "
            f"seed {stats['seed']}, digest {self.digest}{warnings}>"
        )


@dataclass(frozen=True, eq=False)
class Comparison:
    """Strategies on the same games. `stats` is what `tfe compare --json` prints.

    `differences` and `warnings` are parts of that. Printing it gives the command line's tables.
    """

    strategies: list[Evaluation]
    differences: list[dict[str, Any]]
    warnings: list[str]
    stats: dict[str, Any] = field(default_factory=dict, repr=False)

    def save(self, path: Path, *, overwrite: bool = False) -> None:
        """Writes all strategies' games as records; see `Evaluation.save`."""
        _native.save_records(list(map(played_of, self.strategies)), path, overwrite)

    def report(self, path: Path, *, overwrite: bool = False) -> None:
        """Writes the HTML page of `tfe compare --report`."""
        _native.save_text(self._shown("html"), path, overwrite)

    def __str__(self) -> str:
        has_games = all(strategy._played for strategy in self.strategies)
        return self._shown("text").rstrip() if has_games else repr(self)

    def _shown(self, form: str) -> str:
        return _native.compare(list(map(played_of, self.strategies)), self.stats.get("tile"), form)


def played_of(evaluation: Evaluation) -> Played:
    if evaluation._played is None:
        raise ValueError("this needs a result that evaluate, compare or load has made")
    return evaluation._played


def evaluation_of(played: Played, stats: dict[str, Any] | None = None) -> Evaluation:
    stats = stats or json.loads(_native.summarise(played, "json"))
    if played.label is not None:
        stats = stats | {"strategy": played.label}
    games = played.games
    # Signed, so that differences between scores do not wrap.
    scores, moves = games.scores.astype(np.int64), games.moves.astype(np.int64)
    # A copy, so that nothing the caller does to it reaches a record.
    return Evaluation(stats, scores, moves, games.boards.copy(), played)


def comparison_of(runs: Sequence[Played], tile: int | None) -> Comparison:
    stats = json.loads(_native.compare(runs, tile, "json"))
    strategies = list(map(evaluation_of, runs, stats["strategies"]))
    return Comparison(strategies, stats["differences"], stats["warnings"], stats)


def load(*paths: Path) -> list[Evaluation]:
    """The whole runs in these `.jsonl` records, one for each strategy. Shards are joined."""
    if not paths:
        raise TypeError("load takes the path of at least one file of records")
    return [evaluation_of(_loaded(**run)) for run in _native.load_records(paths)]


def _loaded(plan: dict[str, Any], games: dict[str, Any], **names: Any) -> Played:
    rules = Rules(**plan.pop("rules"))
    return Played(plan=Plan(rules=rules, **plan), games=Games(**games), **names)
