"""Write an exercise's statement and its worked key, for paper and for the window."""

from collections.abc import Iterable
from dataclasses import replace

from svmstudio.core.arrays import Work
from svmstudio.language import joined, marked, tr
from svmstudio.playground.practice.exercises import KINDS, Exercise
from svmstudio.playground.practice.fields import SUPPORT, Field, fields
from svmstudio.playground.scenes.slide import USUAL_STAGE, Slide
from svmstudio.playground.solving.run import solve_from_zero
from svmstudio.playground.text.numbers import NO_BREAK, Number, as_tuple, by_hand, fractions_wanted
from svmstudio.playground.text.paper import Section, Sentence, formulas, inline, table_of
from svmstudio.playground.text.worked_updates import worked_updates
from svmstudio.playground.text.written import setting, write_out

_APART = f";{NO_BREAK * 2} "
_TASKS = frozendict(
    hard=marked(
        "Find the hard-margin SVM of these points: its support vectors, {w}, {b}, each multiplier {alpha} "
        "and the margin width."
    ),
    soft=marked(
        "Find the soft-margin SVM of these points with {C}: its support vectors, {w}, {b}, "
        "and each multiplier {alpha} and slack {slack}."
    ),
    kernel=marked(
        "No line separates these points. Find their hard-margin SVM with the kernel {kernel}: its support vectors, "
        "each multiplier {alpha} and {b}."
    ),
    smo=marked(
        "SMO has reached these multipliers and {bias}, with the linear kernel and {C}. Update the pair {pair}: find "
        "the errors {errors}, then {eta}, the bounds {L} and {H} of {alpha_j}, and both new multipliers."
    ),
)


def _written(value: Number) -> str:
    return by_hand(value if fractions_wanted() else float(value))


def _task(exercise: Exercise) -> str:
    settings, kernel = exercise.scene.settings, exercise.scene.settings.active_kernel
    symbols = {"w": "w", "b": "b", "alpha": "α", "slack": "ξ", "C": f"C = {setting(settings.C, fractions_wanted())}"}
    symbols["kernel"] = f"K(x, z) = (x·z + {kernel.coef0:g})^{{{kernel.degree}}}"
    if exercise.pairs:
        i, j = (row + 1 for row in exercise.pairs[-1])
        symbols |= {"bias": f"b = {_written(exercise.model.b)}", "pair": f"i = {i}, j = {j}", "alpha_j": f"α_{{{j}}}"}
        symbols |= {"errors": f"E_{{{i}}}, E_{{{j}}}", "eta": "η = K_{ii} + K_{jj} − 2K_{ij}", "L": "L", "H": "H"}
    task = tr(_TASKS[exercise.kind], **{name: inline(each) for name, each in symbols.items()})
    terms = tr("Here {E} and {f}.", E=inline("E = f(x) − y"), f=inline("f(x) = Σ α_{k}y_{k}K(x_{k}, x) + b"))
    return joined(task, terms * bool(exercise.pairs))


def _title(exercise: Exercise, number: int) -> str:
    kind = tr(KINDS[exercise.kind])
    return tr("Exercise {number}: {kind}, seed {seed}", number=number, kind=kind, seed=exercise.seed)


def _key_title(number: int) -> str:
    return tr("Key to exercise {number}", number=number)


def statement(exercise: Exercise, number: int = 1) -> Section:
    """`number` is its place on a sheet."""
    scene = exercise.scene
    columns = {"x_{k}": [as_tuple(each) for each in scene.X], "y_{k}": ["+1" if each > 0 else "−1" for each in scene.y]}
    if exercise.pairs:
        columns["α_{k}"] = [_written(each) for each in exercise.model.alpha]
    table = table_of(list(range(1, len(scene.y) + 1)), columns, "k")
    return Section(_title(exercise, number), [Sentence(_task(exercise)), table])


def caption(exercise: Exercise) -> str:
    """Give the statement as markup, with a line in place of the table."""
    scene, parts = exercise.scene, []
    for label, sign in ((1, "+1"), (-1, "−1")):
        points = (f"x_{{{row + 1}}} = {as_tuple(scene.X[row])}" for row, y in enumerate(scene.y) if y == label)
        parts.append(inline(f"y = {sign}: {', '.join(points)}"))
    if exercise.pairs:
        parts.append(inline(f"α = ({', '.join(map(_written, exercise.model.alpha))})"))
    return f"{_task(exercise)}\n{_APART.join(parts)}"


def answers(found: Iterable[Field]) -> str:
    """List the answers of these fields as markup."""
    return _APART.join(
        tr("{name}: {value}", name=each.label, value=inline(each.written))
        if each.name == SUPPORT
        else inline(f"{each.label}{NO_BREAK}= {each.written}")
        for each in found
    )


def key(exercise: Exercise, number: int = 1) -> Work[list[Section]]:
    """Give the answers, the statement again, and then the working."""
    asked = fields(exercise)
    support = [Sentence(answers([each])) for each in asked if each.name == SUPPORT]
    values = (f"{each.label} = {each.written}" for each in asked if each.name != SUPPORT)
    summary = Section(_key_title(number), [*support, formulas(", ".join(values))])
    data = Section(tr("The data"), statement(exercise).blocks)
    run = yield from solve_from_zero(exercise.scene, exercise.look.branch)
    assert run is not None
    if not exercise.pairs:
        problem, solution, _ = yield from write_out(exercise.scene, run.optimum)
        return [summary, data, *problem[1:], *solution]
    _, update = yield from worked_updates(exercise.scene, run, range(2, 3))
    update.blocks[0] = Sentence(tr("The pair is given."), tr("1 Choose"))
    return [summary, data, update]


def slide(exercise: Exercise, number: int) -> Slide:
    return exercise.slide(_title(exercise, number))


def key_slide(exercise: Exercise, number: int) -> Slide:
    look = replace(exercise.solved_look, stage=USUAL_STAGE)
    return Slide(exercise.scene, look, _key_title(number), answers(fields(exercise)))
