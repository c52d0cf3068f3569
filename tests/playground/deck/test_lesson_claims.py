"""What the lessons state, against the solver and against arithmetic of our own."""

import itertools
import math
import re
from dataclasses import replace

import numpy as np
import pytest
from scipy.optimize import minimize
from sklearn.model_selection import cross_val_score
from sklearn.svm import SVC

from svmstudio import fit, tune
from svmstudio.analysis.lift import lift_by_model
from svmstudio.analysis.many_lines import separating_lines
from svmstudio.core.arrays import finish
from svmstudio.core.solver.outcome import Status
from svmstudio.formats.resources import RESOURCES
from svmstudio.playground.deck.captions import fill, live_value
from svmstudio.playground.scenes import edits
from svmstudio.playground.scenes.held_out import count_test_errors
from svmstudio.playground.scenes.settings import Settings
from svmstudio.playground.solving.compared import answer_one
from svmstudio.playground.text import notes
from tests.core.truth import certify, kernel_matrix, quadratic_program
from tests.inside import inside
from tests.playground.lessons import LESSONS, PROBABILITIES, SLIDES, frame_of

INSEPARABLE = {(8, 1), (8, 5)}


def near(value, tolerance=1e-4):
    return pytest.approx(value, abs=tolerance)


def words_of(slide):
    working = slide.question.working if slide.question else ""
    return " ".join(f"{slide.title} {slide.caption} {slide.task} {working}".split())


def scene_of(number, place, saying="", **settings):
    """The scene, whose words must still include the claim that is about to be checked."""
    slide = SLIDES[number, place]
    assert saying in words_of(slide)
    return edits.configure(slide.scene, **settings)


def model_of(*place, **settings):
    run = frame_of(scene_of(*place, **settings)).run
    return inside(run) if run and run.model else None


def test_there_are_eighteen_lessons():
    assert len(LESSONS) == 18


def test_a_metaphor_explains_a_term_once_and_never_replaces_it():
    def uses(word):
        return [place for place, slide in SLIDES.items() if re.search(rf"\b({word})s?\b", words_of(slide), re.I)]

    assert (uses("street"), uses("price"), uses("kerb|pull|force|pushes|rival")) == ([(1, 2)], [(2, 2)], [])


@pytest.mark.parametrize(
    "term",
    [
        *("hyperplane", "quadratic program", "stationarity", "complementary slackness", "weak duality"),
        *("strong duality", "positive semidefinite", "regularisation", "non-support vector", "cross-validation"),
    ],
)
def test_the_core_path_and_the_glossary_have_the_examiners_word(term):
    core = [words_of(slide) for (number, _), slide in SLIDES.items() if number in (1, 2, 3, 5, 7, 9, 15)]
    assert term in " ".join(core).lower() and term in (RESOURCES / "manual/glossary.md").read_text("utf-8").lower()


@pytest.mark.parametrize("place", SLIDES, ids=str)
def test_each_scene_reaches_its_optimum_and_fills_its_caption(place):
    slide = SLIDES[place]
    scene, frame = slide.scene, frame_of(slide.scene)
    assert slide.title and slide.caption and slide.task
    working = slide.question.working if slide.question else ""
    assert not re.search(
        r"[{}—]", re.sub(r"\$[^$]+\$|[_^]\{\w+\}", "", fill(slide.caption + slide.task + working, frame))
    )
    if place in INSEPARABLE:
        assert frame.status is Status.NOT_SEPARABLE
        return
    scene, settings, model = frame.scene, scene.settings, frame.model
    if (
        scene.file_rows
        or not scene.is_plane
        or not model.problem.task.has_labels
        or settings.active_kernel.family.typed
    ):  # which have claims of their own below
        assert model.converged
        return
    if model.problem.weighted:
        assert model.dual == near(
            quadratic_program(settings.active_kernel, scene.X, scene.y, model.problem.upper_bounds)
        )
    else:
        assert certify(settings.active_kernel, scene.X, scene.y, settings.active_C, model.alpha).gap < 2e-6
    margins = scene.y * (kernel_matrix(settings.active_kernel, scene.X, scene.X) @ (model.alpha * scene.y) + model.b)
    assert margins[model.free] == near(1)  # the three kinds of point
    assert (margins[model.alpha == 0] > 1 - 1e-4).all() and (margins[model.bound] < 1 + 1e-4).all()


