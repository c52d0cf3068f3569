"""The process as it is before the compiled loops have loaded."""

from svmstudio.core.compiled import jit
from svmstudio.core.compiled.loops import switch


def unload(monkeypatch):
    """Loading them again takes no time."""
    loaded = switch.compiled
    monkeypatch.setattr(jit, "compile_all", lambda *_: loaded)
    monkeypatch.setattr(switch, "compiled", {})
    monkeypatch.setattr(switch, "_spent", 0.0)
