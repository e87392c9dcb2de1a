import copy
import json
import math
import subprocess

import numpy as np
import pytest
from conftest import BALL, DEMO_FILES, GROUND, needs_view
from pytest import approx

import odeon

LANDING = math.sqrt(2 / 9.81)


def test_a_run_has_the_commands_hash(command):
    path = DEMO_FILES / "lane_change.yaml"
    printed = subprocess.run([command, "run", path, "--duration", "1.5", "--json", "--set",
                              "world.step=0.001"], capture_output=True, check=True).stdout
    scene = odeon.load(path, overrides={"world.step": 0.001})
    scene.step(500)
    scene.run(1)
    assert (scene.tick, scene.hash) == (1500, json.loads(printed)["hash"])


def test_a_kinematic_body_moves_to_a_pose_and_stays():
    scene = odeon.load({"bodies": [{**BALL, "name": "hand", "motion": "kinematic",
                                    "position": [0, 0, 0]}]})
    hand = scene.bodies["hand"]
    hand.move_to(((2, 0, 0), (1, 0, 0, 0)), seconds=0.5)
    scene.run(0.25)
    assert (hand.position[0], hand.velocity[0]) == approx((1, 4))
    scene.run(1)
    assert (hand.position[0], hand.velocity[0]) == approx((2, 0))


def test_a_dictionary_takes_numpy_values_and_any_text():
    name = 'bäll: "one", #2 😀'
    scene = odeon.load({
        "world": {"gravity": np.array([0, 0, -2.0]), "step": np.float32(0.25), "sleep": False},
        "duration": 1,
        "bodies": [{**BALL, "name": name, "position": (1e-7, 0, np.int64(5))}],
        "joints": [{"name": "no", "type": "slider", "parent": "world", "child": name,
                    "limits": [-math.inf, 1]}],
    })
    scene.run()
    assert list(scene.bodies) == [name]
    assert scene.bodies[name].velocity == approx([0, 0, -2])
    assert scene.joints["no"].limits == (-math.inf, 1)


@pytest.mark.parametrize("source, kind, cause", [
    ("missing.yaml", odeon.Error, "missing.yaml"),
    ({"bodies": [{**BALL, "mas": 1}]}, ValueError, "mass"),
    ({"bodies": [{**BALL, "mass": object()}]}, odeon.InvalidError, "object"),
    ("a\0b", odeon.InvalidError, "zero byte"),
])
def test_a_bad_source_raises_with_the_cause(source, kind, cause):
    with pytest.raises(kind, match=cause) as raised:
        odeon.load(source)
    assert isinstance(raised.value, odeon.Error)


def test_a_warning_points_at_the_callers_line(tmp_path):
    path = tmp_path / "light.urdf"
    path.write_text('<robot name="r"><link name="a"><inertial><mass value="1"/><inertia ixx="1" '
                    'iyy="1" izz="5" ixy="0" ixz="0" iyz="0"/></inertial></link></robot>')
    with pytest.warns(odeon.OdeonWarning, match="principal moments") as caught:
        odeon.load({"robots": [{"name": "r", "urdf": path}]})
    assert caught[0].filename == __file__


def test_signals_read_and_write(drop):
    drop["ball.force.z"] = 2 * 9.81 + 4
    drop.run(0.5)
    assert drop["ball.velocity.z"] == approx(1)
    assert drop.read("ball.velocity.*", "ball.speed") == approx([0, 0, 1, 1])
    assert "ball.speed" in drop and "ball.sped" not in drop
    with pytest.raises(KeyError, match='^no signal is named "ball.sped".*speed'):
        drop["ball.sped"]
    with pytest.raises(odeon.InvalidError, match="not an input"):
        drop["ball.speed"] = 1
    with pytest.raises(odeon.InvalidError, match="ball.force.z"):
        drop.write("ball.force.*", [1, 2, math.nan])
    assert drop["ball.force.x"] == 0


