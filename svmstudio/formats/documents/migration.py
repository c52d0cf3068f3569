"""Translate an older version of the format into today's terms."""

from dataclasses import replace

from msgspec.structs import asdict as fields_of

from svmstudio.core.models.rivals import HARD
from svmstudio.formats.documents.schema import Entry, FrozenEntry, KeptEntry, ModelEntry, SettingsEntry, SlideEntry
from svmstudio.playground.scenes.scene import Scene

OLD_TABS = frozendict(c_path="tune")
OLD_CHARTS = frozendict(objective="gap", c_path="path_margin")  # the chart that stands for what each tab then showed
VERSION_1_GAMMA = "rbf"  # the kernel whose default γ served all of them


class RivalEntry(Entry):
    kind: str
    settings: SettingsEntry | None = None  # of the kind "settings"; the scene's own if left out


class OldSlideEntry(SlideEntry):
    """Versions 1 and 2 had one pinned boundary, one rival and a switch for the race."""

    rival: RivalEntry | None = None
    pinned: FrozenEntry | None = None
    racing: bool = False


def upgrade(entry: OldSlideEntry, version: int) -> None:
    if version == 1:
        _upgrade_version_1(entry)
    entry.chart = "race" if entry.racing else OLD_CHARTS.get(entry.tab, "")
    entry.tab = OLD_TABS.get(entry.tab, entry.tab)
    if pinned := entry.pinned:
        entry.compare.append(ModelEntry(_all_kept(pinned.settings), frozen=pinned))
    if (rival := entry.rival) and rival.kind == "settings":
        entry.compare.append(ModelEntry(_all_kept(rival.settings or entry.settings)))
    elif rival:
        entry.compare.append(ModelEntry(KeptEntry(C="inf")) if rival.kind == HARD else ModelEntry(learner=rival.kind))


def with_old_focus(scene: Scene) -> Scene:
    """Several classes always had a machine in focus, which was the first unless another was named."""
    return replace(scene, focus=scene.pairs[0]) if scene.focus is None and len(scene.pairs) > 1 else scene


def _all_kept(settings: SettingsEntry) -> KeptEntry:
    return KeptEntry(
        **{name: value for name, value in fields_of(settings).items() if name in KeptEntry.__struct_fields__}
    )


def _upgrade_version_1(entry: OldSlideEntry) -> None:
    # It numbered the points by their rows, whatever their ids, and its captions quote those numbers.
    entry.ids = None
    if entry.pinned is not None:
        entry.pinned.ids = None
    # It named a tab by its English title, and presented the tab if the scene's words spoke of it.
    title = "Step" if entry.tab == "step" else entry.tab
    entry.presents_tab = f"{title} tab" in entry.caption + entry.task
    entry.tab = title.lower().replace(" ", "_")
    entry.own_scales = False
