"""The user types a kernel or a feature map here. A slip is pointed at, and the last good kernel stays."""

from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from svmstudio.core.arrays import Work
from svmstudio.core.kernels.families import FAMILIES, TYPED_KERNEL, TYPED_MAP, suits
from svmstudio.core.kernels.formulas.parser import (
    FUNCTIONS,
    KERNEL_NAMES,
    MAP_NAMES,
    MAX_LENGTH,
    FormulaError,
    parse_formula,
)
from svmstudio.core.kernels.mercer import examine
from svmstudio.language import marked, tr
from svmstudio.playground.scenes import edits
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.solving.jobs import AT_ONCE
from svmstudio.playground.text.typed_numbers import in_plain_characters
from svmstudio.ui.kit.widgets import column, combo, describe, label, restyle
from svmstudio.ui.state.context import Context

EXAMPLES = frozendict(
    {
        marked("L1 Laplacian"): (TYPED_KERNEL, FAMILIES[TYPED_KERNEL].example),
        marked("Cauchy"): (TYPED_KERNEL, "1/(1+gamma*((x1-z1)^2+(x2-z2)^2))"),
        marked("Periodic"): (TYPED_KERNEL, "exp(-gamma*(sin(x1-z1)^2+sin(x2-z2)^2))"),
        marked("A sum: linear plus Gaussian"): (TYPED_KERNEL, "x1*z1+x2*z2 + exp(-gamma*((x1-z1)^2+(x2-z2)^2))"),
        marked("A product: linear times Gaussian"): (TYPED_KERNEL, "(1+x1*z1) * exp(-gamma*(x2-z2)^2)"),
        marked("A dome, which fails Mercer's test"): (TYPED_KERNEL, "max(0, 1-gamma*((x1-z1)^2+(x2-z2)^2))"),
        marked("A map with a product"): (TYPED_MAP, FAMILIES[TYPED_MAP].example),
        marked("A map with the radius"): (TYPED_MAP, "x1, x2, x1^2+x2^2"),
        marked("A map of waves"): (TYPED_MAP, "sin(2*x1)*sin(2*x2), x1, x2"),
    }
)


class FormulaEditor(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._session = context.session
        self._shown: tuple[str, str] | None = None
        self._testing = context.workers.new()
        tip = tr("Start from an example, and then change its formula")
        self.examples = combo(tr("Examples"), tip, {title: tr(title) for title in EXAMPLES}, self._take_example)
        self.examples.setPlaceholderText(tr("Type your own, starting from…"))
        self.examples.setCurrentIndex(-1)
        self.box = QLineEdit(maxLength=10 * MAX_LENGTH)
        names = {"kernel": ", ".join(KERNEL_NAMES), "map": ", ".join(MAP_NAMES), "functions": ", ".join(FUNCTIONS)}
        tip = tr("A kernel in {kernel}, or a list of features in {map}. It may use + - * / ^ and {functions}.", **names)
        describe(self.box, tr("Formula"), tip)
        self.box.returnPressed.connect(self._apply)
        self.box.textEdited.connect(lambda: self._tell(tr("Press Enter to use it."), "note"))
        self.remark = label(wrap=True)
        self.setLayout(column(self.examples, self.box, self.remark, spacing=3))
        self._tell("")

    def refresh(self) -> None:
        kernel = self._session.scene.settings.active_kernel
        self.setVisible(self._session.scene.is_plane)
        self.box.setVisible(kernel.family.typed)
        if (shown := (kernel.name, kernel.formula or kernel.family.example)) != self._shown:
            self._shown = shown
            self.box.setText(shown[1])
            self.box.setCursorPosition(0)
            self._tell("")

    def _take_example(self, title: str) -> None:
        self.examples.setCurrentIndex(-1)
        self._shown = None
        self._try(*EXAMPLES[title])

    def _apply(self) -> None:
        """A list makes a map, and z makes a kernel, whichever was on show."""
        text, kind = in_plain_characters(self.box.text()), self._session.scene.settings.kernel
        other = TYPED_MAP if kind == TYPED_KERNEL else TYPED_KERNEL
        self._try(other if not suits(kind, text) and suits(other, text) else kind, text)

    def _try(self, kind: str, formula: str) -> None:
        try:
            parse_formula(formula, is_map=kind == TYPED_MAP)
            scene = edits.configure(self._session.scene, mode="kernel", kernel=kind, formula=formula)
        except FormulaError as error:
            self.box.setSelection(min(error.place, len(formula) - 1), 1)
            self._tell(tr("At character {place}: {cause}.", place=error.place + 1, cause=error.cause))
        except ValueError as error:
            self._refuse(str(error))
        else:
            self._testing.submit(_fault(scene), partial(self._conclude, kind, formula), at_once=AT_ONCE)

    def _conclude(self, kind: str, formula: str, fault: str) -> None:
        if fault:
            self._refuse(fault)
            return
        self._tell("")
        self._session.configure(mode="kernel", kernel=kind, formula=formula)
        self.refresh()

    def _refuse(self, cause: str) -> None:
        self._tell(tr("Not used, because {cause}.", cause=cause))

    def _tell(self, text: str, style: str = "warning") -> None:
        self.remark.setText(text)
        self.remark.setVisible(bool(text))
        restyle(self.remark, style)


def _fault(scene: Scene) -> Work[str]:
    yield None
    return examine(scene.settings.active_kernel, scene.points).fault
