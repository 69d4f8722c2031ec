"""Where a game went wrong."""

import json
from dataclasses import dataclass
from typing import Any

from tfe2048 import _checks, _native, _rules
from tfe2048._results import Path
from tfe2048._rules import Rules, Size, Spawns

# As many mistakes as `tfe review` shows.
TOP = 5


@dataclass(frozen=True)
class Request:
    """The native module reads these fields."""

    source: Path | bytes
    strategy: str | None
    index: int | None
    player: str | None
    rules: Rules
    exponents: bool
    threads: int


@dataclass(frozen=True, eq=False, repr=False)
class Review:
    """A game with each move judged. `stats` is what `tfe review --json` prints.

    Printing it gives the command line's text.
    """

    stats: dict[str, Any]
    _reviewed: "_native.Reviewed"

    @property
    def accuracy(self) -> float:
        return float(self.stats["accuracy"])

    @property
    def mistakes(self) -> list[dict[str, Any]]:
        """The steps that lost 1% of outlook or more, worst first."""
        return list(self.stats["mistakes"])

    @property
    def steps(self) -> list[dict[str, Any]]:
        """Each move, with its `board`, `played`, `best`, `loss` and `luck`."""
        return list(self.stats["steps"])

    def report(self, path: Path, *, top: int = TOP, overwrite: bool = False) -> None:
        """Writes the HTML page of `tfe review --report`."""
        page = self._reviewed.html(_checks.whole(top, "top", 0, 2**31))
        _native.save_text(page, path, overwrite)

    def __str__(self) -> str:
        return self._reviewed.text(TOP)

    def __repr__(self) -> str:
        stats = self.stats
        return (
            f"<review of {stats['moves']} moves on {stats['size']}: "
            f"accuracy {self.accuracy:.2%}, {len(self.mistakes)} mistakes>"
        )


def review(
    source: Path | bytes,
    strategy: str | None = None,
    *,
    index: int | None = None,
    player: str | None = None,
    size: Size | None = None,
    spawns: Spawns | None = None,
    exponents: bool = False,
    threads: int | None = None,
) -> Review:
    """Judges each move of the game in a file, or in these bytes, as `tfe review` does.

    `index` and `player` choose among several games. `size`, `spawns` and `exponents` describe a
    list of boards; the other forms name their own rules.
    """
    request = Request(
        source=source,
        strategy=strategy,
        index=None if index is None else _checks.whole(index, "index", 0, 2**63),
        player=player,
        rules=_rules.checked(size, spawns),
        exponents=exponents,
        threads=_checks.threads(threads),
    )
    reviewed = _native.Reviewed(request)
    return Review(json.loads(reviewed.json()), reviewed)
