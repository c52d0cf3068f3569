"""Write what the Kernel tab says, as prose markup."""

import re

import numpy as np

from svmstudio.analysis.gram import Gram, arguments, by_distance, feature_count, feature_map
from svmstudio.core.arrays import Floats, Indices
from svmstudio.core.kernels.families import Kernel
from svmstudio.core.kernels.gram import gram
from svmstudio.language import joined, tr, tr_count
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.text.numbers import number
from svmstudio.playground.text.result import feature_names

SYMBOLS = frozendict(gamma=r"\gamma ", coef0="c", degree="d")
NAMES = frozendict(gamma="γ", coef0="c = coef0", degree="d")
SHOWN_ENTRIES = 6  # of φ, which fill a line
WIDE = 100  # columns of an imagined table, to show what the kernel saves


def kernel_latex(kernel: Kernel, symbols: frozendict[str, str] = SYMBOLS) -> str:
    return "$K(x, z) = {}$".format(re.sub(r"<(\w+)>", lambda name: symbols[name[1]], kernel.family.formula).strip())


def kernel_formula(kernel: Kernel) -> str:
    """The values stand beside the formula, so that it need not be typeset again as a slider moves."""
    if kernel.family.plain:
        return tr("{formula}\nwith φ(x) = x itself", formula=kernel_latex(kernel))
    values = [f"{NAMES[name]} = {number(getattr(kernel, name), 4)}" for name in kernel.family.parameters]
    if kernel.family.features or kernel.family.typed_map:
        values.append(f"φ(x) = ({', '.join(feature_names(kernel))})")
    if not values:
        return kernel_latex(kernel)
    return tr("{formula}\nwith {values}", formula=kernel_latex(kernel), values=", ".join(values))


def mercer_verdict(kernel: Kernel, table: Gram, points: int) -> str:
    size, eigenvalues = len(table.rows), table.eigenvalues
    if negative := int((eigenvalues < 0).sum()):
        verdict = tr_count(
            "**Fails Mercer's test.** On these points it has {count} negative eigenvalue, down to {least}, "
            "so no φ has these dot products.",
            "**Fails Mercer's test.** On these points it has {count} negative eigenvalues, down to {least}, "
            "so no φ has these dot products.",
            negative,
            least=number(eigenvalues[-1]),
        )
    elif kernel.family.typed and not table.passes_on_all:
        verdict = tr("**Fails Mercer's test.** These points give no negative eigenvalue, but all of them together do.")
    elif kernel.family.typed and not kernel.family.typed_map:
        verdict = tr(
            "**Passes Mercer's test.** On these points no eigenvalue is negative ({clear} of {size} clear of 0). "
            "That proves nothing of other points.",
            clear=np.count_nonzero(eigenvalues),
            size=size,
        )
    elif not kernel.family.mercer:
        verdict = tr("**Not a Mercer kernel.** On these points no eigenvalue is negative, but other points give one.")
    else:
        verdict = tr(
            "**Passes Mercer's test.** On these points no eigenvalue is negative ({clear} of {size} clear of 0), "
            "so K is a dot product.",
            clear=np.count_nonzero(eigenvalues),
            size=size,
        )
    if size == points:
        return verdict
    return joined(verdict, tr("They are a random {size} of the {points:,}.", size=size, points=points))


def worked_pair(scene: Scene, rows: Indices) -> str:
    """Show K of two points and, for a polynomial, the same number by way of φ."""
    kernel, pair = scene.settings.active_kernel, scene.training.points[rows]
    with np.errstate(over="ignore", invalid="ignore"):
        value, argument = gram(kernel, pair, pair)[0, 1], arguments(kernel, pair)[0, 1]
        is_explicit = pair.shape[1] <= 2 and (kernel.terms is not None or kernel.family.typed_map)
        phi = feature_map(kernel, pair) if is_explicit else None
        product = value if phi is None else phi[0] @ phi[1]
    x, z = scene.number(rows)
    if not np.isfinite([value, product]).all():
        return tr("For x = #{x} and z = #{z} the numbers are too large.", x=x, z=z)
    measure = f"{'‖x − z‖' if by_distance(kernel) else 'x·z'} = {number(argument, 4)}"
    lines = [tr("x = #{x} and z = #{z} have {measure}.", x=x, z=z, measure=measure)]
    direct, long_way = f"**K(x, z) = {number(value, 6)}**", f"**φ(x)·φ(z) = {number(product, 6)}**"
    if phi is None and kernel.family.radial:
        lines.append(tr("{value}. Its φ has infinitely many entries, so only K can be computed.", value=direct))
    elif phi is None:
        lines.append(f"{direct}.")
    else:
        lines += [
            f"φ(x) = {_entries(phi[0])}",
            f"φ(z) = {_entries(phi[1])}",
            *_costs(kernel, direct, long_way, phi.shape[1]),
        ]
    return "\n".join(lines)


def _costs(kernel: Kernel, direct: str, long_way: str, products: int) -> list[str]:
    if kernel.family.features or kernel.family.typed_map:
        return [tr("{value} from {count} products, which is K(x, z).", value=long_way, count=products)]
    return [
        tr("{value} from {count} products", value=long_way, count=products),
        tr("{value} from x·z and a power", value=direct),
        tr(
            "With {wide} columns: {count} products against {wide}.",
            wide=WIDE,
            count=number(feature_count(kernel, WIDE)),
        ),
    ]


def _entries(entries: Floats) -> str:
    shown = [number(entry) for entry in entries]
    return f"({', '.join(shown if len(shown) <= SHOWN_ENTRIES else [*shown[:4], '…', shown[-1]])})"
