"""Finished games as arrays, and the joining of shards."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from tfe2048._checks import Boards


@dataclass(frozen=True, eq=False)
class Games:
    """The native module makes and reads these fields."""

    scores: NDArray[np.uint32]
    moves: NDArray[np.uint32]
    boards: Boards
    seconds: float
    backend: str
    # For each spec or network file that played, a fingerprint of its contents.
    fingerprints: dict[str, str] = field(default_factory=dict)


def note_fingerprints(known: dict[str, str], games: Games) -> None:
    """Adds those of `games` to `known`, and raises if one name has had two contents."""
    for name, fingerprint in games.fingerprints.items():
        if known.setdefault(name, fingerprint) != fingerprint:
            raise RuntimeError(
                f"the shards played with different contents of {name} ({known[name]} and "
                f"{fingerprint}); give every worker the same files, and do not change them "
                "during the run"
            )


def join(shards: Sequence[Games]) -> Games:
    return Games(
        scores=np.concatenate([shard.scores for shard in shards]),
        moves=np.concatenate([shard.moves for shard in shards]),
        boards=np.concatenate([shard.boards for shard in shards]),
        seconds=sum(shard.seconds for shard in shards),
        backend="+".join(sorted({shard.backend for shard in shards})),
        fingerprints={name: mark for shard in shards for name, mark in shard.fingerprints.items()},
    )
