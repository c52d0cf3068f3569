"""Read a table from JSON, in the shapes that programs write, or from JSON Lines."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svmstudio.core.limits import MAX_POINTS
from svmstudio.formats.errors import ReadError
from svmstudio.formats.tables.inference.grid import build_table
from svmstudio.formats.tables.inference.values import cell_text, check_shape, indexed_table, table_of_values
from svmstudio.formats.tables.readers.sheets import first_readable
from svmstudio.formats.tables.readers.variables import read_variables
from svmstudio.formats.tables.table import Table, check_row_count
from svmstudio.formats.text import quote
from svmstudio.language import tr

_COMMENT = r"[ \t]*+(?:```|//|#).*+"  # a whole line, which no JSON string can hold
# A title or a heading may be in brackets too: [Data], or [mm],[kg].
_START = re.compile(
    rf"(?:\s*+{_COMMENT})*+" r'\s*+(?:\{|\[\s*+[\[{\]]|\[\s*+["\d-][^\n\[\]]*+\][ \t]*+(?:\n\s*+\[|\s*+$))'
)
_NOT_SPACE = re.compile(r"\S")
_MAX_CONTAINERS = 20 * MAX_POINTS  # each takes two bytes in the file and seventy in memory
_MAX_CELLS = 100 * MAX_POINTS  # records that share no names would make billions


def is_json(text: str) -> bool:
    return bool(_START.match(text))


def read_json(text: str) -> Table:
    if text.count("[") + text.count("{") > _MAX_CONTAINERS:
        raise ReadError(tr("there are more arrays and objects than the limit of {limit:,}", limit=_MAX_CONTAINERS))
    values, lines = [], []
    most = MAX_POINTS + 2  # a header, and one too many
    for line, value in islice(_parse(re.sub(f"(?m)^{_COMMENT}", "", text)), most):
        values.append(value)
        lines.append(line)
    if len(values) > 1:
        return _read_rows(values, lines)
    return _read_object(values[0]) if isinstance(values[0], dict) else _read_rows(values[0])


def _parse(text: str) -> Iterator[tuple[int, Any]]:
    """Yield one value for JSON and many for JSON Lines, each with the line on which it begins."""
    decoder = json.JSONDecoder()
    line, start, end = 1, 0, 0
    while found := _NOT_SPACE.search(text, end):
        line += text.count("\n", start, found.start())
        try:
            value, end = decoder.raw_decode(text, found.start())
        except (ValueError, RecursionError) as error:
            cause = tr("a number is too long, or the brackets are too deep")
            if isinstance(error, json.JSONDecodeError):
                cause = error.msg.removesuffix(" at").removesuffix(" starting")
                line = line if end else error.lineno  # a line that is cut short is noticed only on the next
            raise ReadError(tr("this is not valid JSON: {cause}", cause=cause), line) from None
        start = found.start()
        yield line, value


def _read_rows(rows: list[Any], lines: Sequence[int] | None = None) -> Table:
    """The rows must be all objects or all arrays."""
    check_row_count(len(rows) - 1)  # the first may be a header
    lines = lines or range(1, len(rows) + 1)
    kind = list if rows and isinstance(rows[0], list) else dict
    for line, row in zip(lines, rows, strict=True):
        if not isinstance(row, kind):
            raise ReadError(tr("the rows must be all objects or all arrays"), line)
    if kind is list and all(len(row) == 2 for row in rows) and list in map(type, rows[0]):  # a point and its label
        names = "Xy" if isinstance(rows[0][0], list) else "yX"
        rows = [dict(zip(names, row, strict=True)) for row in rows]
    elif kind is list:
        check_shape(1, max(map(len, rows)))
        return build_table(zip(lines, ([cell_text(value) for value in row] for row in rows), strict=True))
    columns = _columns(rows)
    plain = [name for name, values in columns.items() if not _is_point(values[0])]
    if len(plain) >= min(3, len(columns)):
        return table_of_values(list(columns.values()), list(columns), lines)
    spread = {name: columns[name] for name in plain}
    for name in (name for name in columns if name not in plain):
        for number, values in enumerate(_transposed(columns[name], len(columns[name][0]), lines), 1):
            spread[f"{name}{number}"] = values
    table = table_of_values(list(spread.values()), list(spread), lines)
    labels = tuple(column for column in table.label_columns if column < len(plain))
    return replace(table, label_columns=labels or table.label_columns)


def _is_point(value: object) -> bool:
    return isinstance(value, list) and any(isinstance(each, int | float) for each in value)


def _columns(records: list[dict[str, Any]]) -> dict[str, list[Any]]:
    names = dict.fromkeys(name for record in records for name in record)
    if len(names) * len(records) > _MAX_CELLS:
        raise ReadError(tr("there are more cells than the limit of {limit:,}", limit=_MAX_CELLS))
    return {name: [record.get(name) for record in records] for name in names}


def _read_object(content: dict[str, Any]) -> Table:
    lists = {name: value for name, value in content.items() if isinstance(value, list) and value}
    nested = {name: value for name, value in lists.items() if isinstance(value[0], list | dict)}
    lengths = {len(value) for name, value in lists.items() if name not in nested}
    if "columns" in lists and "data" in nested and isinstance(nested["data"][0], list):
        return _read_split(lists["columns"], lists["data"], lists.get("index", []))
    if any(len(value) in lengths for value in nested.values()):  # such as X and y
        return read_variables({name: _array(value) for name, value in lists.items()})
    if nested:
        names = {" ".join(cell_text(name).split()): rows for name, rows in nested.items()}
        readers: dict[str, Callable[[], Table]] = {
            name: cache(partial(_read_rows, rows)) for name, rows in names.items()
        }
        return first_readable(readers)
    if lists:
        return _read_columns(lists)
    if content and all(isinstance(value, dict) for value in content.values()):
        return _read_keyed(content)
    raise ReadError(tr("this JSON holds neither a list of rows nor columns of values"))


def _array(values: list[Any]) -> NDArray[Any]:
    """Return a matrix if the values are arrays of one length."""
    if all(isinstance(row, list) and len(row) == len(values[0]) for row in values):
        return np.fromiter((cell for row in values for cell in row), object).reshape(len(values), len(values[0]))
    return np.fromiter(values, object)


def _read_columns(columns: dict[str, list[Any]]) -> Table:
    shortest, longest = (pick(columns, key=lambda name: len(columns[name])) for pick in (min, max))
    if len(columns[shortest]) < len(columns[longest]):
        raise ReadError(
            tr(
                "the columns differ in length: {name} has {count:,} and {other} has {most:,}",
                name=quote(shortest),
                count=len(columns[shortest]),
                other=quote(longest),
                most=len(columns[longest]),
            )
        )
    return table_of_values(list(columns.values()), list(columns))


def _read_split(names: list[Any], rows: list[Any], index: list[Any]) -> Table:
    """Read what pandas writes with orient="split"."""
    columns = _transposed(rows, len(names), range(1, len(rows) + 1))
    return indexed_table(columns, names, index if len(index) == len(rows) else [], "")


def _transposed(rows: list[Any], width: int, lines: Sequence[int]) -> list[list[Any]]:
    check_shape(len(rows), width)
    for line, row in zip(lines, rows, strict=True):
        if not isinstance(row, list) or len(row) != width:
            raise ReadError(
                tr(
                    "expected {filled_width} cells but found {count}",
                    filled_width=width,
                    count=len(row) if isinstance(row, list) else 1,
                ),
                line,
            )
    return [list(column) for column in zip(*rows, strict=True)]


def _read_keyed(content: dict[str, dict[str, Any]]) -> Table:
    """Read columns by name and then by row, as pandas writes by default, or the other way round."""

    def like_rows(keys: dict[str, Any]) -> tuple[bool, int]:
        return all(map(str.isdecimal, keys)), len(keys)

    inner = _columns(list(content.values()))
    if like_rows(content) > like_rows(inner):
        return indexed_table(list(inner.values()), list(inner), list(content), "")
    columns = [[column.get(key) for key in inner] for column in content.values()]
    return indexed_table(columns, list(content), list(inner), "")
