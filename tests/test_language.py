"""Every sentence is one whole template that a translator can be given."""

import ast
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.extract import extract_from_dir

import svmstudio
from svmstudio.language import joined

SOURCE = Path(svmstudio.__file__).parent
KEYWORDS = {"tr": None, "marked": None, "tr_count": (1, 2)}


def calls():
    for path in SOURCE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in KEYWORDS:
                yield f"{path.name}:{node.lineno}", node, node.args[: 2 if node.func.id == "tr_count" else 1]


def names_in(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


@pytest.fixture(scope="module")
def all_calls():
    return list(calls())


def test_no_template_is_put_together_from_parts(all_calls):
    built = ast.JoinedStr, ast.BinOp
    assert [place for place, _, templates in all_calls if any(isinstance(each, built) for each in templates)] == []


def test_each_template_gets_the_values_that_it_names(all_calls):
    for place, call, templates in all_calls:
        given = {keyword.arg for keyword in call.keywords} | ({"count"} if call.func.id == "tr_count" else set())
        if call.func.id == "marked" or None in given or not isinstance(templates[-1], ast.Constant):
            continue
        template = templates[-1].value
        if given or not set(template) & set("$_^"):  # formulas and subscripts have braces of their own
            assert names_in(template) == given, place


def test_babel_finds_every_template(all_calls):
    found = set()
    for _, _, message, _, _ in extract_from_dir(SOURCE, keywords=KEYWORDS):
        found |= {message} if isinstance(message, str) else set(message)
    written = {each.value for _, _, templates in all_calls for each in templates if isinstance(each, ast.Constant)}
    assert len(written) > 500 and written - found == set()


def test_sentences_are_spaced_as_their_language_spaces_them():
    assert joined("One.", "", "Two.", "") == "One. Two."
    assert joined("一。", "二？", "C = 3.", "四。") == "一。二？C = 3. 四。"
