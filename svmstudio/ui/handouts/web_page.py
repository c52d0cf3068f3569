"""Write a handout as one HTML file that needs nothing else. A short run is a row of prepared pictures."""

import base64
import hashlib
import io
import json
import math
from collections.abc import Callable
from html import escape

from PySide6.QtCore import QSize

from svmstudio.core.arrays import finish
from svmstudio.formats.resources import RESOURCES
from svmstudio.language import current_language, tr
from svmstudio.playground.deck.answers import CLOSE, MAX_TYPED, NEARLY
from svmstudio.playground.scenes.slide import Slide
from svmstudio.playground.text.status import place_on_timeline
from svmstudio.ui.files.devices import Drawable, as_pillow, image_of
from svmstudio.ui.handouts.paper import (
    Gallery,
    Illustration,
    Listing,
    Part,
    Style,
    paper_html,
    table_html,
    working_html,
)
from svmstudio.ui.handouts.questions import Asked
from svmstudio.ui.handouts.sheets import Key, Medium, Sheet, Still, introduction, keys, sheets, title_of
from svmstudio.ui.kit.text.formulas import cached_svg, natural_size, pieces, share_below, typeset

LONGEST_FORMULA = 18  # ems, past which it may break across lines
FIGURE_SIZE = QSize(390, 370)  # about a phone's width, so that its labels keep their size there
PANELS_WIDTH, PANEL_HEIGHT = 960, 280
LONG_TAB = 12  # parts, past which it is printed in columns
PHONE = "screen and (max-width: 700px)"
MOST_PIXELS = 1_000  # across a picture, unless that leaves it under 1.5 times its size


def html_handout(slides: list[Slide], title: str, answers: bool) -> bytes:
    style, script = ((RESOURCES / "handout" / name).read_text("utf-8") for name in ("page.css", "page.js"))
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    settings = {"close": CLOSE, "nearly": NEARLY, "longest": MAX_TYPED, "right": tr("Right.")}
    scenes = (_scene(*each) for each in enumerate(sheets(slides, answers, Medium(_sizes, can_step=True)), 1))
    sections = "\n".join([*scenes, *map(_key, keys(slides, answers))])
    page = (
        f'<!DOCTYPE html>\n<html lang="{current_language().replace("_", "-")}"><head><meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}; form-action \'none\'">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title><style>{style}</style></head>\n"
        f'<body data-settings="{_data(settings)}">\n{_header(slides, title, answers)}\n'
        f"<main>{sections}</main>\n<script>{script}</script></body></html>\n"
    )
    return page.encode(errors="replace")


def _sizes(slide: Slide, _: bool) -> list[QSize]:
    """On a phone, panels stand one above another."""
    comparison = slide.scene.comparison
    if (count := len(comparison.panels)) == 1:
        return [FIGURE_SIZE]
    rows = math.ceil(count / (comparison.columns or min(count, 3)))
    return [QSize(PANELS_WIDTH, 100 + PANEL_HEIGHT * rows), QSize(FIGURE_SIZE.width(), 100 + PANEL_HEIGHT * count)]


def _data(value: object) -> str:
    return escape(json.dumps(value, ensure_ascii=False))


def _header(slides: list[Slide], title: str, answers: bool) -> str:
    links = "".join(
        f'<li><a href="#scene-{number}">{escape(title_of(slide, number))}</a></li>'
        for number, slide in enumerate(slides, 1)
    )
    contents = f'<nav aria-label="{escape(tr("Contents"))}"><ol>{links}</ol></nav>' * (len(slides) > 1)
    return f'<header id="top"><h1>{escape(title)}</h1><p>{escape(introduction(slides, answers))}</p>{contents}</header>'


def _scene(number: int, sheet: Sheet) -> str:
    asked = "".join(map(_asked, sheet.asked))
    answer = _disclosure("answer", tr("Show me"), _html(sheet.answer)) if sheet.answer else ""
    result = _disclosure("result", tr("The result"), _stills([sheet.result], 0)) if sheet.result else ""
    heading = f'<h2><a href="#top" title="{escape(tr("Contents"))}">{number}</a> {escape(sheet.title)}</h2>'
    scene = _stills(sheet.stills, sheet.shown, asked + answer)
    is_long = any(len(each.tab) > LONG_TAB for each in (*sheet.stills, sheet.result) if each)
    kind = ' class="long"' * is_long
    return f'<section id="scene-{number}"{kind}><div class="whole">{heading}\n{scene}</div>\n{result}</section>'


def _key(key: Key) -> str:
    working = _disclosure("answer", tr("Show me"), _html(key.parts))
    return f'<section class="key"><h2>{escape(key.title)}</h2>{working}</section>'


