"""Cut web/ui/styles/maths.woff2 from STIX Two Math 2.12.

Run `python scripts/maths_font.py STIXTwoMath-Regular.ttf`.

Browsers need a font with a MATH table to set MathML, and many systems have none. Needs fontTools and brotli.
"""

# ruff: noqa: RUF001
import sys

from fontTools import subset
from fontTools.ttLib.scaleUpem import ScalerVisitor, scale_upem
from fontTools.ttLib.tables import otTables

BASIC = "0123456789!%&()*+,-./:;<=>?[]{|} ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
GREEK = "ΓΔΘΛΠΣΦΨΩ"
SYMBOLS = "−±×·⋅∘∗′…⋯⋮≤≥≠≈≡∼∝≪≫∈∉⊂→↦⇒⟺∞∂∇∑∏∫√‖∣⟨⟩⊤⋆ℓℝ𝔼ℎˆ˜¯‾⏟\u00a0\u0302\u0303\u0304"
ITALIC_LATIN = range(0x1D434, 0x1D468)
ITALIC_GREEK = range(0x1D6FC, 0x1D71B)
# This moves no point by a twentieth of a pixel at the size of the text, and compresses better.
UNITS_PER_EM = 250
MOST_SIZES = 7
# The lengths that fontTools would leave unscaled.
LENGTHS = (
    (otTables.MathConstants, ("DelimitedSubFormulaMinHeight", "DisplayOperatorMinHeight")),
    (otTables.MathVariants, ("MinConnectorOverlap",)),
    (otTables.MathGlyphVariantRecord, ("AdvanceMeasurement",)),
    (otTables.GlyphPartRecord, ("StartConnectorLength", "EndConnectorLength", "FullAdvance")),
)


@ScalerVisitor.register_attrs(LENGTHS)
def visit(visitor: ScalerVisitor, record: object, name: str, length: int) -> None:
    setattr(record, name, visitor.scale(length))


if __name__ == "__main__":
    text = BASIC + GREEK + SYMBOLS + "".join(map(chr, [*ITALIC_LATIN, *ITALIC_GREEK]))
    options = subset.Options(flavor="woff2", hinting=False, layout_features=[], glyph_names=False)
    font = subset.load_font(sys.argv[1], options)
    for bracket in font["MATH"].table.MathVariants.VertGlyphConstruction:
        if bracket.VariantCount > MOST_SIZES:
            bracket.MathGlyphVariantRecord = bracket.MathGlyphVariantRecord[::2]
            bracket.VariantCount = len(bracket.MathGlyphVariantRecord)
    subsetter = subset.Subsetter(options)
    subsetter.populate(text=text)
    subsetter.subset(font)
    scale_upem(font, UNITS_PER_EM)
    subset.save_font(font, "web/ui/styles/maths.woff2", options)
