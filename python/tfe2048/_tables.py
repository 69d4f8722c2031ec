"""Exact tables of endgames and of small boards."""

import os
from dataclasses import dataclass
from typing import cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tfe2048 import _checks, _fingerprints, _native
from tfe2048._rules import Rules


class Table:
    """A table from `solve` or `tfe solve`. It is read on demand, and pickles as its path."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = os.path.abspath(path)
        self._native = _native.Table(self.path)
        self.formation = self._native.formation()
        self.target = self._native.target()
        self._rules = Rules(**self._native.rules())
        self.size = self._rules.shape
        self.four_chance = self._rules.four_chance
        self.positions = self._native.positions()

    @property
    def start(self) -> float:
        """The value of a new game, or of the formation's first start."""
        return self._native.start()

    def values(
        self, boards: ArrayLike, *, threads: int | None = None, strict: bool = True
    ) -> NDArray[np.float64]:
        """Each action's chance of the target `(..., 4)`, or its points to come, under perfect play.

        It is NaN where the action is illegal or the table does not hold it. A board without the
        formation raises, or with `strict=False` has NaN throughout. `threads` is all cores by default.
        """
        _fingerprints.note(self.path, self._native.fingerprint())
        cells, batch, _ = _checks.boards(boards, self._rules)
        return self._native.values(cells, _checks.threads(threads), strict).reshape(*batch, 4)

    def check(self) -> None:
        """Reads the whole file, and raises if any of it is damaged."""
        self._native.check()

    def spec(self) -> str:
        """The strategy that plays by this table, for `evaluate`, `compare` and `hint`."""
        return f"table:path={self.path}"

    def __repr__(self) -> str:
        goal = "for the score" if self.target is None else f"to {self.target}"
        return f"<Table of {self.formation} {goal} at {self.path}>"

    def __reduce__(self) -> tuple[type["Table"], tuple[str]]:
        return Table, (self.path,)


@dataclass(frozen=True)
class Solving:
    """The native module reads these fields."""

    formation: str
    # None is the score.
    target: str | None
    path: str
    four_chance: float
    threads: int
    resume: bool
    overwrite: bool


def solve(
    formation: str,
    target: int | str,
    path: str | os.PathLike[str],
    *,
    four_chance: float = 0.1,
    threads: int | None = None,
    resume: bool = False,
    overwrite: bool = False,
) -> Table:
    """Solves a formation such as `"L3"` for the tile `target`, as `tfe solve` does, into `path`.

    A size of up to nine cells, such as `"3x3"`, is the whole game, whose target may be `"score"`
    or several tiles, such as `"1024+512"`.
    After Ctrl-C or a kill, `resume` finishes the work; it checks and keeps a finished table.
    """
    if not isinstance(formation, str):
        raise TypeError(f"a formation is a name such as '442' or a picture, not {formation!r}")
    if resume and overwrite:
        raise ValueError("give resume or overwrite, not both")
    if not (isinstance(target, str) and (target == "score" or "+" in target)):
        target = str(_checks.tile(cast(int, target), "target"))
    solving = Solving(
        formation=formation,
        target=None if target == "score" else target,
        path=os.fspath(path),
        four_chance=four_chance,
        threads=_checks.threads(threads),
        resume=bool(resume),
        overwrite=bool(overwrite),
    )
    _native.solve(solving)
    return Table(path)
