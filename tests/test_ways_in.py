"""One request gets one answer, or one refusal, whichever way it comes in."""

import json
import math

import numpy as np
import pytest
from PySide6.QtCore import QCoreApplication, QEvent

import svmstudio
from svmstudio import estimator
from svmstudio.cli import main
from svmstudio.core.arrays import finish
from svmstudio.core.models.fitting import fit_model
from svmstudio.formats.documents.reading import decode
from svmstudio.formats.resources import RESOURCES
from tests.core.test_tuning import clouds
from tests.ui.user import wait_until

DATA = {count: clouds(36, count, seed=count) for count in (2, 3)} | {1: (clouds(36)[0], None)}
OF_ESTIMATORS = {"C", "nu", "kernel", "gamma", "degree", "coef0", "tol", "formula", "multiclass", "class_weight"}


class NotOfferedError(Exception):
    pass


def answer_of(solution):
    return [each.dual for each in getattr(solution, "machines", [solution])]


def by_fit(X, y, options, folder):
    return answer_of(svmstudio.fit_one_class(X, **options) if y is None else svmstudio.fit(X, y, **options))


def by_tune(X, y, options, folder):
    """It scores the cell on the points that it was trained on, and so has no objective to give."""
    if y is None:
        raise NotOfferedError
    rest = {name: value for name, value in options.items() if name not in ("C", "gamma")}
    gamma = [options["gamma"]] if "gamma" in options else None
    everything = [(np.arange(len(y)),) * 2]
    tuning = svmstudio.tune(X, y, [options.get("C", 1)], gamma, everything, "accuracy", **rest)
    if gamma or options.get("kernel", "linear") == "linear":
        assert tuning.best_score == svmstudio.fit(X, y, **options).score(X, y)
    return by_fit(X, y, options, folder)


def by_show(X, y, options, folder):
    window = svmstudio.show(X, y, block=False, **options)
    try:
        wait_until(lambda: window.solution is not None)
        return answer_of(window.solution)
    finally:
        window.close()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def by_estimator(X, y, options, folder):
    if not options.keys() <= OF_ESTIMATORS or (y is None and options.keys() & {"C", "class_weight"}):
        raise NotOfferedError
    usual = {"kernel": "rbf" if y is None else "linear", "gamma": None, "coef0": 1.0, "tol": 1e-6}
    fitted = (estimator.OneClassSVM if y is None else estimator.SVC)(**usual | options).fit(X, y)
    return [each.dual for each in ([fitted.solution_] if y is None else fitted.solutions_)]


def by_command(X, y, options, folder, capsys):
    np.savetxt(path := folder / "a.csv", X if y is None else np.column_stack([X, y]), delimiter=",")
    flags = [f"{'-C' if name == 'C' else '--' + name.replace('_', '-')}={value}" for name, value in options.items()]
    code = main(["fit", str(path), "--json", *(flag.removesuffix("=True") for flag in flags)])
    output, errors = capsys.readouterr()
    if code:
        raise ValueError(errors.splitlines()[0].removeprefix("svmstudio: "))
    return [each["dual"] for each in json.loads(output).get("machines", [json.loads(output)])]


def by_document(X, y, options, folder):
    """A document spells out its whole state, and so has no options that could conflict."""
    if options.keys() & {"class_weight", "standardize"} or {"nu", "C"} <= options.keys():
        raise NotOfferedError
    if (options.get("kernel") == "custom") != ("formula" in options):
        raise NotOfferedError
    settings = {"mode": "kernel", "kernel": "rbf" if y is None else "linear", "one_class": y is None} | options
    labels = np.ones(len(X), int) if y is None else np.where(y, y, -1)
    scene = {
        "settings": settings | ({"C": "inf"} if options.get("C") == math.inf else {}),
        "classes": list("abc"[: max(labels.max() + 1, 2)]),
        "points": [[*point, label] for point, label in zip(X.tolist(), labels.tolist(), strict=True)],
    }
    try:
        (slide,) = decode(json.dumps({"version": 2, "scenes": [scene]}).encode(), "a")
    except ValueError as error:
        raise ValueError(str(error).removeprefix("a: scene 1: ")) from None
    return [model.dual for model in finish(fit_model(slide.scene.specification, slide.scene.data)).models]


