import numpy as np
import pytest
from conftest import BALL
from pytest import approx

import odeon


@pytest.fixture
def batch():
    gps = {"name": "gps", "type": "gps", "body": "ball", "noise": 1}
    scene = odeon.load({"world": {"gravity": [0, 0, 0]}, "bodies": [BALL], "sensors": [gps]})
    return odeon.Batch(scene, 4, inputs=["ball.force.x"], states="ball.velocity.*",
                       observations=["ball.velocity.x", "gps.position.y"], threads=2)


def test_each_clone_has_its_own_mass_through_resets(batch):
    batch["ball.mass"] = [1, 2, 4, 8]
    batch.reset()
    seen = batch.step(np.full((4, 1), 8), ticks=500)
    assert seen[:, 0] == approx([8, 4, 2, 1])
    assert batch["ball.mass"] == approx([1, 2, 4, 8])


def test_a_masked_reset_takes_states(batch):
    batch.step(np.full((4, 1), 2), ticks=500)
    states = batch.start_state + np.arange(10, 14)[:, None]
    seen = batch.reset(np.array([True, False, False, True]), states)
    assert seen[:, 0] == approx([10, 1, 1, 13])
    assert [batch.scene(i).tick for i in range(4)] == [0, 500, 500, 0]
    with pytest.raises(odeon.InvalidError, match="True or False"):
        batch.reset([0, 1, 2, 3])


def test_a_long_step_leaves_what_the_timeline_sets():
    scene = odeon.load({"world": {"gravity": [0, 0, 0]}, "bodies": [{**BALL, "mass": 1}],
                        "duration": 1, "timeline": [{"at": 0.01, "set": {"ball.force.x": 0}}]})
    batch = odeon.Batch(scene, 1, inputs=["ball.force.x"], observations=["ball.velocity.x"])
    assert batch.step([[100]], ticks=500)[0] == approx([1])


def test_a_new_episode_drops_the_readings_that_are_on_their_way():
    gps = {"name": "gps", "type": "gps", "body": "ball", "latency": 0.1}
    scene = odeon.load({"bodies": [BALL], "sensors": [gps]})
    scene.run(0.5)
    batch = odeon.Batch(scene, 2, states="ball.position.x", observations=["gps.position.x"])
    assert batch.reset(states=[[10], [20]])[:, 0] == approx([10, 20])
    assert batch.step(ticks=20)[:, 0] == approx([10, 20])


def test_noise_differs_by_clone_and_episode(batch):
    first, second = batch.reset(episode=7)[:, 1], batch.reset()[:, 1]
    assert len({*first, *second}) == 8
    assert (batch.reset(episode=7)[:, 1] == first).all()


def test_a_clone_that_fails_raises_or_gives_nan(batch):
    forces = [[0], [1e17], [0], [0]]
    with pytest.raises(odeon.DivergedError, match="clone 1"):
        batch.step(forces)
    batch.strict = False
    assert list(np.isnan(batch.step()[:, 0])) == list(batch.failed) == [False, True, False, False]


def test_a_clone_gives_the_bits_of_a_lone_run(kennel):
    batch = odeon.Batch(kennel, 3, inputs=["dog/*.target"], observations=["dog/*.q"], threads=2)
    targets = np.tile([0, 0.8, -1.6], (3, 4)) + [[0], [0.1], [0.2]]
    seen = batch.step(targets, ticks=200)
    kennel.write("dog/*.target", targets[2])
    kennel.step(200)
    assert batch.scene(2).hash == kennel.hash and (seen[2] == kennel.read("dog/*.q")).all()
    with pytest.raises(odeon.UnsupportedError, match="callbacks"):
        batch.scene(0).subscribe("post_step", print)