def test_no_line_has_a_wider_margin():
    model = model_of(1, 5, "we want the shortest w")
    angles = np.linspace(0, 2 * np.pi, 20_000)
    along = model.X @ [np.cos(angles), np.sin(angles)]
    widths = along[model.y > 0].min(axis=0) - along[model.y < 0].max(axis=0)
    assert widths.max() == near(2 / np.linalg.norm(model.w), 1e-3)
    assert (model.y * model.values).min() == near(1)


def test_the_geometric_margin_is_a_distance():
    frame = frame_of(scene_of(1, 3, "is its distance"))
    xs = np.linspace(-5, 5, 10_000)
    (w1, w2), (x1, x2) = frame.model.w, frame.scene.X[2]
    assert live_value("geometric 3", frame) == near(np.hypot(xs - x1, -(w1 * xs + frame.model.b) / w2 - x2).min())


def test_moved_points_cross_a_narrow_margin_and_never_the_widest():
    scene = scene_of(1, 6, "by less than the geometric margin, so none can have crossed")
    model = model_of(1, 6)
    assert np.linalg.norm(scene.test_X - scene.X, axis=1).max() < 1 / np.linalg.norm(model.w)
    assert (scene.test_y * model.decision_function(scene.test_X) > 0).all()
    angles, offsets = np.random.default_rng(0).uniform((0, -3), (2 * np.pi, 3), (50_000, 2)).T
    trained, moved = (
        (y[:, None] * (X @ [np.cos(angles), np.sin(angles)] + offsets)).min(axis=0)
        for X, y in ((scene.X, scene.y), (scene.test_X, scene.test_y))
    )
    narrow = (trained > 0) & (trained < 0.2)
    assert narrow.sum() > 100 and (moved[narrow] < 0).all()


def test_the_lagrangian_has_a_minimum_only_where_the_classes_balance():
    scene = scene_of(2, 4, "it would fall to −∞")

    def lagrangian(wb, alpha):
        return wb[:2] @ wb[:2] / 2 + alpha @ (1 - scene.y * (scene.X @ wb[:2] + wb[2]))

    alpha = np.array([0.1, 0.3, 0.4])
    lowest = minimize(lagrangian, np.zeros(3), alpha)
    assert lowest.x[:2] == near((alpha * scene.y) @ scene.X)
    assert lowest.fun < model_of(2, 3, "weak duality").primal == near(model_of(2, 3, "strong duality").dual)
    assert lagrangian(np.array([0, 0, 1e9]), alpha + np.array([0.1, 0, 0])) < -1e7


def test_three_points_by_hand():
    scene = scene_of(2, 6, r"2\alpha_1 + 2\alpha_2 - 4\alpha_1^2 - 10\alpha_1\alpha_2 - \tfrac{13}{2}\alpha_2^2")
    assert (scene.X.tolist(), scene.y.tolist()) == ([[3, 3], [4, 3], [1, 1]], [1, 1, -1])

    def dual(a1, a2):
        alpha = np.array([a1, a2, a1 + a2])
        return alpha.sum() - (((alpha * scene.y) @ scene.X) ** 2).sum() / 2

    for a1, a2 in np.random.default_rng(0).normal(size=(9, 2)):
        assert dual(a1, a2) == near(2 * a1 + 2 * a2 - 4 * a1**2 - 10 * a1 * a2 - 6.5 * a2**2)
    assert minimize(lambda a: -dual(*a), [0, 0]).x[1] == near(-1)
    edge = np.linspace(0, 1, 1301)
    assert max(dual(0, a) for a in edge) == near(2 / 13)
    assert max((dual(a, 0), a) for a in edge) == near((1 / 4, 1 / 4))
    assert "f(x) = (1/2)x₁ + (1/2)x₂ − 2" in " ".join(fill(SLIDES[2, 7].caption, frame_of(scene)).split())


