"""Recognise our own exported or copied table of the points, so that they open as the problem they came from."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from svmstudio.core.data.labels import sort_classes
from svmstudio.formats.tables.cells import class_name
from svmstudio.formats.tables.table import Roles, Table

NUMBER = "no."  # a heading that is never taken for a coordinate
CLASS_INDEX = "class_index"
COEFFICIENT = "coefficient"  # which a regression has in place of a label
_LEADING = 4  # columns: a number, the axes and the label. An axis may have any heading, even that of a later column


def is_export(header: Sequence[str]) -> bool:
    keys = list(map(_key, header))
    return _is_copy(keys) or (
        keys[:_LEADING:3] in (["index", "label"], ["index", COEFFICIENT]) and NUMBER in keys[_LEADING:]
    )


def _key(heading: str) -> str:
    return re.sub("[ -]", "_", heading.casefold())


def _is_copy(header: Sequence[str]) -> bool:
    return [*header[:1], *header[_LEADING : _LEADING + 2]] == ["#", "α", "μ"]


def with_roles(table: Table) -> Table:
    keys = list(map(_key, table.names))

    def find(*headings: str) -> int | None:
        return next((column for column in range(_LEADING, len(keys)) if keys[column] in headings), None)

    if keys[3] == COEFFICIENT:
        return replace(
            table, feature_columns=(1, 2), label_columns=(), roles=Roles((1, 2), *map(find, ("weight", "name", "set")))
        )
    label, axes = (1, (2, 3)) if _is_copy(keys) else (3, (1, 2))
    cells = sort_classes(set(table.columns[label]) - {""})
    if (index := find(CLASS_INDEX)) is not None:
        pairs = Counter(zip(table.columns[label], table.columns[index], strict=True))
        places = dict(pair for pair, _ in reversed(pairs.most_common()))  # a few labels may have been corrected since
        cells.sort(key=places.__getitem__)
    return replace(
        table,
        feature_columns=tuple(column for column in axes if column in table.feature_columns),
        label_columns=(label,),
        declared={label: {cell: class_name(cell) or cell for cell in cells}},
        roles=Roles(axes, find("weight", "权重"), find("name", "名称"), find("set")),
    )
