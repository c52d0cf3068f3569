"""Options that do not go together are refused, and indices count the whole file's points."""

import csv
import json

import pytest

from svmstudio.cli import main
from svmstudio.formats.resources import RESOURCES


@pytest.fixture
def table(tmp_path):
    (path := tmp_path / "a.csv").write_text("x,y,kind\n0,0,A\n1,0,A\n0,5,B\n1,6,B\n9,5,C\n8,7,C\n")
    return str(path)


@pytest.mark.parametrize(
    ("command", "options", "cause"),
    [
        ("fit", "--multiclass ovo --rival logistic", "two classes"),
        ("fit", "--nu 0.5 --label nosuch", "--positive"),
        ("fit", "--multiclass ovr --negative A", "--positive alone"),
        ("fit", "--positive A --test-sheet one", "--test"),
        ("tune", "--kernel custom --formula x1*z2", "not symmetric"),
    ],
)
def test_refusals_name_their_cause(table, capsys, command, options, cause):
    assert main([command, table, *options.split()]) == 2 and cause in capsys.readouterr().err


def test_the_trace_of_a_machine_has_the_indices_of_the_json(table, tmp_path, capsys):
    options = ["--multiclass", "ovo", "--positive", "C", "--negative", "B", "--json", "--trace"]
    main(["fit", table, *options, str(tmp_path / "trace.csv")])
    moved = {int(row["index"]) for row in csv.DictReader((tmp_path / "trace.csv").read_text().splitlines())}
    assert set(json.loads(capsys.readouterr().out)["machines"][-1]["support"]) <= moved <= {2, 3, 4, 5}


def test_a_document_of_one_class_stays_one_under_another_kernel(capsys):
    lesson = next((RESOURCES / "lessons").glob("13-*"))
    assert main(["fit", str(lesson), "--kernel", "laplacian", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["outliers"]
