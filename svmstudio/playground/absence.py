"""Why a view of the solution has nothing to show."""

from svmstudio.playground import words
from svmstudio.playground.frame import Frame


def absence(frame: Frame, hidden: bool) -> str:
    """A sentence, or nothing when the frame has a model that may be shown."""
    if frame.model is not None and not hidden:
        return ""
    if frame.run is not None and frame.status is None and not hidden:
        return "The solver has not reported yet."
    return words.status(frame, hidden).text
