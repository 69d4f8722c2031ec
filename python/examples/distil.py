"""Distils `expectimax` into a small NumPy model, and shows what depth adds to it.

In each round the model plays, `expectimax` labels the positions that it met, and it is fitted to
those labels. The model is a table of weights for each of five groups of four cells.
"""

import numpy as np
from numpy.typing import NDArray

import tfe2048

Boards = NDArray[np.uint8]
Floats = NDArray[np.float32]

# Its values are the moves that it expects a game to last.
TEACHER = "expectimax:depth=2"
# Two rows and three squares, by their cells in reading order.
GROUPS = np.array([[0, 1, 2, 3], [4, 5, 6, 7], [0, 1, 4, 5], [1, 2, 5, 6], [5, 6, 9, 10]])
# The same groups on each of a board's eight forms, which share the weights: `(8, 5, 4)`.
CELLS = tfe2048.symmetries(np.arange(16, dtype=np.uint8))[:, GROUPS]
TABLE_SIZE = 16**4

GAMES_PER_ROUND, BATCH, LEARNING_RATE = 100, 16, 0.005
# A choice depends on the gaps between a position's moves, so their common error counts for less.
COMMON_ERROR_WEIGHT = 0.1


def places(boards: Boards) -> NDArray[np.int32]:
    """Where each board's forty weights are: `(40, n)`."""
    cells = np.ascontiguousarray(boards.reshape(-1, 16).T, np.int32)
    indices = sum(cells[CELLS[..., digit]] << 4 * digit for digit in range(4))
    table_starts = TABLE_SIZE * np.arange(len(GROUPS), dtype=np.int32)
    return np.reshape(indices + table_starts[:, None], (-1, cells.shape[1]))


class Model:
    def __init__(self) -> None:
        self.weights = np.zeros(len(GROUPS) * TABLE_SIZE, np.float32)

    def __call__(self, afterstates: Boards) -> Floats:
        return np.asarray(self.weights[places(afterstates)].sum(axis=0).clip(min=0))

    def fit(self, boards: Boards, values: Floats, rng: np.random.Generator) -> None:
        """One pass of gradient descent on the squared errors. Illegal moves' values are NaN."""
        afterstates, _, _ = tfe2048.afterstates(boards)
        for batch in np.array_split(rng.permutation(len(boards)), len(boards) // BATCH):
            used = places(afterstates[batch])
            errors = values[batch] - self.weights[used].sum(axis=0).reshape(-1, 4)
            errors -= (1 - COMMON_ERROR_WEIGHT) * np.nanmean(errors, axis=1, keepdims=True)
            changes = LEARNING_RATE * np.nan_to_num(errors).ravel()
            np.add.at(self.weights, used.ravel(), np.tile(changes, len(used)))

    def search(self, depth: int) -> tfe2048.Search:
        return tfe2048.Search(self, depth, reward_per_point=0, reward_per_move=1)


def train(rounds: int) -> Model:
    model, rng = Model(), np.random.default_rng(1)
    for seed in range(rounds):
        for chunk in tfe2048.trajectories(model.search(1), GAMES_PER_ROUND, seed=seed):
            model.fit(chunk.boards, tfe2048.move_values(chunk.boards, TEACHER), rng)
    return model


def depths(model: Model, games: int) -> tfe2048.Comparison:
    searches = {f"depth {depth}": model.search(depth) for depth in (1, 2, 3)}
    return tfe2048.compare(searches, games, seed=2026)


if __name__ == "__main__":
    print(depths(train(rounds=10), games=100))
