"""Why a view of the solution has nothing to show."""

from svmstudio.playground import words
from svmstudio.playground.frame import Frame


def absence(frame: Frame, hidden: bool) -> str:
    """A sentence, or nothing when the frame has a model that may be shown."""
    if frame.model is not None and not hidden:
        return ""
    if frame.run is not None and frame.status is None and not hidden:
        return "At this update the numbers are too large to show." if frame.total else "The solver is at work."
    return words.status(frame, hidden).text
