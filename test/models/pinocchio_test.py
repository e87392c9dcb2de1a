"""pinocchio_test.py LIBRARY ROBOTS: floating-base dynamics against Pinocchio.

Each published robot gets random armatures, and is compared in random states.
"""
import ctypes
import re
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pinocchio as pin

STATES = 5
TOLERANCE = 1e-11  # of the largest entry, or of 1
WORLD = pin.LOCAL_WORLD_ALIGNED


class Vector(ctypes.Structure):
    _fields_ = [(axis, ctypes.c_double) for axis in "xyz"]


class Odeon:
    """A robot in a scene of its own."""

    def __init__(self, library, urdf, base):
        self.library = library
        with tempfile.NamedTemporaryFile("w", suffix=".yaml") as file:
            file.write(f"odeon: 1\nrobots:\n- name: r\n  base: {base}\n"
                       f"  urdf: {urdf.resolve()}\n")
            file.flush()
            self.scene = self.get("od_scene_load", file.name.encode())
        self.robot = self.get("od_scene_find_robot", self.scene, b"r")
        library.od_robot_joint_name.restype = ctypes.c_char_p
        self.joints = [
            library.od_robot_joint_name(self.robot, i).decode()
            for i in range(library.od_robot_joint_count(self.robot))]

    def error(self):
        self.library.od_last_error.restype = ctypes.c_char_p
        return RuntimeError(self.library.od_last_error().decode())

    def get(self, name, *arguments):
        function = getattr(self.library, name)
        function.restype = ctypes.c_void_p
        found = function(*arguments)
        if not found:
            raise self.error()
        return ctypes.c_void_p(found)

    def set_armature(self, name, value):
        path = f"r/{name}".encode()
        joint = self.get("od_scene_find_joint", self.scene, path)
        if self.library.od_joint_set_armature(joint, 0,
                                              ctypes.c_double(value)):
            raise self.error()

    def ask(self, name, shape, *arguments):
        result = np.full(shape, np.nan)
        passed = [each.ctypes if isinstance(each, np.ndarray) else each
                  for each in (*arguments, result)]
        if getattr(self.library, "od_robot_" + name)(self.robot, *passed):
            raise self.error()
        return result


class Reference:
    """Pinocchio's model, in which every mimic joint moves by itself.

    Its velocities are `self.map` times Odeon's: the base's in the base's own
    axes, and one for each joint.
    """

    def __init__(self, urdf, joints):
        text = re.sub(r"\$\(optenv \S+ ([^)]*)\)", r"\1", urdf.read_text())
        self.model = pin.buildModelFromXML(text, pin.JointModelFreeFlyer())
        self.data = self.model.createData()
        tree = ElementTree.fromstring(text)
        self.links = [link.get("name") for link in tree.findall("link")]
        mimics = {joint.get("name"): joint.find("mimic")
                  for joint in tree.findall("joint")}
        self.names = list(self.model.names)[2:]
        self.map = np.zeros((self.model.nv, 6 + len(joints)))
        self.offsets = np.zeros(self.model.nv)
        for row, name in enumerate(self.names, 6):
            mimic = {} if mimics[name] is None else mimics[name].attrib
            column = 6 + joints.index(mimic.get("joint", name))
            self.map[row, column] = float(mimic.get("multiplier", 1))
            self.offsets[row] = float(mimic.get("offset", 0))

    def place(self, base, positions, velocities):
        angles = self.map[:, 6:] @ positions + self.offsets
        self.q = pin.integrate(self.model, pin.neutral(self.model), angles)
        self.q[:7] = [*base[:3], *base[4:], base[3]]
        to_base = pin.Quaternion(*base[3:]).matrix().T
        self.map[:3, :3] = self.map[3:6, 3:6] = to_base
        self.v = self.map @ velocities
        # Its acceleration while Odeon's velocities stay as they are.
        self.a = np.zeros(self.model.nv)
        self.a[:3] = -np.cross(self.v[3:6], self.v[:3])
        return self.model, self.data, self.q


