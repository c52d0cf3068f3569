import os
import tempfile

import pytest

from svmstudio.core import compiled

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["LANGUAGE"] = "en"
os.environ["MPLBACKEND"] = "template"  # before any test imports Matplotlib, or a script's show() would wait for ever
# Preferences and recovery files must not be the developer's own. The second is for those of Qt's file dialog.
_home = tempfile.TemporaryDirectory()
for variable in ("SVMSTUDIO_HOME", "XDG_CONFIG_HOME"):
    os.environ[variable] = _home.name


@pytest.fixture(autouse=True, scope="session")
def compiled_loops():
    """Or small problems would only ever meet the plain ones."""
    compiled.load()
