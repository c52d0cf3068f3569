"""Define the light and dark themes, and make the style sheet from them."""

from dataclasses import dataclass, replace

from PySide6.QtGui import QColor, QPalette


@dataclass(frozen=True)
class Theme:
    window: str
    card: str
    border: str
    hover: str
    ink: str
    muted: str
    faint: str
    classes: tuple[str, ...]  # after Okabe and Ito, and each has a shape too
    accent: str  # the pair being updated, and whatever has the focus
    warning: str
    extra: str  # the user's own constructions: a tried line, a probe, a what-if
    rival: str
    ochre: str  # of a fourth compared model
    sides: tuple[int | None, int] = (0, 1)  # the classes that are negative and positive; None is all the others

    def sided(self, sides: tuple[int | None, int]) -> Theme:
        return self if sides == self.sides else replace(self, sides=sides)

    @property
    def positive(self) -> str:
        return self.classes[self.sides[1]]

    @property
    def negative(self) -> str:
        return self.muted if self.sides[0] is None else self.classes[self.sides[0]]

    def of_class(self, sign: float) -> str:
        return self.positive if sign > 0 else self.negative


LIGHT = Theme(
    window="#f3f4f6",
    card="#ffffff",
    border="#d9dce3",
    hover="#eceef2",
    ink="#1c212d",
    muted="#5c6577",
    faint="#a9b0bd",
    classes=("#d55e00", "#0072b2", "#009e73", "#b5559b", "#b8860b", "#3b4454"),
    accent="#6b46c8",
    warning="#b3261e",
    extra="#00805e",
    rival="#c0287f",
    ochre="#8f6a00",
)
DARK = Theme(
    window="#14161b",
    card="#1d2027",
    border="#363b47",
    hover="#2a2e38",
    ink="#e8eaef",
    muted="#9ba3b4",
    faint="#5b6372",
    classes=("#f07f2a", "#3d9fdb", "#2bbf94", "#e08fc4", "#f0e442", "#d5d9e2"),
    accent="#a98bf5",
    warning="#ff8a80",
    extra="#3ccf9f",
    rival="#ff7cc4",
    ochre="#e3cf4f",
)


def colour(name: str, opacity: float = 1.0) -> QColor:
    result = QColor(name)
    result.setAlphaF(opacity)
    return result


def tint(theme: Theme, ink: str, depth: float) -> QColor:
    """Return the opaque colour that is this far from the card's towards an ink."""
    paper, full = QColor(theme.card), QColor(ink)
    parts = (paper.red(), full.red()), (paper.green(), full.green()), (paper.blue(), full.blue())
    red, green, blue = (round(low + depth * (high - low)) for low, high in parts)
    return QColor(red, green, blue)


def palette(theme: Theme) -> QPalette:
    result, role = QPalette(QColor(theme.card), QColor(theme.window)), QPalette.ColorRole
    for roles, name in {
        (role.WindowText, role.Text, role.ButtonText, role.ToolTipText): theme.ink,
        (role.Base, role.ToolTipBase, role.HighlightedText): theme.card,
        (role.AlternateBase,): theme.window,
        (role.Highlight, role.Link, role.Accent): theme.accent,
        (role.PlaceholderText,): theme.muted,
    }.items():
        for each in roles:
            result.setColor(each, QColor(name))
    for each in (role.WindowText, role.Text, role.ButtonText):
        result.setColor(QPalette.ColorGroup.Disabled, each, QColor(theme.faint))
    return result


