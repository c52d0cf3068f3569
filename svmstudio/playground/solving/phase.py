"""A phase says what the solver of one window is doing."""

from enum import Enum, auto


class Phase(Enum):
    IDLE = auto()  # the scene has no two classes
    SOLVING = auto()  # a run is under way, and the timeline plays what it has reported
    FOLLOWING = auto()  # a run is under way during a drag, and only its optimum will be shown
    HELD = auto()  # that run is over, and the drag is not
    CANCELLING = auto()  # a run has been stopped, and the boundary that it reached is being worked out
    SOLVED = auto()  # the run is over, however it ended; the timeline may still be playing it
