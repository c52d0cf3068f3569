"""A run can take hundreds of megabytes, so it must go as soon as it is replaced."""

import gc
import weakref

import pytest
from pyqtgraph.util.garbage_collector import GarbageCollector

from tests.ui.scenes import sample
from tests.ui.user import wait_until

pytestmark = pytest.mark.whole_heap


@pytest.mark.parametrize("closed", [False, True])
@pytest.mark.parametrize("tab", ["Step", "Points", "Problem", "Tune", "Kernel", "Lift"])
def test_a_replaced_run_is_freed_without_the_collector(monkeypatch, launch, tab, closed):
    monkeypatch.setattr(GarbageCollector, "check", lambda _: None)
    user = launch(sample("moons", mode="soft" if tab == "Problem" else "kernel"))
    user.tab(tab)
    user.window.grab()
    trace = weakref.ref(user.session.frame.run.trace)
    user.session.show_inspector(not closed)
    user.session.load(sample("rings", mode="kernel"))
    assert not gc.isenabled()
    wait_until(lambda: trace() is None, 10)
