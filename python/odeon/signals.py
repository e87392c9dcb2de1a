"""Signals: every number that can be read or set while a scene runs has one path."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from ._c import lib
from ._convert import Array, Globs, Texts, doubles, spread, text
from ._runtime import keep
from .errors import InvalidError, check

if TYPE_CHECKING:
    from .scene import Scene


class Signals:
    """The signals that some globs match, each once and in a fixed order. They are looked up only
    once, so this is the quick way to read or write them in a loop."""

    def __init__(self, scene: Scene, globs: Globs) -> None:
        self._scene = scene
        texts = Texts(globs)
        with scene._reference as pointer:
            found = lib.od_scene_match_all_signals(pointer, texts.array, texts.count)
            self._reference = keep(found, scene._reference.lock)
            self._count = int(lib.od_signal_list_count(found))

    @cached_property
    def _signals(self) -> list[Any]:
        return [lib.od_signal_list_at(self._reference.pointer, i) for i in range(self._count)]

    def __len__(self) -> int:
        return self._count

    @property
    def paths(self) -> list[str]:
        return [text(lib.od_signal_path(signal)) for signal in self._signals]

    def read(self) -> Array:
        """One whose owner has been removed reads NaN."""
        values = np.empty(len(self))
        with self._reference as signals:
            check(lib.od_signal_list_read(signals, doubles(values)))
        return values

    def write(self, values: ArrayLike) -> None:
        """Sets inputs, which hold until they are changed. One number stands for all. They are set
        in order, up to the first that refuses its value."""
        numbers = spread("values", values, (len(self),))
        if not np.isfinite(numbers).all():
            raise InvalidError(f"{self.paths[np.isfinite(numbers).argmin()]}: value must be finite")
        with self._reference:
            for signal, number in zip(self._signals, numbers.tolist()):
                check(lib.od_signal_write(signal, number))

    def set_state(self, values: ArrayLike) -> None:
        """Teleports to these values; see Scene.set_state."""
        numbers = spread("values", values, (len(self),))
        with self._reference as signals:
            check(lib.od_scene_set_state(self._scene._reference.pointer, signals, doubles(numbers)))
