"""Finished games as arrays, and the joining of shards."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tfe2048._checks import Boards
from tfe2048._plan import Plan


@dataclass(frozen=True, eq=False)
class Games:
    """The native module makes and reads these fields."""

    scores: NDArray[np.uint32]
    moves: NDArray[np.uint32]
    boards: Boards
    # For each game its board at the plan's `save_at`, or an empty one; None if all would be empty.
    saved: Boards | None
    # Every game's actions, one game after the other.
    actions: NDArray[np.uint8] | None
    seconds: float
    # The games' own times added up, which is more than `seconds` on several threads.
    thread_seconds: float | None
    backend: str
    # For each spec or file that played, a fingerprint of its contents.
    fingerprints: dict[str, str]


@dataclass(frozen=True, eq=False)
class Judged:
    """The native module makes and reads these fields."""

    judge: str
    unit: str
    # What each game's moves lost.
    totals: list[float]


@dataclass(frozen=True, eq=False)
class Played:
    """A whole run: who played, what, and how it went. The native module reads these fields."""

    strategy: str
    label: str | None
    fingerprint: str | None
    plan: Plan
    games: Games
    judged: Judged | None = None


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
    saved = None
    if any(shard.saved is not None for shard in shards):
        saved = np.concatenate([0 * s.boards if s.saved is None else s.saved for s in shards])
    actions = [shard.actions for shard in shards if shard.actions is not None]
    return Games(
        scores=np.concatenate([shard.scores for shard in shards]),
        moves=np.concatenate([shard.moves for shard in shards]),
        boards=np.concatenate([shard.boards for shard in shards]),
        saved=saved,
        actions=np.concatenate(actions) if actions else None,
        seconds=sum(shard.seconds for shard in shards),
        thread_seconds=sum(shard.thread_seconds or 0 for shard in shards),
        backend="+".join(sorted({shard.backend for shard in shards})),
        fingerprints={name: mark for shard in shards for name, mark in shard.fingerprints.items()},
    )
