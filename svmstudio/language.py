"""Every sentence that people read passes through here, as one whole template with named values."""

from gettext import NullTranslations

_catalogue = NullTranslations()


def use_catalogue(catalogue: NullTranslations) -> None:
    """For all text that is made from now on."""
    global _catalogue
    _catalogue = catalogue


def tr(template: str, /, **values: object) -> str:
    translated = _catalogue.gettext(template)
    return translated.format(**values) if values else translated


def tr_count(singular: str, plural: str, count: int, /, **values: object) -> str:
    """The form that suits `count`, which the templates know as {count}."""
    return _catalogue.ngettext(singular, plural, count).format(count=f"{count:,}", **values)


def marked(template: str) -> str:
    """Put a constant in the catalogue. It is given to `tr` where it is shown."""
    return template


def listing(items: list[str], most: int) -> str:
    """The first few, and how many more there are."""
    shown = ", ".join(items[:most])
    return tr("{items} and {count:,} more", items=shown, count=len(items) - most) if len(items) > most else shown
