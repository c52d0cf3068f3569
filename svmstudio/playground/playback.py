"""The cursor that moves through a run's updates."""

import math

SPEEDS = {"Auto": None, "1 per second": 1.0, "4 per second": 4.0, "20 per second": 20.0, "200 per second": 200.0}
SPEEDS["Instant"] = math.inf
AUTO_SECONDS, AUTO_SLOWEST = 2.0, 8.0


class Playback:
    def __init__(self) -> None:
        self.speed = "Auto"
        self.rewind()

    def rewind(self, instant: bool = False) -> None:
        self.cursor, self.playing, self.instant = 0.0, True, instant

    @property
    def position(self) -> int:
        return int(self.cursor)

    def seek(self, position: int, total: int) -> None:
        self.cursor, self.playing, self.instant = min(max(position, 0), total), False, False

    def advance(self, seconds: float, total: int) -> None:
        if self.playing:
            rate = math.inf if self.instant else SPEEDS[self.speed] or max(total / AUTO_SECONDS, AUTO_SLOWEST)
            self.cursor = total if math.isinf(rate) else min(self.cursor + rate * seconds, total)
