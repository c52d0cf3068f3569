"""A recovery copy is a document, its origin beside it, and a lock that tells whether its window is alive."""

import json
import threading
import uuid
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from PySide6.QtCore import QLockFile

from svmstudio.core.arrays import Work, finish
from svmstudio.formats.any_file import with_tables_opened
from svmstudio.formats.documents.reading import decode
from svmstudio.formats.documents.schema import EXTENSION
from svmstudio.formats.documents.writing import encode
from svmstudio.formats.files import replacing
from svmstudio.language import tr
from svmstudio.playground.deck.deck import Deck, Origin
from svmstudio.playground.scenes.slide import Slide
from svmstudio.ui.kit.platform.storage import state_folder


def folder() -> Path:
    return state_folder() / "recovery"


class Copy:
    """A write may still be under way in a worker when the next request comes. The last request always wins."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or folder() / f"window-{uuid.uuid4().hex}{EXTENSION}"
        self._origin_path = self.path.with_suffix(".json")
        self.lock = QLockFile(str(self.path.with_suffix(".lock")))
        self.lock.setStaleLockTime(0)  # only the death of its process frees it, however long that has run
        self._requests = 0
        self._changing = threading.Lock()

    def write(self, deck: Deck) -> Work[None]:
        self._requests += 1
        return self._write(deck.lasting, deck.origin, self._requests)

    def _write(self, slides: list[Slide], origin: Origin, request: int) -> Work[None]:
        about = json.dumps(asdict(origin), default=str).encode()
        contents = {self._origin_path: about, self.path: encode(slides, self.path.parent)}
        yield None
        with self._changing:
            if request != self._requests:
                return
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not (self.lock.isLocked() or self.lock.tryLock(0)):
                raise OSError(tr("{parent} cannot be written", parent=self.path.parent))
            for path, data in contents.items():
                with replacing(path) as temporary:
                    temporary.write_bytes(data)

    def read(self) -> Deck:
        slides = finish(with_tables_opened(decode(self.path.read_bytes(), str(self.path), self.path.parent)))
        return Deck(slides, self._read_origin(), saved=False)

    def _read_origin(self) -> Origin:
        with suppress(OSError, ValueError, KeyError, TypeError):  # the work matters more than its name
            fields = json.loads(self._origin_path.read_bytes())
            path = Path(fields["path"]) if fields["path"] else None
            return Origin(path, fields["fingerprint"], tuple(map(Path, fields["tables"])))
        return Origin()

    def discard(self) -> None:
        self._requests += 1
        with self._changing:
            if self.lock.isLocked():
                self.path.unlink(missing_ok=True)
                self._origin_path.unlink(missing_ok=True)
                self.lock.unlock()


def claim_orphans() -> list[Copy]:
    """Lock and return the copies whose windows have died, so that no other window offers them too."""
    copies = [Copy(path) for path in sorted(folder().glob(f"window-*{EXTENSION}"))]
    return [copy for copy in copies if copy.lock.tryLock(0) and copy.path.exists()]
