import csv
import errno
import io
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from sklearn.svm import SVC

from svmstudio.cli import main, terminal
from svmstudio.core.arrays import finish
from svmstudio.formats.files import write_text
from svmstudio.playground.scenes.samples import Recipe
from tests.formats.documents.examples import VERSION_1
from tests.formats.tables.test_reading import CELLS, workbook

COMMAND = [sys.executable, "-m", "svmstudio"]
FILES = {
    "three.csv": "größe,b,label\n3,3,是\n4,3,是\n1,1,否\n2,,否\n",
    "xor.csv": "0,0,a\n1,1,a\n0,1,b\n1,0,b\n",
    "one.csv": "0,0,a\n1,2,a\n",
    "huge.csv": "1e90,2,a\n-1e90,1,b\n",
    "wide.csv": "a,b,c,kind\n1.5,2,3,p\n2.5,1,5,q\n0.5,7,1,r\n3.5,2,2,p\n",
    "typo.csv": "1,2,a\n3,4,b\n5,6x,a\n",
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        (tmp_path / name).write_text(text, "utf-8")
    (tmp_path / "doc").write_bytes(VERSION_1.read_bytes())
    (tmp_path / "book.xlsx").write_bytes(workbook(CELLS[:3], CELLS))
    return tmp_path


@pytest.fixture
def fit(capsys):
    def run(line, code=0):
        assert main(["fit", *line.split(), "--json"]) == code
        return json.loads(capsys.readouterr().out, parse_constant=pytest.fail)

    return run


def write_sample(name, size):
    X, y = Recipe(name, size).draw()
    np.savetxt("sample.txt", np.column_stack([X * (1, 50), y]))
    return X * (1, 50), y


def without_display(*arguments, **options):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {key: value for key, value in os.environ.items() if key not in hidden} | options.pop("env", {})
    return subprocess.run(arguments, env=environment, capture_output=True, text=True, **options)


def test_the_textbook_example(fit):
    result = fit("three.csv -C inf --trace trace.csv")
    assert (result["status"], result["n"], result["skipped_rows"], result["support"]) == ("converged", 3, 1, [0, 2])
    numbers = [*result["w"], *(result[key] for key in ("b", "margin", "primal", "dual", "accuracy"))]
    assert numbers == pytest.approx([0.5, 0.5, -2, 8**0.5, 0.25, 0.25, 1])
    with open("trace.csv") as file:
        last = list(csv.DictReader(file))[-1]
    assert (int(last["update"]), float(last["dual"])) == (result["updates"], pytest.approx(0.25))


def test_standardised_results_match_scikit_learn(fit):
    X, y = write_sample("moons", 100)
    result, points = fit("sample.txt --standardize --kernel rbf --gamma 2 -C 5"), (X - X.mean(0)) / X.std(0)
    peer = SVC(C=5, gamma=2, tol=1e-8).fit(points, y)
    assert result["mean"] + result["scale"] == pytest.approx([*X.mean(0), *X.std(0)])
    assert (result["w"], result["support"]) == (None, sorted(peer.support_))
    assert (result["b"], result["accuracy"]) == pytest.approx((peer.intercept_[0], peer.score(points, y)), abs=1e-4)


def test_runs_without_an_answer(fit):
    assert sorted(fit("xor.csv -C inf", 1)["witness"]) == [0, 1, 2, 3]
    assert fit("one.csv", 1)["status"] == "one_class"
    result = fit("huge.csv --kernel poly --gamma 1", 1)
    assert (result["status"], "too large" in result["reason"]) == ("stopped_early", True)
    assert fit("xor.csv")["margin"] is None


def test_options_override_a_document_only_when_given(fit):
    def model(line):
        result = fit(f"doc {line}")
        return [result.get(key) for key in ("kernel", "C", "gamma", "degree")]

    assert model("") == ["linear", None, None, None]
    assert model("--scene 2") == model("--scene 2 --standardize") == ["poly", None, 0.25, 2]
    assert model("--scene 2 -C 3 --degree 3") == ["poly", 3, 0.25, 3]
    assert model("--scene 2 --kernel rbf") == ["rbf", None, 0.25, None]
    assert model("--scene 2 --kernel linear -C 2") == ["linear", 2, None, None]


def test_columns_and_classes_are_chosen(fit):
    result = fit("wide.csv --x c --y 1 --label kind --positive p")
    assert (result["axes"], result["classes"], result["n"]) == (["c", "a"], ["not p", "p"], 4)


def test_a_sheet_is_chosen(fit):
    assert [fit(f"book.xlsx --sheet {name}")["n"] for name in ("Sheet1", "sheet2")] == [2, 4]


@pytest.mark.parametrize(
    ("line", "ignored"),
    [
        ("xor.csv --gamma 5", ["--gamma"]),
        ("xor.csv --kernel rbf --gamma 5 --degree 2 --coef0 0", ["--degree", "--coef0"]),
        ("doc --scene 2 --degree 3", []),
    ],
)
def test_an_option_that_the_kernel_ignores_is_named(line, ignored, capsys):
    assert main(["fit", *line.split()]) == 0
    assert [warning.split()[1] for warning in capsys.readouterr().err.splitlines()] == ignored


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("fit missing.csv", "missing.csv"),
        ("fit typo.csv", "typo.csv, line 3: '6x'"),
        ("typo.csv", "typo.csv, line 3: '6x'"),
        ("fit wide.csv", "--x and --y from 'a' (1), 'b' (2), 'c' (3)"),
        ("fit xor.csv -C 0", "C must be positive"),
        ("fit xor.csv -C nan", "C must be positive"),
        ("fit xor.csv -C much", "-C"),
        ("fit xor.csv --kernel poly --degree 11", "limit of 10"),
        ("fit xor.csv --kernel sigmoid -C inf", "no hard margin"),
        ("fit xor.csv --trace xor.csv", "overwrite"),
        ("fit xor.csv --trace no/trace.csv", "no folder"),
        ("fit doc --scene 0", "it has 2 scenes"),
        ("fit doc --x 1", "--x is for tables"),
        ("fit doc --sheet a", "--sheet is for tables"),
        ("fit xor.csv --sheet a", "has no sheets"),
        ("fit book.xlsx", "--sheet from 'Sheet1', 'Sheet2'"),
        ("fit book.xlsx --sheet other", "no visible sheet with data is called 'other'"),
        ("render xor.csv -o out.bmp", ".png, .svg, .pdf, .gif"),
        ("render xor.csv", "-o"),
    ],
)
def test_bad_input_gets_a_short_message(line, cause, capsys):
    assert main(line.split()) == 2
    out, error = capsys.readouterr()
    assert (out, cause in error, len(error.splitlines()) <= 2) == ("", True, True), error


