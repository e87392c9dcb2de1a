"""Gymnasium's two interfaces, on one batch."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from .._convert import Array, checked
from ..batch import Batch
from ..errors import InvalidError, OdeonWarning
from ..signals import Signals
from ..viewer import Viewer
from .task import Outcome, Task

Mask = NDArray[np.bool_]
Info = dict[str, Any]


class _Episodes:
    """A task on a batch."""

    def __init__(self, task: Task, count: int, threads: int, render_mode: str | None,
                 size: tuple[int, int]) -> None:
        if render_mode not in (None, "human", "rgb_array", "depth_array"):
            raise InvalidError(f"there is no render_mode {render_mode!r}")
        self.task, self.render_mode, self.size = task, render_mode, size
        paths: list[str] = []
        self.columns = {}
        for name, globs in task.signals.items():
            own = Signals(task.scene, globs).paths
            self.columns[name] = slice(len(paths), len(paths) + len(own))
            paths += own
        self.batch = Batch(task.scene, count, task.inputs, paths, states=task.states,
                           threads=threads)
        self._see(self.batch.observe())
        self.dt = task.ticks * task.scene.time_step
        self.observation_space = spaces.Box(-np.inf, np.inf, task.observe(self.seen).shape[1:],
                                            np.float64)
        self.viewer: Viewer | None = None

    def _see(self, rows: Array) -> None:
        signals = {name: rows[:, columns] for name, columns in self.columns.items()}
        self.rows, self.seen = rows, signals | self.task.derive(signals)

    def reset(self, mask: Mask, generators: Sequence[np.random.Generator], *,
              is_seeded: bool) -> None:
        states = np.tile(self.batch.start_state, (len(mask), 1))
        for clone in np.flatnonzero(mask).tolist():
            self.task.set_up(self.batch, generators[clone], clone)
            states[clone] = self.task.start(states[clone], generators[clone])
        # From a child of the generator, whose own stream then stays as in Gymnasium.
        seeds: Any = generators[0].bit_generator
        episode = int(np.random.default_rng(seeds.jumped()).integers(2**63)) if is_seeded else None
        self.batch.strict = True
        rows = self.batch.reset(mask, states, episode=episode)
        self._see(np.where(mask[:, None], rows, self.rows))

    def step(self, given: ArrayLike) -> tuple[Outcome, Mask]:
        """Also returns which clones have diverged. Those keep the state that they had."""
        actions = checked("actions", given, (len(self.batch), *self.task.action_space.shape))
        if not np.isfinite(actions).all():
            raise InvalidError("actions must be finite")
        self.batch.strict = False
        rows = self.batch.step(self.task.act(actions), self.task.ticks)
        failed = np.zeros(len(rows), bool)
        if self.batch.failure:
            warnings.warn(f"an episode is cut short: {self.batch.failure}", OdeonWarning, 3)
            failed = self.batch.failed
            rows[failed] = self.rows[failed]
        before = self.seen
        self._see(rows)
        return self.task.judge(before, actions, self.seen), failed

    def render(self, clone: int) -> Any:
        scene = self.batch.scene(clone)
        if self.render_mode == "human":
            self.viewer = self.viewer or Viewer(scene)
            self.viewer.sync()
        elif self.render_mode:
            draw = scene.render if self.render_mode == "rgb_array" else scene.render_depth
            return draw(*self.size, **self.task.camera(self.seen, clone))
        return None

    def close(self) -> None:
        if self.viewer:
            self.viewer.close()


class Env(gymnasium.Env[Array, Array]):
    """One environment. `scene` is the scene that runs."""

    metadata: dict[str, Any] = {"render_modes": ["human", "rgb_array", "depth_array"]}

    def __init__(self, task: Callable[..., Task], render_mode: str | None = None, width: int = 480,
                 height: int = 480, **options: Any) -> None:
        self._making = task, render_mode, width, height, options
        self._episodes = _Episodes(task(**options), 1, 1, render_mode, (width, height))
        self.task, self.dt = self._episodes.task, self._episodes.dt
        self.scene = self._episodes.batch.scene(0)
        self.action_space = self.task.action_space
        self.observation_space = self._episodes.observation_space
        self.render_mode = render_mode
        self.metadata = {**self.metadata, "render_fps": round(1 / self.dt)}

    def __reduce__(self) -> tuple[Any, ...]:
        """As with Gymnasium's own environments, a copy is a new one."""
        return _make_again, self._making

    def _report(self, info: dict[str, Array]) -> tuple[Array, Info]:
        if self.render_mode == "human":
            self.render()
        seen = self._episodes.seen
        info = self.task.describe(seen) | info
        return self.task.observe(seen)[0].copy(), {key: info[key][0].item() for key in info}

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        super().reset(seed=seed)
        self._episodes.reset(np.array([True]), [self.np_random], is_seeded=seed is not None)
        return self._report({})

    def step(self, action: Array) -> tuple[Array, float, bool, bool, Info]:
        outcome, failed = self._episodes.step(np.asarray(action)[None])
        observation, info = self._report(outcome.info)
        return (observation, float(outcome.reward[0]), bool(outcome.terminated[0]), bool(failed[0]),
                info)

    def render(self) -> Any:
        return self._episodes.render(0)

    def close(self) -> None:
        self._episodes.close()


