import re
from pathlib import Path

import pytest

from svmstudio.ui.menus.help import MANUAL, PAGES

README = Path(__file__).parents[1] / "README.md"


def test_the_readme_example_prints_what_it_says(capsys):
    (code,) = re.findall(r"```python\n(.*?)```", README.read_text("utf-8"), re.S)
    exec(code, {})
    assert capsys.readouterr().out.strip() == code.rpartition("# ")[2].strip()


def test_help_lists_every_page():
    assert {page.stem for page in MANUAL.glob("*.md")} == set(PAGES)


@pytest.mark.parametrize("page", [README, *sorted(MANUAL.glob("*.md"))], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
