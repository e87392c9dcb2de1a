"""The regression tester, for tests that are written in Python. A failure is an AssertionError with
the explanation that `odeon test` gives. With ODEON_ACCEPT=1, goldens are written instead."""

from __future__ import annotations

import math
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ._c import ffi, lib
from ._convert import Globs, PathLike, Texts, c_text, defaults, text, yaml
from ._runtime import Callback, Lock, keep, unshared
from .errors import check, last_error, made
from .rendering import HAS_VIEW
from .scene import Scene

SetUp = Callable[[Scene], object]


def _accepts(accept: bool | None) -> bool:
    return os.environ.get("ODEON_ACCEPT") == "1" if accept is None else accept


def cases(path: PathLike) -> list[str]:
    """The names of the cases of a scene file, or of the files under a folder."""
    with unshared():
        return text(made(lib.od_suite_list(c_text(path), ffi.NULL))).splitlines()


def assert_passes(path: PathLike, set_up: SetUp | None = None, *, case: str | None = None,
                  overrides: Mapping[str, object] | None = None,
                  accept: bool | None = None) -> None:
    """As `odeon test PATH`, or for one of its `cases`. `set_up(scene)` is called before each case's
    first tick, to add controllers."""
    __tracebackhide__ = True
    running: list[Scene] = []

    def start_case(pointer: Any) -> int:
        running[:] = [Scene(keep(pointer, Lock()))]
        if set_up:
            set_up(running[0])
        return int(lib.OD_OK)

    callback, chosen = Callback(start_case), Texts([case] if case else [])
    settings = Texts(f"{key}={yaml(value)}" for key, value in (overrides or {}).items())
    suite = defaults("suite")
    suite.set_up, suite.user = lib.on_case, callback.user
    suite.check = lib.on_case_end if set_up else ffi.NULL
    suite.overrides, suite.override_count = settings.array, settings.count
    suite.only = chosen.array[0] if case else ffi.NULL
    with unshared():
        suite.view = made(lib.od_offscreen_create(ffi.NULL)) if HAS_VIEW else ffi.NULL
        if not lib.od_suite_passes(c_text(path), suite, _accepts(accept)):
            raise AssertionError(str(last_error()))


@contextmanager
def golden(scene: Scene, path: PathLike, signals: Globs = (), *, absolute: float = math.nan,
           relative: float = math.nan, every: int = 1,
           accept: bool | None = None) -> Iterator[None]:
    """Holds what the scene does inside the `with` block to a golden trace: these signals, or else
    the pose of every moving body, and all contact events."""
    __tracebackhide__ = True
    writes, globs, name = _accepts(accept), Texts(signals), Texts([os.fspath(path)])
    if not writes and not Path(path).exists():
        raise AssertionError(f"there is no golden {path}; "
                             "ODEON_ACCEPT=1 or pytest's --odeon-accept writes it")
    tolerances = ffi.new("od_signal_tolerance[]",
                         [(glob, absolute, relative) for glob in globs.array])
    recording = defaults("trace")
    recording.signals, recording.signal_count, recording.every = tolerances, globs.count, every
    recording.poses = globs.count == 0
    recording.pose_absolute, recording.pose_relative = absolute, relative
    if writes:
        Path(path).parent.mkdir(parents=True, exist_ok=True)
    setattr(recording, "save_to" if writes else "compare_with", name.array[0])
    began = scene.tick
    with scene._reference as pointer:
        trace = keep(lib.od_trace_start(pointer, recording), scene._reference.lock)
    try:
        yield
        if scene.tick == began:
            raise AssertionError(f"{path}: the scene was not stepped, so nothing was compared")
        with trace as pointer:
            check(lib.od_trace_finish(pointer))
            comparison = lib.od_trace_comparison(pointer)
            if not writes and not lib.od_comparison_matches(comparison):
                raise AssertionError(f"{path}: the run differs from its golden\n"
                                     + text(lib.od_comparison_text(comparison)))
    finally:
        trace.release()


def assert_golden(scene: Scene, seconds: float, path: PathLike, signals: Globs = (),
                  **options: Any) -> None:
    """Runs the scene under `golden`."""
    __tracebackhide__ = True
    with golden(scene, path, signals, **options):
        scene.run(seconds)
