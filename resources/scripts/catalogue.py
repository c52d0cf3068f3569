"""Bring the catalogues in resources/locale up to date with the source and the lessons.

python -m resources.scripts.catalogue

New strings are added untranslated, and those that nothing uses are dropped.
"""

import json
import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parents[2]
LOCALE = ROOT / "resources/locale"
KEYWORDS = {"tr": None, "marked": None, "tr_count": (1, 2)}
WORD = re.compile(r"[A-Za-z]{2}")  # not A, x₁ or −1

type Template = str | tuple[str, str]  # a pair is a singular and its plural


def words_of(scene: dict) -> Iterator[str]:
    """What a lesson's scene says, in the order in which it is read."""
    question = scene.get("question") or {}
    yield from (scene.get(key, "") for key in ("title", "caption", "task"))
    yield from (text for text, _ in question.get("choices", []))
    yield question.get("working", "")
    if "table" not in scene:
        yield scene.get("source", "")
        yield from filter(WORD.search, [*scene.get("classes", []), *scene.get("axes", [])])


def templates(root: Path = ROOT) -> dict[Template, list[str]]:
    """Everything that there is to translate, with the files that use it."""
    found: dict[Template, list[str]] = {}
    for path in sorted(
        [*root.glob("svmstudio/**/*.py"), *root.glob("resources/lessons/*.svmstudio")], key=Path.as_posix
    ):
        if path.suffix == ".py":
            used = [template for _, template, _, _ in extract_from_file("python", path, KEYWORDS)]
        else:
            used = [text for scene in json.loads(path.read_text("utf-8"))["scenes"] for text in words_of(scene)]
        for template in dict.fromkeys(filter(None, used)):
            found.setdefault(template, []).append(path.relative_to(root).as_posix())
    return found


def updated(po: bytes, wanted: dict[Template, list[str]]) -> bytes:
    """The catalogue `po` with exactly the templates `wanted`. Its header is kept as it was written."""
    old = read_po(BytesIO(po))
    new = Catalog(locale=old.locale)
    for template, files in wanted.items():
        kept = old.get(template)
        kept = kept if kept and kept.id == template else None
        message = new.add(template, kept and kept.string, [(file, None) for file in files])
        message.user_comments = kept.user_comments if kept else []
        message.flags = {"fuzzy"} if kept and kept.fuzzy else set()  # Babel takes "5% of" for a format
    body = BytesIO()
    write_po(body, new, width=0, omit_header=True, include_lineno=False)  # Babel's own header has dates
    header = po.replace(b"\r\n", b"\n").partition(b"\n\n")[0].rstrip()
    return header + b"\n\n" + body.getvalue().rstrip() + b"\n"


if __name__ == "__main__":
    wanted = templates()
    for path in sorted(LOCALE.glob("*.po")):
        path.write_bytes(po := updated(path.read_bytes(), wanted))
        empty = sum(not all(each.string if each.pluralizable else [each.string]) for each in read_po(BytesIO(po)))
        print(f"{path.name}: {len(wanted):,} strings, {empty:,} untranslated")
