"""The solver beside LIBSVM and oneDAL: `python -m tests.benchmarks.solver [--suite NAME] [--seed N]`."""

import argparse
import itertools
import statistics
import warnings
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

import svmstudio
from svmstudio.core import compiled
from svmstudio.playground.scenes.samples import Recipe
from tests.benchmarks.peers import BUDGET, ONEDAL_FOLDER, Peer, Timed, best_time, find_peers, time_peer
from tests.core.families import Case, ill_conditioned, wide_table
from tests.core.truth import certify, certify_tube
from tests.inside import Inside

SIZES = (100, 500, 2_000, 5_000, 20_000)
SHAPES = ("overlap", "moons", "spirals", "rings", "checkerboard", "clouds", "unequal")
WIDE_SIZES, WIDTHS = (200, 2_000, 10_000), (10, 50, 200)
WIDE_SHAPES = ("overlap", "curved", "apart")
CURVES = ("line", "wave", "line_outlier")
TOL = 1e-3
AGREEMENT = 2e-3  # between the dual objectives, relative


def cases(seed: int) -> Iterator[Case]:
    """Standardised columns, which is where the peers are at their best."""
    for number, (n, kernel, C) in enumerate(itertools.product(SIZES, ("linear", "poly", "rbf"), (1, 100))):
        shape = SHAPES[(number + seed) % len(SHAPES)]
        X, y = Recipe(shape, n, 1.5, seed).draw()
        gamma = 5.0 if kernel == "rbf" and shape in ("spirals", "checkerboard") else 0.5
        settings = {"kernel": kernel, "C": C, "gamma": gamma, "degree": 3, "coef0": 1.0, "tol": TOL}
        yield shape, (X - X.mean(axis=0)) / X.std(axis=0), y, settings


