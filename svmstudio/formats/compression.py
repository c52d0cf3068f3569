"""Take the gzip or bzip2 off a file's bytes."""

import bz2
import gzip
import io
import re

from svmstudio.core.limits import MAX_FILE_BYTES
from svmstudio.formats.files import blaming_the_file, check_expanded_size
from svmstudio.language import marked, tr

_GZIP = b"\x1f\x8b"
_BZIP2 = re.compile(rb"BZh[1-9](?:1AY&SY|\x17rE8P\x90)")  # with its first block, as text may begin with BZh too
_MAX_LAYERS = 2  # a download is sometimes compressed again on its way


def expand(data: bytes, source: str) -> bytes:
    """Bytes that are not compressed come back as they are."""
    layers = 0
    while data.startswith(_GZIP) or _BZIP2.match(data):
        if (layers := layers + 1) > _MAX_LAYERS:
            raise ValueError(tr("{source}: it is compressed several times over; unpack it first", source=source))
        packed = io.BytesIO(data)
        with (
            blaming_the_file(marked("{source}: this compressed file is damaged: {cause}"), source),
            gzip.open(packed) if data.startswith(_GZIP) else bz2.open(packed) as file,
        ):
            data = file.read(MAX_FILE_BYTES + 1)
        check_expanded_size(len(data), source)
    return data