def _disclosure(kind: str, title: str, inner: str) -> str:
    return f'<details class="{kind}"><summary>{escape(title)}</summary><div>{inner}</div></details>'


def _stills(stills: list[Still], shown: int, questions: str = "") -> str:
    def at_each_step(parts: Callable[[Still], list[Part]]) -> str:
        if all(parts(each) == parts(stills[0]) for each in stills):
            return _html(parts(stills[0]))
        return "".join(
            f'<div data-step="{step}"{" hidden" * (step != shown)}>{_html(parts(still))}</div>'
            for step, still in enumerate(stills)
        )

    plot, beside = at_each_step(lambda still: [still.figure]), at_each_step(lambda still: still.beside)
    tab = at_each_step(lambda still: [each for each in still.tab if not isinstance(each, Listing)])
    table = at_each_step(lambda still: [each for each in still.tab if isinstance(each, Listing)])
    return (
        f'<div class="scene{" panels" * bool(stills[0].figure.narrow)}">\n'
        f'<div class="plot">{plot}{_steps(stills, shown)}<div class="beside">{beside}</div></div>\n'
        f'<div class="words">{at_each_step(lambda still: still.words)}{questions}</div>\n'
        f'<div class="tab">{tab}</div></div><div class="wide">{table}</div>'
    )


def _steps(stills: list[Still], shown: int) -> str:
    if len(stills) == 1:
        return ""
    back, forward, update = (escape(each) for each in (tr("Step back"), tr("Step"), tr("Update")))
    return (
        f'<div class="steps" hidden data-places="{_data([place_on_timeline(each.frame) for each in stills])}">'
        f'<button aria-label="{back}">‹</button>'
        f'<input type="range" max="{len(stills) - 1}" value="{shown}" autocomplete="off" aria-label="{update}">'
        f'<button aria-label="{forward}">›</button><output></output></div>'
    )


def _asked(asked: Asked) -> str:
    name = f'<span class="name">{f"{working_html(asked.symbol)} =" if asked.symbol else escape(asked.name)}</span>'
    if asked.marking is None:
        boxes = "".join(f'<span class="choice">☐ {escape(each)}</span>' for each in asked.choices)
        return f'<div class="asked">{boxes or f'<label>{name}<span class="blank"></span></label>'}</div>'
    controls = "".join(
        f'<button value="{place}" aria-pressed="false">{escape(each)}</button>'
        for place, each in enumerate(asked.choices)
    ) or (
        f'<label>{name}<input autocomplete="off" autocapitalize="off" spellcheck="false"></label>'
        f'<button class="check">{escape(tr("Check"))}</button>'
    )
    return f'<form class="asked" data-marking="{_data(asked.marking)}">{controls}<output></output></form>'


def _html(parts: list[Part]) -> str:
    return paper_html(parts, Style(_formula, _picture, _gallery, lambda listing: table_html(*listing, "right")))


def _gallery(gallery: Gallery) -> str:
    figures = (
        f"<figure>{_picture(each)}<figcaption>{escape(each.name)}</figcaption></figure>" for each in gallery.pictures
    )
    return f'<div class="gallery">{"".join(figures)}</div>'


def _picture(picture: Illustration) -> str:
    narrow = f'<source media="{PHONE}" {_source("srcset", picture.narrow)}>' if picture.narrow else ""
    return f'<picture>{narrow}<img {_source("src", picture.drawable)} alt="{escape(picture.name)}"></picture>'


def _source(attribute: str, drawable: Drawable) -> str:
    """Embed the picture as WebP, since the shading would make a PNG several times as large."""
    data, (width, height) = io.BytesIO(), (drawable.size.width(), drawable.size.height())
    scale = min(max(MOST_PIXELS / width, 1.5), 2.5)
    as_pillow(finish(image_of(drawable, scale))).save(data, "WEBP", quality=88, method=2)
    return f'{attribute}="{_address("webp", data.getvalue())}" width="{width}" height="{height}"'


def _formula(formula: str, may_break: bool = True) -> str:
    if cached_svg(formula) is None:
        finish(typeset([formula]))
    if not (svg := cached_svg(formula)):
        return escape(formula)
    size = natural_size(svg, 1)
    if may_break and size.width() > LONGEST_FORMULA and len(parts := pieces(formula)) > 1:
        return " ".join(_formula(part, may_break=False) for part in parts)
    style = f"width: {size.width():.2f}em; vertical-align: {-size.height() * share_below(svg):.2f}em"
    return f'<img src="{_address("svg+xml", svg.encode())}" style="{style}" alt="{escape(formula)}">'


def _address(kind: str, data: bytes) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
