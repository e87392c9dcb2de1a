"""Rigid bodies."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._c import ffi, lib
from ._convert import (Array, Pose, PoseLike, c_pose, c_vector, checked, frozen, pose,
                       struct_dtype, text, vector, with_body_names)
from ._member import Member
from .errors import check, last_error
from .shape import Shape

MOTIONS = {"dynamic": lib.OD_DYNAMIC, "static": lib.OD_STATIC, "kinematic": lib.OD_KINEMATIC}

_CONTACT_ROW = struct_dtype("odpy_contact_row", {
    "a": np.uintp, "b": np.uintp, "point.position": "3f8", "point.normal": "3f8",
    "point.depth": "f8", "point.approach_speed": "f8", "point.normal_force": "f8",
    "point.friction_force": "3f8",
})


def list_contacts(scene: Any, body: Any) -> NDArray[np.void]:
    found = lib.odpy_list_contacts(scene, body, ffi.NULL, 0)
    rows = np.empty(max(found, 0), _CONTACT_ROW)
    buffer = ffi.from_buffer("odpy_contact_row[]", rows.view(np.uint8))
    if found < 0 or lib.odpy_list_contacts(scene, body, buffer, found) < 0:
        raise last_error()
    return with_body_names(rows, "a", "b")


class Gap(NamedTuple):
    """Where two bodies come closest. The distance is negative for an overlap."""

    distance: float
    point_a: Array
    point_b: Array
    normal: Array


class Body(Member):
    """A rigid body, or a robot's link. Vectors are in world axes. The arrays that it gives are
    read-only copies, so assign a whole vector to change one."""

    _kind = "body"
    _name_of, _scene_of = lib.od_body_name, lib.od_body_scene
    _find, _remove = lib.od_scene_find_body, lib.od_body_remove

    def _vector(self, read: Any) -> Array:
        with self._present() as body:
            return vector(read(body))

    def _call(self, function: Any, *arguments: Any) -> None:
        with self._present() as body:
            check(function(body, *arguments))

    @property
    def motion(self) -> str:
        """One of "dynamic", "static" and "kinematic"."""
        with self._present() as body:
            return list(MOTIONS)[int(lib.od_body_motion(body))]

    @property
    def pose(self) -> Pose:
        """Setting it teleports the body: nothing is swept."""
        with self._present() as body:
            return pose(lib.od_body_pose(body))

    @pose.setter
    def pose(self, value: PoseLike) -> None:
        self._call(lib.od_body_set_pose, c_pose(value))

    @property
    def position(self) -> Array:
        return self._vector(lib.od_body_position)

    @position.setter
    def position(self, value: ArrayLike) -> None:
        self._call(lib.od_body_set_pose, c_pose((value, self.quaternion)))

    @property
    def quaternion(self) -> Array:
        """(w, x, y, z)."""
        return self.pose.quaternion

    @quaternion.setter
    def quaternion(self, value: ArrayLike) -> None:
        self._call(lib.od_body_set_pose, c_pose((self.position, value)))

    @property
    def velocity(self) -> Array:
        """Of the frame's origin."""
        return self._vector(lib.od_body_velocity)

    @velocity.setter
    def velocity(self, value: ArrayLike) -> None:
        self._call(lib.od_body_set_velocity, c_vector("velocity", value))

    @property
    def angular_velocity(self) -> Array:
        return self._vector(lib.od_body_angular_velocity)

    @angular_velocity.setter
    def angular_velocity(self, value: ArrayLike) -> None:
        self._call(lib.od_body_set_angular_velocity, c_vector("angular_velocity", value))

    @property
    def center_of_mass(self) -> Array:
        """In the world, together with the parts that move with it."""
        return self._vector(lib.od_body_center_of_mass)

    @property
    def mass(self) -> float:
        """Its own, without its parts'. Setting it scales the inertia too."""
        with self._present() as body:
            return float(lib.od_body_own_mass(body).mass)

    @mass.setter
    def mass(self, value: float) -> None:
        with self._present():
            self.scene[f"{self.name}.mass"] = value

    @property
    def inertia(self) -> Array:
        """Its own, about its centre of mass and in its axes."""
        with self._present() as body:
            mass = lib.od_body_own_mass(body)
            return frozen(np.array([vector(getattr(mass.inertia, axis)) for axis in "xyz"]))

    @inertia.setter
    def inertia(self, value: ArrayLike) -> None:
        with self._present() as body:
            mass = lib.od_body_own_mass(body)
            mass.inertia = checked("inertia", value, (3, 3)).tolist()
            check(lib.od_body_set_own_mass(body, mass))

    def _colliders(self, body: Any) -> list[Any]:
        return [lib.od_body_collider(body, i) for i in range(lib.od_body_collider_count(body))]

    @property
    def shapes(self) -> list[Shape]:
        with self._present() as body:
            return [Shape(collider.shape) for collider in self._colliders(body)]

    @property
    def materials(self) -> list[str]:
        """The name of each shape's material."""
        with self._present() as body:
            return [text(lib.od_scene_material_name(lib.od_body_scene(body), collider.material))
                    for collider in self._colliders(body)]

    @property
    def contact_force(self) -> Array:
        """The sum on it, in the latest tick."""
        return self._vector(lib.od_body_contact_force)

    @property
    def is_asleep(self) -> bool:
        with self._present() as body:
            return bool(lib.od_body_is_asleep(body))

    def move_to(self, pose: PoseLike, seconds: float = 0) -> None:
        """Takes a kinematic body there, in one tick at least. Unlike a teleport, that pushes and
        carries what it touches or is joined to."""
        self._call(lib.od_body_move_to, c_pose(pose), seconds)

    def wake(self) -> None:
        self._call(lib.od_body_wake)

    def _push(self, at_center: Any, at_point: Any, push: Any, point: ArrayLike | None,
              local: bool) -> None:
        axes = lib.OD_BODY_AXES if local else lib.OD_WORLD_AXES
        if point is None:
            self._call(at_center, push, axes)
        else:
            self._call(at_point, push, c_vector("point", point), axes)

    def add_force(self, force: ArrayLike, point: ArrayLike | None = None, *,
                  local: bool = False) -> None:
        """For the next tick. With `local`, the force and the point are in the body's frame."""
        self._push(lib.od_body_add_force, lib.od_body_add_force_at, c_vector("force", force),
                   point, local)

    def add_torque(self, torque: ArrayLike, *, local: bool = False) -> None:
        self._push(lib.od_body_add_torque, None, c_vector("torque", torque), None, local)

    def add_impulse(self, impulse: ArrayLike, point: ArrayLike | None = None, *,
                    local: bool = False) -> None:
        """It acts at once."""
        self._push(lib.od_body_add_impulse, lib.od_body_add_impulse_at,
                   c_vector("impulse", impulse), point, local)

    def add_angular_impulse(self, impulse: ArrayLike, *, local: bool = False) -> None:
        self._push(lib.od_body_add_angular_impulse, None, c_vector("impulse", impulse), None, local)

    def contacts(self) -> NDArray[np.void]:
        """Its rows of Scene.contacts."""
        with self._present() as body:
            return list_contacts(ffi.NULL, body)

    def gap_to(self, other: Body | str) -> Gap:
        gap = ffi.new("od_gap *")
        with self._present() as body:
            check(lib.od_body_distance(body, Body._pointer(self.scene, other), gap))
        return Gap(gap.distance, vector(gap.point_a), vector(gap.point_b), vector(gap.normal))

    def exclude(self, other: Body | str) -> None:
        """Keeps the two from colliding with each other."""
        with self._present() as body:
            check(lib.od_body_exclude(body, Body._pointer(self.scene, other)))
