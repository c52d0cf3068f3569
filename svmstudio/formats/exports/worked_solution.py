"""Write what is on `paper` as Markdown with LaTeX, or as LaTeX that needs only amsmath."""

import re
from collections.abc import Iterable, Iterator

from svmstudio.core.arrays import Work
from svmstudio.core.models.binary.run import Run
from svmstudio.language import current_language
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.text.paper import INLINE, UPRIGHT, Formulas, Section, Sentence, Table, length, terms
from svmstudio.playground.text.worked_updates import worked_updates

LINE = 58  # characters of a formula that fit across a page
_SYMBOLS = frozendict({
    "α": r"\alpha", "η": r"\eta", "Δ": r"\Delta", "γ": r"\gamma", "ν": r"\nu", "ξ": r"\xi", "μ": r"\mu", "φ": r"\phi",
    "Σ": r"\sum", "∂": r"\partial", "∞": r"\infty", "≥": r"\ge", "≤": r"\le", "≈": r"\approx", "‖": r"\Vert",
    "·": r" \cdot", "−": "-", "ᵢ": "_i",
})  # fmt: skip
_SYMBOL = re.compile(f"([{''.join(_SYMBOLS)}])")
_MATHS = re.compile(INLINE.pattern + r"|\$(?P<latex>[^$]+)\$")
_IN_TEXT = str.maketrans(
    {each: rf"\{each}" for each in "#%&_${}"}
    | {each: rf"\symbol{{{ord(each)}}}" for each in "~^"}
    | {"\\": r"\textbackslash{}", "<": "$<$", ">": "$>$", "|": "$|$"}
    | {each: f"${latex.strip()}$" for each, latex in _SYMBOLS.items()}
)


def _maths(formula: str) -> str:
    formula = re.sub(r"(?<=\d),(?=\d{3})", "", formula)
    formula = re.sub(r"√(\d+)", r"\\sqrt{\1}", formula)
    formula = re.sub(r"(?<![\d.])(\d+)/(\d+)(?![\d.])", r"\\tfrac{\1}{\2}", formula)
    formula = re.sub(r"(?<![\w)])(?<!\) )\((\\tfrac\{\d+\}\{\d+\})\)", r"\1", formula)  # a bar needs no brackets
    formula = re.sub(r"(\d)e(−?\d+)", r"\1 \\times 10^{\2}", formula)
    formula = re.sub(UPRIGHT, r"\\operatorname{\g<0>}", formula).replace(", ", r",\ ")
    formula = _SYMBOL.sub(lambda found: _SYMBOLS[found[0]] + " " * (found[0] != "−"), formula)
    return re.sub(r" +(?=[ _^])", "", formula).strip()


def _aligned(block: Formulas) -> Iterator[str]:
    """Align the lines at their first relation, and break the long ones."""
    for formula, point in block.lines:
        pieces = [""]
        for term in terms(formula):
            if length(pieces[-1]) > LINE / 4 and length(pieces[-1] + term) > LINE:
                pieces.append("")
            pieces[-1] += f" {term}"
        first, *rest = pieces
        relation = re.search(r" [=≥≤] ", first) if len(block.lines) > 1 else None
        cut = relation.start() if relation else 0
        lines = [
            f"{_maths(first[:cut])} &{_maths(first[cut:])}".lstrip(),
            *(rf"&\quad {_maths(each)}" for each in rest),
        ]
        yield from lines[:-1]
        yield lines[-1] + ("" if point is None else f" && ({point})")


class Markdown:
    table_width = float("inf")  # characters

    def fragment(self, sections: Iterable[Section]) -> str:
        return "\n\n".join(self._blocks(sections)) + "\n"

    def document(self, *parts: Iterable[Section]) -> str:
        """Each part begins a page."""
        return "\n---\n\n".join(map(self.fragment, parts))

    def _blocks(self, sections: Iterable[Section]) -> Iterator[str]:
        for title, blocks in sections:
            yield self._heading(self._words(title))
            for block in blocks:
                match block:
                    case Sentence(text, lead, verbatim):
                        yield self._paragraph(self._verbatim(text) if verbatim else self._words(text), lead)
                    case Formulas():
                        yield self._display(" \\\\\n".join(_aligned(block)))
                    case Table():
                        for head, rows, points in block.in_parts(self.table_width, lambda cell: length(cell) + 2):
                            yield self._table([[*map(self._words, row)] for row in (head, *rows)], bool(points))

    def _words(self, text: str) -> str:
        parts = _MATHS.split(text)
        maths = (latex or _maths(formula) for formula, latex in zip(parts[1::3], parts[2::3], strict=True))
        return "".join(f"{self._escaped(words)}${each}$" for words, each in zip(parts[::3], maths, strict=False)) + (
            self._escaped(parts[-1])
        )

    def _escaped(self, words: str) -> str:
        return words

    def _verbatim(self, text: str) -> str:
        return re.sub(r"[\\`*_\[\]<>$|~&#]", r"\\\g<0>", " ".join(text.split()))

    def _heading(self, text: str) -> str:
        return f"### {text}"

    def _paragraph(self, text: str, lead: str) -> str:
        return f"**{lead}.** {text}".rstrip() if lead else text

    def _display(self, lines: str) -> str:
        return f"$$\n\\begin{{aligned}}\n{lines}\n\\end{{aligned}}\n$$"

    def _table(self, rows: list[list[str]], of_numbers: bool) -> str:
        lines = [f"| {' | '.join(row)} |" for row in rows]
        return "\n".join([lines[0], ("|--:" if of_numbers else "|:--") * len(rows[0]) + "|", *lines[1:]])


class Latex(Markdown):
    table_width = 72

    def document(self, *parts: Iterable[Section]) -> str:
        kind = "ctexart" if current_language().startswith("zh") else "article"
        body = "\n\\newpage\n\n".join(map(self.fragment, parts))
        setup = "\\usepackage{amsmath}\n\\allowdisplaybreaks\n\\setlength{\\parindent}{0pt}"
        return f"\\documentclass{{{kind}}}\n{setup}\n\\begin{{document}}\n\n{body}\n\\end{{document}}\n"

    def _escaped(self, words: str) -> str:
        return words.translate(_IN_TEXT)

    def _verbatim(self, text: str) -> str:
        return self._escaped(" ".join(text.split()))

    def _heading(self, text: str) -> str:
        return rf"\subsection*{{{text}}}"

    def _paragraph(self, text: str, lead: str) -> str:
        return (rf"\noindent\textbf{{{lead}.}} " if lead else "") + text

    def _display(self, lines: str) -> str:
        return f"\\begin{{align*}}\n{lines}\n\\end{{align*}}"

    def _table(self, rows: list[list[str]], of_numbers: bool) -> str:
        lines = [" & ".join(row) + r" \\" for row in rows]
        start = r"\begin{center}\renewcommand{\arraystretch}{1.25}" + "\n"
        start += rf"\begin{{tabular}}{{{('r' if of_numbers else 'l') * len(rows[0])}}}"
        return "\n".join([start, lines[0], r"\hline", *lines[1:], r"\end{tabular}", r"\end{center}"])


def worked_solution(scene: Scene, run: Run, positions: range, style: Markdown) -> Work[str]:
    """Work through the updates that lead to these positions."""
    return style.fragment((yield from worked_updates(scene, run, positions)))
