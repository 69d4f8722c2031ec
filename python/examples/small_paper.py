"""Which patterns learn 3x3 best? `small_paper.py [FIGURE.png]`

Three n-tuple networks train for more and more games. Each is measured by its score, and by its
regret: the points that its moves lose against the exact table. The two add up to the optimum.
"""

import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from matplotlib.figure import Figure

import tfe2048

NETWORKS = {
    "rows": "012,345",
    "rows and squares": "012,345,0134",
    "six cells": "012345,013467,012458",
}
BUDGETS = [1_000, 3_000, 10_000, 30_000, 100_000, 300_000]
TRAINING_SEED, TESTING_SEED, TEST_GAMES = 1, 2, 500


class Point(NamedTuple):
    games: int
    score: tuple[float, float]
    """The mean, and half the width of its 95% interval."""
    regret: tuple[float, float]


def measure(net: str, games: int, table: tfe2048.Table, folder: Path) -> Point:
    path = folder / f"{net}-{games}.safetensors"
    trained = tfe2048.train(
        path, size=table.size, net=net, games=games, seed=TRAINING_SEED, threads=1
    )
    stats = tfe2048.evaluate(
        trained["spec"], TEST_GAMES, seed=TESTING_SEED, judge=table.spec()
    ).stats
    score, regret = (
        (stats[key]["mean"], stats[key]["ci95"][1] - stats[key]["mean"])
        for key in ("score", "regret")
    )
    return Point(games, score, regret)


def plot(curves: dict[str, list[Point]], optimum: float) -> Figure:
    figure = Figure(figsize=(10, 4), layout="constrained")
    for axes, measured, best in zip(
        figure.subplots(1, 2), ("score", "regret"), (optimum, 0), strict=True
    ):
        for name, points in curves.items():
            means, margins = zip(*(getattr(point, measured) for point in points), strict=True)
            axes.errorbar([point.games for point in points], means, margins, label=name, capsize=3)
        axes.axhline(best, color="grey", linestyle="--", label="perfect play")
        axes.set(xscale="log", xlabel="training games", ylabel=f"mean {measured}, 95% interval")
        axes.legend()
    return figure


def main(figure: str = "small_paper.png") -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        table = tfe2048.solve("3x3", "score", folder / "3x3.table")
        curves = {}
        for label, net in NETWORKS.items():
            curves[label] = [measure(net, games, table, folder) for games in BUDGETS]
            print(label, curves[label][-1], flush=True)
        plot(curves, table.start).savefig(figure)


if __name__ == "__main__":
    main(*sys.argv[1:])
