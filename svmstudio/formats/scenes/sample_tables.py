"""Two classic tables come with the program. `resources/tables/README.md` credits them."""

from svmstudio.formats.resources import SAMPLE_TABLES
from svmstudio.formats.scenes.saved_table import SavedTable
from svmstudio.language import marked
from svmstudio.playground.scenes.scene import Scene

TABLES = frozendict(iris=marked("Iris, 4 columns"), wine=marked("Wine, 13 columns"))


def sample_name(scene: Scene) -> str:
    """Return the name of the built-in table that the scene shows, or nothing."""
    saved = SavedTable.of(scene.table)
    return saved.file.path.stem if saved and saved.file.path.parent == SAMPLE_TABLES else ""
