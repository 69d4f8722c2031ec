"""What `evaluate` and `compare` return."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tfe2048._checks import Boards


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation:
    """How a strategy did. `stats` is what `tfe run --json` prints; element `i` of an array is game `i`."""

    stats: dict[str, Any]
    scores: NDArray[np.int64]
    moves: NDArray[np.int64]
    boards: Boards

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
    """Strategies on the same games. `differences` and `warnings` are as in `tfe compare --json`."""

    strategies: list[Evaluation]
    differences: list[dict[str, Any]]
    warnings: list[str]
