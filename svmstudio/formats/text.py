"""The one place where the bytes of a table become text."""


def decode(data: bytes, source: str) -> str:
    import chardet

    encoding = chardet.detect(data, max_bytes=len(data) + 1, prefer_superset=True)["encoding"]
    if encoding is None:
        raise ValueError(f"{source}: this is neither text nor a workbook")
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        raise ValueError(f"{source}: some bytes are not valid {encoding} text; save it again as UTF-8") from error
