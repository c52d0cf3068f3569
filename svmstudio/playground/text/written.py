"""Write a scene's problem and its solution out, in the order of a textbook's worked example."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, fields
from fractions import Fraction
from itertools import combinations_with_replacement
from typing import Any, NamedTuple

import numpy as np

from svmstudio.core.arrays import Work
from svmstudio.core.kernels.families import Kernel, monomials
from svmstudio.core.kernels.gram import gram, typed_features
from svmstudio.core.models.binary import rational
from svmstudio.core.models.binary.model import Model
from svmstudio.core.models.binary.problem import Problem
from svmstudio.core.models.binary.rational import ExactModel, ExactProblem, NotExactError
from svmstudio.language import joined, marked, tr
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.text.numbers import (
    Number,
    as_tuple,
    by_hand,
    combination,
    fractions_wanted,
    root,
    suit_fractions,
)
from svmstudio.playground.text.paper import Block, Formulas, Line, Section, Sentence, Table, formulas, inline, table_of

DIGITS = 4


@dataclass(frozen=True)
class _Numbers:
    """Its arrays hold only fractions or only floats, with a row for each point that is present."""

    def values(self) -> list[Number]:
        parts = (getattr(self, each.name) for each in fields(self))
        return [value for part in parts if part is not None for value in np.ravel(part).tolist()]

    def rounded(self) -> Any:
        parts = (getattr(self, each.name) for each in fields(self))
        return type(self)(*(None if part is None else np.asarray(part, float)[()] for part in parts))


@dataclass(frozen=True)
class Given(_Numbers):
    X: np.ndarray
    y: np.ndarray
    bounds: np.ndarray
    gram: np.ndarray
    features: np.ndarray | None

    @classmethod
    def of(cls, problem: Problem, exact: ExactProblem | None) -> Given:
        rows, kernel, source = np.flatnonzero(problem.present), problem.kernel, exact or problem
        X, features = source.X[rows], None
        if kernel.family.features:
            features = monomials(X, np.array(kernel.family.features, X.dtype))
        elif kernel.family.typed_map:
            features = typed_features(kernel, X)
        K = exact.gram[np.ix_(rows, rows)] if exact else gram(kernel, X, X)
        return cls(X, source.y[rows], source.upper_bounds[rows], K, features)


@dataclass(frozen=True)
class Found(_Numbers):
    alpha: np.ndarray
    w: np.ndarray | None
    b: Any
    b_range: Any
    margins: np.ndarray
    slack: np.ndarray
    norm_cost: Any
    primal: Any

    @classmethod
    def of(cls, model: Model | ExactModel) -> Found:
        rows = np.flatnonzero(model.problem.upper_bounds > 0)
        b: Number
        ends: tuple[Number, Number]
        if isinstance(model, ExactModel):
            w, b, ends, margins, slack = model.w, model.b, model.b_range, model.margins, model.slack
        else:
            w, b, slack = model.shown_w, model.shown_b, model.paid_slack
            ends = model.b_range if np.ptp(model.b_range) > 2 * model.resolution else (b, b)
            margins = np.where(np.abs(model.margins - 1) > model.resolution, model.margins, 1.0)
        return cls(model.alpha[rows], w, b, ends, margins[rows], slack[rows], model.norm_cost, model.primal)


class NotWrittenError(ValueError):
    """It says, as part of a sentence, why there is nothing to write."""


class Written(NamedTuple):
    problem: list[Section]
    solution: list[Section]  # none unless an optimum was given
    exact: ExactModel | None  # the optimum, even if it is written in decimals


def why_not_written(scene: Scene) -> str:
    """Say at once, as part of a sentence, what keeps the scene of one machine from being written out, if anything."""
    if not scene.solvable:
        return tr("a boundary needs points of both classes")
    if scene.features:
        return tr("a problem is written out in two columns, and this has {count:,}", count=len(scene.input_names))
    try:
        rational.check_small(scene.problem)
    except NotExactError as error:
        return str(error)
    return ""


def write_out(scene: Scene, optimum: Model | None) -> Work[Written]:
    """Write out the scene of one machine, or raise `NotWrittenError`."""
    if reason := why_not_written(scene) or (problem := scene.problem).fault:
        raise NotWrittenError(reason)
    if not problem.mercer:
        raise NotWrittenError(tr("this is not a Mercer kernel, so there is no feature space and no primal problem"))
    try:
        posed = ExactProblem.of(problem)
        exact = (yield from rational.solve(posed, optimum.alpha)) if optimum else None
    except NotExactError as error:
        posed, exact, reason = None, None, str(error)
    yield None
    given, answer = Given.of(problem, posed), exact or optimum
    found = Found.of(answer) if answer else None
    if not suit_fractions([*given.values(), *(found.values() if found else ())]):
        given, found, reason = given.rounded(), found and found.rounded(), reason or tr("the fractions are too long")
    yield None
    writer = _Writer(scene, given, reason if fractions_wanted() else "")
    statement = [writer.data(), writer.primal(), writer.lagrangian(), writer.stationarity(), writer.gram()]
    yield None
    statement.append(writer.dual())
    if found is None:
        return Written(statement, [], None)
    yield None
    parts = writer.weights, writer.bias, writer.boundary, writer.conditions
    return Written(statement, [writer.multipliers(found, exact), *(part(found) for part in parts)], exact)


def setting(value: float, in_fractions: bool) -> str:
    return by_hand(rational.as_typed(value) if in_fractions and value < math.inf else float(value), 6)


def kernel_sentence(kernel: Kernel, in_fractions: bool) -> str:
    def value(found: re.Match[str]) -> str:
        text = setting(getattr(kernel, found[1]), in_fractions).replace("−", "-")
        text = re.sub(r"e(.+)", r" \\times 10^{\1}", re.sub(r"(\d+)/(\d+)", r"\\tfrac{\1}{\2}", text.replace(",", "")))
        return "" if text == "1" and found[2] else text + found[2]

    formula = re.sub(r"<(\w+)>((?:\\, )?)", value, kernel.family.formula).replace("+ -", "- ").replace(" + 0)", ")")
    formula = f"$K(x, z) = {formula}$"
    if len(kernel.family.features) > 2:
        mapped = inline(f"φ(x) = ({', '.join(_feature_names(kernel, 0))})")
        return tr("The kernel is {formula}, with {map}.", formula=formula, map=mapped)
    return tr("The kernel is {formula}.", formula=formula)


def _feature_names(kernel: Kernel, typed: int) -> list[str]:
    def power(axis: int, exponent: int) -> str:
        return ("", f"x_{{{axis}}}", f"x_{{{axis}}}^{{2}}")[exponent]

    known = [power(1, first) + power(2, second) for first, second in kernel.family.features]
    return known or [f"φ_{{{place + 1}}}(x)" for place in range(typed)]


def _sum(terms: Iterable[tuple[Number, str]]) -> str:
    return combination(terms, DIGITS)


def _each(values: Iterable[Number]) -> list[str]:
    return [by_hand(each, DIGITS) for each in values]


def _say(template: str, **values: str) -> Sentence:
    """Translate a sentence whose values are all formulas."""
    return Sentence(tr(template, **{name: inline(each) for name, each in values.items()}))


class _Writer:
    def __init__(self, scene: Scene, given: Given, why_decimals: str) -> None:
        self.scene, self.given, self.why_decimals = scene, given, why_decimals
        self.problem = problem = scene.problem
        self.points: list[int] = scene.number(np.flatnonzero(problem.present)).tolist()
        self.places = [as_tuple(each, DIGITS) for each in given.X]
        self.one = abs(given.y[0])  # of the kind that all the numbers are
        self.soft, self.plain = not problem.hard, problem.kernel.family.plain
        self.x = "x_{i}" if self.plain else "φ(x_{i})"
        self.C = "C_{i}" if problem.weighted else "C"
        self.alphas, self.slacks = ([f"{symbol}_{{{point}}}" for point in self.points] for symbol in "αξ")
        self.ws = [] if given.features is None else [f"w_{{{k + 1}}}" for k in range(given.features.shape[1])]
        self.balance = f"{_sum(zip(given.y, self.alphas, strict=True))} = 0"
        self.slack_cost = (" + Σ C_{i}ξ_{i}" if problem.weighted else " + C Σ ξ_{i}") * self.soft

    def data(self) -> Section:
        scene, given = self.scene, self.given
        blocks: list[Block] = []
        if len(scene.pairs) > 1:
            text = marked(
                "With several classes, this is the machine in focus: {positive} (+1) against {negative} (−1)."
            )
            blocks.append(
                Sentence(tr(text, positive=scene.class_name(1), negative=scene.class_name(-1)), verbatim=True)
            )
        columns = {"x_{i}": self.places, "y_{i}": ["+1" if sign > 0 else "−1" for sign in given.y]}
        if self.problem.weighted:
            columns["C_{i}"] = _each(given.bounds)
            margin = _say(marked("The margin is soft, and {C} is C times the point's weight."), C=self.C)
        elif self.soft:
            margin = _say(marked("The margin is soft, with {C}."), C=f"C = {by_hand(given.bounds[0], DIGITS)}")
        else:
            margin = Sentence(tr("The margin is hard."))
        notes = [margin.text]
        if not self.plain:
            notes.append(kernel_sentence(self.problem.kernel, isinstance(self.one, Fraction)))
        if scene.scaling is not None:
            notes.append(tr("The coordinates are standardised."))
        if not self.problem.present.all():
            notes.append(tr("Points of weight 0 are left out."))
        if self.why_decimals:
            notes.append(tr("This is in decimals, because {reason}.", reason=self.why_decimals))
        return Section(tr("The data"), [*blocks, table_of(self.points, columns), Sentence(joined(*notes))])

    def primal(self) -> Section:
        given, lines = self.given, []
        for row, (point, sign) in enumerate(zip(self.points, given.y, strict=True)):
            terms = [(sign, f"w·φ{self.places[row]}")]
            if given.features is not None:
                terms = list(zip(sign * given.features[row], self.ws, strict=True))
            lines.append(Line(f"{_sum([*terms, (sign, 'b')])} ≥ 1" + f" − {self.slacks[row]}" * self.soft, point))
        norm = f"({' + '.join(f'{each}^{{2}}' for each in self.ws)})" if self.ws else "‖w‖^{2}"
        cost = f" + {_sum(zip(given.bounds, self.slacks, strict=True))}" if self.soft else ""
        condition = f"y_{{i}}(w·{self.x} + b) ≥ 1" + " − ξ_{i}, ξ_{i} ≥ 0" * self.soft
        subject = _say(marked("subject to {condition} at every point:"), condition=condition)
        minimise = Sentence(tr("Minimise")), formulas(f"{self._half}{norm}{cost}")
        return Section(tr("The primal problem"), [*minimise, subject, Formulas(lines)])

    @property
    def _half(self) -> str:
        return _sum([(self.one / 2, " ")]).rstrip()

    def lagrangian(self) -> Section:
        signs = "α_{i} ≥ 0" + ", μ_{i} ≥ 0" * self.soft
        constraint = f"y_{{i}}(w·{self.x} + b) − 1" + " + ξ_{i}" * self.soft
        formula = (
            f"L = {self._half}‖w‖^{{2}}{self.slack_cost} − Σ α_{{i}}[{constraint}]" + " − Σ μ_{i}ξ_{i}" * self.soft
        )
        about = _say(marked("Each constraint gets a Lagrange multiplier, {signs}."), signs=signs)
        return Section(tr("The Lagrangian"), [about, formulas(formula)])

    def stationarity(self) -> Section:
        given, lines = self.given, [f"w = Σ α_{{i}}y_{{i}}{self.x}"]
        if given.features is not None:
            sums = (_sum(zip(given.y * column, self.alphas, strict=True)) for column in given.features.T)
            lines += [f"{name} = {each}" for name, each in zip(self.ws, sums, strict=True)]
        blocks: list[Block] = []
        results = {"w": lines, "b": [self.balance]} | (
            {"ξ_{i}": [f"α_{{i}} + μ_{{i}} = {self.C}"]} if self.soft else {}
        )
        for variable, result in results.items():
            blocks += [_say(marked("{condition} gives"), condition=f"∂L/∂{variable} = 0"), formulas(*result)]
        return Section(tr("Stationarity"), blocks)

    def gram(self) -> Section:
        entry = "K_{ij} = " + ("x_{i}·x_{j}" if self.plain else "K(x_{i}, x_{j})")
        columns = {str(point): _each(column) for point, column in zip(self.points, self.given.gram.T, strict=True)}
        about = _say(marked("Its entries are {entry}."), entry=entry)
        return Section(tr("The Gram matrix"), [about, table_of(self.points, columns, "K")])

    def dual(self) -> Section:
        given, alphas = self.given, self.alphas
        signed = -given.gram * np.outer(given.y, given.y)
        pairs = sorted(combinations_with_replacement(range(len(alphas)), 2), key=lambda pair: pair[0] != pair[1])
        terms = [(self.one, each) for each in alphas]
        terms += [
            (signed[i, j], alphas[i] + alphas[j]) if i != j else (signed[i, i] / 2, f"{alphas[i]}^{{2}}")
            for i, j in pairs
        ]
        general = f"W = Σ α_{{i}} − {self._half}ΣΣ α_{{i}}α_{{j}}y_{{i}}y_{{j}}K_{{ij}}"
        box = f"0 ≤ α_{{i}} ≤ {self.C if self.problem.weighted else by_hand(given.bounds[0], DIGITS)}"
        blocks: list[Block] = [
            Sentence(tr("Put those into the Lagrangian, and maximise")),
            formulas(general, f"= {_sum(terms)}"),
            _say(marked("subject to {box} and"), box=box if self.soft else "α_{i} ≥ 0"),
            formulas(self.balance),
        ]
        return Section(tr("The dual problem"), blocks)

    def multipliers(self, found: Found, exact: ExactModel | None) -> Section:
        values = ", ".join(f"{name} = {value}" for name, value in zip(self.alphas, _each(found.alpha), strict=True))
        support = ", ".join(str(point) for point, alpha in zip(self.points, found.alpha, strict=True) if alpha)
        notes = [tr("The support vectors, with {sign}, are points {points}.", sign=inline("α_{i} > 0"), points=support)]
        on_margin = np.flatnonzero(found.margins == 1)
        if exact is not None and not exact.is_only_optimum:
            notes.append(tr("α is not unique: others give the same boundary, and the solver may end at one of those."))
        elif exact is None and np.linalg.matrix_rank(self.given.gram[np.ix_(on_margin, on_margin)] + 1) < len(
            on_margin
        ):
            notes.append(tr("α may not be unique, since more points lie on the margins than it takes to fix them."))
        return Section(tr("The optimal multipliers"), [formulas(values), Sentence(joined(*notes))])

    def weights(self, found: Found) -> Section:
        given, lines = self.given, [f"w = Σ α_{{i}}y_{{i}}{self.x}"]
        vectors = [f"φ{each}" for each in self.places]
        if given.features is not None:
            vectors = [as_tuple(each, DIGITS) for each in given.features]
        lines.append(f"= {_sum(zip(found.alpha * given.y, vectors, strict=True))}")
        if found.w is not None:
            lines.append(f"= {as_tuple(found.w, DIGITS)}")
        return Section(tr("The weight vector"), [formulas(*lines)])

    def bias(self, found: Found) -> Section:
        given, b, (low, high) = self.given, by_hand(found.b, DIGITS), _each(found.b_range)
        if not len(free := np.flatnonzero((found.alpha > 0) & (found.alpha < given.bounds))):
            if found.b_range[0] == found.b_range[1]:
                text = tr("No support vector is free, but the KKT conditions leave only one value.")
            else:
                text = tr(
                    "No support vector is free, so b is not unique. Any in this interval will do; take its middle."
                )
            return Section(tr("The bias"), [Sentence(text), formulas(f"{low} ≤ b ≤ {high}", f"b = {b}")])
        row, point = free[0], self.points[free[0]]
        text = marked("Point {point} has {condition}, so it lies on its margin.")
        condition = (
            f"0 < {self.alphas[row]} < {self.C.replace('i', str(point))}" if self.soft else f"{self.alphas[row]} > 0"
        )
        products = found.alpha * given.y * given.gram[row]
        numbers = _sum([(given.y[row], ""), *((-each, "") for each in products)])
        lines = f"b = y_{{{point}}} − Σ α_{{i}}y_{{i}}K_{{i{point}}}", f"= {numbers} = {b}"
        if self.plain and found.w is not None:
            numbers = f"{by_hand(given.y[row])} − {as_tuple(found.w, DIGITS)}·{self.places[row]}"
            lines = f"b = y_{{{point}}} − w·{self.places[row]}", f"= {numbers} = {b}"
        return Section(tr("The bias"), [Sentence(tr(text, point=point, condition=inline(condition))), formulas(*lines)])

    def boundary(self, found: Found) -> Section:
        terms = list(zip(found.alpha * self.given.y, (f"K({each}, x)" for each in self.places), strict=True))
        if found.w is not None:
            terms = list(zip(found.w, _feature_names(self.problem.kernel, len(found.w)), strict=True))
        f = _sum([*terms, (found.b, "")])
        decision = _say(marked("The decision function is {sign}, where"), sign="sign f(x)"), formulas(f"f(x) = {f}")
        if not found.norm_cost:
            flat = _say(marked("Since {flat}, there is no hyperplane: every point gets the same class."), flat="w = 0")
            return Section(tr("The hyperplane"), [flat, *decision])
        plane: list[Block] = [Sentence(tr("The separating hyperplane is")), formulas(f"{f} = 0")]
        if not self.plain:
            plane = [_say(marked("The separating hyperplane lies in feature space, where {zero}."), zero="f(x) = 0")]
        width = _say(marked("The margin's width is {width}."), width=f"2/‖w‖ = {root(2 / found.norm_cost, DIGITS)}")
        return Section(tr("The hyperplane"), [*plane, *decision, width])

    def conditions(self, found: Found) -> Section:
        soft, excess = self.soft, "y_{i}f(x_{i}) − 1" + " + ξ_{i}" * self.soft
        named = {
            tr("Stationarity"): [
                f"w = Σ α_{{i}}y_{{i}}{self.x}",
                "Σ α_{i}y_{i} = 0",
                f"α_{{i}} + μ_{{i}} = {self.C}" * soft,
            ],
            tr("Primal feasibility"): [f"g_{{i}} = {excess} ≥ 0", "ξ_{i} ≥ 0" * soft],
            tr("Dual feasibility"): ["α_{i} ≥ 0", "μ_{i} ≥ 0" * soft],
            tr("Complementary slackness"): ["α_{i}g_{i} = 0", "μ_{i}ξ_{i} = 0" * soft],
        }
        rows = [[name, inline(", ".join(filter(None, each)))] for name, each in named.items()]
        room = np.maximum(found.margins - 1, 0 * self.one)
        columns = {"y_{i}f(x_{i})": found.margins, "α_{i}": found.alpha, "g_{i}": room}
        if soft:
            columns |= {"μ_{i}": self.given.bounds - found.alpha, "ξ_{i}": found.slack}
        duality = f"{self._half}‖w‖^{{2}}{self.slack_cost} = W = {by_hand(found.primal, DIGITS)}"
        blocks: list[Block] = [
            Table([tr("Condition"), tr("At every point")], rows),
            table_of(self.points, {name: _each(values) for name, values in columns.items()}),
            Sentence(tr("All of them hold, so this is the optimum. By strong duality the two objectives meet:")),
            formulas(duality),
        ]
        return Section(tr("The KKT conditions"), blocks)
