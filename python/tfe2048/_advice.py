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


class Advice(TypedDict):
    """Each move's chance of the tile `target`. A `basis` of `"rough"` has a best move but no chances."""

    target: int | None
    best: str | None
    basis: str
    chances: dict[str, float | None]


class MaybeAdvised(TypedDict, total=False):
    # Only where no strategy was named.
    advice: Advice


class Hint(MaybeAdvised):
    """What `tfe hint --json` prints, and the best move as an `action`. None marks what is illegal."""

    board: str
    best: str | None
    action: int | None
    moves: dict[str, RatedMove | None]


class Adviser:
    """Gives many hints by one strategy, whose weights are read and whose bot is started only once.

    With no strategy, a hint has the values of `expectimax`, and `advice` with each move's chance.
    """

    def __init__(self, strategy: str | None = None, *, threads: int | None = None) -> None:
        if not isinstance(strategy, str | None):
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
        walls: bool = False,
    ) -> Hint:
        """A uint8 array, such as an observation, is exponents; other arrays are tile values.

        The rules are 4x4 with a `four_chance` of 0.1 by default, or a table's own. With `walls`,
        32768 is a tile that never merges.
        """
        rules = _rules.completed(self._own_rules, size, spawns, four_chance)
        if walls and not rules.is_standard:
            raise ValueError("walls are for 4x4 with new 2s and 4s")
        answer: Hint = json.loads(
            self._native.hint(_checks.one_board(board, rules), rules, bool(walls))
        )
        answer["action"] = ACTIONS[answer["best"]] if answer["best"] else None
        return answer


def hint(
    board: ArrayLike,
    strategy: str | None = None,
    *,
    four_chance: float | None = None,
    size: Size | None = None,
    spawns: Spawns | None = None,
    walls: bool = False,
) -> Hint:
    """The best move on a board and the value of each; see `Adviser.hint`."""
    return Adviser(strategy).hint(
        board, four_chance=four_chance, size=size, spawns=spawns, walls=walls
    )
