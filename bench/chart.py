"""The README's chart of the headline ratios."""

import math
from html import escape

from .report import Row

WIDTH, LABELS, STEP = 760, 390, 26


def draw(rows: list[Row]) -> str:
    bars = [(row.headline, row.ratio) for row in rows if row.headline and row.ratio]
    scale = (WIDTH - LABELS - 60) / math.log(max(ratio for _, ratio in bars))
    height = STEP * (len(bars) + 2)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}"'
        ' font-family="sans-serif" font-size="13">',
        '<rect width="100%" height="100%" fill="white"/>',
        f'<text x="{LABELS}" y="20" font-weight="bold">Times as fast (log scale, from 1x)</text>',
    ]
    for place, (label, ratio) in enumerate(sorted(bars, key=lambda bar: bar[1]), start=1):
        y, length = STEP * place + 8, max(1, round(math.log(ratio) * scale))
        parts += [
            f'<text x="{LABELS - 8}" y="{y + 14}" text-anchor="end">{escape(label)}</text>',
            f'<rect x="{LABELS}" y="{y}" width="{length}" height="19" fill="#2f6fb0"/>',
            f'<text x="{LABELS + length + 6}" y="{y + 14}">{ratio:.{int(ratio < 20)}f}x</text>',
        ]
    return "\n".join([*parts, "</svg>\n"])