def style_sheet(t: Theme, tick: str, chevron: str) -> str:
    """`tick` and `chevron` are the paths of two small images."""
    return f"""
    QFrame#card {{ background: {t.card}; border: 1px solid {t.border}; border-radius: 8px; }}
    QScrollArea, QScrollArea > QWidget > QWidget, QTextBrowser {{ background: transparent; border: none; }}
    QLabel#heading {{ color: {t.muted}; font-size: 11px; font-weight: 600; }}
    QLabel#note {{ color: {t.muted}; font-size: 11px; }}
    QLabel#small, QTableView, QHeaderView {{ font-size: 11px; }}
    QLabel#strong {{ font-weight: 600; }}
    QLabel#warning {{ color: {t.warning}; }}
    QLabel#bubble, QToolTip {{ background: {t.card}; color: {t.ink}; border: 1px solid {t.faint}; padding: 6px; }}
    QLabel#bubble {{ border-radius: 6px; }}
    QToolButton, QPushButton, QComboBox, QLineEdit, QAbstractSpinBox {{
        background: {t.card}; border: 1px solid {t.border}; border-radius: 6px; padding: 4px 7px; }}
    QLineEdit, QAbstractSpinBox {{ padding: 2px 3px; }}
    QPushButton {{ padding: 5px 12px; }}
    QToolButton:hover, QPushButton:hover, QComboBox:hover {{ background: {t.hover}; }}
    QToolButton:checked, QPushButton:checked, QPushButton:default {{
        background: {t.ink}; color: {t.card}; border-color: {t.ink}; }}
    QToolButton:focus, QPushButton:focus, QComboBox:focus, QLineEdit:focus, QAbstractSpinBox:focus {{
        border-color: {t.accent}; }}
    QPushButton:disabled {{ background: {t.card}; color: {t.faint}; border-color: {t.border}; }}
    QToolButton#disclosure {{
        background: transparent; color: {t.accent}; border-color: transparent; padding: 0 2px; font-size: 11px; }}
    QToolButton#disclosure:hover {{ background: {t.hover}; }}
    QToolButton#disclosure:focus {{ border-color: {t.accent}; }}
    QToolButton::menu-indicator {{ image: none; }}
    QComboBox {{ combobox-popup: 0; }}
    QComboBox::drop-down {{ border: none; width: 22px; }}
    QComboBox::down-arrow {{ image: url("{chevron}"); width: 16px; height: 16px; }}
    QPlainTextEdit {{ background: {t.card}; border: 1px solid {t.border}; border-radius: 6px; }}
    QPlainTextEdit:focus {{ border-color: {t.accent}; }}
    QCheckBox::indicator, QListView::indicator {{
        width: 13px; height: 13px; border: 1px solid {t.faint}; border-radius: 4px; }}
    QCheckBox::indicator:checked, QListView::indicator:checked {{
        background: {t.accent}; border-color: {t.accent}; image: url("{tick}"); }}
    QCheckBox::indicator:checked:disabled {{ background: {t.faint}; border-color: {t.faint}; }}
    QCheckBox:focus {{ color: {t.accent}; }}
    QSlider {{ min-height: 18px; }}
    QSlider::groove:horizontal {{ height: 4px; background: {t.border}; border-radius: 2px; }}
    QSlider::sub-page:horizontal {{ background: {t.accent}; border-radius: 2px; }}
    QSlider::handle:horizontal {{
        width: 10px; margin: -5px 0; background: {t.card}; border: 2px solid {t.accent}; border-radius: 7px; }}
    QSlider::handle:horizontal:focus {{ background: {t.accent}; }}
    QSlider::sub-page:horizontal:disabled {{ background: {t.border}; }}
    QSlider::handle:horizontal:disabled {{ border-color: {t.border}; }}
    QTabWidget::pane {{ border: none; border-top: 1px solid {t.border}; }}
    QTabBar::tab {{ color: {t.muted}; padding: 7px 6px; border-bottom: 2px solid transparent; }}
    QTabBar::tab:selected {{ color: {t.ink}; border-color: {t.accent}; }}
    QTabBar::tab:focus {{ color: {t.accent}; }}
    QMenuBar {{ background: {t.window}; }}
    QMenuBar::item:selected {{ background: {t.border}; }}
    QTableView, QListView {{ border: 1px solid {t.border}; gridline-color: {t.hover}; }}
    QHeaderView::section {{
        background: {t.card}; color: {t.muted}; border: none; border-bottom: 1px solid {t.border}; padding: 3px; }}
    QScrollBar {{ background: transparent; }}
    QScrollBar:vertical {{ width: 8px; }}
    QScrollBar:horizontal {{ height: 8px; }}
    QScrollBar::handle {{ background: {t.border}; border-radius: 4px; min-height: 24px; min-width: 24px; }}
    QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
    QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
    """
