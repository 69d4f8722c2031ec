"""`TwentyFortyEight-v0` as a native vector environment."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from tfe2048 import _checks, _native, _options
from tfe2048._checks import Boards, Flags
from tfe2048._regrets import Regrets
from tfe2048._render import render
from tfe2048._rules import STANDARD

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["TwentyFortyEightVectorEnv"]

MOST_ENVS = 2**24


def _info(
    present: Flags, masks: NDArray[Any], scores: NDArray[Any], of_move: Mapping[str, NDArray[Any]]
) -> dict[str, Any]:
    info = {"action_mask": masks, "score": scores, **of_move}
    return info | {"_" + key: present.copy() for key in info}


def _spread(values: NDArray[Any], present: Flags) -> NDArray[Any]:
    """Gymnasium leaves zeros where an environment has nothing to say."""
    spread = np.zeros((len(present), *values.shape[1:]), values.dtype)
    spread[present] = values
    return spread


class TwentyFortyEightVectorEnv(VectorEnv[Boards, ArrayLike, NDArray[Any]]):
    """Step for step what `SyncVectorEnv` over the single environment gives, on the batch engine.

    Every array returned is new, whatever `copy` says, because that costs nothing here. There is
    no checker to disable.
    """

    metadata = _options.metadata() | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    # For pickles that have none of their own.
    _rules = STANDARD
    _regrets: Regrets | None = None

    # What `set_attr` has given: seeds for a first reset without any, and the user's attributes.
    _first_seeds: Sequence[int] = ()
    _attributes: Mapping[str, tuple[Any, ...]] = MappingProxyType({})

    def __init__(
        self,
        num_envs: int = 1,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        copy: bool = True,
        disable_env_checker: bool | None = None,
        **options: "Unpack[_options.EnvOptions]",
    ) -> None:
        self.num_envs = _checks.whole(num_envs, "num_envs", 1, MOST_ENVS)
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = _options.metadata() | {"autoreset_mode": self.autoreset_mode}
        self.render_mode = options.get("render_mode")
        native, self._rules, self.single_observation_space = _options.read(options)
        self.single_action_space = Discrete(4)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        next_step = self.autoreset_mode is AutoresetMode.NEXT_STEP
        self._games = _native.Vector(native, self.num_envs, next_step)
        self._everyone = np.ones(self.num_envs, np.bool_)
        self._regrets = _options.regrets(options, self._rules)
        # Those whose next step is a reset; only a judge needs to know.
        self._resetting = ~self._everyone
        self._is_seeded = False

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Boards, dict[str, Any]]:
        """Environment `i` gets `seed + i`, or its entry of a list.

        `options` may hold a `reset_mask`, and one `board` for all or `boards` with one for each.
        """
        options = options or {}
        _checks.refuse_unknown(options, ["reset_mask", "board", "boards"])
        chosen = np.asarray(options.get("reset_mask", self._everyone))
        if chosen.dtype != np.bool_ or chosen.shape != (self.num_envs,):
            raise ValueError(f"reset_mask must be {self.num_envs} booleans")
        if not (self._is_seeded or chosen.all()):
            raise ResetNeeded("the first reset must reset every environment")
        common, boards = _options.start(options.get("board"), self._rules), options.get("boards")
        if boards is not None and len(boards) != self.num_envs:
            raise ValueError(f"expected {self.num_envs} boards, not {len(boards)}")
        seeds = self._seeds(seed)
        positions: list[int] = np.flatnonzero(chosen).tolist()
        self._games.reset(
            [
                (
                    at,
                    seeds[at],
                    common if boards is None else _options.start(boards[at], self._rules),
                )
                for at in positions
            ]
        )
        self._is_seeded = True
        observations, masks, scores = self._games.view()
        masks[~chosen], scores[~chosen] = 0, 0
        of_move: dict[str, NDArray[Any]] = {"illegal": np.zeros(self.num_envs, np.bool_)}
        if self._regrets:
            of_move["regret"] = np.zeros(self.num_envs)
            self._resetting &= ~chosen
        return observations, _info(chosen, masks, scores, of_move)

    def _seeds(self, seed: int | Sequence[int | None] | None) -> list[int | None]:
        seeds: Sequence[int | None]
        if seed is None:
            seeds = [None] * self.num_envs
        elif isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            seeds = range(int(seed), int(seed) + self.num_envs)
        elif len(seed) == self.num_envs:
            seeds = seed
        else:
            raise ValueError(f"expected {self.num_envs} seeds, not {len(seed)}")
        if not self._is_seeded:
            fresh = self._first_seeds or self.np_random.integers(2**53, size=self.num_envs).tolist()
            seeds = [new if own is None else own for own, new in zip(seeds, fresh, strict=True)]
        return [None if own is None else _options.engine_seed(own) for own in seeds]

    def step(
        self, actions: ArrayLike
    ) -> tuple[Boards, NDArray[np.float64], Flags, Flags, dict[str, Any]]:
        if not self._is_seeded:
            raise ResetNeeded("call reset before step")
        actions = _checks.actions(actions, self.num_envs)
        regrets = self._regrets.of(self._games.boards(), actions) if self._regrets else None
        rewards, terminated, truncated, illegal = self._games.step(actions)
        of_move: dict[str, NDArray[Any]] = {"illegal": illegal}
        if regrets is not None:
            of_move["regret"] = np.where(self._resetting, 0.0, regrets)
            if self.autoreset_mode is AutoresetMode.NEXT_STEP:
                self._resetting = terminated | truncated
        final = {}
        if self.autoreset_mode is AutoresetMode.SAME_STEP:
            final = self._reset_ended(terminated | truncated, of_move)
        observations, masks, scores = self._games.view()
        info = _info(self._everyone, masks, scores, of_move) | final
        return observations, rewards, terminated, truncated, info

    def _reset_ended(self, ended: Flags, of_move: Mapping[str, NDArray[Any]]) -> dict[str, Any]:
        """Moves what the ended episodes have to say, that of their last move included, into their own info."""
        positions, (observations, masks, scores) = self._games.endings()
        if not positions:
            return {}
        self._games.reset_ended()
        last = np.empty(self.num_envs, object)
        for position, observation in zip(positions, observations, strict=True):
            last[position] = observation
        last_move = {key: values * ended for key, values in of_move.items()}
        info = _info(ended, _spread(masks, ended), _spread(scores, ended), last_move)
        for values in of_move.values():
            values[positions] = 0
        return {
            "final_obs": last,
            "_final_obs": ended,
            "final_info": info,
            "_final_info": ended.copy(),
        }

    @property
    def np_random(self) -> np.random.Generator:
        """Assigning a generator gives every environment its luck from it, from the next tile on."""
        return super().np_random

    @np_random.setter
    def np_random(self, generator: np.random.Generator) -> None:
        if self._is_seeded:
            self.set_attr("np_random", generator)
        self._first_seeds = ()
        self._np_random, self._np_random_seed = generator, -1

    def reseed(self, seed: int | None = None) -> None:
        """Gives the games new luck and keeps their boards and scores."""
        self.np_random = np.random.default_rng(seed)

    def call(self, name: str, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """Each environment's attribute, or the result of its `action_masks` or `render`."""
        if name in self._attributes:
            own = self._attributes[name]
            return tuple(value(*args, **kwargs) if callable(value) else value for value in own)
        if name in ("action_masks", "render"):
            return tuple(getattr(self, name)(*args, **kwargs))
        if name == "np_random_seed":
            return tuple(self._games.seeds())
        shared = self._shared_attributes()
        if name not in shared:
            known = ["action_masks", "render", "np_random_seed", *shared, *self._attributes]
            raise AttributeError(f"the environments have no {name!r}, only {', '.join(known)}")
        return (shared[name],) * self.num_envs

    def _shared_attributes(self) -> dict[str, Any]:
        return {
            "observation_space": self.single_observation_space,
            "action_space": self.single_action_space,
            "render_mode": self.render_mode,
            "metadata": _options.metadata(),
            "spec": self.spec,
        }

    def get_attr(self, name: str) -> tuple[Any, ...]:
        """The same as `call`, as in `SyncVectorEnv`."""
        return self.call(name)

    def set_attr(self, name: str, values: Any) -> None:
        """Sets `np_random` or an attribute of your own, to one value or a list with one for each."""
        if not isinstance(values, list | tuple):
            values = [values] * self.num_envs
        if len(values) != self.num_envs:
            raise ValueError(f"expected {self.num_envs} values, not {len(values)}")
        if name in _options.EnvOptions.__annotations__ or name in self._shared_attributes():
            raise AttributeError(f"cannot set {name}: it is fixed when the environment is made")
        if name == "np_random":
            self._first_seeds = [_checks.seed_from(generator) for generator in values]
            for position, seed in enumerate(self._first_seeds):
                self._games.reseed(position, seed)
        else:
            self._attributes = {**self._attributes, name: tuple(values)}

    def action_masks(self) -> Flags:
        """Whether each action is legal, `(num_envs, 4)`; none is on a dead board."""
        return self._games.view()[1].view(np.bool_)

    def render(self) -> tuple[Any, ...]:
        return tuple(render(board, self.render_mode) for board in self._games.boards())