def test_bodies_and_joints_can_be_added():
    scene = odeon.load({})
    bob = scene.add_body("bob", odeon.Shape.sphere(0.01), position=(0.02, 0, -1), mass=1)
    pivot = scene.add_joint("pivot", "hinge", None, bob, anchor=(0, 0, 0), axis=(0, 1, 0))
    scene.run(math.pi / math.sqrt(9.81))
    assert bob.position[0] == approx(-0.02, abs=1e-5)
    assert pivot.reaction_force[2] == approx(9.81, abs=0.01)
    assert (pivot.parent, pivot.child, pivot.type) == (None, bob, "hinge")
    pivot.set_motor("position", 0.5)
    scene.run(0.1)
    assert pivot.position == approx(0.5)


def test_a_bodys_vectors_are_set_whole(drop):
    ball = drop.bodies["ball"]
    ball.position = (1, 2, 3)
    ball.mass = 4
    ball.add_impulse((8, 0, 0), point=(0, 0.1, 0), local=True)
    assert ball.velocity == approx([2, 0, 0])
    assert ball.angular_velocity == approx([0, 0, -0.8 / (0.4 * 4 * 0.01)])
    with pytest.raises(ValueError, match="read-only"):
        ball.position[2] = 0


def test_shapes_from_arrays():
    corners = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]
    scene = odeon.load({})
    hull = scene.add_body("hull", odeon.Shape.convex(corners))
    mesh = odeon.Shape.mesh(corners, [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]])
    assert [hull.mass, scene.add_body("mesh", mesh).mass] == approx([1000 / 6] * 2)
    ramp = odeon.Shape.heightfield(2, 2, [[0, 1, 2], [0, 1, 2]])
    scene.add_body("ramp", ramp, motion="static", position=(10, 0, 0))
    assert scene.query().cast_ray((10.5, 0, 5), (0, 0, -1)).point[2] == approx(1.5)
    with pytest.raises(odeon.InvalidError, match="indices from 0 to 3"):
        odeon.Shape.mesh(corners, [[0, 1, -1]])


def test_contacts_are_one_array(drop):
    assert len(drop.contacts()) == 0
    drop.add_body("crate", odeon.Shape.box((1, 1, 1)), position=(3, 0, 0.5), mass=10)
    drop.run(1)
    contacts = drop.contacts()
    assert set(contacts["a"]) == {"ground"}
    on_crate = contacts[contacts["b"] == "crate"]
    assert on_crate["normal_force"].sum() == approx(98.1, rel=1e-3)
    corners = np.abs(on_crate["position"] - [3, 0, 0])
    assert corners == approx(np.tile([0.5, 0.5, 0], (4, 1)), abs=1e-3)
    assert drop.bodies["ball"].contacts()["normal"] == approx(np.array([[0, 0, 1]]))


def test_queries(drop):
    query, probe = drop.query(), odeon.Shape.sphere(0.5)
    hit = query.cast_ray((0, 0, 5), (0, 0, -1))
    assert (hit.body.name, hit.distance) == ("ball", approx(3.8))
    assert drop.query(ignore="ball").cast_ray((0, 0, 5), (0, 0, -1)).body.name == "ground"
    hits = query.cast_rays((0, 0, 5), [(0, 0, -1), (0, 0, 1), (3, 0, -4)], 10)
    assert list(hits["body"]) == ["ball", None, "ground"]
    assert hits["distance"] == approx([3.8, 10, 6.25])
    assert query.sweep(probe, (-5, 0, 1.1), (1, 0, 0), 10).distance == approx(4.4, abs=1e-4)
    assert [body.name for body in query.overlap(probe, (0, 0, 0.5))] == ["ground", "ball"]
    assert query.nearest(probe, (0, 0, 3)).distance == approx(1.3)
    assert drop.bodies["ball"].gap_to("ground").distance == approx(1)


def test_snapshots_and_clones_go_on_to_the_same_bits(drop):
    drop.run(0.3)
    snapshot, twin, ball = drop.snapshot(), copy.deepcopy(drop), drop.bodies["ball"]
    ball.remove()
    drop.run(0.1)
    drop.restore(snapshot)
    for scene in (drop, twin):
        scene.run(0.5)
    assert not ball.is_removed and drop.hash == twin.hash
    with pytest.raises(odeon.InvalidError, match="another scene"):
        twin.restore(snapshot)
    drop.reset()
    assert (drop.time, ball.position[2]) == (0, 1.1)


