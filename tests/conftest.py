import os
import tempfile

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
# Preferences and recovery files must not be the developer's own.
_home = tempfile.TemporaryDirectory()
for variable in ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"):
    os.environ[variable] = _home.name
