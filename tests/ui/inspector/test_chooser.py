from dataclasses import replace
from pathlib import Path

from svmstudio.formats.documents.reading import decode
from tests.ui.scenes import sample


def test_a_chart_is_offered_where_it_applies_and_each_tab_keeps_its_own(launch):
    user = launch(sample("moons", 20, mode="kernel"))
    curve = user.chart("Tune", "curve_gamma")
    spectrum = user.chart("Kernel", "eigenvalues")
    panel = user.tab("Tune")
    assert curve.isVisible() and user.session.snapshot().look.chart == "curve_gamma"
    user.key("Ctrl+2")
    user.calm()
    assert not curve.isVisible() and panel.chooser.currentText() == "Validation curve: C"
    assert panel.chooser.findText("Map of C and γ") == -1
    assert user.tab("Kernel").exported() is spectrum and spectrum.isVisible()


def test_a_chart_fills_the_stage(launch):
    user = launch(sample("moons", 20, mode="kernel"))
    chart, inspector = user.tab("Tune").shown.chart, user.window.inspector
    user.key("X")
    user.calm()
    assert chart.width() > 0.95 * inspector.width() > 450 and chart.height() > 0.6 * inspector.height()


def test_a_document_of_version_2_still_shows_the_race(user):
    slides = decode((Path(__file__).parents[2] / "formats/fixtures/version-2.svmstudio").read_bytes(), "old")
    (slide,) = (each for each in slides if each.look.chart == "race")
    user.session.load(slide.scene, replace(slide.look, hidden=False), instant=True)
    panel = user.tab("Problem")
    assert len(panel.shown.laps) == 4
    assert user.chart("Problem", "loss").isVisible()
