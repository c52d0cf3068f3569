"""A file's bytes, or the reason why they cannot be had."""

from pathlib import Path

from svmstudio.core.limits import MAX_FILE_BYTES


def read_bytes(path: Path) -> bytes:
    too_large = ValueError(f"{path.name}: the file is larger than the limit of {MAX_FILE_BYTES // 1_000_000} MB")
    try:
        if path.is_dir():
            raise ValueError(f"{path}: this is a folder, not a file")
        if path.stat().st_size > MAX_FILE_BYTES:
            raise too_large
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)  # a pipe does not tell its size
    except OSError as error:
        raise ValueError(f"{path}: {error.strerror}") from error
    if len(data) > MAX_FILE_BYTES:
        raise too_large
    return data