def test_only_support_vectors_matter():
    scene = scene_of(3, 3, "the same hyperplane is still the best")
    whole = frame_of(scene).model
    few = frame_of(edits.remove(scene, np.flatnonzero(whole.alpha == 0))).model
    assert len(few.y) < len(whole.y) / 4 and [*few.w, few.b] == near([*whole.w, whole.b])
    scene = scene_of(3, 1, "Drag point 4 about: nothing moves")
    assert frame_of(edits.move(scene, [3], [[3, 3]])).model.w == near(frame_of(scene).model.w)


def test_the_multipliers_pick_the_ends_of_the_shortest_link():
    model = model_of(4, 3, "they are the ends of the link")
    sides = [model.y > 0, model.y < 0]
    ends = np.array([model.alpha[side] @ model.X[side] / model.alpha[side].sum() for side in sides])
    shares = np.linspace(0, 1, 21)[:, None]
    blue, orange = (
        np.vstack([a + shares * (b - a) for a, b in itertools.combinations(model.X[side], 2)]) for side in sides
    )
    shortest = np.linalg.norm(blue[:, None] - orange, axis=2).min()
    assert math.dist(*ends) == near(shortest) and model.margin == near(shortest)
    assert model.decision_function(ends) == near([1, -1])


def test_smo_moves_pairs_uphill_in_balance_and_under_the_primal():
    scene = scene_of(5, 5, "Every update raises the dual, which by weak duality can never pass the primal")
    updates = list(frame_of(scene).run.trace)
    models = [frame_of(scene, position).model for position in range(len(updates) + 1)]
    assert {len(update.indices) for update in updates} == {2} and 3 < len(updates) <= 10
    assert (np.diff([model.dual for model in models]) > 0).all()
    assert all(model.dual <= model.primal + 1e-12 and model.alpha @ scene.y == near(0) for model in models)
    assert 0 in {alpha for update in updates for alpha in update.after}


def test_the_gain_of_a_pair_is_the_parabola_that_the_lesson_derives():
    scene = scene_of(5, 3, r"t\,(E_i - E_j) - \tfrac{1}{2}\,\eta\,t^2")
    X, y, i, j = scene.X, scene.y, 3, 7

    def dual(alpha):
        return alpha.sum() - (((alpha * y) @ X) ** 2).sum() / 2

    alpha, eta = frame_of(scene, 2).model.alpha, math.dist(X[i], X[j]) ** 2
    errors, move = X @ ((alpha * y) @ X) - y, y * (np.eye(8)[j] - np.eye(8)[i])
    for t in (-1, 0.3, 2):
        assert dual(alpha + t * move) - dual(alpha) == near(t * (errors[i] - errors[j]) - eta * t**2 / 2)
    assert (eta, live_value("top 4 8", frame_of(scene, 0))) == near((4, 1 / 2))


def test_the_step_tab_opens_on_a_large_unclipped_update():
    for place in ((5, 2), (5, 4)):
        update = frame_of(SLIDES[place].scene, SLIDES[place].look.position).update
        assert min(update.after) > 0 and abs(update.after[0] - update.before[0]) > 0.2


def test_C_trades_width_for_slack():
    models = [model_of(7, 3, "buys width with slack", C=C) for C in (0.01, 0.1, 1, 10)]
    assert (np.diff([(model.margin, model.slack.sum()) for model in models], axis=0) < 0).all()


def test_distance_is_a_lever():
    scene = scene_of(7, 5, "its harm has no such cap")
    models = [frame_of(edits.move(scene, [6], [place])).model for place in (scene.X[6], (-3.5, -2.5), (-20, -15))]
    assert [np.delete(model.misclassified, 6).any() for model in models] == [False, False, True]


@pytest.mark.parametrize(("kernel", "wrong", "saying"), [("poly", 3, "grows"), ("rbf", 0, "bounded")])
def test_the_note_on_an_outlier_says_whether_its_effect_is_bounded(kernel, wrong, saying):
    X = np.array([[1, 1], [1, -1], [2, 0], [-1, 1], [-1, -1], [-2, 0], [-3, 0]], float)
    scene = edits.new_scene(X, np.array([1.0, 1, 1, -1, -1, -1, 1]), Settings())
    scene = edits.configure(scene, mode="kernel", kernel=kernel, gamma=0.5, degree=1)
    assert saying in notes.multiplier(scene, frame_of(scene).model, None, 6).text
    assert frame_of(edits.move(scene, [6], [(-100, 0)])).model.misclassified[:6].sum() == wrong


