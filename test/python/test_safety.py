"""Misuse raises, threads are safe, and what is dropped is freed."""

import gc
import os
import signal
import threading
import weakref

import numpy as np
import pytest
from conftest import BALL, GROUND

import odeon
from odeon._runtime import Lock, live_object_count

FOR_EVER = 2**60


def test_what_is_removed_raises_on_every_use(kennel):
    dog, crate = kennel.robots["dog"], kennel.add_body("crate", odeon.Shape.box((1, 1, 1)))
    knee = dog.joints["front_left_knee"]
    dog.remove()
    crate.remove()
    for member in (dog, knee, crate):
        kind = type(member)
        names = [name for name in dir(kind) if isinstance(getattr(kind, name), property)]
        for name in set(names) - {"is_removed"}:
            with pytest.raises(odeon.InvalidError, match="removed|no longer"):
                getattr(member, name)
        assert member.is_removed and len(names) > 8
    for use in (dog.mass_matrix, dog.hold, crate.wake, lambda: crate.add_force((1, 0, 0)),
                lambda: kennel.query(ignore=crate), lambda: knee.set_motor("off")):
        with pytest.raises(odeon.InvalidError):
            use()


@pytest.mark.parametrize("values", [np.zeros(11), np.zeros(13), np.zeros((1, 12)), 0, None, "text",
                                    [[1], [1, 2]], np.full(12, np.nan)])
def test_an_array_of_the_wrong_shape_raises(kennel, values):
    dog = kennel.robots["dog"]
    before = kennel.hash
    for use in (dog.set_state, dog.command_positions, dog.command_velocities, dog.command_efforts,
                dog.inverse_dynamics, dog.root.add_force):
        with pytest.raises(odeon.InvalidError):
            use(values)
    assert kennel.hash == before


def test_arrays_of_any_layout_and_type_are_converted(kennel):
    dog = kennel.robots["dog"]
    angles = np.tile([0, 1, -1], 4)
    for given in (angles, angles.astype(">f8"), np.repeat(angles * 1.0, 2)[::2], list(angles)):
        kennel.reset()
        dog.set_state(given)
        assert dog.positions == pytest.approx(angles)


def test_a_body_of_another_scene_is_refused(drop):
    with pytest.raises(odeon.InvalidError, match="no body of this scene"):
        drop.bodies["ball"].gap_to(drop.clone().bodies["ground"])


def test_a_callbacks_exception_stops_the_step_and_reaches_the_caller(drop):
    def fail(message):
        if message.tick == 5:
            raise ZeroDivisionError("mine")

    drop.subscribe("post_step", fail)
    with pytest.raises(ZeroDivisionError, match="mine") as raised:
        drop.step(100)
    assert drop.tick == 5 and raised.traceback[-1].name == "fail"
    drop.step(10)
    assert drop.tick == 15


def test_stepping_from_inside_a_tick_raises(drop):
    drop.subscribe("physics_step", lambda message: message.scene.step())
    with pytest.raises(odeon.BusyError):
        drop.step()


@pytest.mark.parametrize("in_batch", [False, True])
def test_ctrl_c_ends_a_step_while_other_threads_run(drop, in_batch):
    """The timer is a Python thread, so it fires only if the step lets go of the GIL."""
    stepped = odeon.Batch(drop, 2) if in_batch else drop
    threading.Timer(0.05, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        stepped.step(ticks=FOR_EVER)
    stepped.step()


def test_ctrl_c_that_lands_in_a_finaliser_ends_the_next_call(drop, monkeypatch):
    ball = drop.bodies["ball"]
    with monkeypatch.context() as patch:
        patch.setattr(Lock, "release_dropped", lambda lock: signal.raise_signal(signal.SIGINT))
        del ball
    with pytest.raises(KeyboardInterrupt):
        drop.step()
    assert drop.tick == 0


def test_threads_may_share_a_scene_and_drop_its_objects(kennel):
    gc.collect()
    before = live_object_count()
    twin = kennel.clone()

    def meddle(scene):
        for _ in range(100):
            held = [scene.snapshot(), scene.signals("dog/*.q"), *scene.bodies.values()]
            scene.step()
            del held

    threads = [threading.Thread(target=meddle, args=(twin,)) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    kennel.step(400)
    assert twin.hash == kennel.hash
    del twin
    assert live_object_count() == before


def test_a_finaliser_does_not_wait_for_a_thread_that_steps(drop):
    gc.collect()
    held, is_inside, may_end = [drop.snapshot()], threading.Event(), threading.Event()
    drop.subscribe("post_step", lambda message: (is_inside.set(), may_end.wait(60)))
    thread = threading.Thread(target=drop.step)
    thread.start()
    is_inside.wait(60)
    snapshots = live_object_count("snapshot")
    held.clear()
    assert live_object_count("snapshot") == snapshots
    may_end.set()
    thread.join()
    assert live_object_count("snapshot") == snapshots - 1


def test_a_member_keeps_its_scene_and_dropping_frees_at_once():
    gc.collect()
    gc.disable()
    try:
        before = live_object_count()
        scene = odeon.load({"bodies": [GROUND, BALL]})
        scene.subscribe("contact_begin", lambda message: message.contact.a.position)
        ball, gone = scene.bodies["ball"], weakref.ref(scene)
        del scene
        ball.scene.run(1)
        assert ball.position[2] == pytest.approx(0.1, abs=1e-3)
        del ball
        assert gone() is None and live_object_count() == before
    finally:
        gc.enable()


def test_a_callback_that_holds_its_scene_is_collected():
    gc.collect()
    before = live_object_count()
    scene = odeon.load({"bodies": [GROUND, BALL]})
    scene.subscribe("post_step", lambda message, held=scene: held.time)
    del scene
    gc.collect()
    assert live_object_count() == before
