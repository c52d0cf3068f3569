"""A window whose compiled loops are not there yet."""

import os
import subprocess
import sys

import pytest

from svmstudio.core.compiled.loops import SMALL, switch
from svmstudio.playground.solving.phase import Phase
from svmstudio.ui.inspector.inspector import TABS
from svmstudio.ui.kit import processes
from tests.core.plain import unload
from tests.ui.scenes import sample, three_points
from tests.ui.user import wait_until

WAITING = "import os, sys, time\nwhile not os.path.exists(sys.argv[1]): time.sleep(0.01)"


@pytest.fixture
def finish_compiling(monkeypatch, tmp_path):
    """The compiler is a process that ends when this is called."""
    unload(monkeypatch)
    monkeypatch.setattr(switch, "is_cached", lambda: False)
    monkeypatch.setattr(switch, "_spent", 1e9)  # a script would load at its next call
    monkeypatch.setattr(processes, "own_command", lambda: [sys.executable, "-c", WAITING, tmp_path / "done"])
    return (tmp_path / "done").touch


def test_a_small_scene_is_live_and_stays_as_it_is_when_the_compile_ends(finish_compiling, launch):
    user = launch(three_points(mode="hard"))
    assert user.session.frame.field.curves(0) and user.status.startswith("Converged")
    user.drag((1, 1), (2, 2))
    frame = user.settle()
    assert frame.model.margin == pytest.approx(2**0.5, abs=0.05) and not switch.is_loaded
    finish_compiling()
    user.calm()
    assert switch.is_loaded and user.session.frame.model is frame.model


def test_every_tab_opens_meanwhile(finish_compiling, launch):
    user = launch(sample("moons", 20, mode="kernel"))
    failures = []
    user.window.context.workers.errored.connect(failures.append)
    for index in range(len(TABS)):
        user.window.inspector.setCurrentIndex(index)
        user.window.grab()
        user.settle()
    assert user.session.conductor.ready and not switch.is_loaded and not failures


def test_a_large_scene_waits_and_is_then_solved(finish_compiling, launch):
    user = launch()
    user.session.load(sample("clouds", SMALL + 1))
    wait_until(lambda: user.status.startswith("Preparing the solver"))
    assert user.session.frame.phase is Phase.PREPARING and user.session.frame.model is None
    finish_compiling()
    assert user.settle().model.converged and switch.is_loaded


def test_the_compiler_has_low_priority_and_ends_with_its_window(finish_compiling, launch, monkeypatch):
    started, start = [], subprocess.Popen
    monkeypatch.setattr(
        subprocess, "Popen", lambda *given, **named: started.append(start(*given, **named)) or started[0]
    )
    user = launch()
    wait_until(lambda: started)
    if sys.platform != "win32":
        wait_until(lambda: os.getpriority(os.PRIO_PROCESS, started[0].pid) >= processes.NICENESS, 5)
    assert user.window.close()
    wait_until(lambda: started[0].returncode is not None)
    assert not switch.is_loaded


def test_a_packaged_application_compiles_by_starting_itself(monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    assert processes.own_command() == [sys.executable]
