"""The fonts, lessons and manual are inside the package when it is installed, and beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
RESOURCES = _PACKAGE / "_resources" if (_PACKAGE / "_resources").is_dir() else _PACKAGE.parent / "resources"
ICON = RESOURCES / "icon.svg"
SAMPLE_TABLES = RESOURCES / "tables"
