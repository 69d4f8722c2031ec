"""What single moves lose."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tfe2048 import _checks, _native
from tfe2048._checks import Boards
from tfe2048._rules import Rules


class Regrets:
    """By the values of the spec `judge`. It pickles as that spec."""

    def __init__(self, judge: str, rules: Rules) -> None:
        self._arguments = judge, rules
        self._native = _native.Regrets(judge, rules)

    def of(self, boards: Boards, actions: ArrayLike) -> NDArray[np.float64]:
        """For each board and its action; 0 where that is illegal."""
        return self._native.of(boards, _checks.actions(actions, len(boards)), _checks.threads(None))

    def __reduce__(self) -> tuple[type["Regrets"], tuple[str, Rules]]:
        return Regrets, self._arguments
