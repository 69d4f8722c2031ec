"""The odds of reaching a tile, with no table."""

import json
import math
from dataclasses import dataclass
from typing import Literal, TypedDict

from numpy.typing import ArrayLike

from tfe2048 import _checks, _native
from tfe2048._advice import ACTIONS, Advice, RatedMove


class MoveOdds(RatedMove):
    """`chance` is the best estimate of reaching the target, and `at_least` a proven lower bound."""

    chance: float
    at_least: float


class Odds(TypedDict):
    """What `tfe hint --target --json` prints, and the best move as an `action`."""

    board: str
    best: str | None
    action: int | None
    moves: dict[str, MoveOdds | None]
    target: int
    exact: bool
    basis: str
    games: int
    ci95: list[float] | None
    positions: int
    partial: bool
    advice: Advice


@dataclass(frozen=True)
class Question:
    """The native module reads these fields."""

    board: list[int]
    target: int | None
    budget: int | None
    seconds: float | None
    memory: int | None
    four_chance: float
    threads: int


def odds(
    board: ArrayLike,
    target: int | Literal["next"] = "next",
    *,
    budget: int | None = None,
    seconds: float | None = None,
    memory: int | None = None,
    four_chance: float = 0.1,
    threads: int | None = None,
) -> Odds:
    """Each move's chance of reaching the tile `target`; `"next"` is twice the largest.

    The work is a reproducible `budget` of positions (about five seconds' worth by default), or so
    many `seconds`, within `memory` bytes (1 GB). The board is read as for `hint`.
    """
    if budget is not None and seconds is not None:
        raise ValueError("give budget or seconds, not both")
    if seconds is not None and not 0 < seconds < math.inf:
        raise ValueError(f"seconds must be above 0 and finite, not {seconds}")
    question = Question(
        board=_checks.one_board(board),
        target=None if target == "next" else _checks.tile(target, "target"),
        budget=None if budget is None else _checks.whole(budget, "budget", 1, 10**15),
        seconds=seconds,
        memory=None if memory is None else _checks.whole(memory, "memory", 1, 2**63),
        four_chance=four_chance,
        threads=_checks.threads(threads),
    )
    answer: Odds = json.loads(_native.odds(question))
    answer["action"] = ACTIONS[answer["best"]] if answer["best"] else None
    return answer
