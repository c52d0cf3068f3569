import re

import pytest
from pypdf import PdfReader

from svmstudio.cli import main
from svmstudio.formats.documents.reading import decode
from tests.ui.handouts.test_handouts import Page, words

POINTS, ANSWERS = ["(4,0)", "(0,5)", "(1,3)", "(2,0)", "(4,3)"], ["13/18", "−2/3", "6√13/13"]  # of the first


@pytest.fixture
def practice(qapp, tmp_path):
    def run(name, *options):
        assert main(["practice", "--count", "2", "-o", str(tmp_path / name), *options]) == 0
        return tmp_path / name

    return run


def test_a_pdf_has_its_points_as_text_and_its_keys_on_later_pages(practice):
    bare, full = ([*map(words, PdfReader(practice("a.pdf", *each)).pages)] for each in ((), ("--answers",)))
    assert bare == full[:2] and len(full) == 4 and all(each in bare[0] for each in POINTS)
    assert all(each in full[2] and each not in "".join(bare) for each in ANSWERS)
    assert full[2].startswith("Keytoexercise1") and full[2].count("Thehyperplane") == 1 and "objectivesmeet" in full[2]


def test_a_web_page_has_a_table_and_a_picture_for_each_and_answers_only_if_asked(practice):
    bare, full = Page(practice("a.html")), Page(practice("b.html", "--answers"))
    assert len(bare.all("table")) == len(bare.all("img")) == len(full.all("img")) == 2
    bare_text, full_text = (re.sub(r"\s", "", each.text) for each in (bare, full))
    assert all(each in bare_text for each in POINTS)
    assert all(each in full_text and each not in bare_text for each in ANSWERS)
    assert not bare.all("form") and len(full.all("form")) > 10
    assert [each.get("class") for each in full.all("section")] == [None, None, "key", "key"]


def test_a_document_has_solved_scenes_only_if_asked(practice):
    assert "13/18" not in practice("a.svmstudio").read_text("utf-8")
    slides = decode(practice("b.svmstudio", "--answers").read_bytes(), "")
    assert [each.look.hidden for each in slides] == [True, True, False, False] and "13/18" in slides[2].caption
