"""What the Kernel tab says, as prose markup."""

import numpy as np

from svmstudio.analysis.gram import Gram, arguments, feature_count, feature_map
from svmstudio.core.arrays import Floats, Indices
from svmstudio.core.kernels import Kernel
from svmstudio.core.problem import gram
from svmstudio.playground.scene import Scene
from svmstudio.playground.words import count, number

SYMBOLS = {"gamma": (r"\gamma ", "γ"), "coef0": ("c", "c = coef0"), "degree": ("d", "d")}
SHOWN_ENTRIES, WIDE = 6, 100


def formula(kernel: Kernel) -> str:
    """The values stand beside the formula, so that it need not be typeset again as a slider moves."""
    latex, values = kernel.family.formula, []
    for name in kernel.family.parameters:
        latex = latex.replace(f"<{name}>", SYMBOLS[name][0])
        values.append(f"{SYMBOLS[name][1]} = {number(getattr(kernel, name), 4)}")
    if values:
        return f"$K(x, z) = {latex}$\nwith {', '.join(values)}"
    return f"$K(x, z) = {latex}$\nwith φ(x) = {'x itself' if kernel.order == 1 else '(x₁², x₂², x₁, x₂, x₁x₂)'}"


def verdict(kernel: Kernel, table: Gram, points: int) -> str:
    size, eigenvalues = len(table.rows), table.eigenvalues
    where = f"On a random {size} of the {points:,} points" if size < points else "On these points"
    if negative := int((eigenvalues < 0).sum()):
        return (
            f"**Fails Mercer's test.** {where} it has {count(negative, 'negative eigenvalue')}, down to "
            f"{number(eigenvalues[-1])}, so no φ has these dot products."
        )
    if not kernel.family.mercer:
        return f"**Not a Mercer kernel.** {where} no eigenvalue is negative, but other points give one."
    clear = f"{np.count_nonzero(eigenvalues)} of {size} clear of 0"
    return f"**Passes Mercer's test.** {where} no eigenvalue is negative ({clear}), so K is a dot product."


def worked_pair(scene: Scene, rows: Indices) -> str:
    """K of two points and, for a polynomial, the same number by way of φ."""
    kernel, pair = scene.settings.active_kernel, scene.points[rows]
    with np.errstate(over="ignore", invalid="ignore"):
        value, argument = gram(kernel, pair, pair)[0, 1], arguments(kernel, pair)[0, 1]
        phi = None if kernel.terms is None else feature_map(kernel, pair)
        product = value if phi is None else phi[0] @ phi[1]
    names = f"x = #{scene.number(rows[0])} and z = #{scene.number(rows[1])}"
    if not np.isfinite([value, product]).all():
        return f"For {names} the numbers are too large."
    opening = f"{names} have {'‖x − z‖' if kernel.family.radial else 'x·z'} = {number(argument, 4)}."
    if phi is None:
        why = " Its φ has infinitely many entries, so only K can be computed." if kernel.family.radial else ""
        return f"{opening}\n**K(x, z) = {number(value, 6)}**.{why}"
    lines = [opening, f"φ(x) = {_vector(phi[0])}", f"φ(z) = {_vector(phi[1])}"]
    long_way = f"**φ(x)·φ(z) = {number(product, 6)}** from {phi.shape[1]} products"
    if kernel.name != "poly":
        return "\n".join([*lines, f"{long_way}, which is K(x, z)."])
    wide = f"With {WIDE} columns: {number(feature_count(kernel, WIDE))} products against {WIDE}."
    return "\n".join([*lines, long_way, f"**K(x, z) = {number(value, 6)}** from 2 products and a power", wide])


def _vector(entries: Floats) -> str:
    shown = [number(entry) for entry in entries]
    return f"({', '.join(shown if len(shown) <= SHOWN_ENTRIES else [*shown[:4], '…', shown[-1]])})"
