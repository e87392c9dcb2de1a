import subprocess

import pytest

from odeon import testing

DROP = """odeon: 1
duration: 0.2
bodies: [{name: ball, shape: {type: sphere, radius: 0.1}, mass: 1}]
expect: [{signal: ball.velocity.z, near: -1.962, tol: 0.001}]
"""


def run(pytester, *arguments):
    return pytester.runpytest_inprocess("-p", "no:odeon", "-p", "odeon.pytest_plugin", *arguments)


def test_each_point_of_a_sweep_is_a_test_with_the_commands_explanation(pytester, command):
    pytester.makefile(".yaml", test_drop=DROP + "sweep: {world.gravity.z: [-9.81, -9.8, -1]}\n",
                      other=DROP)
    result = run(pytester)
    result.assert_outcomes(passed=1, failed=2)
    printed = subprocess.run([command, "test", "test_drop.yaml"], capture_output=True, text=True)
    [explanation] = [line.strip() for line in printed.stdout.splitlines() if "-0.2 " in line]
    assert explanation in result.stdout.str()
    run(pytester, "other.yaml").assert_outcomes(passed=1)


def test_a_scene_that_does_not_load_fails(pytester):
    pytester.makefile(".yaml", test_drop=DROP.replace("mass", "mas"), test_other="stages: []")
    result = run(pytester)
    assert result.ret == pytest.ExitCode.TESTS_FAILED
    result.assert_outcomes(failed=2)


def test_a_hook_adds_a_controller_and_its_exception_is_shown(pytester):
    pytester.makefile(".yaml", test_held=DROP.replace("-1.962", "0"), test_broken=DROP)
    pytester.makeconftest("""
        def pytest_odeon_set_up(scene, path):
            ball = scene.bodies["ball"]
            weight = 9.81 if path.stem == "test_held" else None
            scene.subscribe("physics_step", lambda message: ball.add_force((0, 0, 1 * weight)))
    """)
    result = run(pytester)
    result.assert_outcomes(passed=1, failed=1)
    result.stdout.fnmatch_lines(["*1 * weight*", "*TypeError*"])


def test_a_run_whose_controller_raises_writes_no_golden(tmp_path):
    (tmp_path / "drop.yaml").write_text(DROP + "golden: {}\n")
    with pytest.raises(ZeroDivisionError):
        testing.assert_passes(tmp_path / "drop.yaml", accept=True,
                              set_up=lambda scene: scene.subscribe("post_step", lambda _: 1 / 0))
    assert not list(tmp_path.glob("*.trace"))


def test_goldens_are_written_only_when_asked(pytester):
    pytester.makefile(".yaml", test_drop=DROP + "golden: {}\n")
    run(pytester).assert_outcomes(failed=1)
    run(pytester, "--odeon-accept").assert_outcomes(passed=1)
    run(pytester).assert_outcomes(passed=1)


@pytest.mark.parametrize("signals", [(), "ball.position.*"])
def test_a_golden_says_where_a_run_first_differs(drop, tmp_path, signals):
    path = tmp_path / "goldens" / "drop.trace"
    with pytest.raises(AssertionError, match="no golden"):
        testing.assert_golden(drop, 1, path, signals, accept=False)
    testing.assert_golden(drop, 1, path, signals, accept=True)
    drop.reset()
    testing.assert_golden(drop, 1, path, signals, accept=False)

    drop.reset()
    with pytest.raises(AssertionError, match=r"(?s)ball\.position\.x.*0\.502"):
        with testing.golden(drop, path, signals, accept=False):
            drop.run(0.5)
            drop.set_state({"ball.position.x": 1})
            drop.run(0.5)
    drop.reset()
    with pytest.raises(AssertionError):
        testing.assert_golden(drop, 0.5, path, signals, accept=False)
