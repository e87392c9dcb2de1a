"""What an environment is made of."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .._convert import Array, Globs
from ..batch import Batch
from ..scene import Scene

# The values of a task's signals by its names for them, with a row for each environment.
Seen = dict[str, Array]


class Outcome(NamedTuple):
    """Each array has one entry for each environment."""

    reward: Array
    terminated: NDArray[np.bool_]
    info: dict[str, Array]


class Task(ABC):
    """The rules of an environment, on arrays with a row for each. One task serves both Env and
    VectorEnv. A subclass sets these attributes in its constructor."""

    scene: Scene
    action_space: spaces.Box
    ticks: int  # for each action
    inputs: Globs  # that `act` sets
    signals: Mapping[str, Globs]  # that `observe` and `judge` need, under any names
    states: Globs = ()  # that `start` sets; see Scene.set_state

    def set_up(self, batch: Batch, generator: np.random.Generator, clone: int) -> None:
        """Called before each of a clone's episodes, to give it its own masses, say."""

    def start(self, state: Array, generator: np.random.Generator) -> Array:
        """One environment's first state, from the scene's own."""
        return state

    def act(self, actions: Array) -> Array:
        """The rows of inputs for rows of actions."""
        return actions

    def derive(self, seen: Seen) -> Seen:
        """Further entries for `seen`, so that what several methods need is worked out once."""
        return {}

    @abstractmethod
    def observe(self, seen: Seen) -> Array:
        """The rows of observations."""

    @abstractmethod
    def judge(self, before: Seen, actions: Array, after: Seen) -> Outcome:
        """The rewards for a step, and which episodes it ends."""

    def describe(self, seen: Seen) -> dict[str, Array]:
        """The info that both a reset and a step give."""
        return {}

    def camera(self, seen: Seen, clone: int) -> dict[str, Any]:
        """Arguments for Scene.render."""
        return {}
