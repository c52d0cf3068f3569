from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from svmstudio.playground.scenes import edits
from tests.ui.scenes import sample
from tests.ui.user import LEFT, PLAIN, SHIFT


def test_the_kernel_tab_works_out_a_pair_and_fails_the_sigmoid(launch):
    user = launch(edits.configure(sample("three", mode="kernel", kernel="poly", degree=2), gamma=1))
    panel = user.tab("Kernel")
    user.click((3, 3))
    user.click((4, 3), modifier=SHIFT)
    user.calm()
    assert "φ(x)·φ(z) = 484" in panel.prose.toPlainText() and "K(x, z) = 484" in panel.prose.toPlainText()
    assert "Passes" in panel.prose.toPlainText() and "γ = 1" in panel.formula.toPlainText()
    QTest.mouseClick(panel.matrix, LEFT, PLAIN, QPoint(20, panel.matrix.height() - 10))
    assert user.session.selection.tolist() == [0, 2]
    user.session.load(sample("rings", mode="kernel", kernel="sigmoid"))
    user.calm()
    assert "Fails" in panel.prose.toPlainText()
