"""Which games a run plays."""

from dataclasses import dataclass

from tfe2048 import _checks, _native

# Each game takes about 60 bytes here; `tfe run` has no such limit.
MOST_GAMES = 100_000_000


@dataclass(frozen=True)
class Plan:
    """The native module reads these fields. `count` is the whole run's, and `shard` counts from 1."""

    count: int
    seed: int
    four_chance: float
    shard: int = 1
    shards: int = 1


def checked(count: int, seed: int | None, four_chance: float) -> Plan:
    return Plan(
        _checks.whole(count, "count", 1, MOST_GAMES),
        _native.random_seed() if seed is None else _checks.whole(seed, "seed", 0, 2**64 - 1),
        four_chance,
    )
