"""The layers of the picture, from the bottom up."""

from svmstudio.ui.canvas.layers import (
    boundary,
    ghost,
    held_out,
    hulls,
    influence,
    points,
    shading,
    slack,
    solver_marks,
    support,
)

LAYERS = (
    shading.SHADING,
    influence.MAP,
    hulls.HULLS,
    ghost.PINNED,
    slack.SLACK,
    ghost.RIVAL,
    boundary.MARGINS,
    boundary.BOUNDARY,
    solver_marks.PAIR,
    solver_marks.WITNESS,
    held_out.TEST_POINTS,
    support.RINGS,
    points.POINTS,
    hulls.LINK,
    ghost.LABELS,
    ghost.WHAT_IF,
    influence.SCALE,
    boundary.LEVELS,
    points.NUMBERS,
)
