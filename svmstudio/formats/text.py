"""The one place where a file's bytes become text, and how a message quotes that text."""

from svmstudio.language import tr

MAX_QUOTED = 40  # characters, which leave room on the line for the cause


def decode(data: bytes, source: str, encoding: str | None = None) -> str:
    """The encoding is detected, unless the file's format says which it is."""
    if encoding is None:
        import chardet

        encoding = chardet.detect(data, max_bytes=len(data) + 1, prefer_superset=True)["encoding"]
    if encoding is None:
        raise ValueError(tr("{source}: this is neither text nor a workbook", source=source))
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        raise ValueError(
            tr(
                "{source}: some bytes are not valid {encoding} text; save it again as UTF-8",
                source=source,
                encoding=encoding,
            )
        ) from error


def quote(text: str) -> str:
    """Short and printable enough for a one-line message."""
    return repr(text if len(text) <= MAX_QUOTED else text[:MAX_QUOTED] + "…")
