"""The viewer's window, following a loop that a script runs."""

from __future__ import annotations

import math
import threading
import time
from typing import TYPE_CHECKING, Any

from ._c import ffi, lib
from ._convert import Texts, c_text, defaults
from ._runtime import Callback, keep
from .body import Body
from .errors import BusyError, check, made
from .rendering import require_view

if TYPE_CHECKING:
    from .scene import Scene

_FRAME = 1 / 60  # s
_LONGEST_LAG = 0.1  # s that a loop may fall behind, and then make up


class Viewer:
    """A window with all the keys of `odeon view`. The script steps the scene, and calls `sync`.

        with odeon.Viewer(scene) as viewer:
            while viewer.sync():
                scene.step()
    """

    def __init__(self, scene: Scene, title: str = "Odeon", *, real_time: bool = True) -> None:
        require_view()
        if threading.current_thread() is not threading.main_thread():
            raise BusyError("a window belongs to the main thread")
        self._scene, self._real_time = scene, real_time
        self._drawn_at = -math.inf
        self._synced = time.monotonic(), scene.time
        updates: list[Any] = []
        self._updates, self._on_update = updates, Callback(updates.append)
        window, kept = defaults("window"), Texts(title)
        window.title, window.vsync = kept.array[0], False
        with scene._reference as pointer:
            director = made(lib.od_director_create(made(lib.od_window_create(window))))
            self._director = keep(director, scene._reference.lock)
            self._viewer = keep(lib.od_viewer_create(director, ffi.NULL), scene._reference.lock)
            check(lib.od_director_switch_stage(director, lib.OD_STAGE_PHYSICS, False))
            check(lib.od_director_set_frame_rate(director, 0))
            check(lib.od_director_push(director, pointer, ffi.NULL))
            made(lib.od_bus_subscribe(lib.od_director_bus(director), lib.OD_BEFORE_UPDATE,
                                      lib.on_message, self._on_update.user))
        self._draw()

    def __enter__(self) -> Viewer:
        return self

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        self.close()

    @property
    def is_open(self) -> bool:
        return bool(self._director.pointer)

    def close(self) -> None:
        self._viewer.release()
        self._director.release()

    def follow(self, body: Body | str | None) -> None:
        """Has the camera chase a body. None goes back to orbiting."""
        with self._viewer as viewer:
            check(lib.od_viewer_follow(viewer, Body._pointer(self._scene, body)))

    def plot(self, glob: str) -> None:
        with self._viewer as viewer:
            check(lib.od_viewer_plot(viewer, c_text(glob)))

    def _draw(self) -> bool:
        """Returns whether the simulation is to go on, which it is not while the user pauses it."""
        self._updates.clear()
        with self._director as director:
            while self._director.lock.warnings:
                lib.od_viewer_warn(self._viewer.pointer,
                                   c_text(self._director.lock.warnings.popleft()))
            check(lib.od_director_frame(director))
            lib.od_bus_send(lib.od_director_bus(director),
                            lib.OD_PRE_FRAME if self._updates else lib.OD_PAUSE, ffi.NULL)
            has_ended = lib.od_director_has_ended(director)
        self._drawn_at = time.monotonic()
        if has_ended:
            self.close()
        return bool(self._updates)

    def _due(self) -> float:
        """When the clock will have caught up with the scene."""
        then, simulated = self._synced
        speed = lib.od_director_time_scale(self._director.pointer)
        if not self._real_time or speed <= 0:
            return 0
        return float(then + max(self._scene.time - simulated, 0) / speed)

    def sync(self) -> bool:
        """Takes input and draws, at most 60 times a second. It waits while the user pauses, and
        with `real_time` until the clock has caught up with the scene. False once it is closed."""
        goes_on = True
        while self.is_open:
            now = time.monotonic()
            if now >= self._drawn_at + _FRAME:
                goes_on = self._draw()
            elif not goes_on or lib.od_director_is_paused(self._director.pointer):
                time.sleep(self._drawn_at + _FRAME - now)
                continue
            elif now < self._due():
                time.sleep(max(min(self._due(), self._drawn_at + _FRAME) - now, 0))
            if goes_on and self.is_open and time.monotonic() >= self._due():
                self._synced = max(self._due(), now - _LONGEST_LAG), self._scene.time
                break
        return self.is_open