def outcomes(classes, options, folder, capsys):
    found = {}
    for way in (by_fit, by_tune, by_show, by_estimator, by_command, by_document):
        try:
            found[way.__name__] = way(*DATA[classes], dict(options), folder, *[capsys] * (way is by_command))
        except NotOfferedError:
            continue
        except ValueError as error:
            found[way.__name__] = str(error)
    assert len(found) >= 3
    return found


VALID = [
    {},
    {"C": 0.2, "tol": 1e-8},
    {"kernel": "rbf"},
    {"kernel": "rbf", "C": math.inf, "gamma": 2},
    {"kernel": "laplacian", "standardize": True},
    {"kernel": "poly", "degree": 2, "coef0": 0.5, "gamma": 0.3},
    {"kernel": "custom", "formula": "exp(-gamma*abs(x1-z1))", "gamma": 0.5},
    {"class_weight": "balanced"},
    {"class_weight": "balanced", "multiclass": "ovr"},
    {"rule": "platt", "seed": 4},
    {"pairs_only": True, "multiclass": "ovr"},
]
ONE_CLASS = [{"nu": 0.3}, {"nu": 0.5, "kernel": "laplacian", "gamma": 2}, {"nu": 0.2, "standardize": True}]


@pytest.mark.parametrize(
    ("classes", "options"),
    [*((count, each) for count in (2, 3) for each in VALID), *((1, each) for each in ONE_CLASS)],
    ids=str,
)
def test_the_same_answer(qapp, tmp_path, capsys, classes, options):
    found = outcomes(classes, options, tmp_path, capsys)
    assert len(found["by_fit"]) == (3 if classes == 3 else 1)
    assert found == dict.fromkeys(found, pytest.approx(found["by_fit"], rel=1e-5))


INVALID = [
    ({"C": -1}, "C must be positive"),
    ({"kernel": "rbf", "gamma": -1}, "gamma must be above 0"),
    ({"kernel": "poly", "degree": 11}, "limit of 10"),
    ({"kernel": "poly", "coef0": -1}, "coef0 ≥ 0"),
    ({"kernel": "sigmoid", "C": math.inf}, "no hard margin"),
    ({"kernel": "cubic"}, "unknown kernel"),
    ({"kernel": "custom"}, "needs one"),
    ({"kernel": "rbf", "formula": "x1*z1"}, "a formula goes with"),
    ({"kernel": "custom", "formula": "x1**"}, "the formula, at character"),
    ({"tol": 2}, "tol must lie"),
    ({"rule": "nonsense"}, "unknown rule"),
    ({"seed": 2**40}, "seed must be"),
    ({"multiclass": "all"}, "multiclass is one of"),
]
INVALID_FOR_ONE = [
    ({"nu": 1}, "nu must lie"),
    ({"nu": 0.2, "C": 3}, "no C"),
    ({"nu": 0.2, "class_weight": "balanced"}, "no C"),
]


@pytest.mark.parametrize(
    ("classes", "options", "cause"),
    [*((count, *each) for count in (2, 3) for each in INVALID), *((1, *each) for each in INVALID_FOR_ONE)],
    ids=str,
)
def test_the_same_refusal(qapp, tmp_path, capsys, classes, options, cause):
    found = outcomes(classes, options, tmp_path, capsys)
    assert cause in found["by_fit"] and found == dict.fromkeys(found, found["by_fit"])


def test_a_solution_shows_what_the_manual_documents_and_no_more():
    page = (RESOURCES / "manual/api.md").read_text("utf-8")
    two = svmstudio.fit(*DATA[2])
    for solution in (two, two.rival("logistic"), svmstudio.fit(*DATA[3]), svmstudio.fit_regression(*DATA[2])):
        names = [name for name in dir(solution) if not name.startswith("_")]
        assert [name for name in names if f"`{name}`" not in page and f"`{name}(" not in page] == []
