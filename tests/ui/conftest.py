import pytest

from svmstudio.ui import app
from svmstudio.ui.worker import Worker
from tests.ui.user import User, pause


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Each test has preferences and kept work of its own, and so have the processes that it starts."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("SVMSTUDIO_HOME", str(folder))
    return folder


@pytest.fixture
def launch(qtbot):
    """Open a window at 1280×720, playing at Instant speed, and hand back its user once it has settled."""
    windows = []

    def open_one(scene=None, scripted=True):
        window = app.open_window(scene, scripted)
        windows.append(window)
        window.resize(1280, 720)
        window.commands["speed_Instant"].trigger()
        user = User(window)
        user.settle()
        return user

    yield open_one
    for window in windows:
        window.close_guards.clear()
        window.close()
        assert not any(worker.isRunning() for worker in window.findChildren(Worker))
        window.deleteLater()
    pause(0)


@pytest.fixture
def user(launch):
    return launch()