def test_messages_reach_callables_until_cancelled(drop):
    landings, ticks = [], []
    drop.subscribe("contact_begin", landings.append, subject="ball")
    with drop.subscribe("post_step", lambda message: ticks.append(message.tick)):
        drop.step(3)
    drop.run(1)
    [landing] = landings
    assert ticks == [1, 2, 3]
    assert landing.time == approx(LANDING, abs=0.003)
    assert landing.contact.approach_speed == approx(9.81 * LANDING, abs=0.03)
    assert landing.contact.other("ball").name == "ground"
    with pytest.raises(odeon.InvalidError, match="contact_begin"):
        drop.subscribe("contact", print)


def test_a_pair_filter_lets_a_body_through(drop):
    drop.set_pair_filter(lambda a, b: "ground" not in (a.name, b.name))
    drop.run(1)
    assert drop["ball.position.z"] == approx(1.1 - 9.81 / 2, abs=0.02)


def test_a_vehicle_drives():
    scene = odeon.load({"bodies": [GROUND], "vehicles": [{"name": "car", "ready": "saloon"}]})
    car = scene.vehicles["car"]
    scene.run(1)
    assert car.wheels["load"].sum() == approx(car.chassis.mass * 9.81, rel=0.15)
    car.set_velocity((8, 0, 0))
    car.drive(10, [(0, 0), (500, 0)])
    with pytest.raises(odeon.InvalidError, match="path"):
        car.drive(20, [(0, 0)])
    scene.run(8)
    assert car.local_velocity[0] == approx(10, abs=0.1)
    car.drive(10, [(0, 0), (500, 0), (500, 20), (0, 20)])
    scene.set_state({"car.position.x": 300, "car.position.y": 20})
    scene.step()
    assert scene["car/driver.progress"] == approx(720, abs=1)
    car.drive()
    car.throttle, car.brake = 0, 1
    scene.run(3)
    assert car.chassis.velocity == approx([0, 0, 0], abs=0.02)
    with pytest.raises(odeon.InvalidError, match="throttle"):
        car.throttle = 2


def test_sensors_give_arrays():
    wall = {"name": "wall", "motion": "static", "position": [3, 0, 0],
            "shape": {"type": "box", "size": [2, 20, 20]}}
    scene = odeon.load({"bodies": [wall], "sensors": [
        {"name": "scan", "type": "lidar", "body": "world", "rays": 8, "range": 5},
        {"name": "imu", "type": "imu", "body": "wall"}]})
    lidar, slant = scene.sensors["scan"], 2 * math.sqrt(2)
    assert lidar.read().ranges == approx(np.array([[2, slant, 5, 5, 5, 5, 5, slant]]))
    assert lidar.points() == approx(np.array([[2, 0, 0], [2, 2, 0], [2, -2, 0]]))
    assert scene.sensors["imu"].read().acceleration == approx([0, 0, 9.81])
    with pytest.raises(AttributeError, match="it has .*acceleration"):
        scene.sensors["imu"].read().ranges


@needs_view
def test_pictures_need_no_display():
    camera = {"body": "world", "position": [-2, 0, 1.1], "width": 32, "height": 24}
    scene = odeon.load({"bodies": [{**BALL, "color": [1, 0, 0]}], "sensors": [
        {"name": "eye", "type": "camera", **camera},
        {"name": "depth", "type": "depth_camera", **camera}]})
    for image in (scene.render(32, 24), scene.sensors["eye"].read().image):
        red, green, blue = image[12, 16].astype(int)
        assert image.shape == (24, 32, 3) and red > 2 * max(green, blue)
    assert scene.sensors["depth"].read().depths[12, 16] == approx(1.9, abs=0.03)
    depths = scene.render_depth(33, 25, eye=(0, 3, 1.1), target=(0, 0, 1.1))
    assert (depths[12, 16], depths[0, 0]) == (approx(2.9, abs=0.005), math.inf)
