"""The strategy `expert`, as a teacher."""

import os

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tfe2048 import _checks, _fingerprints, _native, _rules
from tfe2048._data import move_values
from tfe2048._rules import Size, Spawns

MOST_EFFORT = 10_000_000


class Expert:
    """The built-in expert, or one with the `weights` that `train` wrote, for arrays of boards.

    Its value is the chance of getting through the next few hundred moves, in which a loss counts
    less the further off it is. An `effort` of 1 is no search, and the player takes 3000 on 4x4.
    It pickles as its arguments.
    """

    def __init__(
        self,
        weights: str | os.PathLike[str] | None = None,
        size: Size | None = None,
        spawns: Spawns | None = None,
    ) -> None:
        self.weights = None if weights is None else os.path.abspath(weights)
        own = None if weights is None else self.spec()
        self._rules = _rules.completed(_rules.of_first_file([own]), size, spawns, None)
        self._native = _native.Appraiser(own, self._rules)
        self.size, self.spawns = self._rules.shape, self._rules.spawns

    def risks(self, afterstates: ArrayLike, effort: int = 1) -> NDArray[np.float32]:
        """One less the value of each board, which has slid and awaits its new tile.

        Risks keep the digits in which safe boards differ.
        """
        _fingerprints.note(self.weights or "expert", self._native.fingerprint())
        cells, batch, _ = _checks.boards(afterstates, self._rules)
        effort = _checks.whole(effort, "effort", 1, MOST_EFFORT)
        return self._native.risks(cells, effort).reshape(batch)

    def values(self, afterstates: ArrayLike, effort: int = 1) -> NDArray[np.float32]:
        """The value of each board, which has slid and awaits its new tile."""
        return np.float32(1) - self.risks(afterstates, effort)

    def move_values(
        self, boards: ArrayLike, effort: int = 1, *, threads: int | None = None
    ) -> NDArray[np.float32]:
        """Each action's value `(..., 4)` on each board, and NaN where it is illegal."""
        spec = self.spec(_checks.whole(effort, "effort", 1, MOST_EFFORT))
        return move_values(boards, spec, size=self.size, spawns=self.spawns, threads=threads)

    def spec(self, effort: int | None = None) -> str:
        """The strategy that plays so, for `evaluate`, `compare` and `hint`."""
        keys = {"weights": self.weights, "effort": effort}
        given = ",".join(f"{key}={value}" for key, value in keys.items() if value is not None)
        return f"expert:{given}" if given else "expert"

    def __reduce__(self) -> tuple[type["Expert"], tuple[str | None, Size, str]]:
        return Expert, (self.weights, self.size, self.spawns)


def build_expert_tables(
    path: str | os.PathLike[str],
    *,
    rounds: int | None = None,
    threads: int | None = None,
    resume: bool = False,
    overwrite: bool = False,
) -> str:
    """Builds the tables as `tfe expert-tables` does, and gives the spec that plays with them.

    `train` supersedes them. After Ctrl-C or a kill, `resume` finishes the work; it checks
    and keeps a finished file.
    """
    if resume and overwrite:
        raise ValueError("give resume or overwrite, not both")
    if rounds is not None:
        rounds = _checks.whole(rounds, "rounds", 1, 10**15)
    path = os.path.abspath(path)
    _native.build_expert_tables(
        path, rounds, _checks.threads(threads), bool(resume), bool(overwrite)
    )
    return f"expert:tables={path}"
