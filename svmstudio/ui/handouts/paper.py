"""Write what is on `paper` as HTML for a browser or for Qt, in ordinary characters that can be searched and copied."""

import re
from collections.abc import Iterable, Iterator

from svmstudio.playground.text.paper import INLINE, UPRIGHT, Formulas, Section, Sentence, Table, length, terms
from svmstudio.ui.kit.text.markup import as_typed

STYLE = """
h3 { margin: 10px 0 3px; font-size: medium }
p.line { margin: 0 0 3px 28px; text-indent: -14px }
table { border-collapse: collapse; margin: 10px 0 }
td, th { border: 1px solid #c4c8d2; padding: 2px 7px; font-weight: normal }
th { background-color: #eef0f4 }
.term { white-space: nowrap }
"""
LONGEST_TERM = 32  # characters that stay on one line
_TOKEN = re.compile(rf"{UPRIGHT}|&\w+;|(?P<script>[_^])\{{(?P<inner>[^}}]*)\}}|(?P<letter>[A-Za-zα-ω])")


def paper_html(sections: Iterable[Section]) -> str:
    return "\n".join(_parts(sections))


def _parts(sections: Iterable[Section]) -> Iterator[str]:
    for title, blocks in sections:
        if title:
            yield f"<h3>{as_typed(title)}</h3>"
        for block in blocks:
            match block:
                case Sentence(text, lead, verbatim):
                    yield f"<p>{lead and f'<b>{as_typed(lead)}</b> '}{as_typed(text) if verbatim else _words(text)}</p>"
                case Formulas(lines):
                    for formula, point in lines:
                        yield f'<p class="line">{f"#{point}: " * bool(point)}{_formula(formula)}</p>'
                case Table(head, rows, points):
                    side = "right" if points else "left"
                    body = "".join(_row(each, "td", side) for each in rows)
                    yield f"<table><thead>{_row(head, 'th', side)}</thead>{body}</table>"


def _row(cells: list[str], tag: str, side: str) -> str:
    return "<tr>" + "".join(f'<{tag} align="{side}">{_words(cell)}</{tag}>' for cell in cells) + "</tr>"


def _words(text: str) -> str:
    return "".join(_formula(part) if place % 2 else as_typed(part) for place, part in enumerate(INLINE.split(text)))


def _formula(formula: str) -> str:
    """A long one breaks between its terms, and within a term only if that is long too."""
    pieces = terms(formula) if length(formula) > LONGEST_TERM else [formula]
    parts = ((_set(as_typed(each)), length(each) <= LONGEST_TERM) for each in pieces)
    return " ".join(f'<span class="term">{text}</span>' if is_short else text for text, is_short in parts)


def _set(text: str) -> str:
    def token(found: re.Match[str]) -> str:
        if found["script"]:
            return ("<sub>{}</sub>" if found["script"] == "_" else "<sup>{}</sup>").format(_set(found["inner"]))
        return f"<i>{found[0]}</i>" if found["letter"] else found[0]

    return _TOKEN.sub(token, text)
