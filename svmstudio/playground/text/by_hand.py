"""Write what the Step tab says to someone who is choosing a pair."""

from fractions import Fraction

import numpy as np

from svmstudio.analysis import kkt
from svmstudio.analysis.pair import errors_of, of_pair
from svmstudio.core.compiled.records import Reason
from svmstudio.core.models.binary.model import Model
from svmstudio.core.models.binary.rational import ExactModel
from svmstudio.core.models.binary.run import Run
from svmstudio.language import tr, tr_count
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.text.numbers import by_hand, suit_fractions


def why_stuck(model: Model, i: int, j: int, *, exact: ExactModel | None = None) -> str:
    """Return "" if the pair can move. `exact` is the same model in fractions."""
    pair = of_pair(model, i, j)
    if pair["gain"] > 0:
        return ""
    if pair["low"] >= pair["high"]:
        end = _written(pair["high"], exact.pair(i, j)["high"] if exact else None)
        return tr("This pair cannot move: L = H = {end}, so the box leaves it no room.", end=end)
    if pair["top"] == model.alpha[j]:
        error = _written(errors_of(model)[i], exact.errors[i] if exact else None)
        return tr("This pair cannot move: both errors are {error}, so it is at its top.", error=error)
    return tr("This pair cannot move: it is at the box's wall, and its top lies beyond.")


def _written(rounded: float, exact: Fraction | None) -> str:
    return by_hand(exact if exact is not None and suit_fractions([exact]) else rounded)


def advice(scene: Scene, model: Model, chosen: list[int], exact: ExactModel | None) -> str:
    if len(chosen) == 2:
        (i, j), stuck = scene.number(np.array(chosen)), why_stuck(model, *chosen, exact=exact)
        gain = _written(of_pair(model, *chosen)["gain"], exact.pair(*chosen)["gain"] if exact else None)
        return stuck or tr("i = #{i} and j = #{j} would gain {gain}.", i=i, j=j, gain=gain)
    if len(chosen) == 1:
        return tr("Shift-click a partner. Beside each is what the dual would gain.")
    return tr_count(
        "{count} point breaks KKT (red dot). Click a point to start a pair.",
        "{count} points break KKT (red dots). Click a point to start a pair.",
        int(np.count_nonzero(kkt.violations(model))),
    )


def tally(run: Run, position: int, alone: int | None) -> str:
    """`alone` is how many updates the rule takes from α = 0."""
    early = range(1, min(position, len(run.problem.pairs)) + 1)
    yours = sum(run.trace.reason_for(each) is Reason.BY_HAND for each in early)
    counts = {"yours": yours, "total": position, "alone": "…" if alone is None else f"{alone:,}"}
    return tr("Updates so far: {total:,}, {yours:,} of them yours. The solver alone takes {alone}.", **counts)
