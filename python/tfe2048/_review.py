"""Where a game went wrong."""

import json
import os
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from tfe2048 import _checks, _native, _rules
from tfe2048._advice import ACTIONS
from tfe2048._results import Evaluation, Path, Replay, played_of
from tfe2048._rules import Rules, Size, Spawns

# As many mistakes as `tfe review` shows.
TOP = 5


@dataclass(frozen=True)
class Request:
    """The native module reads these fields."""

    strategy: str | None
    index: int | None
    player: str | None
    rules: Rules
    exponents: bool
    threads: int


@dataclass(frozen=True, eq=False, repr=False)
class _Findings:
    stats: dict[str, Any]
    _reviewed: "_native.Reviewed | _native.Surveyed"

    def report(self, path: Path, *, top: int = TOP, overwrite: bool = False) -> None:
        """Writes the HTML page of `tfe review --report`."""
        page = self._reviewed.html(_checks.whole(top, "top", 0, 2**31))
        _native.save_text(page, path, overwrite)

    def save_mistakes(self, path: Path, *, overwrite: bool = False) -> None:
        """Writes their boards, worst first, for `tfe play --boards` and `evaluate(boards=)`."""
        _native.save_text(self._reviewed.boards_of_mistakes(), path, overwrite)

    def __str__(self) -> str:
        return self._reviewed.text(TOP)


class Review(_Findings):
    """A game with each move judged. `stats` is what `tfe review --json` prints.

    Printing it gives the command line's text.
    """

    @property
    def accuracy(self) -> float:
        return float(self.stats["accuracy"])

    @property
    def mistakes(self) -> list[dict[str, Any]]:
        """The inaccuracies and worse moves, worst first, each with its reason under `why`."""
        return list(self.stats["mistakes"])

    @property
    def steps(self) -> list[dict[str, Any]]:
        """Each move, with its `board`, `played`, `best`, `loss` and `luck`."""
        return list(self.stats["steps"])

    def __repr__(self) -> str:
        stats = self.stats
        return (
            f"<review of {stats['moves']} moves on {stats['size']}: "
            f"accuracy {self.accuracy:.2%}, {len(self.mistakes)} mistakes>"
        )


class Overview(_Findings):
    """Many games. `stats` is what `tfe review --json` prints for several, and printing gives its text."""

    @property
    def accuracy(self) -> float:
        """The games' mean. Its interval is in `stats["accuracy"]`."""
        mean = self.stats["accuracy"]["mean"]
        return float("nan" if mean is None else mean)

    @property
    def games(self) -> list[dict[str, Any]]:
        return list(self.stats["games"])

    @property
    def habits(self) -> list[dict[str, Any]]:
        """The kinds of mistake, costliest first, each with `count`, `cost` and `examples`."""
        return list(self.stats["habits"])

    def __repr__(self) -> str:
        return f"<overview of {len(self.games)} games: accuracy {self.accuracy:.2%}>"


def _as_list(boards: ArrayLike, actions: ArrayLike, rules: Rules) -> bytes:
    """A game as the list of boards that the native reader takes, with the moves that are known."""
    cells, batch, _ = _checks.boards(boards, rules)
    if len(batch) != 1:
        raise ValueError(f"a game is a row of boards, not an array of shape {np.shape(boards)}")
    names = {action: name for name, action in ACTIONS.items()}
    moves = [names.get(action, "") for action in np.asarray(actions).tolist()]
    header = [f"c{cell}" for cell in range(rules.cells)] + ["move"]
    rows = zip_longest(cells.reshape(-1, rules.cells).tolist(), moves, fillvalue="")
    lines = [header] + [[*map(str, board), move] for board, move in rows]
    return "".join(",".join(line) + "\n" for line in lines).encode()


def _request(
    strategy: str | None,
    index: int | None,
    player: str | None,
    rules: Rules,
    exponents: bool,
    threads: int | None,
) -> Request:
    index = None if index is None else _checks.whole(index, "index", 0, 2**63)
    return Request(strategy, index, player, rules, exponents, _checks.threads(threads))


def review(
    source: Path | bytes | Evaluation | Replay | ArrayLike,
    strategy: str | None = None,
    *,
    index: int | None = None,
    player: str | None = None,
    size: Size | None = None,
    spawns: Spawns | None = None,
    exponents: bool = False,
    threads: int | None = None,
) -> Review:
    """Judges each move of a game, as `tfe review` does.

    `source` is a file or its bytes, the result of `evaluate`, a `Replay`, or an array of exponents
    with one board after each move. `index` and `player` choose among several games; the default is
    the best. `size`, `spawns` and `exponents` describe boards; the other forms name their own rules.
    """
    rules = _rules.checked(size, spawns)
    if isinstance(source, Evaluation):
        rules = played_of(source).plan.rules
        source, index = source.replay(int(source.scores.argmax()) if index is None else index), None
    elif isinstance(source, Replay):
        rules = _rules.checked(size or source.boards.shape[1:], spawns)
    if isinstance(source, Replay):
        source, exponents = _as_list(source.boards, source.actions, rules), True
    elif isinstance(source, np.ndarray | list | tuple):
        source, exponents = _as_list(source, [], rules), True
    elif isinstance(source, bytearray):
        source = bytes(source)
    elif not isinstance(source, str | os.PathLike | bytes):
        raise TypeError(
            "review takes a path, bytes, the result of evaluate, a replay or an array of boards, "
            f"not {type(source).__name__}"
        )
    reviewed = _native.Reviewed(
        source, _request(strategy, index, player, rules, exponents, threads)
    )
    return Review(json.loads(reviewed.json()), reviewed)


def review_many(
    sources: Path | Sequence[Path | bytes] | Evaluation,
    strategy: str | None = None,
    *,
    all_games: bool = False,
    player: str | None = None,
    size: Size | None = None,
    spawns: Spawns | None = None,
    exponents: bool = False,
    threads: int | None = None,
) -> Overview:
    """Reviews files, a folder, or every game of a result of `evaluate`; see `review`.

    A file gives its best game, or with `all_games` each. One that cannot be read gives a warning.
    """
    rules = _rules.checked(size, spawns)
    if isinstance(sources, Evaluation):
        rules, exponents = played_of(sources).plan.rules, True
        replays = map(sources.replay, range(len(sources.scores)))
        sources = [_as_list(replay.boards, replay.actions, rules) for replay in replays]
    elif isinstance(sources, str | os.PathLike):
        sources = [sources]
    request = _request(strategy, None, player, rules, exponents, threads)
    surveyed = _native.Surveyed(list(sources), bool(all_games), request)
    overview = Overview(json.loads(surveyed.json()), surveyed)
    for fault in overview.stats["skipped"]:
        warnings.warn(f"skipped {fault}", stacklevel=2)
    return overview
