"""The layers of the picture, from the bottom up."""

from svmstudio.ui.canvas.layers import boundary, ghost, held_out, hulls, points, shading, slack, solver_marks, support

LAYERS = (
    shading.SHADING,
    hulls.HULLS,
    ghost.PINNED,
    slack.SLACK,
    boundary.MARGINS,
    boundary.BOUNDARY,
    solver_marks.PAIR,
    solver_marks.WITNESS,
    held_out.TEST_POINTS,
    support.RINGS,
    points.POINTS,
    hulls.LINK,
    ghost.PINNED_LABEL,
    boundary.LEVELS,
    points.NUMBERS,
)
