"""Every sentence that people read passes through here, as one whole template with named values."""

from collections.abc import Iterator
from contextlib import contextmanager
from gettext import NullTranslations

_catalogue, _code = NullTranslations(), "en"


def use_catalogue(catalogue: NullTranslations, code: str = "en") -> None:
    """Use this catalogue for all text that is made from now on."""
    global _catalogue, _code
    _catalogue, _code = catalogue, code


def current_language() -> str:
    return _code


@contextmanager
def in_english() -> Iterator[None]:
    """Make text in English, for programs to read. No other thread may be making text."""
    usual = _catalogue, _code
    use_catalogue(NullTranslations())
    try:
        yield
    finally:
        use_catalogue(*usual)


def tr(template: str, /, **values: object) -> str:
    translated = _catalogue.gettext(template)
    return translated.format(**values) if values else translated


def tr_count(singular: str, plural: str, count: int, /, **values: object) -> str:
    """Return the form that suits `count`, which the templates know as {count}."""
    return _catalogue.ngettext(singular, plural, count).format(count=f"{count:,}", **values)


def marked(template: str) -> str:
    """Put a constant in the catalogue. It is given to `tr` where it is shown."""
    return template


def joined(*sentences: str) -> str:
    """Join the sentences. Chinese punctuation brings its own space."""
    return "".join(each if each.endswith(tuple("。！？：；")) else f"{each} " for each in sentences if each).rstrip(" ")


def listing(items: list[str], most: int) -> str:
    """List the first few items, and say how many more there are."""
    shown = ", ".join(items[:most])
    return tr("{items} and {count:,} more", items=shown, count=len(items) - most) if len(items) > most else shown


def short(name: str, most: int = 14) -> str:
    """Put a user's text on one line of at most so many characters."""
    name = " ".join(name.split())
    return name if len(name) <= most else name[: most - 1] + "…"
