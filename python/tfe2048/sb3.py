"""The vector environment as Stable-Baselines3 wants it."""

import time
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import ArrayLike, NDArray
from stable_baselines3.common.vec_env import VecEnv

from tfe2048 import _checks
from tfe2048._checks import Boards, Flags
from tfe2048._options import EnvOptions
from tfe2048.vector import TwentyFortyEightVectorEnv

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["TwentyFortyEightVecEnv"]

_Indices: TypeAlias = int | Iterable[int] | None


class TwentyFortyEightVecEnv(VecEnv):  # type: ignore[misc, unused-ignore]
    """A `VecEnv` with action masks. Observations are flat unless `observation` says otherwise.

    It reports each episode's reward and length as `VecMonitor` does, so training logs them.
    """

    def __init__(self, num_envs: int = 1, **options: "Unpack[EnvOptions]") -> None:
        options.setdefault("observation", "flat")
        self._env = TwentyFortyEightVectorEnv(num_envs, AutoresetMode.SAME_STEP, **options)
        self._actions: ArrayLike = []
        self._returns = np.zeros(num_envs)
        self._lengths = np.zeros(num_envs, np.int64)
        self._started = time.monotonic()
        super().__init__(
            num_envs, self._env.single_observation_space, self._env.single_action_space
        )

    def reset(self) -> Boards:
        for options in self._options:
            _checks.refuse_unknown(options, ["board"])
        boards = [options.get("board") for options in self._options]
        observations, _ = self._env.reset(seed=self._seeds, options={"boards": boards})
        self._reset_seeds()
        self._reset_options()
        self._returns[:], self._lengths[:] = 0, 0
        return observations

    def step_async(self, actions: ArrayLike) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Boards, NDArray[np.float32], Flags, list[dict[str, Any]]]:
        observations, rewards, terminated, truncated, info = self._env.step(self._actions)
        ended = terminated | truncated
        self._returns += rewards
        self._lengths += 1
        seconds = round(time.monotonic() - self._started, 6)
        infos: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        for position in np.flatnonzero(ended):
            infos[position] = {
                "terminal_observation": info["final_obs"][position],
                "TimeLimit.truncated": not terminated[position],
                "score": int(info["final_info"]["score"][position]),
                "episode": {
                    "r": float(self._returns[position]),
                    "l": int(self._lengths[position]),
                    "t": seconds,
                },
            }
        self._returns[ended], self._lengths[ended] = 0, 0
        return observations, rewards.astype(np.float32), ended, infos

    def close(self) -> None:
        self._env.close()

    def get_images(self) -> list[Any]:
        return list(self._env.render())

    def get_attr(self, attr_name: str, indices: _Indices = None) -> list[Any]:
        return [getattr(self._env, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: _Indices = None) -> None:
        raise AttributeError(
            f"cannot set {attr_name}: options are fixed when the environment is made"
        )

    def env_method(
        self, method_name: str, *args: Any, indices: _Indices = None, **kwargs: Any
    ) -> list[Any]:
        if method_name not in ("action_masks", "render"):
            raise AttributeError(f"{method_name} cannot be called for single games of the batch")
        answers = getattr(self._env, method_name)(*args, **kwargs)
        return [answers[position] for position in self._get_indices(indices)]

    def env_is_wrapped(self, wrapper_class: type, indices: _Indices = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]