def test_a_point_with_slack_has_alpha_C():
    scene = scene_of(7, 5, "A point with slack has μ = 0 and α = C")
    assert frame_of(edits.configure(scene, mode="hard")).status is Status.NOT_SEPARABLE
    for place in (scene.X[6], (-3, -2.5), (-4.5, -2.7)):
        model = frame_of(edits.move(scene, [6], [place])).model
        assert model.slack[6] > 0 and model.alpha[6] == scene.settings.C


def test_five_points_with_slack():
    model = model_of(7, 7, "Point 5 has ξ")
    assert [*model.alpha, model.slack[4]] == near([2 / 5, 0, 8 / 5, 0, 2, 2 / 5])


def test_a_range_of_b_is_equally_good():
    frame = frame_of(scene_of(7, 6, "a whole range of b is equally good"))
    model, low, high = frame.model, live_value("lowest_b", frame), live_value("highest_b", frame)

    def slack(b):
        return np.maximum(1 - model.y * (model.problem.X @ model.w + b), 0).sum()

    assert not model.free.any() and high - low > 0.1 and model.b == near((low + high) / 2)
    assert slack(low) == near(slack(high)) and min(slack(low - 0.01), slack(high + 0.01)) > slack(low) + 0.005


def test_a_line_gets_three_of_xor_right_but_never_pays_less_slack():
    model = model_of(8, 1, "A line can get three of the four right", mode="soft")
    lines = np.random.default_rng(0).normal(0, 2, (3, 20_000))
    margins = model.y[:, None] * (model.X @ lines[:2] + lines[2])
    assert (margins > 0).sum(axis=0).max() == 3
    assert np.maximum(1 - margins, 0).sum(axis=0).min() == near(model.slack.sum())
    assert model.w == near([0, 0])


def test_xor_and_its_lift():
    model = model_of(8, 3, "saddle, with the blue points higher")
    assert [*model.w, model.b] == near([1, 1, 1, 1, -4, -1])
    bend = np.array([[model.w[0], model.w[4] / 2], [model.w[4] / 2, model.w[1]]])
    heights = ((model.X @ bend) * model.X).sum(axis=1)
    assert np.linalg.det(bend) < 0 and heights[model.y > 0].min() > heights[model.y < 0].max()
    assert np.flatnonzero(scene_of(8, 2, "only at point 3").X.prod(axis=1)).tolist() == [2]


def test_rings_need_a_bowl():
    assert frame_of(scene_of(8, 4, "No line parts a ring", mode="hard")).status is Status.NOT_SEPARABLE
    model = model_of(8, 4, "bowl", mode="kernel")
    assert 4 * model.w[0] * model.w[1] > model.w[4] ** 2 and not model.misclassified.any()
    heights = finish(lift_by_model(model, model.X)).points[:, 2]
    centre = np.hypot(*model.X.T) < 2
    assert heights[centre].max() < heights[~centre].min()


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf", "laplacian"])
def test_no_kernel_parts_twins(kernel):
    assert frame_of(scene_of(8, 5, "No kernel", kernel=kernel)).status is Status.NOT_SEPARABLE


def test_the_kernel_is_the_dot_product_of_six_features():
    kernel = scene_of(9, 2, "(x·z + 1)²").settings.active_kernel
    X = np.random.default_rng(0).normal(size=(5, 2))
    phi = np.column_stack([X**2, 2**0.5 * X.prod(axis=1), 2**0.5 * X, np.ones(5)])
    assert kernel_matrix(kernel, X, X) == near(phi @ phi.T)


def test_the_features_are_counted():
    for degree in (2, 5, 10):
        frame = frame_of(scene_of(9, 3, "over 96 million", degree=degree))
        assert live_value("features", frame) == math.comb(degree + 2, 2)
    assert math.comb(100 + 5, 5) // 10**6 == 96
    assert model_of(9, 4, "Degree 2 has too few features", C=math.inf) is None
    frame = frame_of(scene_of(9, 4, kernel="rbf"))
    assert (live_value("features", frame), live_value("errors", frame)) == (math.inf, 0)


