"""Define the built-in data sets. The random ones are seeded, so a recipe always gives the same points."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from svmstudio.core.arrays import Floats
from svmstudio.core.data.labels import LABELS
from svmstudio.core.tasks.classification import CLASSIFICATION
from svmstudio.core.tasks.regression import REGRESSION
from svmstudio.core.tasks.task import Task
from svmstudio.language import marked

MAX_NOISE = 100  # far past where any shape is left

PLAIN_CLASSES = "−1", "+1"
type Points = tuple[Floats, Floats]


@dataclass(frozen=True)
class Recipe:
    name: str
    size: int
    noise: float = 1.0  # 1 is the sample's usual spread
    seed: int = 0
    swapped: bool = False  # its two classes

    def draw(self, fresh: int = 0) -> Points:
        """Return the points and their labels. Each `fresh` above 0 gives others from the same source."""
        X, y = SAMPLES[self.name].draw(np.random.default_rng([self.seed, fresh]), self.size, self.noise)
        return X, np.where(y <= 1, -y, y) if self.swapped else y


@dataclass(frozen=True)
class Sample:
    title: str
    size: int
    draw: Callable[[Generator, int, float], Points]
    random: bool = True
    classes: tuple[str, ...] = PLAIN_CLASSES
    task: Task = CLASSIFICATION


def _fixed(title: str, positive: list[tuple[int, int]], negative: list[tuple[int, int]]) -> Sample:
    X, y = np.array(positive + negative, float), np.repeat([1.0, -1.0], [len(positive), len(negative)])
    return Sample(title, len(y), lambda *_: (X.copy(), y.copy()), random=False)


def _labels(size: int, positive_share: float = 0.5) -> Floats:
    return np.where(np.arange(size) < max(1, round(size * positive_share)), 1.0, -1.0)


def _clouds(offset: float, spread: float, positive_share: float = 0.5) -> Callable[[Generator, int, float], Points]:
    def draw(rng: Generator, size: int, noise: float) -> Points:
        y = _labels(size, positive_share)
        return y[:, None] * [offset, 0.8 * offset] + rng.normal(0, spread * noise, (size, 2)), y

    return draw


def _outlier(rng: Generator, size: int, noise: float) -> Points:
    X, y = _clouds(1.7, 0.7)(rng, size, noise)
    X[0] = -1.3, 0.6
    return X, y


def _rings(rng: Generator, size: int, noise: float) -> Points:
    y, angle = _labels(size), rng.uniform(0, 2 * np.pi, size)
    radius = np.where(y > 0, 1.0, 2.6) + rng.normal(0, 0.25 * noise, size)
    return radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)]), y


def _moons(rng: Generator, size: int, noise: float) -> Points:
    y, angle = _labels(size), rng.uniform(0, np.pi, size)
    arc = np.column_stack([2 * np.cos(angle) - 1, 2 * np.sin(angle) - 0.5])
    return y[:, None] * arc + rng.normal(0, 0.3 * noise, (size, 2)), y


def _spirals(rng: Generator, size: int, noise: float) -> Points:
    y, angle = _labels(size), 3 * np.pi * np.sqrt(rng.uniform(0.01, 1, size))
    arm = (angle / np.pi)[:, None] * np.column_stack([np.cos(angle), np.sin(angle)])
    return y[:, None] * arm + rng.normal(0, 0.12 * noise, (size, 2)), y


def _checkerboard(rng: Generator, size: int, noise: float) -> Points:
    X = rng.uniform(-3, 3, (size, 2))
    y = np.where(np.floor(X / 1.5).sum(axis=1) % 2 == 0, 1.0, -1.0)
    return X + rng.normal(0, 0.05 * noise, (size, 2)), y


def _three_clouds(rng: Generator, size: int, noise: float) -> Points:
    classes = np.arange(size) * 3 // size
    centres = np.array([[-2.0, -1.0], [2.0, -1.2], [0.2, 1.9]])
    return centres[classes] + rng.normal(0, 0.85 * noise, (size, 2)), np.take(LABELS, classes)


def _one_cloud(rng: Generator, size: int, noise: float) -> Points:
    X = _moons(rng, 2 * size, noise)[0][:size]
    X[: size // 15] = rng.uniform((-4, -1.5), (2, 3), (size // 15, 2))
    return X, np.ones(size)


def _graph(
    f: Callable[[Floats], Floats], spread: float, outlier: bool = False
) -> Callable[[Generator, int, float], Points]:
    def draw(rng: Generator, size: int, noise: float) -> Points:
        x = rng.uniform(-4, 4, size)
        X = np.column_stack([x, f(x) + rng.normal(0, spread * noise, size)])
        if outlier:
            X[0] = 3.5, -3.5
        return X, np.ones(size)

    return draw


SAMPLES = frozendict(
    three=_fixed(marked("Three points"), [(3, 3), (4, 3)], [(1, 1)]),
    xor=_fixed(marked("XOR"), [(1, 0), (0, 1)], [(1, 1), (0, 0)]),
    clouds=Sample(marked("Two clouds"), 30, _clouds(1.7, 0.7)),
    outlier=Sample(marked("Clouds, one outlier"), 30, _outlier),
    overlap=Sample(marked("Overlapping clouds"), 60, _clouds(0.9, 1.0)),
    unequal=Sample(marked("Unequal classes"), 80, _clouds(1.1, 0.9, positive_share=0.125)),
    rings=Sample(marked("Rings"), 80, _rings),
    moons=Sample(marked("Moons"), 100, _moons),
    spirals=Sample(marked("Spirals"), 200, _spirals),
    checkerboard=Sample(marked("Checkerboard"), 300, _checkerboard),
    three_classes=Sample(marked("Three classes"), 60, _three_clouds, classes=("A", "B", "C")),
    one_class=Sample(marked("One class, with strays"), 60, _one_cloud),
    line=Sample(marked("Regression: line"), 30, _graph(lambda x: x / 2, 0.4), task=REGRESSION),
    line_outlier=Sample(marked("Regression: outlier"), 20, _graph(lambda x: x / 2, 0.3, True), task=REGRESSION),
    wave=Sample(marked("Regression: wave"), 60, _graph(lambda x: 2 * np.sin(1.2 * x), 0.35), task=REGRESSION),
)
FIRST_SAMPLE = "outlier"  # what a newcomer sees
