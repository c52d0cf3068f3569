"""Enlarge a part of the window. Its type is set by a style sheet, and all else takes its size from that type."""

from PySide6.QtWidgets import QWidget

from svmstudio.ui.kit.painting.appearance import TEXT_SIZE

ICON = 16  # pixels


def zoom_of(widget: QWidget) -> float:
    return max(widget.font().pixelSize() / TEXT_SIZE, 1.0)


def type_size(zoom: float) -> int:
    return round(TEXT_SIZE * zoom)


def set_zoom(part: QWidget, zoom: float) -> None:
    sheet = "" if type_size(zoom) == TEXT_SIZE else _sheet(type_size(zoom) / TEXT_SIZE)
    if sheet != part.styleSheet():
        part.setStyleSheet(sheet)


def _sheet(zoom: float) -> str:
    def px(size: float) -> str:
        return f"{round(size * zoom)}px"

    handle = round(5 * zoom)
    return f"""
    * {{ font-size: {px(TEXT_SIZE)}; icon-size: {px(ICON)}; }}
    QLabel#heading, QLabel#note, QLabel#small, QToolButton#disclosure, QTableView, QHeaderView {{
        font-size: {px(11)}; }}
    QLabel#readout {{ font-size: {px(12)}; }}
    QComboBox::drop-down {{ width: {px(22)}; }}
    QComboBox::down-arrow {{ width: {px(ICON)}; height: {px(ICON)}; }}
    QTabBar::tab {{ padding: {px(5)} {px(6)}; }}
    QCheckBox::indicator {{ width: {px(13)}; height: {px(13)}; }}
    QSlider {{ min-height: {px(18)}; }}
    QSlider::handle:horizontal {{ width: {2 * handle}px; margin: -{handle}px 0; border-radius: {handle + 2}px; }}
    """