def test_the_sigmoid_fails_mercers_test_here():
    scene = scene_of(9, 5, "negative eigenvalues")
    rbf, sigmoid = (
        np.linalg.eigvalsh(kernel_matrix(replace(scene.settings.active_kernel, name=name), scene.X, scene.X))[0]
        for name in ("rbf", "sigmoid")
    )
    assert rbf > -1e-12 and sigmoid < -0.1


def test_a_large_gamma_overfits():
    scene = scene_of(9, 7, "Raise γ to 30")
    smooth, spiky = (inside(frame_of(each).run) for each in (scene, edits.configure(scene, gamma=30.0)))
    wrong = [(np.sign(model.decision_function(scene.test_X)) != scene.test_y).sum() for model in (smooth, spiky)]
    assert smooth.misclassified.any() and not spiky.misclassified.any() and wrong[1] > 2 * wrong[0]


def rival_normal(scene):
    w = finish(answer_one(scene.comparison.others[0], scene)).summary.normal
    return w / np.hypot(*w)


def test_the_gaussian_keeps_the_six_and_the_line_does_not():
    assert not model_of(10, 2, "six points that belong together all keep their class").misclassified[:6].any()
    assert model_of(10, 2, mode="soft").misclassified[:6].sum() == 3


def test_influence_grows_for_a_line_and_levels_off_for_a_gaussian():
    places = [[4, 0], [-3, 0], [-5, 0], [-7, 0], [-9, 0]]
    behind, *line = model_of(10, 3, "most of all far out").influence(places, 1)
    *_, far, farther = model_of(10, 3, "level off", mode="kernel").influence(places, 1)
    assert behind == 0 and (np.diff(line) > 0).all() and far == near(farther, 1e-2)


def test_only_least_squares_minds_a_point_that_is_too_right():
    scene = scene_of(10, 4, "Only one of the two lines moves")
    far = edits.move(scene, np.array([2]), np.array([[10, 0.6]]))
    assert frame_of(far).model.w == near(frame_of(scene).model.w)
    assert np.linalg.norm(rival_normal(far) - rival_normal(scene)) > 0.1


def test_the_suspects_are_the_two_flipped_labels():
    model = model_of(10, 6, "Two labels here were flipped")
    assert np.flatnonzero(model.y * model.leave_one_out() < 0).tolist() == [4, 31]


def test_even_weights_lose_the_ill_and_gain_accuracy():
    assert model_of(11, 1, "call everyone healthy").class_errors == (0, 5)
    scene = scene_of(11, 4, "Accuracy rises")
    even = edits.configure(scene, class_weights=(1.0, 1.0))
    weighted, plain = (finish(count_test_errors(each, frame_of(each).model)) for each in (scene, even))
    assert plain.total < weighted.total and plain.positive == 5 > weighted.positive
    assert model_of(11, 3, "may pass C").alpha[2] == near(23 / 130)


@pytest.mark.parametrize("slides", LESSONS, ids=lambda slides: slides[0].title)
def test_each_lesson_ends_with_a_recap_and_opens_only_the_tabs_that_it_speaks_of(slides):
    assert slides[-1].title.startswith("Recap") and slides[-1].question
    for slide in slides:
        assert slide.presents_tab or not re.search(r" tabs?\b", f"{slide.caption} {slide.task}")


def test_the_many_lines_all_part_the_classes():
    scene = scene_of(1, 1, "none of these grey ones makes a mistake")
    lines = separating_lines(scene.points, scene.y)
    assert len({tuple(line.normal) for line in lines}) == 6
    assert all((scene.y * line.offsets(scene.points) > 0).all() for line in lines)


def test_the_tied_triangle_and_the_class_in_the_middle():
    assert frame_of(scene_of(12, 3, "each has a single vote")).vote.regions.decision.undecided.any()
    middle = scene_of(12, 4, "its machine gives up")
    assert frame_of(middle).model.never_predicted == 1
    assert np.trace(frame_of(edits.configure(middle, multiclass="ovo")).vote.confusion()) == 30


