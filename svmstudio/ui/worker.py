"""A background thread that does one interruptible job at a time and keeps only the newest."""

import atexit
import threading
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QDeadlineTimer, QObject, Qt, QThread, Signal, Slot

from svmstudio.core.arrays import Work

REPORT_SECONDS = 0.02
PATIENCE_MS = 250  # work yields every few milliseconds, unless it is inside a library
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

    def __init__(self, parent: QObject, must_finish: bool = False) -> None:
        """With `must_finish`, stopping waits for the job rather than dropping it."""
        super().__init__(parent)
        self._must_finish = must_finish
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
        stop_all([self])

    def _ask_to_stop(self) -> None:
        if not self._must_finish:
            self._wanted = None
        self._stopping = True
        self._wake.set()

    def _wait_or_straggle(self, deadline: QDeadlineTimer) -> None:
        if self._must_finish:
            self.wait()
        elif not self.wait(deadline):
            _stragglers.add(self)
            self.setParent(None)  # Qt aborts the process if a running thread is destroyed
            self.finished.connect(self._retire, Qt.ConnectionType.QueuedConnection)
            if self.isFinished():  # just too early for that signal
                self._retire()

    @Slot()
    def _retire(self) -> None:
        self.wait()
        _stragglers.discard(self)

    def run(self) -> None:
        last, stopping = None, False
        while not stopping:
            self._wake.wait()
            self._wake.clear()
            stopping = self._stopping
            if (job := self._wanted) is not None and job is not last:
                last = job
                self._perform(job)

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


_stragglers: set[Worker] = set()  # stopped, but still in a step whose result nobody wants


def stop_all(workers: Iterable[Worker]) -> None:
    """Stop them for good. One that is slow to notice is never terminated, but left to end by itself."""
    workers = list(workers)
    for worker in workers:
        worker._ask_to_stop()
    deadline = QDeadlineTimer(PATIENCE_MS)
    for worker in workers:
        worker._wait_or_straggle(deadline)


def has_stragglers() -> bool:
    return any(worker.isRunning() for worker in _stragglers)


@atexit.register
def wait_for_stragglers() -> None:
    for worker in list(_stragglers):
        worker._retire()
