"""Input past one of these stated limits is refused at once, by name."""

from svmstudio.language import tr

MAX_POINTS = 100_000
MAX_COLUMNS = 2_000
MAX_NUMBERS = 20_000_000  # rows times columns
MAX_FILE_BYTES = 50_000_000
MAX_SCENES = 1_000  # far beyond any course, and each one costs an undo history and a line of a menu
MAX_TOTAL_POINTS = 5_000_000  # in a document, where a recipe of a few bytes can stand for 100,000
MAX_TYPED_POINTS = 2_000  # since a typed kernel is tested on its whole Gram matrix
MAX_DEGREE = 10
MAX_COORDINATE = 1e100  # squares and their sums stay finite
MAX_UPDATES = 10_000_000  # a joint step counts as half as many updates as it has multipliers
DEFAULT_TOL = 1e-6  # on the KKT violation and the relative duality gap


def check_point_count(count: int) -> None:
    if count > MAX_POINTS:
        raise ValueError(tr("{count:,} points are more than the limit of {most:,}", count=count, most=MAX_POINTS))


def check_table_size(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise ValueError(tr("{count:,} columns are more than the limit of {most:,}", count=columns, most=MAX_COLUMNS))
    if (count := rows * columns) > MAX_NUMBERS:
        raise ValueError(tr("{count:,} numbers are more than the limit of {most:,}", count=count, most=MAX_NUMBERS))
