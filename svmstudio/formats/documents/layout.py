"""Lay out a document's white space for people, or pack it small."""

from typing import Any

import msgspec
import numpy as np

_POINTS = "points", "test_points"
_LAST = (
    *_POINTS,
    "ids",
    "test_ids",
    "weights",
    "test_weights",
    "lines",
    "names",
    "frozen",
    "compare",
    "scenes",
)  # long, so they follow the rest


def laid_out(entry: msgspec.Struct) -> bytes:
    return _lines(_fields(entry), b"\n") + b"\n"


def packed(entry: msgspec.Struct) -> bytes:
    return msgspec.json.encode(_shortened(_fields(entry)))


def _fields(entry: msgspec.Struct) -> dict[str, Any]:
    return msgspec.to_builtins(entry, order="deterministic", enc_hook=np.generic.item)


def _lines(fields: dict[str, Any], margin: bytes) -> bytes:
    """Write a line for each field, each scene's field and each point."""
    inner = margin + b"  "
    innermost = inner + b"  "
    lines = []
    for name, value in sorted(fields.items(), key=lambda field: field[0] in _LAST):
        if name in ("scenes", "compare"):
            is_long = name == "scenes" or any("frozen" in each for each in value)
            items = (_lines(each, innermost) if is_long and each else _one_line(each) for each in value)
            text = b"[" + b",".join(innermost + item for item in items) + inner + b"]"
        elif name == "frozen":
            text = _lines(value, inner)
        elif name in _POINTS and value:
            text = b"[" + innermost + _one_line(value)[1:-1].replace(b"], ", b"]," + innermost) + inner + b"]"
        else:
            text = _one_line(value)
        lines.append(inner + _one_line(name) + b": " + text)
    return b"{" + b",".join(lines) + margin + b"}"


def _one_line(value: Any) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value), indent=0)


def _shortened(fields: dict[str, Any]) -> dict[str, Any]:
    """Write 3 for 3.0 in the points and their weights."""
    for name in fields.keys() & {*_POINTS, "weights", "test_weights"}:
        fields[name] = msgspec.Raw(msgspec.json.encode(fields[name]).replace(b".0,", b","))
    for model in fields.get("compare", ()):
        _shortened(model.get("frozen", {}))
    return fields
