"""A table as a practitioner has one: a title, names, several kinds of column, a gap, and one wrong label."""

import numpy as np

from svmstudio.formats.tables.reader import parse_text

WRONG_ROW, WRONG_LINE = 17, 20


def people_text(count=60, seed=0):
    rng = np.random.default_rng(seed)
    lines = ["Survey", "name,shoe,site,joined,sex,age,salary,share,bought"]
    for row in range(count):
        bought = row % 2
        age, salary = 30 + 14 * bought + rng.normal(0, 3), 50_000 + 32_000 * bought + rng.normal(0, 7_000)
        if row == WRONG_ROW:
            age, salary = 24, 38_000
        shoe = "" if row == 4 else f"{rng.normal(40, 3):.1f}"
        joined, sex = f"{2015 + row % 7}-{1 + row % 12:02}-{13 + row % 15}", rng.choice(["Female", "Male"])
        cells = f"P{seed}x{row}", shoe, 7, joined, sex, f"{age:.1f}", f"${salary:.0f}", f"{rng.integers(100)}%"
        lines.append(",".join(map(str, [*cells, ["no", "yes"][bought]])))
    return "\n".join(lines) + "\n"


def people(count=60, seed=0, source="people.csv"):
    return parse_text(people_text(count, seed), source)
