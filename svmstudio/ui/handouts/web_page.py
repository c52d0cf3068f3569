"""Write a handout as one HTML file that needs nothing else. A short run is a row of prepared pictures."""

import base64
import hashlib
import io
from html import escape

from PySide6.QtCore import QSize

from svmstudio.core.arrays import finish
from svmstudio.language import current_language, tr
from svmstudio.playground.scenes.slide import Slide
from svmstudio.ui.files.devices import Drawable, as_pillow, image_of
from svmstudio.ui.handouts.paper import STYLE
from svmstudio.ui.handouts.sheets import Sheet, sheets
from svmstudio.ui.kit.text.formulas import cached_svg, natural_size, pieces, typeset

LONGEST_FORMULA = 26  # ems, past which it may break across lines
SIZE_ON_THE_PAGE = QSize(680, 520)
SCALE = 1.5  # of the pictures' pixels
_STYLE = """
body { font: 17px/1.55 system-ui, sans-serif; color: #1c212d; background: #fff }
body { max-width: 68em; margin: auto; padding: 1em }
section { border-top: 1px solid #d9dce3; padding-bottom: 1em; break-inside: avoid; overflow-wrap: anywhere }
figure { display: flex; flex-wrap: wrap; gap: 1em; align-items: flex-start; margin: 0 }
figure[hidden], nav[hidden] { display: none }
img { max-width: 100%; vertical-align: middle }
nav { display: flex; gap: .6em; align-items: center; margin: .6em 0 }
nav input { flex: 0 1 20em }
nav button { font: inherit; padding: .1em .8em }
p, li { max-width: 50em }
.display { text-align: center }
.key { break-before: page; break-inside: auto }
@media print { nav { display: none } }
"""
_SCRIPT = """
for (const nav of document.querySelectorAll("nav")) {
  const figures = nav.parentNode.querySelectorAll("figure"), [back, slider, forward, place] = nav.children;
  const go = (step) => {
    slider.value = +slider.value + step;
    figures.forEach((figure, number) => figure.hidden = number != slider.value);
    place.textContent = figures[slider.value].title;
  };
  back.onclick = () => go(-1);
  forward.onclick = () => go(1);
  slider.oninput = () => go(0);
  nav.hidden = false;
  go(0);
}
"""


def html_handout(slides: list[Slide], title: str, answers: bool) -> bytes:
    digest = base64.b64encode(hashlib.sha256(_SCRIPT.encode()).digest()).decode()
    policy = f"default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    sections = "\n".join(map(_section, sheets(slides, answers, True, lambda _: SIZE_ON_THE_PAGE)))
    page = (
        f'<!DOCTYPE html>\n<html lang="{current_language().replace("_", "-")}"><head><meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title><style>{_STYLE}{STYLE}</style></head>\n"
        f"<body>\n{sections}\n<script>{_SCRIPT}</script></body></html>\n"
    )
    return page.encode(errors="replace")


def _section(sheet: Sheet) -> str:
    parts = [f"<section{' class="key"' * (not sheet.stills)}><h2>{escape(sheet.title)}</h2>"]
    for number, still in enumerate(sheet.stills):
        images = [
            _image(still.figure, tr("The points on a grid") if sheet.paper else tr("The points and the boundary"))
        ]
        images += [_image(still.tab, tr("The tab"))] if still.tab else []
        parts.append(
            f'<figure title="{escape(still.place)}"{" hidden" * (number != sheet.shown)}>{"".join(images)}</figure>'
        )
    if len(sheet.stills) > 1:
        back, forward, update = (escape(each) for each in (tr("Step back"), tr("Step"), tr("Update")))
        slider = f'<input type="range" max="{len(sheet.stills) - 1}" value="{sheet.shown}" aria-label="{update}">'
        buttons = f'<button aria-label="{back}">‹</button>', f'<button aria-label="{forward}">›</button>'
        parts.append(f"<nav hidden>{slider.join(buttons)}<output></output></nav>")
    return "\n".join([*parts, sheet.html(_formula), "</section>"])


def _image(drawable: Drawable, name: str) -> str:
    """Embed the picture as WebP, since the shading would make a PNG several times as large."""
    data = io.BytesIO()
    as_pillow(finish(image_of(drawable, SCALE))).save(data, "WEBP", quality=92, method=2)
    return f'<img src="{_address("webp", data.getvalue())}" width="{drawable.size.width()}" alt="{escape(name)}">'


def _formula(formula: str, may_break: bool = True) -> str:
    if cached_svg(formula) is None:
        finish(typeset([formula]))
    if not (svg := cached_svg(formula)):
        return escape(formula)
    ems = natural_size(svg, 1).width()
    if may_break and ems > LONGEST_FORMULA and len(parts := pieces(formula)) > 1:
        return " ".join(_formula(part, may_break=False) for part in parts)
    return f'<img src="{_address("svg+xml", svg.encode())}" style="width: {ems:.2f}em" alt="{escape(formula)}">'


def _address(kind: str, data: bytes) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
