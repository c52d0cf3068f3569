"""LIBSVM and oneDAL. Each is this file run by the peer's Python, which times the fits and can be stopped."""

import importlib
import json
import math
import os
import pickle
import shutil
import subprocess
import sys
import threading
import time
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

ONEDAL_PYTHON = "3.14"  # scikit-learn-intelex installs on 3.15, but cannot be imported there
ONEDAL_FOLDER = Path(__file__).parents[2] / "build/onedal"
BUDGET = 0.3  # seconds for which a fit is repeated


class Peer(NamedTuple):
    python: Path
    module: str


class Timed(NamedTuple):
    seconds: float
    alpha: np.ndarray | None = None  # None when the time ran out; in regression, α − α*


def best_time(call, budget: float = BUDGET):
    """The fastest of up to 30 calls, and the last result."""
    best, deadline = math.inf, time.perf_counter() + budget
    for _ in range(30):
        start = time.perf_counter()
        result = call()
        best = min(best, time.perf_counter() - start)
        if time.perf_counter() > deadline:
            break
    return best, result


def find_peers(onedal_folder: Path) -> tuple[dict[str, Peer], list[str]]:
    """Returns those that work, and a sentence for each of the others. oneDAL's environment is made if need be."""
    onedal = Peer(onedal_folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python"), "sklearnex.svm")
    libsvm = Peer(Path(sys.executable), "sklearn.svm")
    faults = {
        "oneDAL": _import_fault(onedal) and (_install_onedal(onedal_folder, onedal.python) or _import_fault(onedal)),
        "LIBSVM": _import_fault(libsvm),
    }
    needs = {
        "oneDAL": f"Python {ONEDAL_PYTHON} on PATH, and a system for which scikit-learn-intelex is built",
        "LIBSVM": "`pip install -e '.[benchmark]'`",
    }
    working = {name: peer for name, peer in {"oneDAL": onedal, "LIBSVM": libsvm}.items() if not faults[name]}
    return working, [
        f"{name} is left out ({fault}). It needs {needs[name]}." for name, fault in faults.items() if fault
    ]


def _fault(*command: str | Path) -> str:
    """Returns the last line of its complaint, or nothing if it succeeds."""
    if not shutil.which(command[0]):
        return f"there is no {command[0]}"
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    return (done.stderr.strip() or f"exit code {done.returncode}").splitlines()[-1] if done.returncode else ""


def _import_fault(peer: Peer) -> str:
    return _fault(peer.python, "-c", f"from {peer.module} import SVC")


def _install_onedal(folder: Path, python: Path) -> str:
    print(f"Installing oneDAL into {folder}.", file=sys.stderr, flush=True)
    base = ["py", f"-{ONEDAL_PYTHON}"] if os.name == "nt" else [f"python{ONEDAL_PYTHON}"]
    return _fault(*base, "-m", "venv", folder) or _fault(python, "-m", "pip", "install", "scikit-learn-intelex")


_servers: dict[Peer, subprocess.Popen] = {}  # each ends when its input closes


def time_peer(peer: Peer, X, y, settings: dict, limit: float) -> Timed:
    if peer not in _servers:
        command = [peer.python, "-P", __file__, peer.module]
        _servers[peer] = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    process = _servers[peer]
    pickle.dump((X.tobytes(), y.tolist(), settings), process.stdin)  # the two Pythons may not share a NumPy
    process.stdin.flush()
    process.stdout.readline()  # it is ready
    deadline = time.perf_counter() + limit
    (watch := threading.Timer(limit + BUDGET, process.kill)).start()
    answer = process.stdout.readline()
    watch.cancel()
    if not answer.endswith(b"\n") or time.perf_counter() > deadline + BUDGET:
        _servers.pop(peer).communicate()
    if answer.endswith(b"\n"):
        seconds, alpha = json.loads(answer)
        return Timed(seconds, np.array(alpha))
    if time.perf_counter() < deadline:
        raise SystemExit(f"{peer.module} failed for {settings}; its message is above")
    return Timed(limit)


def _serve(module: str) -> None:
    svm = importlib.import_module(module)
    for kernel in ("linear", "poly", "rbf"):  # to start its threads
        for machine in svm.SVC, svm.SVR:
            machine(kernel=kernel).fit([[0.0, 0], [0, 1], [1, 0], [1, 1]], [-1, -1, 1, 1])
    while sys.stdin.buffer.peek():
        points, labels, settings = pickle.load(sys.stdin.buffer)
        X, y = np.frombuffer(points).reshape(len(labels), -1).copy(), np.array(labels)
        print("ready", flush=True)
        machine = svm.SVR if "epsilon" in settings else svm.SVC
        seconds, model = best_time(partial(machine(cache_size=1000, **settings).fit, X, y))
        alpha = np.zeros(len(y))
        alpha[model.support_] = model.dual_coef_[0] * (1 if "epsilon" in settings else y[model.support_])
        print(json.dumps([seconds, alpha.tolist()]), flush=True)


if __name__ == "__main__":
    _serve(sys.argv[1])
