"""Training the strategy `expert`."""

import json
import os
from dataclasses import dataclass
from typing import Any

from tfe2048 import _checks, _native


@dataclass(frozen=True)
class Course:
    """What the native trainer is asked."""

    path: str
    games: int | None
    seconds: float | None
    seed: int | None
    threads: int
    resume: bool
    overwrite: bool


def train_expert(
    path: str | os.PathLike[str],
    *,
    games: int | None = None,
    seconds: float | None = None,
    seed: int | None = None,
    threads: int | None = None,
    resume: bool = False,
    overwrite: bool = False,
) -> dict[str, Any]:
    """Trains as `tfe train --model expert` does. Gives its JSON, and the `spec` that plays the file.

    The budget is `games`, which are short episodes, or `seconds`; ten minutes by default. Ctrl-C
    saves a checkpoint, and `resume` finishes that or adds to a finished file.
    """
    if resume and overwrite:
        raise ValueError("give resume or overwrite, not both")
    if games is not None and seconds is not None:
        raise ValueError("give games or seconds, not both")
    course = Course(
        path=os.path.abspath(path),
        games=None if games is None else _checks.whole(games, "games", 1, 10**15),
        seconds=seconds,
        seed=None if seed is None else _checks.whole(seed, "seed", 0, 2**64 - 1),
        threads=_checks.threads(threads),
        resume=bool(resume),
        overwrite=bool(overwrite),
    )
    trained: dict[str, Any] = json.loads(_native.train_expert(course))
    return trained | {"spec": f"expert:weights={course.path}"}


def build_expert_tables(
    path: str | os.PathLike[str],
    *,
    rounds: int | None = None,
    threads: int | None = None,
    resume: bool = False,
    overwrite: bool = False,
) -> str:
    """Builds the tables as `tfe expert-tables` does, and gives the spec that plays with them.

    `train_expert` supersedes them. After Ctrl-C or a kill, `resume` finishes the work; it checks
    and keeps a finished file.
    """
    if resume and overwrite:
        raise ValueError("give resume or overwrite, not both")
    if rounds is not None:
        rounds = _checks.whole(rounds, "rounds", 1, 10**15)
    path = os.path.abspath(path)
    _native.build_expert_tables(
        path, rounds, _checks.threads(threads), bool(resume), bool(overwrite)
    )
    return f"expert:tables={path}"
