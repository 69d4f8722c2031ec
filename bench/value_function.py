"""Leaves a second that search hands to a trivial Python value function, over whole runs.

A leaf counts when the function gets it, so duplicates that search has removed do not.
Run it on one core: `taskset -c 0 python bench/value_function.py`.
"""

import statistics
import time

import numpy as np
from numpy.typing import NDArray

import tfe2048

# For each depth, enough games for about half a second.
GAMES = {1: 8000, 2: 400, 3: 40}
ROUNDS = 7


def one_round(depth: int, seed: int) -> tuple[float, float]:
    """Leaves a second, and the mean size of a batch."""
    sizes = []

    def corner(afterstates: NDArray[np.uint8]) -> NDArray[np.uint8]:
        sizes.append(len(afterstates))
        return afterstates[:, 0, 0]

    started = time.perf_counter()
    tfe2048.evaluate(tfe2048.Search(corner, depth), GAMES[depth], seed=seed)
    return sum(sizes) / (time.perf_counter() - started), statistics.mean(sizes)


def main() -> None:
    for depth in GAMES:
        rates, sizes = zip(*(one_round(depth, seed) for seed in range(ROUNDS)), strict=True)
        print(
            f"depth {depth}: {statistics.median(rates) / 1e6:.1f} million leaves/s "
            f"({min(rates) / 1e6:.1f} to {max(rates) / 1e6:.1f}), "
            f"{statistics.mean(sizes):,.0f} to a batch"
        )


if __name__ == "__main__":
    main()
