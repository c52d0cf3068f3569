"""The commands of Present only change the arrangement, which the window lays out."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from svmstudio.language import tr
from svmstudio.playground.deck.deck import Deck
from svmstudio.ui.canvas.canvas import Canvas
from svmstudio.ui.state.commands import Condition
from svmstudio.ui.state.context import Context


def add_present_commands(context: Context, canvas: Canvas) -> None:
    session, document, commands = context.session, context.document, context.commands

    outside_lessons: bool | None = None  # whether the inspector showed before the lesson
    lesson: Deck | None = None

    def presenting() -> bool:
        return session.arrangement.presenting

    def toggle() -> None:
        now = session.arrangement
        session.arrange(now.at_the_desk() if now.presenting else now.presented(document.current.shows_tab))

    def follow_scene() -> None:
        """A lesson, too, opens no tab that its scene does not need."""
        nonlocal outside_lessons, lesson
        if document.in_lesson:
            lesson = document.shown
        elif document.shown is lesson:  # it has been saved, and stays as it is
            outside_lessons = lesson = None
        if document.in_lesson and outside_lessons is None:
            now = session.arrangement
            outside_lessons = now.inspector_afterwards if now.presenting else now.inspector
        if presenting() or document.in_lesson:
            session.show_inspector(document.current.shows_tab)
        if not document.in_lesson and outside_lessons is not None:
            field = "inspector_afterwards" if presenting() else "inspector"
            session.arrange(replace(session.arrangement, **{field: outside_lessons}))
            outside_lessons = lesson = None

    add = partial(commands.add, "scenes")
    tip = tr("Full screen, with marks and type for the back of a room")
    add(
        "present",
        tr("Present"),
        toggle,
        keys="F5 Shift+F5 Ctrl+Shift+P",
        tip=tip,
        icon="presentation-play",
        checked=presenting,
    )
    add(
        "present_tools",
        tr("Tools while presenting"),
        lambda: session.arrange(replace(session.arrangement, tools=not session.arrangement.tools)),
        keys="M",
        tip=tr("Show or hide the tools and the left panel"),
        icon="dock-left",
        checked=lambda: presenting() and session.arrangement.tools,
        enabled=presenting,
    )

    def escape(name: str, text: str, run: Callable[[], None], topic: str, able: Condition) -> None:
        commands.add(
            None, name, text, run, keys="Esc", topic=topic, enabled=lambda: able() and not len(session.selected_ids)
        )

    def has_tool() -> bool:
        return canvas.tool in (canvas.spray, canvas.eraser, canvas.probe, canvas.line_tool)

    # Esc deselects, then leaves the tool, and then Present. No two are enabled together, so it is never ambiguous.
    leave = tr("Leave Present")
    escape("leave_tool", tr("Leave the tool"), partial(canvas.use, canvas.point_tool), "tools", has_tool)
    escape("escape_present", leave, toggle, "scenes", lambda: presenting() and not has_tool())
    commands.add(None, "leave_present", leave, toggle, tip=tr("Leave Present (Esc)"), icon="fullscreen-exit")

    def arrows_are_free() -> bool:
        has_others = len(document.slides) > 1 and canvas.tool is canvas.point_tool
        return presenting() and has_others and not len(session.selected_ids)

    for name, text, keys in (  # which some remotes send
        ("next_scene", tr("Next scene, in Present"), "Right Down"),
        ("previous_scene", tr("Previous scene, in Present"), "Left Up"),
    ):
        turn = commands[name].trigger
        commands.add(None, f"remote_{name}", text, turn, keys=keys, topic="scenes", enabled=arrows_are_free)
    document.changed.connect(follow_scene)
