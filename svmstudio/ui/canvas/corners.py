"""Choose the corner of the canvas that a card sits in."""

import numpy as np
from PySide6.QtCore import QPointF, QRect, QSize
from PySide6.QtWidgets import QWidget

from svmstudio.core.arrays import Floats, Indices
from svmstudio.ui.canvas.surface import Surface

INSET = 7  # pixels from the picture's edge
COUNTED = 300  # points, which are enough to tell the emptiest corner
CLEARANCE = 24  # pixels around a place that must show: a point's rings, and a little warning
# What it costs to cover something, in points.
ANOTHER_CARD, THE_PLACE = 10 * COUNTED, 100 * COUNTED


class Corner:
    def __init__(self, card: QWidget, surface: Surface, likes_bottom: bool) -> None:
        self._card = card
        self._surface = surface
        self._dislike = np.array([COUNTED + 1, COUNTED + 1, 0, 0]) * likes_bottom
        self._index = 2 if likes_bottom else 0  # along the top, then along the bottom

    def place(self, size: QSize, keep_clear: Floats, choose_again: bool) -> bool:
        """Move the card to where it hides least, and say whether the places in `keep_clear` show.

        It stays put on a tie, and without `choose_again` for as long as those places show.
        """
        surface, picture = self._surface, self._surface.picture
        extent = np.array(size.toTuple())
        right, bottom = np.maximum(np.array(picture.view[1:]) - extent - INSET, INSET)
        corners = np.array([[INSET, INSET], [right, INSET], [INSET, bottom], [right, bottom]])
        spots = [QRect((surface.origin + QPointF(*corner)).toPoint(), size) for corner in corners]

        def covered(places: Floats, reach: float) -> Indices:
            offsets = np.abs(picture.to_pixels(places) - (corners + extent / 2)[:, None])
            return (offsets < extent / 2 + reach).all(axis=2).sum(axis=1)

        in_the_way = covered(keep_clear, CLEARANCE * picture.zoom)
        if choose_again or in_the_way[self._index]:
            points = surface.picture.frame.scene.whole.points
            cost = THE_PLACE * in_the_way + self._dislike + covered(points[:: len(points) // COUNTED + 1], INSET)
            for other in surface.cards:
                if other is not self._card and other.isVisible():
                    cost += [ANOTHER_CARD * other.geometry().intersects(spot) for spot in spots]
            if cost.min() < cost[self._index]:
                self._index = int(cost.argmin())
        if self._card.geometry() != spots[self._index] or self._card.isHidden():
            surface.show_picture()  # for the labels to make way
        self._card.setGeometry(spots[self._index])
        return not in_the_way[self._index]
