"""The stated limits. Input past one is refused at once, by name."""

MAX_POINTS = 100_000
MAX_FILE_BYTES = 50_000_000
MAX_SCENES = 1_000  # far beyond any course, and each one costs an undo history and a line of a menu
MAX_DEGREE = 10
MAX_COORDINATE = 1e100  # squares and their sums stay finite
MAX_UPDATES = 10_000_000  # a joint step counts as half as many updates as it has multipliers


def check_point_count(count: int) -> None:
    if count > MAX_POINTS:
        raise ValueError(f"{count:,} points are more than the limit of {MAX_POINTS:,}")