def wide_cases(seed: int) -> Iterator[Case]:
    """Each size takes two of the six kernels and C, at the default γ. Three seeds in a row cover them all."""
    choices = list(itertools.product((1, 100), ("linear", "poly", "rbf")))
    for number, (n, d) in enumerate(itertools.product(WIDE_SIZES, WIDTHS)):
        for place in range(2):
            C, kernel = choices[(2 * (number + number // 3 + seed) + place) % len(choices)]
            shape = WIDE_SHAPES[(number + place + seed) % len(WIDE_SHAPES)]
            settings = {"kernel": kernel, "C": C, "gamma": 1 / d, "degree": 3, "coef0": 1.0, "tol": TOL}
            yield shape, *wide_table(shape, n, d, seed), settings


def regression_cases(seed: int) -> Iterator[Case]:
    """One standardised input, and targets of spread 1."""
    for number, (n, kernel, C) in enumerate(itertools.product(SIZES, ("linear", "poly", "rbf"), (1, 100))):
        shape = CURVES[(number + number // 6 + seed) % len(CURVES)]
        points, _ = Recipe(shape, n, 1.0, seed).draw()
        points = (points - points.mean(axis=0)) / points.std(axis=0)
        settings = {"kernel": kernel, "C": C, "gamma": 1.0, "degree": 3, "coef0": 1.0, "tol": TOL, "epsilon": 0.1}
        yield shape, points[:, :1].copy(), points[:, 1].copy(), settings


SUITES = {"plane": cases, "wide": wide_cases, "regression": regression_cases}


def race(peers: dict[str, Peer], X, y, settings: dict, limit: float) -> tuple[float, dict[str, Timed]]:
    """Our time and the peers'. No time counts until the answer has been checked."""
    tube = [settings["epsilon"]] if "epsilon" in settings else []
    seconds, ours = best_time(partial(svmstudio.fit_regression if tube else svmstudio.fit, X, y, **settings))
    judge = partial(certify_tube if tube else certify, Inside(ours).problem.kernel, X, y, settings["C"], *tube)
    certificate = judge(ours.alpha)
    if not (ours.converged and certificate.gap <= TOL and certificate.violation <= TOL):
        raise SystemExit(f"our answer is wrong: {certificate} for {settings}")
    theirs, limit = {}, max(limit, 2 * seconds)  # or a slow case would have no ratio
    for name, peer in peers.items():
        theirs[name] = timed = time_peer(peer, X, y, settings, limit)
        if X.shape[1] > 2:  # only the faster one counts, and the other can take minutes
            limit = min(limit, max(timed.seconds, BUDGET))
        if timed.alpha is not None and abs(judge(timed.alpha).dual / certificate.dual - 1) > AGREEMENT:
            raise SystemExit(f"{name} disagrees: {judge(timed.alpha)} against our {certificate} for {settings}")
    return seconds, theirs


def milliseconds(timed: Timed) -> str:
    return f"{'> ' if timed.alpha is None else ''}{timed.seconds * 1e3:,.1f}"


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def header(*titles: str) -> None:
    row(*titles)
    print("|---" * len(titles) + "|")


def speed(peers: dict[str, Peer], problems: Iterator[Case], limit: float) -> None:
    header("Points", "Columns", "Kernel", "C", "Shape", "SVM Studio (ms)", *(f"{name} (ms)" for name in peers), "Ratio")
    ratios, bounds = [], 0
    for shape, X, y, settings in problems:
        seconds, theirs = race(peers, X, y, settings, limit)
        fastest = min(theirs.values(), key=lambda timed: timed.seconds)
        ratios.append(fastest.seconds / seconds)
        bounds += fastest.alpha is None
        ratio = f"{'≥ ' if fastest.alpha is None else ''}{ratios[-1]:.1f}×"
        times = f"{seconds * 1e3:.2f}", *map(milliseconds, theirs.values())
        row(f"{len(y):,}", X.shape[1], settings["kernel"], settings["C"], shape, *times, ratio)
    mean = f"{'at least ' if bounds else ''}{statistics.geometric_mean(ratios):.1f}×"
    rival = "the faster peer" if len(peers) > 1 else f"{next(iter(peers))} alone"
    print(f"\nAgainst {rival}: geometric mean {mean}, worst case {min(ratios):.1f}×.")
    if bounds:
        print(f"In the {bounds} cases marked ≥ every peer was stopped; the duality gap checks ours.")


def exactness(seed: int) -> None:
    results: dict[str, list[tuple[float, float]]] = {}
    for name, X, y, settings in ill_conditioned(seed):
        seconds, ours = best_time(partial(svmstudio.fit, X, y, **settings), budget=0.05)
        problem = Inside(ours).problem
        gap = certify(problem.kernel, X, y, problem.C, ours.alpha).gap
        results.setdefault(name, []).append((abs(gap), seconds))
    header("200 points", "Kernels", "Largest relative gap", "Longest time (ms)")
    for name, each in results.items():
        gap, seconds = np.max(each, axis=0)
        row(name, len(each), f"{gap:.0e}", f"{seconds * 1e3:.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--suite", choices=SUITES, default="plane", help="two columns, 10 to 200, or regression on one")
    parser.add_argument("--seed", type=int, default=0, help="picks the points, and the shape of each case")
    parser.add_argument("--limit", type=float, default=4.0, help="seconds after which a peer may be stopped")
    parser.add_argument("--onedal", type=Path, default=ONEDAL_FOLDER, help="its environment, made on first use")
    arguments = parser.parse_args()
    peers, missing = find_peers(arguments.onedal)
    for sentence in missing:
        print(sentence, end="\n\n")
    if not peers:
        raise SystemExit("there is no peer to compare with")
    warnings.simplefilter("error", RuntimeWarning)  # a run that stops early has no time to report
    compiled.load()
    speed(peers, SUITES[arguments.suite](arguments.seed), arguments.limit)
    if arguments.suite == "plane":
        print()
        exactness(arguments.seed)


if __name__ == "__main__":
    main()
