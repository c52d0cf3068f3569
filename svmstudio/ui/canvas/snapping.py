"""Add and move points, onto the grid while it is on. Positions are in canvas units."""

import numpy as np

from svmstudio.core.arrays import Floats, Indices
from svmstudio.playground.scenes import edits
from svmstudio.playground.scenes.scene import Scene
from svmstudio.ui.canvas.layers.grid import GRID, grid_steps, nearest_nodes
from svmstudio.ui.canvas.picture import Picture

ROUNDING = 1e-6  # of a step, within which a point is on the grid


def add(picture: Picture, scene: Scene, positions: Floats, sign: float) -> Scene:
    """On the grid, a place gets no second point of one class."""
    if not GRID.is_on(picture):
        return edits.add(scene, positions, sign)
    X = np.unique(nearest_nodes(picture, scene.from_canvas(positions)), axis=0)
    if not len(X := X[~np.isin(X @ (1, 1j), scene.X[scene.y == sign] @ (1, 1j))]):
        return scene
    return edits.set_values(edits.add(scene, scene.to_canvas(X), sign), len(scene.y) + np.arange(len(X)), X)


def move(picture: Picture, scene: Scene, rows: Indices, positions: Floats, lead: int) -> Scene:
    """The point at `lead` among them snaps, and the others keep their places round it."""
    if not GRID.is_on(picture):
        return edits.move(scene, rows, positions)
    X, steps = scene.from_canvas(positions), grid_steps(picture)
    node = nearest_nodes(picture, X[[lead]])
    if (node == scene.all_X[rows[lead]]).all():
        return scene
    X = X - X[lead] + node
    on_grid = (np.abs(X / steps - np.round(X / steps)) < ROUNDING).all(axis=1)
    X[on_grid] = nearest_nodes(picture, X[on_grid])
    return edits.set_values(scene, rows, X)
