"""Turn the markup of captions and explanations into rich text. It is data: it can format, but never link, load or run.

A blank line starts a paragraph, and "- " or "1. " an item of a list; **bold**, *italic*, _{subscript} and
^{superscript} style text; $LaTeX$ is typeset, and $$LaTeX$$ on a line of its own, also within LaTeX's own brackets;
`code` shows as typed. Our own working has formulas in ⟦ ⟧, which are set at once.
"""

import html
import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.rules_inline.state_inline import Delimiter
from markdown_it.token import Token

from svmstudio.playground.deck.captions import VERBATIM
from svmstudio.playground.text.numbers import NO_BREAK
from svmstudio.playground.text.paper import INLINE
from svmstudio.ui.kit.text.working import formula_html

MAX_FORMULAS = 100  # in one text, so that all the texts of a window fit in the cache
_SCRIPT = re.compile(r"([_^])\{([^}\n]*)\}")
_STARS = re.compile(r"\*+")
_TIMES = re.compile(r"(?<=[A-Za-z0-9])\*(?=[A-Za-z0-9])")


def as_html(
    markup: str, show_formula: Callable[[str], str], lead: str = "", show_working: Callable[[str], str] = formula_html
) -> str:
    """`show_formula` gives the HTML for a formula's LaTeX. `lead` comes first, in bold, and is never read as markup."""
    notes = {"formulas": 0, "show_formula": show_formula, "show_working": show_working}
    tokens = _PARSER.parse(VERBATIM.sub(_set_apart, markup), notes)
    for opening, inline in pairwise(tokens):
        if inline.type == "inline" and (found := VERBATIM.fullmatch(inline.content)) and found["displayed"]:
            opening.attrSet("class", "display")
        for token in inline.children or ():
            if token.type == "text":
                token.content = token.content.replace(" = ", f"{NO_BREAK}= ")
    body = _PARSER.renderer.render(tokens, _PARSER.options, notes).replace("\n", "")
    if lead and body.startswith("<p>"):
        return f"<p>{_bold(lead)} {body.removeprefix('<p>')}"
    return (plain_html("", lead) if lead else "") + body


def _set_apart(found: re.Match[str]) -> str:
    """A displayed formula gets a paragraph, and one line, so that none of it is taken for a list."""
    return f"\n\n$${' '.join(found['displayed'].split())}$$\n\n" if found["displayed"] else found[0]


def plain_html(text: str, lead: str = "") -> str:
    return f"<p>{' '.join(filter(None, [lead and _bold(lead), as_typed(text)]))}</p>"


def _bold(text: str) -> str:
    return f"<b>{as_typed(text)}</b>"


def as_typed(text: str) -> str:
    return html.escape(text, quote=False).replace("\n", "<br>")


def _verbatim(state: StateInline, silent: bool) -> bool:
    if not (found := VERBATIM.match(state.src, state.pos, state.posMax)):
        return False
    if found["escaped"]:
        state.pending += found["escaped"]
    elif found["code"]:
        state.push("code_inline", "code", 0).content = found["code"]
    elif state.env["formulas"] < MAX_FORMULAS:
        state.env["formulas"] += 1
        state.push("formula", "", 0).content = found["displayed"] or found["inline"]
    else:
        return False
    state.pos = found.end()
    return True


def _working(state: StateInline, silent: bool) -> bool:
    if not (found := INLINE.match(state.src, state.pos, state.posMax)):
        return False
    state.push("html_inline", "", 0).content = state.env["show_working"](found["formula"])
    state.pos = found.end()
    return True


def _script(state: StateInline, silent: bool) -> bool:
    if not (found := _SCRIPT.match(state.src, state.pos, state.posMax)):
        return False
    tag, end = "sub" if found[1] == "_" else "sup", state.posMax
    state.push("script_open", tag, 1)
    state.pos, state.posMax = found.span(2)
    state.md.inline.tokenize(state)
    state.pos, state.posMax = found.end(), end
    state.push("script_close", tag, -1)
    return True


def _stars(state: StateInline, silent: bool) -> bool:
    """Replace CommonMark's rule, under which **支持向量。**是 is not bold, and _x_ and a*b*c are italic."""
    if not (found := _STARS.match(state.src, state.pos, state.posMax)):
        return False
    opens, closes = state.src[found.end() :][:1].strip(), state.src[: found.start()][-1:].strip()
    opens = "" if _TIMES.match(state.src, state.pos) else opens
    for star in found[0]:
        state.push("text", "", 0).content = star
        place = len(state.tokens) - 1
        state.delimiters.append(
            Delimiter(ord(star), len(found[0]), place, end=-1, open=bool(opens), close=bool(closes))
        )
    state.pos = found.end()
    return True


def _render_formula(_: Any, tokens: Sequence[Token], index: int, options: Any, notes: dict[str, Any]) -> str:
    return notes["show_formula"](tokens[index].content)


_PARSER = MarkdownIt("zero", {"breaks": True}).enable(["newline", "emphasis", "list"])
_PARSER.inline.ruler.at("emphasis", _stars)
_PARSER.inline.ruler.push("verbatim", _verbatim)
_PARSER.inline.ruler.push("script", _script)
_PARSER.inline.ruler.push("working", _working)
_PARSER.inline.add_terminator_char("⟦")
_PARSER.add_render_rule("formula", _render_formula)
