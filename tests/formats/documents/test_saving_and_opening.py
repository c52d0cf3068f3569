import json
import random
import tracemalloc
from dataclasses import fields, replace

import numpy as np
import pytest
from hypothesis import given

from svmstudio.formats.documents import reading, writing
from svmstudio.formats.documents.reading import decode
from svmstudio.formats.documents.writing import encode, save
from svmstudio.formats.json_kind import is_meant_as_document
from svmstudio.playground.deck.captions import fill
from svmstudio.playground.scenes import comparing, edits
from svmstudio.playground.scenes.held_out import without_test_points
from svmstudio.playground.scenes.samples import Recipe
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.scenes.settings import Settings
from svmstudio.playground.scenes.slide import Look, Slide
from tests.formats.documents.examples import (
    VERSION_1,
    VERSION_2,
    VERSION_3,
    full_slides,
    plain,
    version_1_slides,
    version_2_slides,
    wide_slide,
)
from tests.formats.tables.test_fuzz import EDITS, mutate, seeded
from tests.playground.lessons import frame_of


def lower_limit(monkeypatch, name, value):
    for module in (reading, writing):
        monkeypatch.setattr(module, name, value)


def document(version=2, copies=1, **scene):
    return json.dumps({"version": version, "scenes": [scene] * copies}, separators=(",", ":")).encode()


def test_every_field_comes_back_exactly():
    slides = [*full_slides(), wide_slide(), Slide(Scene())]
    assert plain(decode(encode(slides), "a")) == plain(slides)


def test_the_example_leaves_no_field_at_its_default():
    """So that a new field cannot be forgotten by the format."""
    slide = replace(full_slides()[1], exercise=full_slides()[0].exercise)
    slide = replace(
        slide, scene=replace(wide_slide().scene, recipe=slide.scene.recipe, comparison=slide.scene.comparison)
    )
    pairs = (slide, Slide(Scene())), (slide.scene, Scene()), (slide.look, Look()), (slide.scene.settings, Settings())
    for used, default in pairs:
        for each in fields(used):
            is_set = plain(getattr(used, each.name)) != plain(getattr(default, each.name))
            assert is_set or each.name in ("table", "part"), each.name  # which are never saved


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_version_1_still_opens_however_an_editor_saved_it(encoding):
    data = VERSION_1.read_text("utf-8").replace("\n", "\r\n").encode(encoding)
    assert is_meant_as_document(data)
    assert plain(decode(data, "a")) == plain(version_1_slides())


def test_version_2_still_opens():
    assert plain(decode(VERSION_2.read_bytes(), "a")) == plain(version_2_slides())


def test_version_3_still_opens():
    assert plain(decode(VERSION_3.read_bytes(), "a")) == plain([*full_slides(), wide_slide()])


@pytest.mark.parametrize("kind", ["hard", "logistic", "perceptron"])
def test_an_old_rival_is_an_entry_of_the_list(kind):
    scene = decode(document(2, points=PAIR, rival={"kind": kind}), "a")[0].scene
    assert scene.comparison.others == [comparing.rival(kind)] and fill("{rival}", frame_of(scene)) == kind


def test_old_documents_keep_their_first_machine_in_focus():
    old, new = (decode(document(each, recipe={"name": "three_classes"}), "a")[0].scene for each in (2, 3))
    assert old.focus == (0, 1) and new.focus is None


def test_version_1_keeps_the_numbers_that_its_captions_quote():
    points = {"points": [[4, 3, 1], [3, 3, 1], [1, 1, -1]], "ids": [1, 4, 7]}
    old = document(1, **points, test_points=[[0, 0, -1]], pinned=points | {"alpha": [0, 0.25, 0.25]})
    scene = decode(old, "a")[0].scene
    assert scene.comparison.others[0].frozen.scene.ids.tolist() == [0, 1, 2]
    assert fill("{alpha 1}, {alpha 2}, {alpha 3}", frame_of(scene)) == "0, 1/4, 1/4"
    back = without_test_points(scene)
    assert back.X[back.row_of(4)].tolist() == [0, 0]


def test_it_is_strict_json_with_a_line_for_each_point():
    text = encode(full_slides()).decode()
    assert json.loads(text, parse_constant=pytest.fail)["version"] == 3
    assert "[4.0, 3.0, 1]," in [line.strip() for line in text.splitlines()]
    assert "坏瓜" in text