def test_the_report_needs_neither_qt_nor_unicode():
    code = "import sys; from svmstudio.cli import main; main(['fit', 'three.csv']); assert 'PySide6' not in sys.modules"
    done = without_display(sys.executable, "-c", code, env={"PYTHONIOENCODING": "ascii"})
    assert (done.returncode, done.stderr) == (0, "")
    for words in ("converged", "skipped 1 row", "(0.5, 0.5)", "100.00%"):
        assert words in done.stdout


def test_a_closed_pipe_is_no_error():
    with subprocess.Popen([*COMMAND, "fit", "one.csv"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 1)


def test_a_closed_pipe_is_no_error_as_windows_reports_it(monkeypatch):
    class Closed(io.TextIOWrapper):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    with Closed(open("pipe", "wb")) as pipe:
        monkeypatch.setattr(sys, "stdout", pipe)
        assert main(["fit", "one.csv"]) == 1


@pytest.mark.parametrize(("named_encoding", "axis"), [("", "'x₁'"), ("cp1252", "'x1'")])
def test_redirected_output_is_legible_under_a_legacy_code_page(named_encoding, axis, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", named_encoding)
    with open("report.txt", "w", encoding="cp1252") as report:
        monkeypatch.setattr(sys, "stdout", report)
        main(["fit", "one.csv"])
    assert axis in Path("report.txt").read_text("utf-8")


def test_ctrl_c_closes_a_file_before_deleting_it(folder, monkeypatch):
    """Windows cannot delete an open file."""
    opened, closed_first, before = [], [], set(folder.iterdir())
    usual_open, usual_unlink = Path.open, Path.unlink

    def open_noting(path, *arguments, **options):
        opened.append(usual_open(path, *arguments, **options))
        return opened[-1]

    def unlink_noting(path, **options):
        closed_first.append(all(file.closed for file in opened))
        usual_unlink(path, **options)

    def chunks():
        yield "begun"
        signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(Path, "open", open_noting)
    monkeypatch.setattr(Path, "unlink", unlink_noting)
    monkeypatch.setattr(os, "_exit", lambda _: pytest.fail("left with the file open"))
    with pytest.raises(KeyboardInterrupt), terminal.leaving_on_ctrl_c():
        finish(write_text(folder / "trace.csv", chunks()))
    assert (closed_first, set(folder.iterdir())) == ([True], before)


def test_not_separable_is_a_picture_too():
    done = without_display(*COMMAND, "render", "xor.csv", "-C", "inf", "-o", "out.PNG")
    assert (done.returncode, done.stderr) == (0, "")
    with Image.open("out.PNG") as picture:
        colours = {colour for _, colour in picture.convert("RGB").getcolors(2**24)}
    assert {(0x00, 0x72, 0xB2), (0xD5, 0x5E, 0x00)} <= colours


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_a_missing_display_is_one_line():
    done = without_display(*COMMAND)
    assert (done.returncode, len(done.stderr.splitlines()), "no display" in done.stderr) == (2, 1, True)


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_long_work_shows_progress_and_stops_on_ctrl_c(folder):
    write_sample("overlap", 20_000)
    screen, device = os.openpty()
    with subprocess.Popen(
        [*COMMAND, "fit", "sample.txt", "-C", "1e6", "--kernel", "rbf", "--pairs-only", "--trace", "trace.csv"],
        stderr=device,
    ) as process:
        os.close(device)
        seen = b""
        while b"updates so far" not in seen:
            seen += os.read(screen, 4096)
        process.send_signal(signal.SIGINT)
        while b"interrupted" not in seen:
            seen += os.read(screen, 4096)
        assert (process.wait(), b"Traceback" in seen) == (130, False)
    os.close(screen)
    assert not (folder / "trace.csv").exists()


def test_the_report_stops_at_the_precision_of_the_run(capsys):
    Path("stray.csv").write_text("7,1,1\n7,-1,1\n4,0,-1\n")
    assert main(["fit", "stray.csv", "-C", "inf"]) == 0
    assert "(0.666667, 0)" in capsys.readouterr().out


def test_the_laplacian_has_its_own_default_gamma(fit):
    X, _ = write_sample("moons", 40)
    assert fit("sample.txt --kernel laplacian")["gamma"] == pytest.approx(X.var(axis=0).sum() ** -0.5)
    assert fit("sample.txt --kernel laplacian --standardize")["gamma"] == pytest.approx(0.5**0.5)
    assert fit("sample.txt --kernel laplacian --gamma 3")["gamma"] == 3
