"""Cut Latin Modern Math down to the font that the reports carry. It needs `pip install brotli`.

python -m tools.maths_font /usr/share/texmf/fonts/opentype/public/lm-math/latinmodern-math.otf
"""

import sys
from pathlib import Path

from fontTools import subset  # type: ignore[import-untyped]
from fontTools.ttLib import TTFont  # type: ignore[import-untyped]

TARGET = Path(__file__).parents[1] / "linreg_cli/homework/reports/templates/maths.woff2"
NAME = "Linreg Maths"  # its licence asks that a changed font have a new name
SIGNS = (
    "¬¯°±²³·×÷ˆˇ˙¨˜‖‾′″‴…ℎℓℝℕℤ𝔼ℒ←↑→↓↔↦⇐⇒⇔⟵⟶⟷⟸⟹⟺∀∂∃∅∇∈∉∏∑−∓∗∘√∝∞∣∥∧∨∩∪∫∴∵∼≃≅≈≔≠≡≤≥≪≫⊂⊆⊤⊥⋅⋮⋯⋱"
    "⌈⌉⌊⌋⟨⟩⏞⏟■□✓\u0302\u0303\u0305\u0332\u20d7𝜽"
)
RANGES = [" ~", "Γϵ", "𝐀𝑧", "𝛥𝛥", "𝛼𝜛"]  # plain, then bold and italic letters, then italic Greek


def main(source: str) -> None:
    font = TTFont(source, recalcTimestamp=False)
    # Chromium does not ask for the prime that is drawn to be a superscript, so use only that.
    for table in font["cmap"].tables:
        for prime in table.cmap.keys() & map(ord, "′″‴"):
            table.cmap[prime] = table.cmap[prime].removesuffix(".st") + ".st"
    ranges = [code for ends in RANGES for code in range(ord(ends[0]), ord(ends[1]) + 1)]
    cutter = subset.Subsetter(
        subset.Options(layout_features=[], hinting=False, desubroutinize=True)
    )
    cutter.populate(unicodes=[*map(ord, SIGNS), *ranges])
    cutter.subset(font)
    for record in font["name"].names:
        if record.nameID in (1, 3, 4, 6):
            record.string = NAME.replace(" ", "")
    font["CFF "].cff.fontNames = [NAME.replace(" ", "")]
    font.flavor = "woff2"
    font.save(TARGET)


if __name__ == "__main__":
    main(sys.argv[1])
