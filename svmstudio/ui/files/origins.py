"""Guard the files behind a document against being overwritten unawares."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from svmstudio.core.limits import MAX_FILE_BYTES
from svmstudio.language import tr
from svmstudio.playground.deck.deck import Origin


def fingerprint(path: Path) -> str:
    """Hash the content, since a synced folder changes dates by itself. Return "" if there is no file to read."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return hashlib.sha256(file.read(MAX_FILE_BYTES + 1)).hexdigest()
    return ""


def changed_on_disk(origin: Origin) -> bool:
    """A file that is gone has nothing to lose."""
    return origin.path is not None and fingerprint(origin.path) not in ("", origin.fingerprint)


def refusal_to_export(path: Path, files: Iterable[Path | None]) -> ValueError | None:
    if is_among(path, files):
        return ValueError(tr("“{name}” is open in this window. Export under another name.", name=path.name))
    return None


def is_among(path: Path, files: Iterable[Path | None]) -> bool:
    """Match the file under any name, through a link or in another letter case."""
    for other in files:
        with suppress(OSError):
            if other is not None and path.samefile(other):
                return True
    return False
