"""The commands of Present only change the arrangement, which the window lays out."""

from dataclasses import replace
from functools import partial

from svmstudio.language import tr
from svmstudio.playground.deck.deck import Deck
from svmstudio.ui.canvas.canvas import Canvas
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
    # Esc deselects first. The two commands are never enabled together, so the key is never ambiguous.
    leave = tr("Leave Present")
    commands.add(
        None,
        "escape_present",
        leave,
        toggle,
        keys="Esc",
        enabled=lambda: presenting() and not len(session.selected_ids),
    )
    commands.add(None, "leave_present", leave, toggle, tip=tr("Leave Present (Esc)"), icon="fullscreen-exit")

    def arrows_are_free() -> bool:
        has_others = len(document.slides) > 1 and canvas.tool is canvas.point_tool
        return presenting() and has_others and not len(session.selected_ids)

    for name, keys in (("next_scene", "Right Down"), ("previous_scene", "Left Up")):  # which some remotes send
        commands.add(
            None, f"remote_{name}", commands[name].text(), commands[name].trigger, keys=keys, enabled=arrows_are_free
        )
    document.changed.connect(follow_scene)
