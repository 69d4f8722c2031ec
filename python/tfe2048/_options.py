"""The arguments that the single and the vector environment share."""

import json
import math
from typing import Any, Literal, TypedDict

import numpy as np
from gymnasium.spaces import Box, Space
from numpy.typing import ArrayLike

from tfe2048 import _checks, _rules
from tfe2048._regrets import Regrets
from tfe2048._rules import Rules, Size, Spawns


class EnvOptions(TypedDict, total=False):
    """`docs/python.md` explains each."""

    observation: Literal["exponents", "flat", "one_hot"]
    four_chance: float
    size: Size
    spawns: Spawns | None
    start_board: ArrayLike | None
    illegal_reward: float
    end_on_illegal: bool
    max_episode_steps: int | None
    render_mode: str | None
    judge: str | None


def metadata() -> dict[str, Any]:
    return {"render_modes": ["ansi", "rgb_array"], "render_fps": 8}


def read(options: EnvOptions) -> tuple[str, Rules, Space[Any]]:
    """The options as the native module takes them, the rules, and the space of one observation."""
    _checks.refuse_unknown(options, list(EnvOptions.__annotations__))
    if options.get("render_mode") not in (None, *metadata()["render_modes"]):
        raise ValueError(
            f"render_mode must be 'ansi' or 'rgb_array', not {options['render_mode']!r}"
        )
    numbers = {
        "four_chance": float(options.get("four_chance", 0.1)),
        "illegal_reward": float(options.get("illegal_reward", 0.0)),
    }
    for name, number in numbers.items():
        if not math.isfinite(number):
            raise ValueError(f"{name} must be finite, not {number}")
    rules = _rules.checked(options.get("size"), options.get("spawns"), numbers["four_chance"])
    shapes = {
        "exponents": rules.shape,
        "flat": (rules.cells,),
        "one_hot": (*rules.shape, rules.largest_reachable + 1),
    }
    observation = options.get("observation", "exponents")
    if observation not in shapes:
        raise ValueError(f"observation must be one of {list(shapes)}, not {observation!r}")
    limit = options.get("max_episode_steps")
    if limit is not None:
        # -1 is Gymnasium's way to say none.
        limit = None if limit == -1 else _checks.whole(limit, "max_episode_steps", 1, 2**63)
    native = {
        "observation": observation,
        "rules": {"size": f"{rules.rows}x{rules.columns}", "spawns": rules.spawns},
        "illegal_reward": numbers["illegal_reward"],
        "start_board": start(options.get("start_board"), rules),
        "end_on_illegal": bool(options.get("end_on_illegal")),
        "max_episode_steps": limit,
    }
    high = 1 if observation == "one_hot" else rules.largest_reachable
    return json.dumps(native), rules, Box(0, high, shapes[observation], np.uint8)


def regrets(options: EnvOptions, rules: Rules) -> Regrets | None:
    judge = options.get("judge")
    return None if judge is None else Regrets(judge, rules)


def start(board: ArrayLike | None, rules: Rules) -> list[int] | None:
    return None if board is None else _checks.one_board(board, rules)


def engine_seed(seed: int) -> int:
    """Seeds of 64 bits are the engine's own; larger ones are hashed down."""
    if isinstance(seed, int | np.integer) and seed >= 2**64:
        return int(np.random.SeedSequence(seed).generate_state(1, np.uint64)[0])
    return _checks.whole(seed, "seed", 0, 2**64 - 1)
