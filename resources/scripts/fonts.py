"""Adapt the bundled faces: `.venv/bin/python -m resources.scripts.fonts`.

They get a looped γ, since Inter's looks like a y. They lose the raised signs and brackets that Inter puts beside
capitals and digits, which stand for no character and so cannot be copied out of a PDF.
"""

from pathlib import Path

from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.ttLib import TTFont
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainterPath, QPainterPathStroker, QTransform

FACES = {"Regular": (0.080, 0.0), "SemiBold": (0.110, 0.0), "Italic": (0.080, 0.17)}  # the pen's width, and the slant
WIDTH = 0.6  # in ems, like all the lengths here


def outline(pen_width: float) -> QPainterPath:
    stroke = QPainterPath()
    stroke.moveTo(0.05, 0.47)
    stroke.cubicTo(0.20, 0.58, 0.25, 0.36, 0.33, 0.16)
    stroke.cubicTo(0.43, -0.08, 0.39, -0.18, 0.30, -0.18)
    stroke.cubicTo(0.21, -0.18, 0.18, -0.08, 0.29, 0.12)
    stroke.cubicTo(0.38, 0.28, 0.50, 0.38, 0.53, 0.51)
    stroker = QPainterPathStroker()
    stroker.setWidth(1000 * pen_width)
    stroker.setCapStyle(Qt.PenCapStyle.RoundCap)
    return QTransform.fromScale(1e-3, 1e-3).map(stroker.createStroke(QTransform.fromScale(1e3, 1e3).map(stroke)))


def main() -> None:
    for face, (pen_width, slant) in FACES.items():
        path = Path(__file__).parents[1] / "fonts" / f"Inter-{face}.otf"
        font = TTFont(path, recalcTimestamp=False)
        em, name = font["head"].unitsPerEm, font.getBestCmap()[ord("γ")]
        strings = font["CFF "].cff.topDictIndex[0].CharStrings
        old = strings[name]
        pen = T2CharStringPen(round(WIDTH * em) - old.private.nominalWidthX, None)
        for polygon in outline(pen_width).toSubpathPolygons(QTransform(em, 0, slant * em, em, 0, 0)):
            first, *others = (point.toTuple() for point in polygon)
            pen.moveTo(first)
            for point in others:
                pen.lineTo(point)
            pen.closePath()
        strings[name] = pen.getCharString(old.private, old.globalSubrs)
        font["hmtx"][name] = round(WIDTH * em), 0
        for record in font["GSUB"].table.FeatureList.FeatureRecord:
            if record.FeatureTag == "calt":
                record.Feature.LookupListIndex = []
        font.save(path)


if __name__ == "__main__":
    main()
