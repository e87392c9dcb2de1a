"""Ownership, threads and callbacks: what makes every use of the library safe.

cffi releases the GIL in each call, but a scene and all that is in it belong to one thread at a
time. So they share a Lock, and each use of one of them is a `with` block on its Reference.
"""

from __future__ import annotations

import itertools
import sys
import threading
import warnings
import weakref
from collections import deque
from collections.abc import Callable
from types import FrameType, TracebackType
from typing import Any

from ._c import ffi, lib
from .errors import InvalidError, OdeonWarning, made

_enter, _leave, _on_warning = lib.odpy_enter, lib.odpy_leave, ffi.addressof(lib, "on_warning")

# By thread: what happened below a call, and is delivered when that returns.
_warnings: dict[int, list[str]] = {}
_exceptions: dict[int, BaseException] = {}

# Python drops what a finaliser raises, so a Ctrl-C that lands in one waits for the next call.
_interrupted: set[int] = set()


class Lock:
    """Guards the counted objects of one scene or batch. One that is dropped while another thread
    has the lock is left for that thread to release, so that a finaliser never waits."""

    def __init__(self) -> None:
        self.mutex = threading.RLock()
        self.dropped: list[Any] = []
        self.warnings: deque[str] = deque(maxlen=100)  # the latest, for a viewer to show

    def release_dropped(self) -> None:
        while self.dropped and self.mutex.acquire(blocking=False):
            try:
                _enter(_on_warning)
                try:
                    while self.dropped:
                        lib.od_release(self.dropped.pop())
                finally:
                    _leave()
            finally:
                self.mutex.release()


class Reference:
    """Retains an object of the library. Entering it takes the lock, opens an autorelease pool and
    gives the pointer. Leaving it delivers the warnings, and any callback's exception."""

    __slots__ = ("pointer", "lock")

    def __init__(self, pointer: Any, lock: Lock) -> None:
        self.pointer = pointer
        self.lock = lock
        lib.od_retain(pointer)

    def __del__(self, is_finalizing: Callable[[], bool] = sys.is_finalizing) -> None:
        try:
            if self.pointer and not is_finalizing():
                self.release()
        except KeyboardInterrupt:
            _interrupted.add(threading.get_ident())

    def release(self) -> None:
        pointer, self.pointer = self.pointer, ffi.NULL
        self.lock.dropped.append(pointer)
        self.lock.release_dropped()

    def __enter__(self) -> Any:
        if _interrupted and threading.get_ident() in _interrupted:
            _interrupted.clear()
            raise KeyboardInterrupt
        self.lock.mutex.acquire()
        try:
            _enter(_on_warning)
        except KeyboardInterrupt:
            self.__exit__(None, None, None)
            raise
        return self.pointer

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        lock = self.lock
        try:  # Ctrl-C is noticed as a call into C returns
            _leave()
        finally:
            lock.mutex.release()
        if lock.dropped:
            lock.release_dropped()
        if _warnings or _exceptions:
            _deliver(lock)


def unshared() -> Reference:
    """For calls that make an object which is in no scene yet."""
    return Reference(ffi.NULL, Lock())


def keep(pointer: Any, lock: Lock) -> Reference:
    """Retains what a call returned, or raises its failure."""
    return Reference(made(pointer), lock)


def live_object_count(kind: str | None = None) -> int:
    """Of the library's objects on all threads, for finding leaks."""
    return int(lib.od_live_object_count(kind.encode() if kind else ffi.NULL))


def _depth_of_caller() -> int:
    frame: FrameType | None = sys._getframe(1)
    depth = 1
    while frame and frame.f_globals.get("__name__", "").startswith("odeon."):
        frame, depth = frame.f_back, depth + 1
    return depth


def _deliver(lock: Lock) -> None:
    thread = threading.get_ident()
    try:
        for text in _warnings.pop(thread, []):
            lock.warnings.append(text)
            warnings.warn(text, OdeonWarning, stacklevel=_depth_of_caller())
    finally:
        if thread in _exceptions:
            raise _exceptions.pop(thread)


class Callback:
    """A function that C calls by a number. Once this object is gone, those calls do nothing."""

    _numbers = itertools.count(1)

    def __init__(self, function: Callable[..., Any]) -> None:
        number = next(self._numbers)
        self.function = function
        self.user = ffi.cast("void *", number)
        _callbacks[self.user] = self


_callbacks: weakref.WeakValueDictionary[Any, Callback] = weakref.WeakValueDictionary()


def require_callable(name: str, function: object) -> None:
    if not callable(function):
        raise InvalidError(f"{name} must be callable, not {type(function).__name__}")


def _call(user: Any, default: Any, *arguments: Any) -> Any:
    callback = _callbacks.get(user)
    if callback is None or threading.get_ident() in _exceptions:
        return default
    return callback.function(*arguments)


def _keep_exception(kind: object, error: BaseException, traceback: TracebackType) -> None:
    _exceptions.setdefault(threading.get_ident(), error.with_traceback(traceback))
    lib.odpy_stop()


def on_warning(text: Any, user: Any) -> None:
    message = ffi.string(text).decode(errors="replace")
    _warnings.setdefault(threading.get_ident(), []).append(message)


def on_message(message: Any, user: Any) -> None:
    _call(user, None, message)


def on_control(robot: Any, period: float, user: Any) -> None:
    _call(user, None, robot, period)


def on_pair(a: Any, b: Any, user: Any) -> bool:
    return bool(_call(user, True, a, b))


def on_case(scene: Any, path: Any, user: Any) -> int:
    return int(_call(user, lib.OD_INVALID, scene))


def on_case_end(scene: Any, path: Any, user: Any) -> int:
    """A case whose callbacks an exception has silenced must not pass, or become a golden."""
    return int(lib.OD_INVALID if threading.get_ident() in _exceptions else lib.OD_OK)


for _function in (on_warning, on_message, on_control):
    ffi.def_extern(onerror=_keep_exception)(_function)
ffi.def_extern(error=True, onerror=_keep_exception)(on_pair)
for _hook in (on_case, on_case_end):
    ffi.def_extern(error=lib.OD_INVALID, onerror=_keep_exception)(_hook)
