"""Split delimited text into rows of cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from svmstudio.formats.cells import is_number
from svmstudio.formats.header import SAMPLE_ROWS, Row

# Spreadsheet errors such as #N/A, and a column headed "#", are cells and not comments.
_COMMENT = re.compile(
    r"\s*(?:#(?!N/A|[A-Z/0]+[!?]|#*[,;\t])|%(?:%|\s|$)|//|```|(?i:@(?:relation|attribute|inputs?|outputs?|data)\b))"
)
_ATTRIBUTE = re.compile(r"""^@attribute[ \t]+(?:['"](.+?)['"]|([^\s{]+))""", re.IGNORECASE | re.MULTILINE)


def split_rows(text: str, source: str) -> Iterator[Row]:
    delimiter = _find_delimiter(list(islice(filter(str.strip, _lines(text)), SAMPLE_ROWS)))
    if text.lstrip().startswith(("@", "%")):  # KEEL and ARFF name one column a line
        yield 0, [quoted or bare for quoted, bare in _ATTRIBUTE.findall(text)]
    reader = csv.reader(_trim(_lines(text), delimiter), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f"{source}, line {line}: a quotation mark is unmatched, or a cell is too long") from error


def _lines(text: str) -> Iterator[str]:
    """Comments become empty lines, which keeps the numbering."""
    return ("" if _COMMENT.match(line) else line for line in io.StringIO(text))


def _trim(lines: Iterable[str], delimiter: str) -> Iterator[str]:
    if delimiter == " ":
        return (" ".join(line.split()) + "\n" for line in lines)
    return (line.rstrip(" \n") + "\n" for line in lines)


def _find_delimiter(sample: list[str]) -> str:
    """The one that gives the most rows of one width with two numbers in them."""

    def merit(delimiter: str) -> tuple[int, float]:
        starts = (line[:10_000] for line in _trim(sample, delimiter))
        rows = [next(csv.reader([start], delimiter=delimiter, skipinitialspace=True), []) for start in starts]
        rows = [[cell.strip() for cell in row[:100]] for row in rows]
        numbers = [sum(map(is_number, row)) for row in rows]
        widths = Counter(len(row) for row, count in zip(rows, numbers, strict=True) if count >= 2)
        # Commas and spaces also occur inside cells, so they win a tie only with each other, by leaving less text.
        purity = sum(numbers) / (1 + sum(map(len, rows))) if delimiter in ", " else 1
        return max(widths.values(), default=0), purity

    return max("\t;|, ", key=merit)
