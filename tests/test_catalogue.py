"""The Chinese catalogue is complete, and keeps all that the code depends on."""

import re
from io import BytesIO

import pytest
from babel.messages.pofile import read_po

from resources.scripts.catalogue import LOCALE, templates, updated

PO = (LOCALE / "zh_CN.po").read_bytes().replace(b"\r\n", b"\n")
FORMULA = re.compile(r"\$[^$]+\$")
TERMS = {
    "support vector": "支持向量",
    "hard margin": "硬间隔",
    "soft margin": "软间隔",
    "functional margin": "函数间隔",
    "geometric margin": "几何间隔",
    "slack": "松弛",
    "dual": "对偶",
    "primal": "原始",
    "multiplier": "乘子",
    "lagrangian": "拉格朗日函数",
    "hinge": "合页",
    "cross-validat": "交叉验证",
    "convex hull": "凸包",
    "positive class": "正类",
    "negative class": "负类",
    "one against one": "一对一",
    "against the rest": "对其余",
}
FULL_NAMES = [
    "松弛变量",
    "惩罚参数",
    "对偶问题",
    "原始问题",
    "核函数",
    "拉格朗日乘子",
    "分离超平面",
    "合页损失",
    "留一法",
]


def entries(po):
    return {each.id: each for each in read_po(BytesIO(po), abort_invalid=True) if each.id}


@pytest.fixture(scope="module")
def wanted():
    return templates()


@pytest.fixture(scope="module")
def catalogue():
    return entries(PO)


@pytest.fixture(scope="module")
def pairs(catalogue):
    """English and Chinese. The one form of a count goes with the English plural."""
    return [(each.id[1], *each.string) if each.pluralizable else (each.id, each.string) for each in catalogue.values()]


def differing(pairs, part):
    return [english for english, chinese in pairs if chinese and part(english) != part(chinese)]


def test_every_string_is_translated(wanted, catalogue, pairs):
    assert len(wanted) > 1000 and wanted.keys() - catalogue.keys() == set()
    assert [english for english, chinese in pairs if not chinese.strip()] == []
    assert [each.id for each in catalogue.values() if each.fuzzy] == []


def test_no_entry_is_obsolete(wanted, catalogue):
    assert catalogue.keys() - wanted.keys() == set() and b"\n#~" not in PO


def test_placeholders_live_values_and_subscripts_are_kept(pairs):
    assert differing(pairs, lambda text: set(re.findall(r"[_^]?\{[^{}]*\}|[{}]", FORMULA.sub("", text)))) == []


def test_formulas_are_unchanged(pairs):
    assert differing(pairs, lambda text: (sorted(FORMULA.findall(text)), text.count("$"))) == []


def test_emphasis_and_lines_are_kept(pairs):
    assert differing(pairs, lambda text: [(line.count("**"), line.count("*")) for line in text.split("\n")]) == []


def test_options_access_keys_and_file_filters_are_kept(pairs):
    kept = re.compile(r"--[a-z][a-z-]*|&[a-z]|\((?:\*|\{patterns\})\)")
    assert differing(pairs, lambda text: set(kept.findall(text.lower()))) == []


@pytest.mark.parametrize("term", TERMS)
def test_a_term_is_always_the_textbook_one(pairs, term):
    uses = [chinese for english, chinese in pairs if re.search(rf"(?<![\w{{]){term}", english.lower())]
    assert uses and [chinese for chinese in uses if chinese and TERMS[term] not in chinese] == []


def test_the_full_names_of_the_textbooks_appear(pairs):
    assert [name for name in FULL_NAMES if not any(name in chinese for _, chinese in pairs)] == []


def test_updating_adds_and_drops_but_never_guesses():
    wanted = {"Saves": ["a.py"], "Save": ["a.py", "b.py"], ("{count} cat", "{count} cats"): ["b.py"]}
    po = updated(PO, wanted)
    assert [each.string for each in entries(po).values()] == ["", "保存", ("",)]
    assert po.partition(b"\n\n")[0] == PO.partition(b"\n\n")[0] and b"#~" not in po
    assert updated(po, wanted) == po
