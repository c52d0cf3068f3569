"""The compiled loops load whatever has happened to their cache."""

import errno
import importlib.util
import sys

import pytest
from numba.core import caching

from svmstudio.core.compiled import cache, jit

SOURCE = "def double(x: float):\n    return 2 * x\n"


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Import a small compiled module afresh, as a new process would."""
    monkeypatch.setattr(cache, "cache_folder", lambda: tmp_path / "cache")
    (path := tmp_path / "doubling.py").write_text(SOURCE)

    def import_it():
        spec = importlib.util.spec_from_file_location("doubling", path)
        spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
        return jit.compile_all([module.double], {})[module.double]

    return import_it


@pytest.mark.parametrize("pattern", ["*.nbi", "*.nbc"])
@pytest.mark.parametrize("damage", [lambda data: data[: len(data) // 2], lambda data: b"", lambda data: bytes(999)])
def test_a_damaged_file_is_compiled_again_once(load, tmp_path, pattern, damage):
    load()
    (path,) = tmp_path.rglob(pattern)
    path.write_bytes(damage(path.read_bytes()))
    mended = load()
    assert mended(4.0) == 8 and not mended.stats.cache_hits
    assert load().stats.cache_hits


@pytest.mark.parametrize("damaged", [False, True])
def test_a_full_disk_runs_uncached(load, tmp_path, monkeypatch, damaged):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    if damaged:
        load()
        next(tmp_path.rglob("*.nbi")).write_bytes(b"")
    monkeypatch.setattr(caching.IndexDataCacheFile, "_open_for_write", full)
    assert load()(4.0) == 8


def test_a_packaged_application_caches_without_its_sources(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(cache, "cache_folder", lambda: tmp_path)
    exec(compile(SOURCE, "nowhere/doubling.py", "exec"), module := {"__name__": __name__})
    double = module["double"]
    assert not cache.holds(double)
    assert jit.compile_all([double], {})[double](4.0) == 8 and cache.holds(double)
    assert jit.compile_all([double], {})[double].stats.cache_hits
