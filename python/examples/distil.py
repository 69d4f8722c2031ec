"""Distils `expectimax` into a small NumPy model, and shows what depth adds: `distil.py [GAMES]`.

`expectimax` plays GAMES games and labels positions with the moves that it expects a game to last.
The model is a table of weights for each of five groups of four cells, shared by all symmetries.
"""

import sys

import numpy as np
from numpy.typing import NDArray

import tfe2048

Boards = NDArray[np.uint8]
Floats = NDArray[np.float32]

TEACHER = "expectimax:depth=2"
# Two rows and three squares, by their cells in reading order.
GROUPS = np.array([[0, 1, 2, 3], [4, 5, 6, 7], [0, 1, 4, 5], [1, 2, 5, 6], [5, 6, 9, 10]])
# The same groups on each of the board's eight forms: `(8, 5, 4)`.
CELLS = tfe2048.symmetries(np.arange(16, dtype=np.uint8))[:, GROUPS]
TABLE_SIZE = 16**4
EPOCHS, BATCH, LEARNING_RATE = 4, 256, 0.002


def labelled_afterstates(games: int) -> tuple[Boards, Floats]:
    """The board after every legal move in the teacher's games, and that move's value."""
    boards, values = [], []
    for chunk in tfe2048.trajectories(TEACHER, games, seed=1):
        after, _, legal = tfe2048.afterstates(chunk.boards)
        rated = legal & ~np.isnan(chunk.values)
        boards.append(after[rated])
        values.append(chunk.values[rated])
    return np.concatenate(boards), np.concatenate(values)


def places(boards: Boards) -> NDArray[np.int32]:
    """Where each board's forty weights are."""
    cells = boards.reshape(-1, 16).T.astype(np.int32)
    indices = sum(cells[CELLS[..., digit]] << 4 * digit for digit in range(4))
    table_starts = TABLE_SIZE * np.arange(len(GROUPS), dtype=np.int32)
    return np.reshape(indices + table_starts[:, None], (-1, len(boards)))


def fit(boards: Boards, values: Floats) -> Floats:
    """Least squares, by stochastic gradient descent."""
    weights = np.full(len(GROUPS) * TABLE_SIZE, values.mean() / (8 * len(GROUPS)), np.float32)
    rng = np.random.default_rng(1)
    for _ in range(EPOCHS):
        for batch in np.array_split(rng.permutation(len(boards)), len(boards) // BATCH):
            used = places(boards[batch])
            errors = values[batch] - weights[used].sum(axis=0)
            np.add.at(weights, used.ravel(), np.tile(LEARNING_RATE * errors, len(used)))
    return weights


def main(teacher_games: int = 200, test_games: int = 200) -> tfe2048.Comparison:
    boards, values = labelled_afterstates(teacher_games)
    print(f"Fitting {len(boards):,} positions labelled by {TEACHER}")
    weights = fit(boards, values)

    def model(afterstates: Boards) -> Floats:
        return np.asarray(weights[places(afterstates)].sum(axis=0).clip(min=0))

    # The labels count moves, not points.
    searches = {
        f"depth {depth}": tfe2048.Search(model, depth, reward_per_point=0, reward_per_move=1)
        for depth in (1, 2, 3)
    }
    return tfe2048.compare(searches, test_games, seed=2)


if __name__ == "__main__":
    print(main(*map(int, sys.argv[1:])))
