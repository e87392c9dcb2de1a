"""Five of Gymnasium's MuJoCo tasks, version 5, on its own model files. Their spaces, rewards, infos
and options are those that its manual gives."""

from __future__ import annotations

import math
import os
from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .._convert import Array, PathLike
from ..scene import load
from .task import Outcome, Seen, Task

Range = tuple[float, float]
Mask = NDArray[np.bool_]

_MODELS = Path(gymnasium.__file__).parent / "envs" / "mujoco" / "assets"


def _inside(values: Array, ends: Range) -> Mask:
    return np.asarray((ends[0] < values) & (values < ends[1]))


@dataclass(kw_only=True)
class _Model(Task):
    """Its signals "qpos" and "qvel" are MuJoCo's, and so is a row of its states, but for a free
    base's angular velocity, which is in world axes there."""

    xml_file: PathLike
    frame_skip: int
    reset_noise_scale: float
    overrides: Mapping[str, object] | None = None

    def __post_init__(self) -> None:
        is_path = os.fspath(self.xml_file).startswith((".", "/", "~"))
        self.scene = load(Path(self.xml_file).expanduser() if is_path else _MODELS / self.xml_file,
                          self.overrides)
        [self.robot] = self.scene.robots.values()
        self.ticks = self.frame_skip
        self.dt = self.ticks * self.scene.time_step
        actuators = self.scene.actuators.values()
        self.inputs = [f"{actuator.name}.control" for actuator in actuators]
        low, high = np.array([actuator.control_range for actuator in actuators], np.float32).T
        self.action_space = spaces.Box(low, high)

        joints = [f"{self.robot.name}/{name}" for name in self.robot.joint_names]
        base = [] if self.robot.has_fixed_base else [self.robot.name]
        qpos = [f"{name}.{field}.*" for name in base for field in ("position", "quaternion")]
        qpos += [f"{joint}.q" for joint in joints]
        linear = [f"{name}.velocity.*" for name in base]
        rates = [f"{joint}.qd" for joint in joints]
        self.signals = {
            "qpos": qpos,
            "qvel": linear + [f"{name}.local_angular_velocity.*" for name in base] + rates,
        }
        self.states = qpos + linear + [f"{name}.angular_velocity.*" for name in base] + rates
        self._position_count = len(joints) + 7 * len(base)
        self._limits = self.robot.limits

    def _velocity_noise(self, generator: np.random.Generator, count: int) -> Array:
        return generator.uniform(-self.reset_noise_scale, self.reset_noise_scale, count)

    def start(self, state: Array, generator: np.random.Generator) -> Array:
        """Odeon's limits are rigid, so a joint starts within its own."""
        count, scale = self._position_count, self.reset_noise_scale
        qpos = state[:count] + generator.uniform(-scale, scale, count)
        angles = qpos[count - len(self._limits):]
        np.clip(angles, self._limits[:, 0], self._limits[:, 1], out=angles)
        return np.concatenate([qpos, self._velocity_noise(generator, len(state) - count)])


@dataclass(kw_only=True)
class InvertedPendulum(_Model):
    xml_file: PathLike = "inverted_pendulum.xml"
    frame_skip: int = 2
    reset_noise_scale: float = 0.01

    def observe(self, seen: Seen) -> Array:
        return np.hstack([seen["qpos"], seen["qvel"]])

    def judge(self, before: Seen, actions: Array, after: Seen) -> Outcome:
        has_fallen = np.abs(after["qpos"][:, 1]) > 0.2
        reward = (~has_fallen).astype(np.float64)
        return Outcome(reward, has_fallen, {"reward_survive": reward})

    def camera(self, seen: Seen, clone: int) -> dict[str, Any]:
        return {"eye": (0, -2.8, 1), "target": (0, 0, 0.25)}


@dataclass(kw_only=True)
class _Runner(_Model):
    """Is paid for its speed along X, and pays for its controls."""

    ctrl_cost_weight: float
    forward_reward_weight: float = 1.0
    exclude_current_positions_from_observation: bool = True

    _level_coordinates = 1  # of qpos, that say where on the floor it is
    _fastest_seen = math.inf
    _camera_height = 0.5

    def observe(self, seen: Seen) -> Array:
        first = self._level_coordinates if self.exclude_current_positions_from_observation else 0
        return np.hstack([seen["qpos"][:, first:],
                          np.clip(seen["qvel"], -self._fastest_seen, self._fastest_seen)])

    def describe(self, seen: Seen) -> dict[str, Array]:
        return {"x_position": seen["qpos"][:, 0]}

    def judge(self, before: Seen, actions: Array, after: Seen) -> Outcome:
        speed = (after["qpos"][:, 0] - before["qpos"][:, 0]) / self.dt
        forward = self.forward_reward_weight * speed
        control = -self.ctrl_cost_weight * np.square(actions).sum(axis=1)
        info = {"x_velocity": speed, "reward_forward": forward, "reward_ctrl": control}
        return Outcome(forward + control, np.zeros(len(speed), bool), info)

    def camera(self, seen: Seen, clone: int) -> dict[str, Any]:
        x, y = [*seen["qpos"][clone, :self._level_coordinates], 0][:2]
        return {"eye": (x, y - 3.5, self._camera_height + 1.2),
                "target": (x, y, self._camera_height)}


