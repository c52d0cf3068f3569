"""Build the Run menu."""

from collections.abc import Callable
from functools import partial

import numpy as np

from svmstudio.language import tr
from svmstudio.playground.solving.playback import SPEEDS, speed_title
from svmstudio.playground.solving.run import SceneRun
from svmstudio.ui.state.commands import Commands
from svmstudio.ui.state.context import Context
from svmstudio.ui.state.session import Session


def add_run_menu(context: Context, tell: Callable[[str], None]) -> None:
    """`tell` shows a passing remark by the timeline."""
    session, commands, conductor = context.session, context.commands, context.session.conductor
    add = partial(commands.add, "run")
    for name, text, run, keys, icon in (
        ("restart", tr("Restart from α = 0"), conductor.restart, "R", "restart"),
        ("back", tr("Step back"), partial(conductor.step, -1), ",", "step-backward"),
        ("play", tr("Play or pause"), conductor.play_or_pause, "Space", "play"),
        ("step", tr("Step"), partial(conductor.step, 1), ".", "step-forward"),
        ("finish", tr("Finish"), conductor.finish, "End Ctrl+Right", "skip-forward"),
    ):
        add(name, text, run, keys=keys, icon=icon, enabled=lambda: conductor.run is not None)
    add("cancel", tr("Cancel solving"), conductor.cancel, keys="Ctrl+.", enabled=lambda: conductor.can_cancel)
    speeds = {speed: speed_title(speed) for speed in SPEEDS}
    commands.add_choice(None, "speed", speeds, conductor.set_speed, lambda: conductor.playback.speed)
    commands.add(
        None,
        "pairs_only",
        tr("Pair updates only"),
        lambda: session.configure(pairs_only=not session.scene.settings.pairs_only),
        tip=tr("Never take a joint step, however long pair updates zigzag"),
        checked=lambda: session.scene.settings.pairs_only,
    )
    _add_jumps(session, commands, tell)


def _add_jumps(session: Session, commands: Commands, tell: Callable[[str], None]) -> None:
    conductor = session.conductor

    def jump(find: Callable[[SceneRun, int], int | None], otherwise: str) -> None:
        """Go to the next such update, starting again from the top after the last."""
        if run := conductor.run:
            if position := find(run, conductor.playback.position) or find(run, 0):
                conductor.seek(position)
            else:
                tell(otherwise)

    def clipped(run: SceneRun, position: int) -> int | None:
        return run.trace.next_clipped(run.problem.by_multiplier.upper_bounds, position)

    def touching(run: SceneRun, position: int) -> int | None:
        rows = run.scene.rows(session.selected_ids)
        own = np.flatnonzero(np.isin(run.problem.points_of(np.arange(len(run.trace.start))), rows[:1]))
        return min(filter(None, (run.trace.next_touching(each, position) for each in own.tolist())), default=None)

    def has_updates() -> bool:
        return session.frame.total > 0 and session.frame.model is not None

    commands.add(
        None,
        "next_clipped",
        tr("Next clipped step"),
        lambda: jump(clipped, tr("No update of this run meets the edge of the box.")),
        keys="C",
        topic="run",
        tip=tr("Jump to the next update that ends on the edge of the box"),
        enabled=has_updates,
    )
    commands.add(
        None,
        "next_touching",
        tr("Next update of this point"),
        lambda: jump(touching, tr("No update of this run moves this point's multiplier.")),
        keys="U",
        topic="run",
        tip=tr("With one point selected, jump to the next update that moves its multiplier"),
        enabled=lambda: has_updates() and len(session.selected_ids) == 1,
    )
