import pytest

from svmstudio.playground.solving.playback import Playback


@pytest.mark.parametrize(("total", "ticks"), [(4, 32), (1_000_000, 128)])
def test_auto_speed_shows_few_updates_and_hurries_through_many(total, ticks):
    now = 0.0
    playback = Playback(clock=lambda: now)
    for _ in range(ticks):
        assert playback.position < total
        now += 1 / 64
        playback.advance(total)
    assert playback.position == total
