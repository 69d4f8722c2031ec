"""The board's size and the new tiles."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

from tfe2048 import _native

Size: TypeAlias = str | int | tuple[int, int]
Spawns: TypeAlias = str | Mapping[int, float]

STANDARD_FOUR_CHANCE = 0.1


@dataclass(frozen=True)
class Rules:
    """The native module makes and reads these fields."""

    rows: int
    columns: int
    spawns: str
    four_chance: float
    # 4x4, with no new tile above 4.
    is_standard: bool
    # The exponents of the largest tile that a board may hold, and that a game can make.
    largest_exponent: int
    largest_reachable: int

    @property
    def shape(self) -> tuple[int, int]:
        return self.rows, self.columns

    @property
    def cells(self) -> int:
        return self.rows * self.columns


def checked(
    size: Size | None = None,
    spawns: Spawns | None = None,
    four_chance: float = STANDARD_FOUR_CHANCE,
) -> Rules:
    if isinstance(size, tuple | list):
        size = "x".join(map(str, size))
    if isinstance(spawns, Mapping):
        spawns = ",".join(f"{tile}:{chance}" for tile, chance in spawns.items())
    if not isinstance(spawns, str | None):
        raise TypeError(
            f"spawns gives each new tile's chance, as {{2: 0.9, 4: 0.1}}; not {spawns!r}"
        )
    if spawns is not None and four_chance != STANDARD_FOUR_CHANCE:
        raise ValueError("give spawns or four_chance, not both")
    if isinstance(four_chance, str):
        raise TypeError(f"four_chance is a number from 0 to 1, not {four_chance!r}")
    return _parsed("4x4" if size is None else str(size), spawns, float(four_chance))


def completed(
    own: Rules | None, size: Size | None, spawns: Spawns | None, four_chance: float | None
) -> Rules:
    """What is not given comes from the `own` rules of a strategy's file, or else from the standard ones."""
    own = own or STANDARD
    if four_chance is None:
        spawns, four_chance = own.spawns if spawns is None else spawns, STANDARD_FOUR_CHANCE
    return checked(own.shape if size is None else size, spawns, four_chance)


def of_first_file(strategies: Iterable[object]) -> Rules | None:
    for strategy in strategies:
        if isinstance(strategy, str) and (own := _native.rules_of_spec(strategy)):
            return Rules(**own)
    return None


@lru_cache
def _parsed(size: str, spawns: str | None, four_chance: float) -> Rules:
    return Rules(**_native.checked_rules(size, spawns, four_chance))


STANDARD = checked()
