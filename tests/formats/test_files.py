import errno
import os
import stat

import pytest

from svmstudio.core.arrays import finish
from svmstudio.formats.files import replacing, write_text

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and links")


@pytest.fixture
def old(tmp_path):
    (path := tmp_path / "work.txt").write_text("old")
    return path


def untouched(path):
    return path.read_text() == "old" and list(path.parent.iterdir()) == [path]


def test_the_old_file_stays_until_the_new_one_is_whole(old):
    with replacing(old) as temporary:
        temporary.write_text("new")
        assert (old.read_text(), temporary.suffix) == ("old", ".txt")
    assert old.read_text() == "new"
    assert list(old.parent.iterdir()) == [old]


def test_a_disk_found_full_on_flushing_loses_nothing(old, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(ValueError, match=r"work\.txt.*No space"):
        finish(write_text(old, ["new"]))
    assert untouched(old)


def test_cancelling_loses_nothing(old):
    work = write_text(old, ["one", "two"])
    next(work)
    work.close()
    assert untouched(old)


def test_a_folder_or_a_missing_one_is_named(tmp_path):
    for path in (tmp_path, tmp_path / "missing" / "a"):
        with pytest.raises(ValueError, match=f"{path.name}: could not be written"):
            finish(write_text(path, ["new"]))


@posix
def test_links_and_permissions_are_kept(old):
    old.chmod(0o640)
    (link := old.with_name("link")).symlink_to(old)
    finish(write_text(link, ["new"]))
    assert link.is_symlink()
    assert (old.read_text(), stat.S_IMODE(old.stat().st_mode)) == ("new", 0o640)


@posix
@pytest.mark.parametrize("folder", [False, True])
def test_what_is_read_only_is_left_alone(old, folder):
    (locked := old.parent if folder else old).chmod(0o555)
    try:
        if os.access(locked, os.W_OK):
            pytest.skip("this user may write anything")
        with pytest.raises(ValueError, match="could not be written"):
            finish(write_text(old, ["new"]))
        assert untouched(old)
    finally:
        locked.chmod(0o755)