def _make_again(task: Callable[..., Task], render_mode: str | None, width: int, height: int,
                options: Info) -> Env:
    return Env(task, render_mode, width, height, **options)


def _with_masks(info: dict[str, Array], mask: Mask) -> Info:
    """Gymnasium's convention: "_KEY" says which environments have KEY."""
    is_whole = mask.all()
    return {**{key: info[key].copy() if is_whole else np.where(mask, info[key], 0) for key in info},
            **{f"_{key}": mask.copy() for key in info}}


class VectorEnv(gymnasium.vector.VectorEnv[Array, Array, Any]):
    """Many environments, which one call steps on `threads` threads. `batch` has their scenes."""

    metadata: dict[str, Any] = Env.metadata

    def __init__(self, task: Callable[..., Task], num_envs: int = 1, threads: int = 1,
                 max_episode_steps: int | None = None,
                 autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
                 render_mode: str | None = None, width: int = 480, height: int = 480,
                 **options: Any) -> None:
        self._episodes = _Episodes(task(**options), num_envs, threads, render_mode, (width, height))
        self.task, self.dt = self._episodes.task, self._episodes.dt
        self.batch = self._episodes.batch
        self.num_envs, self.render_mode = num_envs, render_mode
        self.single_action_space = self.task.action_space
        self.single_observation_space = self._episodes.observation_space
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self._mode = AutoresetMode(autoreset_mode)
        self.metadata = {**self.metadata, "autoreset_mode": self._mode,
                         "render_fps": round(1 / self.dt)}
        self._most_steps = max(max_episode_steps or 0, 0) or np.inf  # -1 is no limit, too
        self._steps = np.zeros(num_envs, int)
        self._has_ended = np.zeros(num_envs, bool)
        self._all = np.ones(num_envs, bool)
        self._generators = [seeding.np_random()[0] for _ in range(num_envs)]

    def _restart(self, mask: Mask, *, is_seeded: bool = False) -> None:
        if mask.any():
            self._episodes.reset(mask, self._generators, is_seeded=is_seeded)
            self._steps[mask] = 0
            self._has_ended = self._has_ended & ~mask

    def _report(self, info: Info, described: Mask) -> tuple[Array, Info]:
        if self.render_mode == "human":
            self.render()
        seen = self._episodes.seen
        info = _with_masks(self.task.describe(seen), described) | info
        return self.task.observe(seen).copy(), info

    def reset(self, *, seed: int | Sequence[int | None] | None = None,
              options: Info | None = None) -> tuple[Array, Info]:
        """Environment i gets the seed plus i. `options` may have a "reset_mask"."""
        mask = np.asarray((options or {}).get("reset_mask", self._all))
        seeds: Sequence[int | None] = (
            [None] * self.num_envs if seed is None else seed if isinstance(seed, Sequence)
            else range(seed, seed + self.num_envs))
        if len(seeds) != self.num_envs or mask.shape != self._all.shape or mask.dtype != bool:
            raise InvalidError(f"seeds and reset_mask need {self.num_envs} numbers or bools")
        super().reset(seed=seeds[0])
        for i, own in enumerate(seeds):
            if mask[i] and own is not None:
                self._generators[i] = seeding.np_random(own)[0]
        self._restart(mask, is_seeded=seed is not None)
        return self._report({}, mask)

    def step(self, actions: Array) -> tuple[Array, Array, Mask, Mask, Info]:
        restarts = self._has_ended
        if self._mode == AutoresetMode.DISABLED and restarts.any():
            raise InvalidError("an episode has ended, and must be reset")
        outcome, failed = self._episodes.step(actions)
        self._steps += 1
        terminated = outcome.terminated & ~restarts
        truncated = (failed | (self._steps >= self._most_steps)) & ~restarts
        info = _with_masks(outcome.info, ~restarts)
        self._has_ended = terminated | truncated
        if self._mode == AutoresetMode.SAME_STEP and self._has_ended.any():
            restarts = self._has_ended
            info = _with_masks(outcome.info, ~restarts) | self._final(outcome, restarts)
            reward = outcome.reward
        else:
            reward = np.where(restarts, 0.0, outcome.reward)
        self._restart(restarts)
        observations, info = self._report(info, self._all)
        return observations, reward, terminated, truncated, info

    def _final(self, outcome: Outcome, ended: Mask) -> Info:
        seen = self._episodes.seen
        rows, last = self.task.observe(seen).copy(), np.full(self.num_envs, None)
        for i in np.flatnonzero(ended):
            last[i] = rows[i]
        info = _with_masks(self.task.describe(seen) | outcome.info, ended)
        return {"final_obs": last, "_final_obs": ended, "final_info": info, "_final_info": ended}

    def render(self) -> Any:
        """A picture of each environment. A window shows the first."""
        if self.render_mode in (None, "human"):
            return self._episodes.render(0)
        return tuple(map(self._episodes.render, range(self.num_envs)))

    def close_extras(self, **options: Any) -> None:
        self._episodes.close()


def register(name: str, task: Callable[..., Task], **spec: Any) -> None:
    """For gymnasium.make and make_vec, whose other arguments go to `task`. `spec` is such as
    max_episode_steps=1000."""
    gymnasium.register(name, entry_point="odeon.gym:Env", vector_entry_point="odeon.gym:VectorEnv",
                       kwargs={"task": task}, **spec)
