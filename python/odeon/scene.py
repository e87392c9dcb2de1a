"""Scenes: loading, stepping, signals and snapshots."""

from __future__ import annotations

import math
import os
import weakref
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import building, rendering
from ._c import ffi, lib
from ._convert import (Array, Globs, PathLike, Texts, c_text, c_vector, count, defaults, spread,
                       vector, yaml)
from ._member import Member, Members, listed, models
from ._runtime import Callback, Lock, Reference, keep, require_callable, unshared
from .actuator import Actuator
from .body import Body, list_contacts
from .errors import InvalidError, UnsupportedError, check, last_error, made
from .joint import Joint
from .message import Message, Subscription, Topic
from .query import Query
from .robot import Robot
from .sensor import Sensor
from .signals import Signals
from .vehicle import Vehicle


class Snapshot:
    """All that affects a scene's next tick, but for what Python's own objects hold."""

    def __init__(self, scene: Scene) -> None:
        with scene._reference as pointer:
            self._reference = keep(lib.od_snapshot_create(pointer), scene._reference.lock)
            self.tick = int(lib.od_snapshot_tick(self._reference.pointer))


class Scene:
    """Bodies, joints, robots, vehicles and sensors, with the clock that moves them; `load` makes
    one. Any thread may use it, and while one does, the others wait."""

    def __init__(self, reference: Reference, duration: float = math.nan,
                 views: list[Reference] | None = None) -> None:
        """Scenes that are given a list of `views` are a batch's, and share it."""
        self._reference = reference
        self._views = [] if views is None else views
        self._is_in_batch = views is not None
        self._callbacks: dict[Hashable, Callback] = {}
        self.duration = duration  # as its file has it, in seconds
        if rendering.HAS_VIEW and not self._is_in_batch:
            with reference as scene:
                check(lib.od_scene_use_view(scene, rendering.offscreen_view(self)))

    def __repr__(self) -> str:
        return f"<Scene of {len(self.bodies)} bodies at {self.time:g} s>"

    def __copy__(self) -> Scene:
        return self.clone()

    def __deepcopy__(self, memo: object) -> Scene:
        return self.clone()

    def __reduce__(self) -> str:
        raise TypeError("a scene cannot be pickled; load it in each process")

    def _read(self, read: Any) -> Any:
        with self._reference as scene:
            return read(scene)

    def _new_callback(self, function: Callable[..., object]) -> Callback:
        """The function gets the scene first. It holds it weakly, which saves a cycle."""
        if self._is_in_batch:
            raise UnsupportedError("a batch's scene takes no callbacks, since its threads run "
                                   "without the interpreter")
        scene = weakref.ref(self)
        return Callback(lambda *arguments: function(scene(), *arguments))

    def step(self, ticks: int = 1) -> None:
        """Other threads run meanwhile. A callback's exception ends it with that tick."""
        left = ffi.new("uint64_t *", count("ticks", ticks, 2**64))
        while left[0]:
            with self._reference as scene:
                check(lib.odpy_step(scene, left))

    def run(self, seconds: float | None = None) -> None:
        """Steps for the nearest count of ticks, or up to the `duration` of the scene's file."""
        if seconds is None:
            seconds = max(self.duration - self.time, 0)
        if not 0 <= seconds < math.inf:
            raise InvalidError(f"seconds must be finite and not negative, not {seconds}")
        self.step(math.floor(seconds / self.time_step + 0.5))

    @property
    def time(self) -> float:
        return float(self._read(lib.od_scene_time))

    @property
    def tick(self) -> int:
        return int(self._read(lib.od_scene_tick))

    @property
    def time_step(self) -> float:
        return float(self._read(lib.od_scene_time_step))

    @property
    def hash(self) -> str:
        """Of the state, as `odeon run` prints it."""
        return f"{self._read(lib.od_scene_hash):016x}"

    @property
    def energy(self) -> float:
        """Kinetic and gravitational, in joules."""
        return float(self._read(lib.od_scene_energy))

    @property
    def gravity(self) -> Array:
        return vector(self._read(lib.od_scene_gravity))

    @gravity.setter
    def gravity(self, value: ArrayLike) -> None:
        with self._reference as scene:
            check(lib.od_scene_set_gravity(scene, c_vector("gravity", value)))

    @property
    def seed(self) -> int:
        """Of the sensors' noise."""
        return int(self._read(lib.od_scene_seed))

    @seed.setter
    def seed(self, value: int) -> None:
        with self._reference as scene:
            lib.od_scene_set_seed(scene, count("seed", value, 2**64))

    @property
    def bodies(self) -> Mapping[str, Body]:
        return Members(self, Body, listed(lib.od_scene_body_count, lib.od_scene_body))

    @property
    def joints(self) -> Mapping[str, Joint]:
        return Members(self, Joint, listed(lib.od_scene_joint_count, lib.od_scene_joint))

    @property
    def robots(self) -> Mapping[str, Robot]:
        return Members(self, Robot, models(lib.od_model_robot))

    @property
    def vehicles(self) -> Mapping[str, Vehicle]:
        return Members(self, Vehicle, models(lib.od_model_vehicle))

    @property
    def sensors(self) -> Mapping[str, Sensor]:
        return Members(self, Sensor, models(lib.od_model_sensor))

    @property
    def actuators(self) -> Mapping[str, Actuator]:
        return Members(self, Actuator, models(lib.od_model_actuator))

    add_body = building.add_body
    add_joint = building.add_joint
    render = rendering.render
    render_depth = rendering.render_depth

    def __getitem__(self, path: str) -> float:
        name = c_text(path)
        with self._reference as scene:
            value: float = lib.od_scene_read(scene, name)
            if math.isnan(value) and not lib.od_scene_signal(scene, name):
                raise last_error()
        return value

    def __setitem__(self, path: str, value: float) -> None:
        with self._reference as scene:
            check(lib.od_scene_write(scene, c_text(path), value))

    def __contains__(self, path: str) -> bool:
        with self._reference as scene:
            return bool(lib.od_scene_has_signal(scene, c_text(path)))

    def signals(self, globs: Globs, *more: str) -> Signals:
        return Signals(self, [*([globs] if isinstance(globs, str) else globs), *more])

    def read(self, globs: Globs, *more: str) -> Array:
        """The signals that match, in the order of `signals(...).paths`."""
        return self.signals(globs, *more).read()

    def write(self, globs: Globs, values: ArrayLike) -> None:
        Signals(self, globs).write(values)

    def set_state(self, state: Mapping[str, ArrayLike]) -> None:
        """Teleports to a state, such as {"dog/*.q": angles, "dog.position.z": 0.4}.

        It can give bodies' position, quaternion or rpy, velocity and angular_velocity, and joints'
        q and qd. A body takes along all that joints tie to it."""
        values: dict[str, float] = {}
        for glob, given in state.items():
            paths = Signals(self, glob).paths
            values.update(zip(paths, spread(glob, given, (len(paths),))))
        Signals(self, values).set_state(list(values.values()))

    def contacts(self) -> NDArray[np.void]:
        """A record for each contact point, with the bodies' names `a` and `b`, `position`, `normal`
        (from a to b), `depth`, `approach_speed`, `normal_force` and `friction_force` (on b)."""
        with self._reference as scene:
            return list_contacts(scene, ffi.NULL)

    def query(self, *, ignore: Body | str | None = None, categories: Iterable[str] | None = None,
              triggers: bool = False) -> Query:
        """For raycasts, sweeps and overlaps, among all bodies or those of some categories."""
        return Query(self, ignore, categories, triggers)

    def subscribe(self, topic: Topic, handler: Callable[[Message], object], *,
                  subject: Member | str | None = None, priority: int = 0) -> Subscription:
        """Calls `handler(message)` from inside the tick: for all messages of a topic, or for those
        about one body, joint or sensor. Lower priorities hear first."""
        return Subscription(self, topic, handler, subject, priority)

    def set_pair_filter(self, may_touch: Callable[[Body, Body], bool] | None) -> None:
        """It is asked on each tick about each pair of nearby bodies, and may only read."""
        with self._reference as scene:
            if may_touch is None:
                lib.od_scene_set_pair_filter(scene, ffi.NULL, ffi.NULL)
                self._callbacks.pop("pair filter", None)
                return
            require_callable("the filter", may_touch)
            ask = may_touch
            callback = self._new_callback(lambda owner, a, b: ask(Body(owner, a), Body(owner, b)))
            self._callbacks["pair filter"] = callback
            lib.od_scene_set_pair_filter(scene, lib.on_pair, callback.user)

    def snapshot(self) -> Snapshot:
        return Snapshot(self)

    def restore(self, snapshot: Snapshot) -> None:
        """What was added since leaves, and what was removed comes back."""
        if snapshot._reference.lock is not self._reference.lock:
            raise InvalidError("the snapshot is of another scene")
        with self._reference as scene:
            check(lib.od_scene_restore(scene, snapshot._reference.pointer))

    def mark_start(self) -> None:
        """Makes the present state the one that `reset` returns to."""
        with self._reference as scene:
            check(lib.od_scene_mark_start(scene))

    def reset(self) -> None:
        with self._reference as scene:
            check(lib.od_scene_reset(scene))

    def clone(self) -> Scene:
        """A scene that continues bit-identically. It gets no callbacks."""
        with self._reference as scene:
            reference = keep(lib.od_scene_clone(scene), Lock())
        return Scene(reference, self.duration)


