"""The layers of the picture, from the bottom up."""

from svmstudio.ui.canvas.layers import boundary, points, shading, slack, solver_marks, support

LAYERS = (
    shading.SHADING,
    slack.SLACK,
    boundary.MARGINS,
    boundary.BOUNDARY,
    solver_marks.PAIR,
    solver_marks.WITNESS,
    points.POINTS,
    support.RINGS,
    boundary.LEVELS,
    points.NUMBERS,
)
