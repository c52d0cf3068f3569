"""Write the parts of a handout as HTML for a browser or for Qt, in characters that can be searched and copied."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from svmstudio.playground.text.paper import INLINE, UPRIGHT, Block, Formulas, Section, Sentence, Table, length, terms
from svmstudio.ui.files.devices import Drawable
from svmstudio.ui.kit.text.markup import as_html, as_typed, plain_html

LONGEST_TERM = 32  # characters that stay on one line
_TOKEN = re.compile(rf"{UPRIGHT}|&\w+;|(?P<script>[_^])\{{(?P<inner>[^}}]*)\}}|(?P<letter>[A-Za-zα-ω])")


class Heading(NamedTuple):
    text: str


class Listing(NamedTuple):
    """A listing is a table whose cells show as they are, since they may hold the user's names."""

    head: list[str]
    rows: list[list[str]]


class Illustration(NamedTuple):
    drawable: Drawable
    name: str
    narrow: Drawable | None = None  # the same for a phone, if it must be arranged differently there


class Gallery(NamedTuple):
    """Small pictures stand side by side, each over its name."""

    pictures: list[Illustration]


type Part = Block | Heading | Listing | Illustration | Gallery


class Style(NamedTuple):
    """A style gives the HTML of what a browser and Qt show in different ways."""

    formula: Callable[[str], str]  # from its LaTeX
    picture: Callable[[Illustration], str]
    gallery: Callable[[Gallery], str]
    listing: Callable[[Listing], str]


def parts_of(sections: Iterable[Section]) -> list[Part]:
    return [part for title, blocks in sections for part in (*[Heading(title)] * bool(title), *blocks)]


def paper_html(parts: Iterable[Part], style: Style) -> str:
    return "\n".join(text for part in parts for text in _written(part, style))


def _written(part: Part, style: Style) -> Iterator[str]:
    match part:
        case Heading(text):
            yield f"<h3>{as_typed(text)}</h3>"
        case Sentence(text, lead, verbatim):
            yield plain_html(text, lead) if verbatim else as_html(text, style.formula, lead, working_html)
        case Formulas(lines):
            for formula, point in lines:
                yield f'<p class="line">{f"#{point}: " * bool(point)}{working_html(formula)}</p>'
        case Table(head, rows, points):
            yield table_html(head, rows, "right" if points else "left", _words)
        case Listing():
            yield style.listing(part)
        case Illustration():
            yield f'<p class="picture">{style.picture(part)}</p>'
        case Gallery():
            yield style.gallery(part)


def table_html(head: list[str], rows: list[list[str]], side: str, write: Callable[[str], str] = as_typed) -> str:
    def line(cells: list[str], tag: str) -> str:
        return "<tr>" + "".join(f'<{tag} align="{side}">{write(cell)}</{tag}>' for cell in cells) + "</tr>"

    body = "".join(line(each, "td") for each in rows)
    return f'<div class="table"><table><thead>{line(head, "th")}</thead>{body}</table></div>'


def _words(text: str) -> str:
    pieces = enumerate(INLINE.split(text))
    return "".join(working_html(part) if place % 2 else as_typed(part) for place, part in pieces)


def working_html(formula: str) -> str:
    """A long formula breaks between its terms, and within a term only if that is long too."""
    pieces = terms(formula) if length(formula) > LONGEST_TERM else [formula]
    parts = ((_set(as_typed(each)), length(each) <= LONGEST_TERM) for each in pieces)
    text = " ".join(f'<span class="term">{text}</span>' if is_short else text for text, is_short in parts)
    return text + " " * (len(pieces) > 1 and formula.endswith(" "))


def _set(text: str) -> str:
    def token(found: re.Match[str]) -> str:
        if found["script"]:
            return ("<sub>{}</sub>" if found["script"] == "_" else "<sup>{}</sup>").format(_set(found["inner"]))
        return f"<i>{found[0]}</i>" if found["letter"] else found[0]

    return _TOKEN.sub(token, text)
