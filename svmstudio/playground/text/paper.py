"""Mathematics on paper is written once, as sections, and then shown on screen or copied as Markdown or LaTeX.

A formula is plain text with _{subscripts} and ^{superscripts}, such as "α_{1} = 2/13". Among words it stands in ⟦ ⟧.
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

INLINE = re.compile(r"⟦(?P<formula>[^⟦⟧\n]*)⟧")
UPRIGHT = "max|min|sign|top|new"  # the words in formulas


class Sentence(NamedTuple):
    text: str  # which may also hold $LaTeX$
    lead: str = ""
    verbatim: bool = False  # for one that holds a name of the user's


class Line(NamedTuple):
    formula: str  # one that starts with "=" goes on from the line before
    point: int | None = None  # the number of the point that it is about


class Formulas(NamedTuple):
    lines: list[Line]


class Table(NamedTuple):
    head: list[str]
    rows: list[list[str]]
    points: tuple[int, ...] = ()  # the number of each row's point; with none, the cells are words and may wrap

    def in_parts(self, room: float, width: Callable[[str], float]) -> Iterator[Table]:
        """Cut a table of numbers that is wider than the room. Each part repeats the first column."""
        widths = [max(map(width, column)) for column in zip(self.head, *self.rows, strict=True)]
        parts = [[0]]
        for column in range(1, len(widths)):
            if self.points and len(parts[-1]) > 1 and sum(widths[each] for each in (*parts[-1], column)) > room:
                parts.append([0])
            parts[-1].append(column)
        for part in parts:
            head, *rows = ([row[column] for column in part] for row in (self.head, *self.rows))
            yield Table(head, rows, self.points)


type Block = Sentence | Formulas | Table


class Section(NamedTuple):
    title: str
    blocks: list[Block]


def inline(formula: str) -> str:
    return f"⟦{formula}⟧"


def formulas(*lines: str) -> Formulas:
    return Formulas([Line(each) for each in lines])


def table_of(points: list[int], columns: dict[str, list[str]], index: str = "i") -> Table:
    """Make a table of formulas, with a row for each point."""
    rows = [[inline(str(cell)) for cell in row] for row in zip(points, *columns.values(), strict=True)]
    return Table([inline(each) for each in (index, *columns)], rows, tuple(points))


def length(formula: str) -> int:
    """Count the characters that show."""
    return len(re.sub(r"[_^{}*⟦⟧]", "", formula))


def terms(formula: str) -> list[str]:
    """Cut wherever a line may break, outside all brackets: after a list's commas, or else before a relation or sign."""
    spaces, depth = [], 0
    for found in re.finditer(r"[({\[]|[)}\]]| (?=[=≈+−] )|(?<=,) ", formula):
        depth += (found[0] in "({[") - (found[0] in ")}]")
        if found[0] == " " and not depth:
            spaces.append(found.start())
    cuts = [0, *([each for each in spaces if formula[each - 1] == ","] or spaces)]
    return [formula[start:end].strip(" ") for start, end in zip(cuts, [*cuts[1:], len(formula)], strict=True)]