def load(source: PathLike | Mapping[str, Any], overrides: Mapping[str, object] | None = None, *,
         threads: int = 1, visuals: bool = True, folder: PathLike = "", keyframe: str | None = None,
         xacro: bool = False) -> Scene:
    """Loads a scene file, a URDF or MJCF file, or a dictionary with a scene file's keys, whose own
    files are sought from `folder`. `overrides` are as for --set: {"world.step": 0.001}.
    `visuals=False` skips what is only drawn. `keyframe` and `xacro` are as for `odeon run`."""
    settings = Texts(f"{path}={yaml(value)}" for path, value in (overrides or {}).items())
    options = defaults("document")
    options.overrides, options.override_count = settings.array, settings.count
    options.threads, options.visuals = count("threads", threads), visuals
    chosen = Texts([keyframe] if keyframe else [])
    options.keyframe, options.xacro = chosen.array[0] if keyframe else ffi.NULL, xacro
    loading = unshared()
    with loading:
        if isinstance(source, Mapping):
            document = lib.od_document_parse(c_text(yaml({"odeon": 1, **source})),
                                             c_text(os.path.join(folder, "<dictionary>")), options)
        else:
            document = lib.od_document_load(c_text(source), options)
        reference = keep(lib.od_document_scene(made(document)), loading.lock)
        duration = lib.od_document_duration(document)
    return Scene(reference, duration)
