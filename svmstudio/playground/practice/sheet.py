"""Write an exercise's statement and its worked key."""

from svmstudio.core.arrays import Work
from svmstudio.language import joined, marked, tr
from svmstudio.playground.practice.exercises import KINDS, Exercise
from svmstudio.playground.practice.fields import SUPPORT, fields
from svmstudio.playground.solving.run import solve_from_zero
from svmstudio.playground.text.numbers import Number, as_tuple, by_hand, fractions_wanted
from svmstudio.playground.text.paper import Section, Sentence, formulas, inline, table_of
from svmstudio.playground.text.worked_updates import worked_updates
from svmstudio.playground.text.written import kernel_sentence, setting, write_out

_TASKS = frozendict(
    hard=marked(
        "Find the hard-margin SVM of these points: its support vectors, {w}, {b}, each {alpha} and the margin's width."
    ),
    soft=marked(
        "Find the soft-margin SVM of these points with {C}: its support vectors, {w}, {b}, "
        "and each {alpha} and {slack}."
    ),
    kernel=marked(
        "No line separates these points. Find their hard-margin SVM: its support vectors, each {alpha} and {b}."
    ),
    smo=marked(
        "SMO has reached these multipliers and {bias}, with the linear kernel and {C}. Update the pair {pair}: find "
        "{errors}, {eta}, the bounds {L} and {H} of {alpha_j}, and both new multipliers."
    ),
)


def _written(value: Number) -> str:
    return by_hand(value if fractions_wanted() else float(value))


def statement(exercise: Exercise, number: int = 1) -> Section:
    """`number` is its place on a sheet."""
    scene, model = exercise.scene, exercise.model
    columns = {"x_{k}": [as_tuple(each) for each in scene.X], "y_{k}": ["+1" if each > 0 else "−1" for each in scene.y]}
    symbols = {
        "w": "w",
        "b": "b",
        "alpha": "α",
        "slack": "ξ",
        "C": f"C = {setting(scene.settings.C, fractions_wanted())}",
    }
    if exercise.pairs:
        i, j = (row + 1 for row in exercise.pairs[-1])
        columns["α_{k}"] = [_written(each) for each in model.alpha]
        symbols |= {"bias": f"b = {_written(model.b)}", "pair": f"i = {i}, j = {j}", "errors": f"E_{{{i}}}, E_{{{j}}}"}
        symbols |= {"eta": "η = K_{ii} + K_{jj} − 2K_{ij}", "L": "L", "H": "H", "alpha_j": f"α_{{{j}}}"}
    task = tr(_TASKS[exercise.kind], **{name: inline(each) for name, each in symbols.items()})
    kernel = kernel_sentence(scene.settings.active_kernel, False) if exercise.kind == "kernel" else ""
    title = tr(
        "Exercise {number}: {kind}, seed {seed}", number=number, kind=tr(KINDS[exercise.kind]), seed=exercise.seed
    )
    return Section(title, [Sentence(joined(task, kernel)), table_of(list(range(1, len(scene.y) + 1)), columns, "k")])


def key(exercise: Exercise, number: int = 1) -> Work[list[Section]]:
    """Give the answers, and then the working."""
    asked = fields(exercise)
    answers = [Sentence(each.written, each.label) for each in asked if each.name == SUPPORT]
    values = (f"{each.label} = {each.written}" for each in asked if each.name != SUPPORT)
    summary = Section(tr("Key to exercise {number}", number=number), [*answers, formulas(", ".join(values))])
    run = yield from solve_from_zero(exercise.scene, exercise.look.branch)
    assert run is not None
    if not exercise.pairs:
        problem, solution, _ = yield from write_out(exercise.scene, run.optimum)
        return [summary, *problem, *solution]
    data, update = yield from worked_updates(exercise.scene, run, range(2, 3))
    update.blocks[0] = Sentence(tr("The pair is given."), tr("1 Choose"))
    return [summary, data, update]
