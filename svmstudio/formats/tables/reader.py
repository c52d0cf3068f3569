"""Read a table from a file's bytes or from pasted text. The content decides the format, never the extension."""

from svmstudio.formats.tables import arff, delimited, libsvm, workbook
from svmstudio.formats.tables.grid import build_table
from svmstudio.formats.tables.table import Table
from svmstudio.formats.text import decode
from svmstudio.language import tr


def read_table(data: bytes, source: str) -> Table:
    if data.startswith(workbook.SIGNATURES):
        return workbook.read_workbook(data, source)
    return parse_text(decode(data, source), source)


def parse_text(text: str, source: str) -> Table:
    # DOS programs end a file with Ctrl-Z.
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip():
        raise ValueError(tr("{source}: it is empty", source=source))
    if arff.is_arff(text):
        return arff.read_arff(text, source)
    if libsvm.is_libsvm(text):
        return libsvm.read_libsvm(text, source)
    return build_table(delimited.split_rows(text, source), source)
