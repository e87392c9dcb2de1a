"""Wheeled vehicles."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._c import ffi, lib
from ._convert import (Array, Pose, PoseLike, c_pose, c_vector, checked, defaults, struct_dtype,
                       vector)
from ._member import Member, listed
from .body import Body
from .errors import check, made

_WHEEL = struct_dtype("od_wheel_state", {
    name: "3f8" if field.type.cname == "od_vec3" else "f8"
    for name, field in ffi.typeof("od_wheel_state").fields
})


class _Input:
    """One of a vehicle's controls, which holds until it is changed."""

    def __init__(self, number: int) -> None:
        self._number = number

    def __get__(self, owner: Vehicle, kind: object = None) -> float:
        if owner is None:
            raise AttributeError("an input belongs to a vehicle")
        with owner._present() as vehicle:
            return float(lib.od_vehicle_get(vehicle, self._number))

    def __set__(self, owner: Vehicle, value: float) -> None:
        with owner._present() as vehicle:
            check(lib.od_vehicle_set(vehicle, self._number, value))


class Vehicle(Member):
    """The pedals go from 0 to 1, and `steer` from -1 to 1, which is left. `gear` is -1 for reverse
    and 0 for neutral, and setting it turns `automatic` off."""

    _kind = "vehicle"
    _name_of, _scene_of = lib.od_vehicle_name, lib.od_vehicle_scene
    _find, _remove = lib.od_scene_find_vehicle, lib.od_vehicle_remove

    throttle = _Input(lib.OD_THROTTLE)
    brake = _Input(lib.OD_BRAKE)
    handbrake = _Input(lib.OD_HANDBRAKE)
    steer = _Input(lib.OD_STEER)
    clutch = _Input(lib.OD_CLUTCH)
    gear = _Input(lib.OD_GEAR)
    automatic = _Input(lib.OD_AUTOMATIC)
    abs = _Input(lib.OD_ABS)

    def _read(self, read: Any) -> Any:
        with self._present() as vehicle:
            return read(vehicle)

    @property
    def chassis(self) -> Body:
        with self._present() as vehicle:
            return Body(self.scene, lib.od_vehicle_chassis(vehicle))

    @property
    def trailer(self) -> Vehicle | None:
        with self._present() as vehicle:
            trailer = lib.od_vehicle_trailer(vehicle)
            return Vehicle(self.scene, trailer) if trailer else None

    @property
    def rpm(self) -> float:
        return float(self._read(lib.od_vehicle_rpm))

    @property
    def local_velocity(self) -> Array:
        """Of the centre of mass, in the chassis's axes: X forward and Y left."""
        return vector(self._read(lib.od_vehicle_local_velocity))

    @property
    def local_acceleration(self) -> Array:
        return vector(self._read(lib.od_vehicle_local_acceleration))

    @property
    def wheels(self) -> NDArray[np.void]:
        """A record for each axle's left and then right wheel, with the fields of od_wheel_state:
        `load`, `tyre_force`, `spin`, `slip_ratio`, `slip_angle` and so on."""
        with self._present() as vehicle:
            states = listed(lib.od_vehicle_wheel_count, lib.od_vehicle_wheel)(vehicle)
            return np.frombuffer(b"".join(ffi.buffer(state) for state in states), _WHEEL)

    @property
    def pose(self) -> Pose:
        """Setting it teleports the vehicle with its trailers."""
        return self.chassis.pose

    @pose.setter
    def pose(self, value: PoseLike) -> None:
        with self._present() as vehicle:
            check(lib.od_vehicle_set_pose(vehicle, c_pose(value)))

    def set_velocity(self, velocity: ArrayLike, angular_velocity: ArrayLike = (0, 0, 0)) -> None:
        """In world axes. The wheels and the engine turn to match."""
        with self._present() as vehicle:
            check(lib.od_vehicle_set_velocity(vehicle, c_vector("velocity", velocity),
                                              c_vector("angular_velocity", angular_velocity)))

    def drive(self, speed: float | None = None, path: ArrayLike | None = None, *,
              loop: bool = False) -> None:
        """Gives it a driver, who holds a speed, follows rows of x and y, or both. With neither,
        takes the driver away. A row may also have z."""
        driver = defaults("driver")
        points = checked("path", np.empty((0, 3)) if path is None else path, (-1, -1))
        if points.shape[1] == 2:
            points = np.pad(points, ((0, 0), (0, 1)))
        points = checked("path", points, (-1, 3))
        driver.speed, driver.loop = np.nan if speed is None else speed, loop
        if path is not None:
            driver.path, driver.path_count = ffi.from_buffer("od_vec3[]", points), len(points)
        with self._present() as vehicle:
            if speed is None and path is None:
                lib.od_driver_remove(lib.od_vehicle_driver(vehicle))
            else:
                made(lib.od_driver_replace(vehicle, driver))
