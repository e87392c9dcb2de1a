"""The environments, against Gymnasium's own."""

import importlib.util
import runpy

import numpy as np
import pytest
from conftest import SOURCE, needs_view
from pytest import approx

import odeon

gymnasium = pytest.importorskip("gymnasium")
from gymnasium.utils.env_checker import check_env  # noqa: E402

import odeon.gym  # noqa: E402

NAMES = ["InvertedPendulum-v5", "Hopper-v5", "HalfCheetah-v5", "Walker2d-v5", "Ant-v5"]

each_environment = pytest.mark.parametrize("name", NAMES)
needs_mujoco = pytest.mark.skipif(not importlib.util.find_spec("mujoco"), reason="needs MuJoCo")
# The checker dislikes the spaces that Gymnasium's own environments have.
pytestmark = pytest.mark.filterwarnings("ignore:.*(infinity|normalized space)")


@each_environment
def test_the_checker_passes(name):
    check_env(gymnasium.make(f"odeon/{name}").unwrapped, skip_render_check=True)


@needs_view
def test_the_camera_follows():
    env = gymnasium.make("odeon/Hopper-v5", render_mode="depth_array", width=65, height=65)
    env.reset(seed=0)
    env.unwrapped.scene.set_state({"hopper/rootx.q": 50})
    env.step(np.zeros(3))
    assert env.render()[32, 32] == approx(np.hypot(3.5, 1.2) - 0.05, abs=0.03)


@needs_mujoco
@each_environment
def test_spaces_infos_and_first_states_are_gymnasiums(name):
    ours, theirs = gymnasium.make(f"odeon/{name}"), gymnasium.make(name)
    assert (ours.action_space, ours.observation_space, ours.unwrapped.dt) == (
        theirs.action_space, theirs.observation_space, approx(theirs.unwrapped.dt))
    for field in ("max_episode_steps", "reward_threshold"):
        assert getattr(ours.spec, field) == getattr(theirs.spec, field)
    (seen, info), (expected, expected_info) = ours.reset(seed=3), theirs.reset(seed=3)
    assert info == approx(expected_info)
    if name == "Ant-v5":  # whose ankles start outside their limits, with a quaternion not unit
        assert seen[[0, 5, 7, 9, 11, 13, 14, 15]] == approx(expected[[0, 5, 7, 9, 11, 13, 14, 15]])
    else:
        assert seen == approx(expected, abs=0.0051)
    action = np.zeros(ours.action_space.shape)
    assert ours.step(action)[4].keys() == theirs.step(action)[4].keys()


def copy_state(ours, theirs):
    task = ours.unwrapped.task
    theirs.unwrapped.set_state(*(ours.unwrapped.scene.read(task.signals[name])
                                 for name in ("qpos", "qvel")))


@needs_mujoco
@each_environment
def test_a_step_in_the_air_is_mujocos(name):
    """Away from contacts and limits, only the integrators differ. So both get a finer step."""
    theirs = gymnasium.make(name)
    theirs.unwrapped.model.opt.timestep /= 20
    theirs.unwrapped.frame_skip *= 20
    ours = gymnasium.make(f"odeon/{name}", frame_skip=theirs.unwrapped.frame_skip,
                          overrides={"world.step": theirs.unwrapped.model.opt.timestep})
    for env in (ours, theirs):
        env.reset(seed=1)
    scene = ours.unwrapped.scene
    [robot] = scene.robots.values()
    limits = robot.limits
    middle = np.where(np.isfinite(limits).all(axis=1), np.nan_to_num(limits).mean(axis=1), 0)
    middle *= (limits[:, 0] > -0.1) | (limits[:, 1] < 0.1)  # where 0 is no good
    middle += [1.9 * (joint == "rootz") for joint in robot.joint_names]
    robot.set_state(middle)
    if not robot.has_fixed_base:
        scene.set_state({f"{robot.name}.position.z": 0.95, f"{robot.name}.angular_velocity.x": 1})
    action = 0.1 * np.random.default_rng(0).uniform(-1, 1, ours.action_space.shape)
    ours.step(action)
    copy_state(ours, theirs)
    (seen, reward, ended, _, info), expected = ours.step(action), theirs.step(action)
    assert seen == approx(expected[0], abs=0.01)
    assert (reward, ended) == (approx(expected[1], abs=0.005), expected[2])
    assert info == approx(expected[4], abs=0.005)


@needs_mujoco
def test_a_standing_ants_contact_wrenches_are_mujocos():
    """Without friction, whose share among four feet is not determined."""
    options = {"contact_force_range": (-100, 100), "reset_noise_scale": 0}
    ours, theirs = gymnasium.make("odeon/Ant-v5", **options), gymnasium.make("Ant-v5", **options)
    for env in (ours, theirs):
        env.reset(seed=1)
    ours.unwrapped.scene.write("materials.*.friction", 0)
    theirs.unwrapped.model.geom_condim[:] = 1
    for _ in range(200):
        seen, expected = ours.step(np.zeros(8))[0], theirs.step(np.zeros(8))[0]
    assert np.abs(expected[27:]).max() > 2
    assert seen[27:] == approx(expected[27:], abs=0.03)


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
@pytest.mark.parametrize("name", ["Hopper-v5", "Ant-v5"])
def test_the_vector_form_is_so_many_single_ones(name, mode):
    native = gymnasium.make_vec(f"odeon/{name}", 3, threads=2, autoreset_mode=mode,
                                max_episode_steps=25)
    looped = gymnasium.make_vec(f"odeon/{name}", 3, "sync", {"autoreset_mode": mode},
                                max_episode_steps=25)
    assert isinstance(native, odeon.gym.VectorEnv)
    np.testing.assert_equal(native.reset(seed=5), looped.reset(seed=5))
    native.action_space.seed(0)
    endings = 0
    for _ in range(60):
        actions = native.action_space.sample()
        *ours, info = native.step(actions)
        *theirs, expected_info = looped.step(actions)
        for given, expected in zip(ours, theirs):
            assert given == approx(expected, abs=1e-12)
        for key in expected_info.keys() - {"final_obs", "final_info"}:
            assert info[key] == approx(expected_info[key], abs=1e-12), key
        for given, expected in zip(info.get("final_obs", []), expected_info.get("final_obs", [])):
            np.testing.assert_equal(given, expected)
        endings += (ours[2] | ours[3]).sum()
    assert endings >= 6


def test_a_limit_of_minus_one_is_none():
    envs = gymnasium.make_vec("odeon/Hopper-v5", 2, max_episode_steps=-1)
    envs.reset(seed=0)
    assert not envs.step(np.zeros((2, 3)))[3].any()


def test_bad_actions_raise():
    env = gymnasium.make("odeon/Hopper-v5", disable_env_checker=True)
    env.reset()
    for action in (np.zeros(2), np.full(3, np.nan)):
        with pytest.raises(odeon.InvalidError, match="actions"):
            env.step(action)


def test_the_example_passes_the_checker_and_its_dog_stands():
    runpy.run_path(str(SOURCE / "examples" / "python" / "rough_terrain.py"))
    env = gymnasium.make("RoughTerrain-v0")
    check_env(env.unwrapped, skip_render_check=True)
    env.reset(seed=0)
    assert not any(env.step(np.zeros(12))[2] for _ in range(100))
    assert env.unwrapped.scene["dog.position.z"] == approx(0.27, abs=0.05)
