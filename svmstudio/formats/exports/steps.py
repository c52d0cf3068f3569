"""A command that the window has started tells how far it is, by adding a byte to a file for each step."""

import os
from collections.abc import Iterable, Iterator

VARIABLE = "SVMSTUDIO_STEPS"  # of the environment, with the file's path


def counted[Step](steps: Iterable[Step]) -> Iterator[Step]:
    for step in steps:
        yield step
        if path := os.environ.get(VARIABLE):
            with open(path, "ab") as file:
                file.write(b".")
