"""A document's fields as JSON: laid out for people, or packed small. An array holds rows of [x₁, x₂, label]."""

import json
from typing import Any

import numpy as np

EXACT = 2**53  # whole numbers below this are the same as int and as float


def laid_out(document: dict[str, Any]) -> bytes:
    return (_lay_out(document, "\n") + "\n").encode(errors="replace")


def packed(fields: dict[str, Any]) -> bytes:
    text = json.dumps(fields, ensure_ascii=False, allow_nan=False, separators=(",", ":"), default=_shortened)
    return text.encode(errors="replace")


def _lay_out(value: Any, margin: str) -> str:
    """A line for each point and each field of a scene."""
    inner = margin + "  "
    if isinstance(value, np.ndarray):
        parts = np.split(value, range(1_000, len(value), 1_000))  # so that other threads get their turns
        brackets, lines = "[]", [f"[{a!r}, {b!r}, {sign:.0f}]" for part in parts for a, b, sign in part.tolist()]
    elif isinstance(value, list) and value and isinstance(value[0], dict):
        brackets, lines = "[]", [_lay_out(each, inner) for each in value]
    elif isinstance(value, dict) and value.keys() & {"scenes", "points"}:
        brackets, lines = "{}", [f'"{key}": {_lay_out(each, inner)}' for key, each in value.items()]
    else:
        return json.dumps(value, ensure_ascii=False, allow_nan=False, default=np.generic.item)
    return brackets[0] + inner + f",{inner}".join(lines) + margin + brackets[1] if lines else brackets


def _shortened(value: np.ndarray | np.generic) -> Any:
    """Plain numbers, with 3 for 3.0."""
    if isinstance(value, np.generic):
        return value.item()
    cells, whole = value.astype(object), (value == value.round()) & (np.abs(value) < EXACT)
    cells[whole] = value[whole].astype(np.int64)
    return cells.tolist()
