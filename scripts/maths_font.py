"""Cut web/styles/maths.woff2 from STIX Two Math 2.12: `python scripts/maths_font.py STIXTwoMath-Regular.ttf`.

Browsers need a font with a MATH table to set MathML, and many systems have none. Needs fontTools and brotli.
"""

# ruff: noqa: RUF001
import sys

from fontTools import subset

BASIC = "0123456789!%&()*+,-./:;<=>?[]{|} ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
GREEK = "ΓΔΘΛΠΣΦΨΩ"
SYMBOLS = "−±×·⋅∘∗′…⋯⋮≤≥≠≈≡∼∝≪≫∈∉⊂→↦⇒⟺∞∂∇∑∏∫√‖∣⟨⟩⊤⋆ℓℝ𝔼ℎˆ˜¯‾\u00a0\u0302\u0303\u0304"
ITALIC_LATIN = range(0x1D434, 0x1D468)
ITALIC_GREEK = range(0x1D6FC, 0x1D71B)

if __name__ == "__main__":
    text = BASIC + GREEK + SYMBOLS + "".join(map(chr, [*ITALIC_LATIN, *ITALIC_GREEK]))
    options = subset.Options(flavor="woff2", hinting=False, layout_features=[], glyph_names=False)
    font = subset.load_font(sys.argv[1], options)
    subsetter = subset.Subsetter(options)
    subsetter.populate(text=text)
    subsetter.subset(font)
    subset.save_font(font, "web/styles/maths.woff2", options)
