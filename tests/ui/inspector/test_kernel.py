from svmstudio.playground.scenes import edits
from tests.ui.onlooker import click_chart, read_chart
from tests.ui.scenes import sample
from tests.ui.user import SHIFT


def test_the_kernel_tab_works_out_a_pair_and_fails_the_sigmoid(launch):
    user = launch(edits.configure(sample("three", mode="kernel", kernel="poly", degree=2), gamma=1))
    panel = user.tab("Kernel")
    user.click((3, 3))
    user.click((4, 3), modifier=SHIFT)
    user.calm()
    assert "φ(x)·φ(z) = 484" in panel.prose.toPlainText() and "K(x, z) = 484" in panel.prose.toPlainText()
    assert "Passes" in panel.prose.toPlainText() and "γ = 1" in panel.formula.toPlainText()
    assert read_chart(panel.matrix, (0.5, 2.5)) == "K(#1, #3) = 49"
    click_chart(panel.matrix, (0.5, 2.5))
    assert user.session.selection.tolist() == [0, 2]
    user.session.load(sample("rings", mode="kernel", kernel="sigmoid"))
    user.calm()
    assert "Fails" in panel.prose.toPlainText()
