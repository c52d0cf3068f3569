"""A scene together with how it is shown. A document is a list of these."""

from dataclasses import dataclass

from svmstudio.analysis.field import Bounds
from svmstudio.playground.scenes.scene import Scene


@dataclass(frozen=True)
class Look:
    """What changes the picture but not the problem, and so is not undone."""

    layers: frozenset[str] = frozenset({"margins", "slack", "shading"})
    view: Bounds | None = None  # None fits the points
    tab: str = "step"
    hidden: bool = False
    sign: float = 1.0  # of the class that a click adds, and whose influence is shown
    what_if: bool = False
    without: tuple[int, ...] = ()  # the ids of the points that What if leaves out; in a window, the selection's


@dataclass(frozen=True, eq=False)
class Slide:
    scene: Scene
    look: Look = Look()
    title: str = ""
    caption: str = ""
    task: str = ""  # one thing to try, in words
    check: str = ""  # the name of the condition that notices when it is done
    presents_tab: bool = False  # whether Present shows the inspector with this scene

    @property
    def point_count(self) -> int:
        """As the limit on a document counts them."""
        return len(self.scene.y) + (len(self.scene.pinned.alpha) if self.scene.pinned else 0)