def test_nu_keeps_its_promise():
    model = model_of(
        13,
        3,
        "at most νn points can be outside",
    )
    assert model.errors <= 10 <= len(model.support) and model.alpha.sum() == near(10)


def test_the_dome_fails_and_the_product_has_four_features():
    dome = scene_of(14, 2, "it fails")
    squared = ((dome.X[:, None] - dome.X) ** 2).sum(axis=2)
    assert np.linalg.eigvalsh(np.maximum(0, 1 - 0.3 * squared))[0] < -0.1 and not model_of(14, 2).problem.mercer
    product = model_of(14, 3, "1, x₁, x₂ and x₁x₂")
    assert product.dual == near(model_of(14, 3, kernel="features", formula="x1, x2, x1*x2").dual)


def test_mass_drowns_length_until_the_points_are_standardised():
    scene = scene_of(15, 1, "lengths differ by tenths and masses by hundreds")
    length, mass = scene.X.std(axis=0)
    assert 0.1 < length < 1 and 100 < mass < 1000 and scene.X[scene.y > 0, 0].min() > scene.X[scene.y < 0, 0].max()
    assert model_of(15, 1).errors >= 10 and frame_of(edits.standardise(scene, True)).model.errors == 0


def test_the_tasks_of_cross_validation_lead_to_its_best_cells():
    scene = scene_of(15, 2, "five **folds**")
    curve = tune(scene.X, scene.y, gamma=[scene.settings.gamma], kernel="rbf")
    folds = [(fold.train, fold.test) for fold in curve.folds]
    scores = [cross_val_score(SVC(C=C, gamma=scene.settings.gamma), scene.X, scene.y, cv=folds).mean() for C in curve.C]
    assert len(folds) == 5 and [score > max(scores) - 1e-9 for score in scores] == [5 < C < 50 for C in curve.C]
    best = tune(scene.X, scene.y, kernel="rbf").best
    spiky, tuned, tests = model_of(15, 3, "islands"), model_of(15, 3, **best), scene_of(15, 4, **best)
    assert tests.settings == scene_of(15, 4).settings and not spiky.misclassified.any()
    wrong = [(np.sign(model.decision_function(tests.test_X)) != tests.test_y).sum() for model in (spiky, tuned)]
    assert wrong[0] > 2 * wrong[1]


def test_calibration_makes_up_for_the_scale_of_f():
    scene = scene_of(PROBABILITIES, 2, "the probabilities stay close")
    usual, loose = (fit(scene.X, scene.y, C=C) for C in (1, 0.01))
    assert loose.decision_function(scene.X).std() < usual.decision_function(scene.X).std() / 2
    assert np.abs(loose.predict_proba(scene.X) - usual.predict_proba(scene.X)).mean() < 0.1
    assert near(scene.X) == scene_of(PROBABILITIES, 3, "much the same").X
    assert usual.rival("logistic").predict_proba(scene.X) == near(usual.predict_proba(scene.X), 0.05)


def test_only_weights_give_a_rare_class_a_direction():
    scene = scene_of(PROBABILITIES, 5, "w = 0")
    assert SVC(kernel="linear", tol=1e-4).fit(scene.X, scene.y).coef_ == near(0, 1e-3)
    scene = scene_of(PROBABILITIES, 6, "far from 50%")
    balanced = fit(scene.X, scene.y, class_weight="balanced")
    assert balanced.predict_proba([-balanced.b * balanced.w / (balanced.w @ balanced.w)])[0, 1] < 0.15


def test_the_wines_overlap_only_in_two_columns_or_without_scaling():
    def errors(scene, **settings):
        points = scene.training.points
        return np.count_nonzero(SVC(tol=1e-8, **settings).fit(points, scene.y).predict(points) != scene.y)

    two, every, unscaled = (scene_of(18, place) for place in (1, 3, 4))
    assert frame_of(two).model.errors == errors(two, kernel="linear") > 10
    assert frame_of(every).model.errors == errors(every, kernel="linear") == 0
    assert frame_of(unscaled).model.errors == errors(unscaled, gamma=unscaled.settings.gamma) > 10
