"""Batches: many clones of one scene, which one call steps side by side."""

from __future__ import annotations

import time
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._c import ffi, lib
from ._convert import (Array, Globs, Texts, c_text, checked, count, defaults, doubles, optional,
                       spread, text)
from ._member import listed
from ._runtime import Lock, Reference, keep
from .errors import Error, InvalidError, check, last_error
from .scene import Scene
from .signals import Signals

_SHORT_RUN = 32  # ticks that one call may always take
_LONGEST_STRETCH = 0.05  # s without a look at the interpreter's signals


def _paths(batch: Any, count_of: Any, path_of: Any) -> list[str]:
    return [text(path) for path in listed(count_of, path_of)(batch)]


class Batch:
    """Arrays have a row for each clone, and a column for each path in `inputs`, `observations` or
    `states`. Each clone has its own noise in each episode. The count of threads changes no result.

    A clone that diverges or refuses its row stops, and the others carry on. The call then raises,
    or with `strict=False` gives NaN for that clone; see `failed`.
    """

    def __init__(self, scene: Scene, count: int, inputs: Globs = (), observations: Globs = (), *,
                 states: Globs = (), threads: int = 1, strict: bool = True) -> None:
        rows = Texts(inputs), Texts(observations), Texts(states)
        batch = defaults("batch")
        batch.count, batch.threads = count, threads
        batch.inputs, batch.observations, batch.states = (row.array for row in rows)
        batch.input_count, batch.observation_count, batch.state_count = (row.count for row in rows)
        with scene._reference as original:
            self._reference = keep(lib.od_batch_create(original, batch), Lock())
        with self._reference as batch:
            self.inputs = _paths(batch, lib.od_batch_input_count, lib.od_batch_input_path)
            self.observations = _paths(batch, lib.od_batch_observation_count,
                                       lib.od_batch_observation_path)
            self.states = _paths(batch, lib.od_batch_state_count, lib.od_batch_state_path)
        self.strict = strict
        self.failure: Error | None = None  # of the first clone that failed in the latest call
        self.start_state = scene.read(self.states)  # the row of `states` that a plain reset gives
        self._count = count
        self._input_shape = count, len(self.inputs)
        self._state_shape = count, len(self.states)
        self._scenes: dict[int, Scene] = {}
        self._views: list[Reference] = []
        self._seen = np.empty((count, len(self.observations)))
        self.observe()

    def __len__(self) -> int:
        return self._count

    def __reduce__(self) -> str:
        raise TypeError("a batch cannot be copied or pickled")

    def scene(self, clone: int) -> Scene:
        """One of the clones, to read, render or change between calls."""
        if clone not in self._scenes:
            with self._reference as batch:
                reference = keep(lib.od_batch_scene(batch, clone), self._reference.lock)
            self._scenes[clone] = Scene(reference, views=self._views)
        return self._scenes[clone]

    @property
    def failed(self) -> NDArray[np.bool_]:
        """Whether each clone failed in its latest step or reset."""
        with self._reference as batch:
            return np.array([lib.od_batch_status(batch, i) != lib.OD_OK for i in range(len(self))])

    def _mask(self, mask: ArrayLike | None) -> Any:
        if mask is None:
            return ffi.NULL
        if np.asarray(mask).dtype != np.bool_:
            raise InvalidError("mask must hold True or False for each clone")
        return ffi.from_buffer("bool[]", checked("mask", mask, (len(self),)).astype(np.bool_))

    def _run(self, job: Any, *arguments: Any) -> Array:
        with self._reference as batch:
            status = job(batch, *arguments, doubles(self._seen))
            self.failure = last_error() if status else None
            check(status if self.strict else lib.OD_OK)
            return self._seen.copy()

    def step(self, inputs: ArrayLike | None = None, ticks: int = 1) -> Array:
        """Gives each clone its inputs, runs it, and returns its observations."""
        rows = optional("inputs", inputs, self._input_shape)
        left, stretch = count("ticks", ticks, 2**64), _SHORT_RUN
        while left > stretch:
            began = time.monotonic()
            self._run(lib.od_batch_step, stretch, rows)
            left, rows = left - stretch, ffi.NULL
            stretch *= 2 if time.monotonic() - began < _LONGEST_STRETCH else 1
        return self._run(lib.od_batch_step, left, rows)

    def observe(self) -> Array:
        return self.step(ticks=0)

    def reset(self, mask: ArrayLike | None = None, states: ArrayLike | None = None, *,
              episode: int | None = None) -> Array:
        """Returns the clones that `mask` chooses, or all, to their start, and then sets them to
        their rows of `states`. `episode` numbers every clone's next episode, and so decides its
        noise. Returns the observations, which for the other clones are the latest ones."""
        chosen, rows = self._mask(mask), optional("states", states, self._state_shape)
        if episode is not None:
            with self._reference as batch:
                check(lib.od_batch_set_next_episode(batch, count("episode", episode, 2**64)))
        return self._run(lib.od_batch_reset_where, chosen, rows)

    def __getitem__(self, glob: str) -> Array:
        """Any signals, as one column for a path and as rows for a glob."""
        rows = np.array([self.scene(i).read(glob) for i in range(len(self))])
        return rows if "*" in glob else rows[:, 0]

    def __setitem__(self, glob: str, values: ArrayLike) -> None:
        self.set(glob, values)

    def set(self, glob: str, values: ArrayLike, mask: ArrayLike | None = None) -> None:
        """Sets inputs such as "dog/trunk.mass", "dog/*.kp" or "materials.rubber.friction", which
        resets keep. `values` has a row for each clone, or a number for each, or is one number."""
        paths = Signals(self.scene(0), glob).paths
        if np.ndim(values) < 2:
            columns = np.tile(spread(glob, values, (len(self),)), (len(paths), 1))
        else:
            columns = np.ascontiguousarray(checked(glob, values, (len(self), len(paths))).T)
        chosen = self._mask(mask)
        with self._reference as batch:
            for path, column in zip(paths, columns):
                check(lib.od_batch_set_parameter(batch, c_text(path), chosen, doubles(column)))
