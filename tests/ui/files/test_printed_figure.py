from xml.etree import ElementTree

import pytest
from PIL import Image
from pypdf import PdfReader

import svmstudio
from svmstudio.cli import main
from svmstudio.formats.documents.writing import save
from svmstudio.playground.scenes.comparing import vary
from svmstudio.playground.scenes.slide import Slide
from svmstudio.ui.files.animation import Still, run_stills
from svmstudio.ui.files.pictures import room_on, size_in_pixels
from svmstudio.ui.files.slide_figure import render_figure
from svmstudio.ui.files.snapshot import snapshot_of
from tests.ui.scenes import sample, three_points

COLUMN = 8.5, 6.5


def texts_of(slide, folder):
    render_figure(slide, folder / "a.svg", COLUMN)
    return [each.text.strip() for each in ElementTree.parse(folder / "a.svg").iter() if each.tag.endswith("}text")]


def test_at_a_columns_width_the_plot_takes_most_of_the_figure_and_marks_are_small(qapp, tmp_path):
    slide = Slide(sample("moons", 60, mode="kernel"))
    small, large = (snapshot_of(slide, room_on(size_in_pixels(each))) for each in (COLUMN, (20, 16)))
    view = small.picture.view
    assert view.width * view.height > 0.65 * small.size.width() * small.size.height()
    assert small.legend_place.top() > small.origins[0].y() + view.height
    assert small.picture.size < 0.75 * large.picture.size
    assert sum(text.lstrip("−").isdigit() for text in texts_of(slide, tmp_path)) >= 8
    render_figure(slide, tmp_path / "a.pdf", COLUMN)
    page = PdfReader(tmp_path / "a.pdf").pages[0].mediabox
    assert (page.width * 2.54 / 72, page.height * 2.54 / 72) == pytest.approx(COLUMN, abs=0.03)


def test_printed_panels_are_named_by_what_differs(qapp, tmp_path):
    texts = texts_of(Slide(vary(sample("moons", 30, mode="kernel"), {"C": (1, 10, 100), "gamma": (1, 2)})), tmp_path)
    assert " ".join(texts).startswith(" ".join(f"C = {C}, γ = {gamma}" for gamma in (1, 2) for C in (1, 10, 100)))
    assert texts.count("every panel: RBF (Gaussian)") == 1 and not any("…" in text for text in texts)


def test_each_frame_of_a_run_states_its_update(qapp):
    scene = sample("clouds", 12)
    total = len(svmstudio.fit(scene.X, scene.y).updates)
    stills = [each for each in run_stills(snapshot_of(Slide(scene), size_in_pixels(COLUMN))) if isinstance(each, Still)]
    assert [each.content.picture.frame.position for each in stills] == list(range(total + 1))
    assert all(each.caption.endswith(f" {place} of {total}") for place, each in enumerate(stills))


def test_render_sweeps_only_a_setting_that_the_model_has(qapp, tmp_path, capsys):
    save([Slide(three_points())], deck := tmp_path / "deck.svmstudio")
    command = ["render", str(deck), "-o", str(tmp_path / "a.gif"), "--pixels", "320x240", "--sweep"]
    assert main([*command, "gamma"]) == 2 and "no γ" in capsys.readouterr().err
    assert main([*command, "C"]) == 0
    gif = Image.open(tmp_path / "a.gif")
    assert (gif.size, gif.n_frames) == ((320, 240), 41)
