"""A background thread that does one interruptible job at a time and keeps only the newest."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QObject, Qt, QThread, Signal, Slot

from svmstudio.core.arrays import Work

REPORT_SECONDS = 0.02
STACK_BYTES = 16 * 2**20  # macOS gives a thread 512 KB, too little for the compiler; Python's own threads get this


@dataclass(eq=False)
class _Job:
    work: Work[Any]
    done: Callable[[Any], None]
    progress: Callable[[Any], None] | None


class Worker(QThread):
    """Call it from the GUI thread. Callbacks run there too, and never for a job that was replaced or cancelled."""

    failed = Signal(object)
    _report = Signal(object, str, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.setStackSize(STACK_BYTES)
        self._wanted: _Job | None = None
        self._wake = threading.Event()
        self._stopping = False
        self._report.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return self._wanted is not None

    def submit(
        self, work: Work[Any], done: Callable[[Any], None], progress: Callable[[Any], None] | None = None
    ) -> None:
        """`done` gets what `work` returns; `progress` gets the newest thing it yielded, a few times a frame at most."""
        if self._stopping:
            return
        self._wanted = _Job(work, done, progress)
        self._wake.set()
        if not self.isRunning():
            self.start()

    def cancel(self) -> None:
        self._wanted = None

    def stop(self) -> None:
        self._wanted, self._stopping = None, True
        self._wake.set()
        self.wait()

    def run(self) -> None:
        last = None
        while self._wake.wait() and not self._stopping:
            self._wake.clear()
            if (job := self._wanted) is not None and job is not last:
                last = job
                self._perform(job)
            if self._stopping:
                return

    def _perform(self, job: _Job) -> None:
        reported = time.perf_counter()
        try:
            while self._wanted is job:
                item = next(job.work)
                if job.progress and time.perf_counter() - reported > REPORT_SECONDS:
                    reported = time.perf_counter()
                    self._report.emit(job, "progress", [item])
            job.work.close()
        except StopIteration as stop:
            self._report.emit(job, "done", [stop.value])  # in a list, as Qt would convert some types
        except Exception as error:
            self._report.emit(job, "failed", [error])

    @Slot(object, str, object)
    def _deliver(self, job: _Job, kind: str, payload: list[Any]) -> None:
        if job is not self._wanted:
            return
        if kind == "progress" and job.progress:
            job.progress(payload[0])
            return
        self._wanted = None
        (job.done if kind == "done" else self.failed.emit)(payload[0])

    def attempt(self, work: Work[Any], done: Callable[[Any], None], seconds: float = 0.012) -> None:
        """Start `work` right here, and hand it to the thread only if it turns out to take longer than `seconds`."""
        self.cancel()
        deadline = time.perf_counter() + seconds
        try:
            while time.perf_counter() < deadline:
                next(work)
        except StopIteration as stop:
            result = stop.value
        else:
            self.submit(work, done)
            return
        done(result)
