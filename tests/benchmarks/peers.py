"""LIBSVM and oneDAL, each fit in a process of its own so that it can be given a time limit."""

import importlib
import importlib.util
import math
import multiprocessing
import time
from typing import NamedTuple

import numpy as np

MODULES = {"oneDAL": "sklearnex.svm", "LIBSVM": "sklearn.svm"}
PEERS = [name for name, module in MODULES.items() if importlib.util.find_spec(module.split(".")[0])]

_context = multiprocessing.get_context(
    "forkserver" if "forkserver" in multiprocessing.get_all_start_methods() else "spawn"
)
_context.set_forkserver_preload([MODULES[name] for name in PEERS])


class Timed(NamedTuple):
    seconds: float
    alpha: np.ndarray | None = None  # None when the time ran out


def best_time(call, budget: float = 0.3):
    """The fastest of up to 30 calls, and the last result."""
    best, deadline = math.inf, time.perf_counter() + budget
    for _ in range(30):
        start = time.perf_counter()
        result = call()
        best = min(best, time.perf_counter() - start)
        if time.perf_counter() > deadline:
            break
    return best, result


def _fit(pipe, name, X, y, settings):
    SVC = importlib.import_module(MODULES[name]).SVC
    SVC(kernel=settings["kernel"]).fit([[0.0, 0], [0, 1], [1, 0], [1, 1]], [-1, -1, 1, 1])  # start its threads
    pipe.send("ready")
    seconds, model = best_time(lambda: SVC(cache_size=1000, **settings).fit(X, y))
    alpha = np.zeros(len(y))
    alpha[model.support_] = np.abs(model.dual_coef_[0])
    pipe.send(Timed(seconds, alpha))


def time_peer(name: str, X, y, settings: dict, limit: float) -> Timed:
    ours, theirs = _context.Pipe()
    process = _context.Process(target=_fit, args=(theirs, name, X, y, settings))
    process.start()
    theirs.close()
    try:
        ours.recv()
        return ours.recv() if ours.poll(limit + 0.3) else Timed(limit)
    finally:
        process.kill()
        process.join()