def test_a_short_document_takes_the_defaults():
    scene = decode(document(points=[[0, 0, -1], [4, 0, 1]]), "a")[0].scene
    assert scene.settings == Settings(gamma=0.25)
    assert decode(document(recipe={"name": "rings"}), "a")[0].scene.X.shape == (80, 2)


PAIR = [[0, 0, -1], [1, 1, 1]]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'{"version": 4, "scenes": "changed"}', "format version 4"),
        (b'{"version": 1,\n"scenes": [\n{,}]}', "line 3"),
        (b'{"version": 1, "scenes": []}', "scenes"),
        (b'{"name": "some other JSON"}', "version"),
        (b'{"version": 1, "\xe9": 1}', "UTF-8"),
        pytest.param(b'{"version": 1, "a": ' + b"[" * 100_000, "not a valid", id="deep"),
        (document(pionts=PAIR), "pionts"),
        (document(points=[[0, 0, 6]]), r"points\[0\]"),
        (document(points=[[1e101, 0, 1]]), r"1e\+100"),
        pytest.param(document(points=[[0, 0, 1]] * 100_001), "100000", id="many"),
        (document(points=PAIR, ids=[1, 1]), "ascending"),
        (document(points=PAIR, test_points=PAIR, test_ids=[5]), "an id for each"),
        (document(points=PAIR, test_points=PAIR, test_ids=[1, 2]), "id of another point"),
        (document(points=PAIR, ids=[0, 2**53]), "limit of 999,999,999"),
        pytest.param(document(copies=1_001), "limit of 1,000", id="scenes"),
        (document(settings={"degree": 11}), "limit of 10"),
        (document(settings={"C": -1}), "scene 1: C must be positive"),
        (document(recipe={"name": "nothing"}), "no sample"),
        (document(view=[1, 1, 0, 1]), "view"),
        (document(points=PAIR, scaling={"mean": [0, 0], "scale": [1e-320, 1]}), "scaling"),
        (document(2, pinned={"points": PAIR, "alpha": [1]}), "an alpha for each"),
        (document(2, pinned={"points": PAIR, "alpha": [2, 2]}), "above its C"),
    ],
)
def test_a_faulty_document_is_refused_with_its_cause(data, cause):
    with pytest.raises(ValueError, match=f"^mine.*{cause}"):
        decode(data, "mine")


def test_what_could_not_be_opened_again_is_not_saved(tmp_path, monkeypatch):
    lower_limit(monkeypatch, "MAX_FILE_BYTES", 100)
    with pytest.raises(ValueError, match="limit"):
        save(full_slides(), tmp_path / "a")
    assert not list(tmp_path.iterdir())


def test_recipes_cannot_fill_the_memory(monkeypatch):
    lower_limit(monkeypatch, "MAX_TOTAL_POINTS", 500)
    scenes = [{"recipe": {"name": "clouds", "size": 200}}] * 3
    with pytest.raises(ValueError, match="limit of 500"):
        decode(json.dumps({"version": 1, "scenes": scenes}).encode(), "a")


def test_too_many_scenes_are_refused_before_any_is_built():
    data = document(copies=300_000)
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match="more scenes than the limit"):
            decode(data, "a")
        assert tracemalloc.get_traced_memory()[1] < 4 * len(data)
    finally:
        tracemalloc.stop()
    assert len(decode(document(copies=1_000), "a")) == 1_000


def test_more_scenes_or_points_than_would_open_are_not_saved(monkeypatch):
    with pytest.raises(ValueError, match="more scenes than the limit"):
        encode([Slide(Scene())] * 1_001)
    lower_limit(monkeypatch, "MAX_TOTAL_POINTS", 5)
    with pytest.raises(ValueError, match="more points than the limit"):
        encode(full_slides())


RECIPE = {"recipe": {"name": "clouds", "size": 1_000}}


@pytest.mark.parametrize(
    ("data", "with_points"),
    [
        pytest.param(document(copies=15, **RECIPE), 2, id="recipes"),
        pytest.param(document(2, copies=3, **RECIPE, pinned=RECIPE | {"alpha": [0] * 1_000}), 1, id="pinned recipes"),
        pytest.param(document(points=PAIR * 5_500), 1, id="no spaces"),
        pytest.param(document(1, points=PAIR, test_points=PAIR * 3_000), 1, id="test points that gain ids"),
    ],
)
def test_whatever_opens_can_be_saved_with_as_many_points_as_fit(data, with_points, tmp_path, monkeypatch):
    lower_limit(monkeypatch, "MAX_FILE_BYTES", 110_000)
    save(slides := decode(data, "a"), tmp_path / "a")
    saved = (tmp_path / "a").read_bytes()
    assert plain(decode(saved, "a")) == plain(slides)
    assert sum("points" in scene for scene in json.loads(saved)["scenes"]) == with_points


