"""Training a network."""

import json
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, TypedDict

from tfe2048 import _checks, _native, _rules
from tfe2048._rules import Size, Spawns

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Recipe(TypedDict, total=False):
    """The flags of `tfe train` for n-tuples."""

    net: str
    stages: Sequence[int]
    method: Literal["td", "tc"]
    alpha: float
    lambda_: float
    decay: float
    steps: Sequence[float]
    optimism: float
    restarts: int


@dataclass(frozen=True)
class Course:
    """The native module reads these fields."""

    path: str
    model: str | None
    size: str | None
    spawns: str | None
    games: int | None
    seconds: float | None
    seed: int | None
    threads: int
    resume: bool
    overwrite: bool
    recipe: dict[str, object]


def train(
    path: str | os.PathLike[str],
    *,
    model: Literal["ntuple", "expert"] | None = None,
    size: Size | None = None,
    spawns: Spawns | None = None,
    games: int | None = None,
    seconds: float | None = None,
    seed: int | None = None,
    threads: int | None = None,
    resume: bool = False,
    overwrite: bool = False,
    progress: Callable[[dict[str, Any]], object] | None = None,
    **recipe: "Unpack[Recipe]",
) -> dict[str, Any]:
    """Trains as `tfe train` does. Gives its JSON, and the `spec` that plays the file.

    The budget is `games` or `seconds`; ten minutes by default. `progress` is called about four
    times a second with the `share` that is done, the `games`, `moves` and `seconds` so far, and the
    curve's last `point`. If it returns `False` or raises, or after Ctrl-C, the training is saved and
    stops. `resume` finishes that, or adds to a finished file.
    """
    if model not in (None, "ntuple", "expert"):
        raise ValueError(f"model is 'ntuple' or 'expert', not {model!r}")
    if resume and overwrite:
        raise ValueError("give resume or overwrite, not both")
    if games is not None and seconds is not None:
        raise ValueError("give games or seconds, not both")
    _checks.refuse_unknown(recipe, list(Recipe.__annotations__))
    rules = _rules.checked(size, spawns)
    course = Course(
        path=os.path.abspath(path),
        model=model,
        size=None if size is None else f"{rules.rows}x{rules.columns}",
        spawns=None if spawns is None else rules.spawns,
        games=None if games is None else _checks.whole(games, "games", 1, 10**15),
        seconds=seconds,
        seed=None if seed is None else _checks.whole(seed, "seed", 0, 2**64 - 1),
        threads=_checks.threads(threads),
        resume=bool(resume),
        overwrite=bool(overwrite),
        recipe={name: recipe.get(name) for name in Recipe.__annotations__},
    )
    trainer = _native.Trainer(course)
    try:
        for report in iter(trainer.next_progress, None):
            if progress is not None and progress(json.loads(report)) is False:
                break
    finally:
        trained: dict[str, Any] = json.loads(trainer.finish())
    return trained | {"spec": f"{trained.get('model', 'ntuple')}:weights={course.path}"}
