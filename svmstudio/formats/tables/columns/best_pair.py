"""Find the columns of a wide table that tell most about its label."""

from contextlib import suppress
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from svmstudio.analysis.subsample import subsample
from svmstudio.core.arrays import Floats, Indices
from svmstudio.formats.errors import ReadError
from svmstudio.formats.tables.columns.axes import axis_columns, read_axis
from svmstudio.formats.tables.table import Table
from svmstudio.language import tr

SAMPLE = 400  # rows, which are enough to rank pairs
MOST_COLUMNS, SHORTLIST = 200, 32  # that are looked at alone, and then in pairs
REACH = 0.12  # of a neighbourhood, as a share of a column's ranks


def best_pair(table: Table, label: int, among: Indices | None = None) -> tuple[int, int]:
    """Return the pair in which a row's neighbours most often share its class, whatever the boundary's shape."""
    offered = [column for column in axis_columns(table) if column != label]
    if len(offered) < 2:
        raise ReadError(tr("two columns of numbers are needed beside the label"), source=table.source)
    labels = np.array(table.labels(label), object)
    rows = np.flatnonzero(labels != "") if among is None else among
    rows = rows[subsample(len(rows), SAMPLE)]
    varying = _varying(table, offered[:MOST_COLUMNS], rows.tolist())
    numbers = {column: values for column, values in varying.items() if column in table.feature_columns}
    candidates = numbers if len(numbers) >= 2 else varying
    if len(candidates) <= 2:
        first, second = sorted([*candidates, *(each for each in offered if each not in candidates)][:2])
        return first, second
    _, classes = np.unique(labels[rows], return_inverse=True)
    members = (np.eye(classes.max() + 1) / np.bincount(classes)).astype(np.float32)[classes]

    def purity(nearness: NDArray[np.float32]) -> float:
        shares = nearness @ members  # each class counts alike, however few its rows
        return float((shares * members).sum(axis=1) @ (1 / (shares.sum(axis=1) + 1e-30)))

    shortlist = sorted(candidates, key=lambda column: -purity(_nearness(candidates[column])))[:SHORTLIST]
    near = {column: _nearness(candidates[column]) for column in sorted(shortlist)}
    return max(combinations(near, 2), key=lambda pair: purity(near[pair[0]] * near[pair[1]]))


def best_input(table: Table, target: int) -> int:
    """Return the column in which a row's neighbours best foretell its target, whatever the curve's shape."""
    if not (offered := [column for column in axis_columns(table) if column != target]):
        raise ReadError(tr("regression needs two columns of numbers: an input and a target"), source=table.source)
    targets = read_axis(table, target).values
    rows = np.flatnonzero(~np.isnan(targets))
    rows = rows[subsample(len(rows), SAMPLE)]
    varying, targets = _varying(table, offered[:MOST_COLUMNS], rows.tolist()), targets[rows] - targets[rows].mean()

    def miss(column: int) -> float:
        nearness = _nearness(varying[column])
        return float(np.abs(targets - nearness @ targets / (nearness.sum(axis=1) + 1e-30)).sum())

    return min(varying, key=miss, default=offered[0])


def _varying(table: Table, columns: list[int], rows: list[int]) -> dict[int, Floats]:
    found = {}
    for column in columns:
        with suppress(ValueError):  # it is reported if the user asks for that column
            values = read_axis(table, column, rows).values
            if len(np.unique(values[~np.isnan(values)])) > 1:
                found[column] = values
    return found


def _nearness(values: Floats) -> NDArray[np.float32]:
    """Compare every two rows by rank, so that outliers and units do not matter. A missing value has no neighbours."""
    known, ordered = ~np.isnan(values), np.sort(values)
    ranks = (np.searchsorted(ordered, values) + np.searchsorted(ordered, values, "right")) / (2 * known.sum())
    steps = (ranks / REACH).astype(np.float32)
    nearness = np.exp(-np.minimum(np.subtract.outer(steps, steps) ** 2, 30)) * np.outer(known, known)
    np.fill_diagonal(nearness, 0)
    return nearness
