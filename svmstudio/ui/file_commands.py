from typing import TYPE_CHECKING

from svmstudio.ui.document import Document

if TYPE_CHECKING:
    from svmstudio.ui.window import Window


def install(window: "Window") -> None:
    Document(window, window.session)
