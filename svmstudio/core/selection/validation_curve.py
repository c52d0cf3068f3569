"""A validation curve follows the training, cross-validation and test scores along one setting."""

import numpy as np

from svmstudio.core.arrays import Floats, Work
from svmstudio.core.data.dataset import Dataset
from svmstudio.core.models.specification import Specification
from svmstudio.core.selection.grid_search import SAME_SCORE, Cell, CrossValidation


class ValidationCurve:
    """Each table has a column for each value, which is NaN until `measure` reaches it and where there is no answer.

    `training` and `by_fold` have a row for each fold's model, scored on its own points and on the others.
    `test` has one, for the model of all the data.
    """

    def __init__(self, validation: CrossValidation, gamma: float, name: str, values: Floats, tests: Dataset) -> None:
        """`name` is C, gamma or degree, and its `values` ascend. A fixed C or degree is the validation's."""
        self.validation = validation
        self.name = name
        self.values = values
        self._fixed = {"C": validation.specification.C, "gamma": gamma, "degree": validation.specification.degree}
        self._tests = tests
        folds = len(validation.folds)
        self.training, self.by_fold, self.test = (
            {scoring: np.full((rows, len(values)), np.nan) for scoring in validation.scorings}
            for rows in (folds, folds, 1)
        )
        self.reached = np.zeros((folds + (len(tests.y) > 0), len(values)), bool)

    def measure(self) -> Work[None]:
        """Measure what has not been reached. The values of C are solved together, along their path."""
        columns = range(len(self.values))
        for part in [slice(None)] if self.name == "C" else [slice(column, column + 1) for column in columns]:
            for row in range(len(self.reached)):
                if not self.reached[row, part].all():
                    yield from self._measure_one(row, part)
                    self.reached[row, part] = True

    def _measure_one(self, row: int, part: slice) -> Work[None]:
        data, folds, at = self.validation.data, self.validation.folds, self._at(self.values[part][0])
        if row < len(folds):
            train, scored = folds[row].train, data
            entries = [(self.training, row, train), (self.by_fold, row, folds[row].test)]
        else:
            train, scored = data.of_present(np.arange(len(data.y))), self._tests
            entries = [(self.test, 0, np.arange(len(scored.y)))]
        Cs = self.values if self.name == "C" else np.array([at["C"]])
        outputs = yield from self.validation.of_degree(int(at["degree"])).outputs(train, scored.X, at["gamma"], Cs)
        for tables, line, rows in entries:
            own = outputs.at(rows)
            for scoring, table in tables.items():
                table[line, part] = own.score(scoring, scored.truth[rows])

    def _at(self, value: float) -> dict[str, float]:
        return self._fixed | {self.name: float(value)}

    def best(self, scoring: str) -> Cell | None:
        """Among equal scores, the value nearest to the default wins, on a logarithmic scale."""
        means = self.by_fold[scoring].mean(axis=0)
        if np.isnan(means).all():
            return None
        default = getattr(Specification(C=10.0**self.validation.data.decade, gamma=self.validation.gamma), self.name)
        equals = np.flatnonzero(means >= np.nanmax(means) - SAME_SCORE)
        column = equals[np.abs(np.log10(self.values[equals] / default)).round(2).argmin()]
        at, spread = self._at(self.values[column]), float(self.by_fold[scoring][:, column].std())
        on_edge = column == len(self.values) - 1 or (column == 0 and self.name != "degree")
        return Cell(at["C"], at["gamma"], float(means[column]), spread, bool(on_edge), int(at["degree"]))
