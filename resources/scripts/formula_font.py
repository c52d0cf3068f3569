"""Cut the face of the working's formulas from ziamath's STIX Two Math: `python -m resources.scripts.formula_font`.

The original's lines are as tall as its largest bracket. fontTools comes with Matplotlib.
"""

from importlib.resources import files
from pathlib import Path

from fontTools import subset
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

FAMILY = "SVM Studio Formulas"
KEPT = "20-7e,a0,b7,200a,2016,2060,210e,3a3,394,2212,221a,221e,2248,2264,2265,1d434-1d467,1d6fc-1d71b"
SCRIPTS = dict(zip("₀₁₂₃₄₅₆₇₈₉ᵢⱼₖ²", "0123456789𝑖𝑗𝑘2", strict=True))
SCALE, LOWERED, RAISED = 0.76, -170, 340  # the last two in thousandths of the type's size
ASCENT, DESCENT = 860, 340


def build() -> TTFont:
    font = TTFont(str(files("ziamath.fonts") / "STIXTwoMath-Regular.ttf"), recalcTimestamp=False)
    cutter = subset.Subsetter(
        subset.Options(layout_features=[], hinting=False, name_IDs=["*"], drop_tables=["MATH", "GSUB", "GPOS", "GDEF"])
    )
    cutter.populate(unicodes=subset.parse_unicodes(KEPT))
    cutter.subset(font)
    for script, plain in SCRIPTS.items():
        source, name, pen = font.getBestCmap()[ord(plain)], f"uni{ord(script):04X}", TTGlyphPen(None)
        font.getGlyphSet()[source].draw(
            TransformPen(pen, (SCALE, 0, 0, SCALE, 0, RAISED if script == "²" else LOWERED))
        )
        font["glyf"][name] = pen.glyph()
        font["hmtx"][name] = tuple(round(SCALE * each) for each in font["hmtx"][source])
        for table in font["cmap"].tables:
            table.cmap[ord(script)] = name
    font.setGlyphOrder(font["glyf"].glyphOrder)
    lines, windows = font["hhea"], font["OS/2"]
    lines.ascent = windows.sTypoAscender = windows.usWinAscent = ASCENT
    lines.descent = windows.sTypoDescender = -DESCENT
    windows.usWinDescent, lines.lineGap, windows.sTypoLineGap = DESCENT, 0, 0
    for record in font["name"].names:
        if record.nameID in (1, 3, 4, 6, 16):  # so that it is never taken for the original
            record.string = FAMILY.replace(" ", "") if record.nameID == 6 else FAMILY
    return font


if __name__ == "__main__":
    build().save(Path(__file__).parents[1] / "fonts" / "Formulas.ttf")
