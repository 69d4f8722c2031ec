"""Hints."""

import json
from typing import TypedDict

from numpy.typing import ArrayLike

from tfe2048 import _checks, _native, _rules
from tfe2048._rules import Size, Spawns

ACTIONS = {"up": 0, "right": 1, "down": 2, "left": 3}


class RatedMove(TypedDict):
    board: str
    points: int
    value: float | None


class Hint(TypedDict):
    """What `tfe hint --json` prints, and the best move as an `action`. None marks what is illegal."""

    board: str
    best: str | None
    action: int | None
    moves: dict[str, RatedMove | None]


class Adviser:
    """Gives many hints by one strategy, whose weights are read and whose bot is started only once."""

    def __init__(self, strategy: str = "expectimax", *, threads: int | None = None) -> None:
        if not isinstance(strategy, str):
            raise TypeError(f"a strategy is a spec such as network.spec(), not {strategy!r}")
        self._native = _native.Adviser(strategy, _checks.threads(threads))
        own = self._native.rules()
        self._own_rules = None if own is None else _rules.Rules(**own)

    def hint(
        self,
        board: ArrayLike,
        *,
        four_chance: float | None = None,
        size: Size | None = None,
        spawns: Spawns | None = None,
    ) -> Hint:
        """A uint8 array, such as an observation, is exponents; other arrays are tile values.

        The rules are 4x4 with a `four_chance` of 0.1 by default, or a table's own.
        """
        rules = _rules.completed(self._own_rules, size, spawns, four_chance)
        answer = json.loads(self._native.hint(_checks.one_board(board, rules), rules))
        best = answer["best"]
        return Hint(
            board=answer["board"], best=best, action=ACTIONS.get(best), moves=answer["moves"]
        )


def hint(
    board: ArrayLike,
    strategy: str = "expectimax",
    *,
    four_chance: float | None = None,
    size: Size | None = None,
    spawns: Spawns | None = None,
) -> Hint:
    """The best move on a board and the value of each; see `Adviser.hint`."""
    return Adviser(strategy).hint(board, four_chance=four_chance, size=size, spawns=spawns)
