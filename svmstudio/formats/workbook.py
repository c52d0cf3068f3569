"""Read the first visible sheet of a workbook that holds a table."""

import io
from collections.abc import Iterator, Sequence

from svmstudio.formats.cells import is_number, quote
from svmstudio.formats.grid import build_table
from svmstudio.formats.header import Row
from svmstudio.formats.table import Table

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # zip (xlsx, xlsb, ods) and OLE (xls)


def read_workbook(data: bytes, source: str) -> Table:
    for sheet in _sheets(data, source):
        if any(sum(is_number(str(cell)) for cell in row) >= 2 for row in sheet):
            return build_table(_rows(sheet), source)
    raise ValueError(f"{source}: no sheet has rows of data; each needs two numbers and a label")


def _sheets(data: bytes, source: str) -> Iterator[Sequence[Sequence[object]]]:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for sheet in workbook.sheets_metadata:
            if sheet.visible == SheetVisibleEnum.Visible:
                yield workbook.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python(skip_empty_area=False)
    except (KeyboardInterrupt, GeneratorExit):
        raise
    except BaseException as error:  # a panic in the library's Rust code is no Exception
        raise ValueError(f"{source}: this cannot be read as a workbook: {quote(str(error))}") from error


def _rows(sheet: Sequence[Sequence[object]]) -> Iterator[Row]:
    margin = min(next((index for index, cell in enumerate(row) if cell != ""), len(row)) for row in sheet)
    for line, row in enumerate(sheet, 1):
        yield line, [str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell) for cell in row[margin:]]