def test_an_edited_sample_never_falls_back_on_its_recipe(monkeypatch):
    lower_limit(monkeypatch, "MAX_FILE_BYTES", 60_000)
    slides = decode(document(copies=3, **RECIPE), "a")
    slides[2] = Slide(edits.flip(slides[2].scene, [0]))
    assert plain(decode(encode(slides), "a")) == plain(slides)


def test_what_could_not_be_saved_again_is_not_opened(monkeypatch):
    lower_limit(monkeypatch, "MAX_FILE_BYTES", 100_000)
    terse = document(points=[[7, 7, 1]] * 5_000).replace(b"7", b"1e15")
    with pytest.raises(ValueError, match="once saved"):
        decode(terse, "a")


def opens(data):
    try:
        slides = decode(data, "fuzz")
    except ValueError as error:
        assert str(error).startswith("fuzz")
        assert "\n" not in str(error)
        return False
    assert all(np.isfinite(slide.scene.points).all() for slide in slides)
    assert plain(decode(encode(slides), "again")) == plain(slides)
    return True


@seeded
@given(EDITS)
def test_mutated_bytes(changes):
    opens(mutate(VERSION_2.read_bytes(), changes))


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


def test_mutated_values():
    rng, opened = random.Random(0), 0
    odd = [None, True, 0, -1, 1, 2, 10**30, 1e308, -1e308, 1e100, 5e-324, "", "inf", "soft", "\ud800", [], {}, PAIR]
    for _ in range(1_500):
        tree = json.loads(rng.choice([VERSION_1, VERSION_2]).read_bytes())
        for _ in range(rng.randint(1, 2)):
            parent, key = rng.choice(list(places(tree)))
            if rng.random() < 0.25:
                del parent[key]
            else:
                parent[key] = json.loads(json.dumps(rng.choice(odd)))
        opened += opens(json.dumps(tree).encode())
    assert 100 < opened < 1_400


@pytest.mark.parametrize(("version", "given", "gamma"), [(1, {}, 0.25), (2, {}, 0.5), (1, {"gamma": 7}, 7)])
def test_version_1_keeps_its_gamma_for_the_laplacian(version, given, gamma):
    settings = {"mode": "kernel", "kernel": "laplacian", **given}
    (slide,) = decode(document(version, points=[[0, 0, 1], [4, 0, -1]], settings=settings), "a")
    assert slide.scene.settings.gamma == decode(encode([slide]), "a")[0].scene.settings.gamma == gamma


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({}, ("step", False)),
        ({"task": "Read the Step tab."}, ("step", True)),
        ({"tab": "C path", "caption": "See the C path tab."}, ("tune", True)),
        ({"tab": "Lift", "caption": "See the Kernel tab."}, ("lift", False)),
    ],
)
def test_version_1_presents_the_tab_that_its_words_speak_of(fields, expected):
    document = json.loads(VERSION_1.read_text("utf-8"))
    document["scenes"] = [{"points": [[0, 0, 1]], **fields}]
    (slide,) = decode(json.dumps(document).encode(), "a")
    assert (slide.look.tab, slide.presents_tab) == expected


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"weights": [1]}, "a weight for each point"),
        ({"weights": [1, -2]}, "weight -2"),
        ({"settings": {"class_weights": [0, 1]}}, "above 0"),
        ({"compare": [{"learner": "forest"}]}, "unknown rival 'forest'"),
        ({"compare": [{"settings": {"C": -1}}]}, "C must be positive"),
        ({"compare": [{}, {}]}, "only one place"),
        ({"compare": [{"settings": {"C": each}} for each in range(1, 10)]}, "limit of 9"),
    ],
)
def test_bad_weights_and_rivals_are_named(fields, words):
    with pytest.raises(ValueError, match=f"scene 1: .*{words}"):
        decode(document(3, points=[[0, 0, 1], [1, 1, -1]], **fields), "a")


def test_settings_kept_under_a_small_problems_rule_open_with_many_points():
    scene = edits.sample_scene(Recipe("moons", 50), Settings(rule="platt"))
    larger = edits.redraw(comparing.add(scene, comparing.as_it_is(scene)), Recipe("moons", 3000))
    assert decode(encode([Slide(larger)]), "a")[0].scene.comparison == larger.comparison