def kinematics(odeon, reference, base, q, v, random):
    model, data, placed = reference.place(base, q, v)
    for name in reference.links:
        point = random.uniform(-0.3, 0.3, 3)
        frame = model.frames[model.getFrameId(name, pin.BODY)]
        joint = frame.parentJoint
        at = frame.placement * pin.SE3(np.eye(3), point)
        link = odeon.get("od_robot_find_link", odeon.robot, name.encode())
        pin.computeJointJacobians(model, data, placed)
        pin.forwardKinematics(model, data, placed, reference.v, reference.a)
        yield ("Jacobians",
               odeon.ask("floating_jacobian", (6, len(v)), base, q, link,
                         Vector(*point)),
               pin.getFrameJacobian(model, data, joint, at, WORLD)
               @ reference.map)
        yield ("their drift",
               odeon.ask("floating_jacobian_drift", 6, base, q, v, link,
                         Vector(*point)),
               pin.getFrameClassicalAcceleration(model, data, joint, at,
                                                 WORLD).vector)


def dynamics(odeon, reference, base, q, v, random):
    state = reference.place(base, q, v)
    size, fold = len(v), reference.map
    a, f = random.uniform(-5, 5, (2, size))
    matrix = fold.T @ pin.crba(*state) @ fold
    bias = fold.T @ pin.rnea(*state, reference.v, reference.a)
    yield ("mass matrix",
           odeon.ask("floating_mass_matrix", (size, size), base, q), matrix)
    yield ("bias forces",
           odeon.ask("floating_bias_forces", size, base, q, v), bias)
    yield ("inverse dynamics",
           odeon.ask("floating_inverse_dynamics", size, base, q, v, a),
           fold.T @ pin.rnea(*state, reference.v, reference.a + fold @ a))
    if fold.shape[0] == size:
        expected = np.linalg.solve(
            fold, pin.aba(*state, reference.v, np.linalg.solve(fold.T, f))
            - reference.a)
    else:
        expected = np.linalg.solve(matrix, f - bias)
    yield ("forward dynamics",
           odeon.ask("floating_forward_dynamics", size, base, q, v, f),
           expected)
    yield ("centre-of-mass Jacobian",
           odeon.ask("center_of_mass_jacobian", (3, size), base, q),
           pin.jacobianCenterOfMass(*state) @ fold)
    yield ("centroidal matrix",
           odeon.ask("centroidal_matrix", (6, size), base, q),
           pin.computeCentroidalMap(*state) @ fold)
    yield ("centroidal momentum",
           odeon.ask("centroidal_momentum", 6, base, q, v),
           pin.computeCentroidalMomentum(*state, reference.v).vector)
    yield ("centroidal drift",
           odeon.ask("centroidal_drift", 6, base, q, v),
           pin.computeCentroidalMomentumTimeVariation(
               *state, reference.v, reference.a).vector)


def compare(library, urdf, base_kind, random):
    odeon = Odeon(library, urdf, base_kind)
    reference = Reference(urdf, odeon.joints)
    armature = random.uniform(0.01, 0.1, len(reference.names))
    reference.model.armature = np.r_[np.zeros(6), armature]
    for name, value in zip(reference.names, armature):
        odeon.set_armature(name, value)

    # Odeon gives a mass to what moves without one, so that is another robot.
    masses = [inertia.mass for inertia in reference.model.inertias][1:]
    as_written = min(masses[base_kind == "fixed":]) > 0
    for _ in range(STATES):
        turn = random.normal(size=4)
        base = np.r_[random.uniform(-2, 2, 3), turn / np.linalg.norm(turn)]
        q = random.uniform(-1.5, 1.5, len(odeon.joints))
        v = random.uniform(-3, 3, 6 + len(q))
        yield from kinematics(odeon, reference, base, q, v, random)
        if as_written:
            yield from dynamics(odeon, reference, base, q, v, random)


def main(library_path, folder):
    library = ctypes.CDLL(library_path)
    library.od_pool_push(b"test")
    random = np.random.default_rng(1)
    worst, robots, failures = {}, {}, 0
    for line in (Path(folder) / "robots.txt").read_text().splitlines():
        name, urdf = line.split()
        for base in ("free", "fixed"):
            for what, found, expected in compare(library, Path(folder) / urdf,
                                                 base, random):
                error = abs(found - expected).max() / max(abs(expected).max(),
                                                          1)
                if not error <= TOLERANCE:
                    print(f"{name}, {base}: {what} off by {error:.1e}")
                    failures += 1
                worst[what] = max(worst.get(what, 0), error)
                robots.setdefault(what, set()).add(name)
    for what, error in worst.items():
        print(f"{what:24} {error:.1e} at worst in {len(robots[what])} robots")
    return 1 if failures or "mass matrix" not in worst else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