@dataclass(kw_only=True)
class HalfCheetah(_Runner):
    xml_file: PathLike = "half_cheetah.xml"
    frame_skip: int = 5
    reset_noise_scale: float = 0.1
    ctrl_cost_weight: float = 0.1

    def _velocity_noise(self, generator: np.random.Generator, count: int) -> Array:
        return self.reset_noise_scale * generator.standard_normal(count)


@dataclass(kw_only=True)
class _Faller(_Runner):
    """Is also paid for staying healthy, and ends when it is not."""

    healthy_z_range: Range
    healthy_reward: float = 1.0
    terminate_when_unhealthy: bool = True

    @abstractmethod
    def _is_healthy(self, seen: Seen) -> Mask:
        """For each row."""

    def judge(self, before: Seen, actions: Array, after: Seen) -> Outcome:
        reward, _, info = super().judge(before, actions, after)
        is_healthy = self._is_healthy(after)
        info["reward_survive"] = self.healthy_reward * is_healthy.astype(np.float64)
        return Outcome(reward + info["reward_survive"], ~is_healthy & self.terminate_when_unhealthy,
                       info)


@dataclass(kw_only=True)
class Walker2d(_Faller):
    xml_file: PathLike = "walker2d_v5.xml"
    frame_skip: int = 4
    reset_noise_scale: float = 5e-3
    ctrl_cost_weight: float = 1e-3
    healthy_z_range: Range = (0.8, 2.0)
    healthy_angle_range: Range = (-1.0, 1.0)

    _fastest_seen = 10.0
    _camera_height = 0.9

    def __post_init__(self) -> None:
        super().__post_init__()
        self._start_height = self.robot.positions[1]

    def _is_healthy(self, seen: Seen) -> Mask:
        return (_inside(seen["qpos"][:, 1], self.healthy_z_range)
                & _inside(seen["qpos"][:, 2], self.healthy_angle_range))

    def describe(self, seen: Seen) -> dict[str, Array]:
        return super().describe(seen) | {
            "z_distance_from_origin": seen["qpos"][:, 1] - self._start_height}


@dataclass(kw_only=True)
class Hopper(Walker2d):
    xml_file: PathLike = "hopper.xml"
    healthy_z_range: Range = (0.7, math.inf)
    healthy_angle_range: Range = (-0.2, 0.2)
    healthy_state_range: Range = (-100.0, 100.0)

    def _is_healthy(self, seen: Seen) -> Mask:
        state = np.hstack([seen["qpos"][:, 2:], seen["qvel"]])
        return np.asarray(
            super()._is_healthy(seen) & _inside(state, self.healthy_state_range).all(axis=1))


@dataclass(kw_only=True)
class Ant(_Faller):
    xml_file: PathLike = "ant.xml"
    frame_skip: int = 5
    reset_noise_scale: float = 0.1
    ctrl_cost_weight: float = 0.5
    healthy_z_range: Range = (0.2, 1.0)
    contact_cost_weight: float = 5e-4
    contact_force_range: Range = (-1.0, 1.0)
    include_cfrc_ext_in_observation: bool = True

    _level_coordinates = 2

    def __post_init__(self) -> None:
        super().__post_init__()
        links = [link for link in self.robot.links.values() if link.motion == "dynamic"]
        self.signals = {**self.signals, **{
            field: [f"{link.name}.{field}.*" for link in links]
            for field in ("contact_force", "contact_torque", "center_of_mass")}}
        masses = np.array([link.mass for link in links])
        self._mass_shares = masses / masses.sum()

    def _velocity_noise(self, generator: np.random.Generator, count: int) -> Array:
        return self.reset_noise_scale * generator.standard_normal(count)

    def _is_healthy(self, seen: Seen) -> Mask:
        low, high = self.healthy_z_range
        return np.asarray((low <= seen["qpos"][:, 2]) & (seen["qpos"][:, 2] <= high))

    def derive(self, seen: Seen) -> Seen:
        """MuJoCo's cfrc_ext, clipped: each link's contact torque about the robot's centre of mass,
        and then its contact force."""
        force, torque, center = (seen[field].reshape(-1, len(self._mass_shares), 3)
                                 for field in ("contact_force", "contact_torque", "center_of_mass"))
        arm = center - (self._mass_shares @ center)[:, None]
        wrenches = np.concatenate([torque + np.cross(arm, force), force], axis=2)
        return {"cfrc_ext": wrenches.reshape(len(force), -1).clip(*self.contact_force_range)}

    def observe(self, seen: Seen) -> Array:
        state = super().observe(seen)
        if self.include_cfrc_ext_in_observation:
            return np.hstack([state, seen["cfrc_ext"]])
        return state

    def describe(self, seen: Seen) -> dict[str, Array]:
        x, y = seen["qpos"][:, :2].T
        return {"x_position": x, "y_position": y, "distance_from_origin": np.hypot(x, y)}

    def judge(self, before: Seen, actions: Array, after: Seen) -> Outcome:
        reward, terminated, info = super().judge(before, actions, after)
        info["y_velocity"] = (after["qpos"][:, 1] - before["qpos"][:, 1]) / self.dt
        pressure = np.square(after["cfrc_ext"]).sum(axis=1)
        info["reward_contact"] = -self.contact_cost_weight * pressure
        return Outcome(reward + info["reward_contact"], terminated, info)
