"""The imports' times, relative to their peers', as a bar chart in SVG.

It has no background, and only middle tones, so that it reads on a light page and on a dark one.
"""

import itertools
import math
from collections.abc import Iterator
from xml.sax.saxutils import escape

from results import Result, Rows, Run, Table, arrange

WIDTH = 800
LEFT = 270  # where the bars begin
RIGHT = WIDTH - 50
BAR = 14
ROW_GAP = 12
HEADING = 30
LEGEND = 60

INK = "#747d88"
BARS = ["#3987e5", "#1fa187"]
AIM = "#e2622b"


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" {style}>{escape(words)}</text>'


def box(x: float, y: float, width: float, height: float, colour: str, style: str = "") -> str:
    return f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height}" fill="{colour}" {style}/>'


class Chart:
    def __init__(self, rows: Rows) -> None:
        self.rows = [{version: result for (version, _), result in row.items()} for row in rows.values()]
        self.colours = dict(zip(dict.fromkeys(itertools.chain(*self.rows)), itertools.cycle(BARS)))
        self.most = math.ceil(max(max(r.value, r.aim or 0) for row in self.rows for r in row.values()))
        self.y = LEGEND

    def x(self, ratio: float) -> float:
        return LEFT + (RIGHT - LEFT) * ratio / self.most

    def legend(self, title: str) -> Iterator[str]:
        yield text(0, 18, title, 'font-size="16" font-weight="600"')
        for x, (version, colour) in zip(itertools.count(0, 130), self.colours.items()):
            yield box(x, 33, 12, 12, colour, 'rx="2"')
            yield text(x + 18, 44, version)
        yield box(130 * len(self.colours), 30, 3, 18, AIM)
        yield text(130 * len(self.colours) + 10, 44, "The aim")

    def row(self, results: dict[str, Result]) -> Iterator[str]:
        first = next(iter(results.values()))
        top, height = self.y, (BAR + 2) * len(self.colours) - 2
        aim = self.x(first.aim or 0)
        yield text(LEFT - 12, top + height / 2 + 4.5, first.what, 'text-anchor="end"')
        for version, colour in self.colours.items():
            if result := results.get(version):
                end = self.x(result.value)
                yield box(LEFT, self.y, end - LEFT, BAR, colour, 'rx="2"')
                # The figure steps over the aim's mark where it would lie across it.
                yield text(
                    (aim if end - 2 < aim < end + 44 else end) + 7, self.y + 11.5, f"{result.value:.2f}×"
                )
            self.y += BAR + 2
        yield box(aim - 1.5, top - 3, 3, height + 6, AIM)
        self.y += ROW_GAP

    def groups(self) -> Iterator[str]:
        by_peer: dict[str, list[dict[str, Result]]] = {}
        for row in self.rows:
            by_peer.setdefault(next(iter(row.values())).peer, []).append(row)
        for peer, rows in by_peer.items():
            yield text(0, self.y + HEADING - 11, f"Relative to {peer}", 'font-weight="600"')
            self.y += HEADING
            for row in rows:
                yield from self.row(row)

    def grid(self) -> Iterator[str]:
        for ratio in range(0, self.most + 1, math.ceil(self.most / 10)):
            opacity = 0.6 if ratio == 1 else 0.2
            yield box(self.x(ratio) - 0.5, LEGEND + 20, 1, self.y - LEGEND - 20, INK, f'opacity="{opacity}"')
            yield text(self.x(ratio), self.y + 16, f"{ratio}×", 'text-anchor="middle"')


def svg(runs: list[Run]) -> str:
    rows = arrange(runs).get(Table.IMPORTS)
    if not rows:
        raise SystemExit("There is no chart, as these results compare no imports.")
    title = f"Time to import {runs[0].rows:,} rows. Shorter is faster."
    chart = Chart(rows)
    bars = list(chart.groups())
    shapes = [*chart.legend(title), *chart.grid(), *bars]
    size = f'width="{WIDTH}" height="{chart.y + 24}" viewBox="0 0 {WIDTH} {chart.y + 24}"'
    font = f'font-family="system-ui, sans-serif" font-size="13" fill="{INK}"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" role="img" {size} {font}>'
    return "\n".join([opening, f"<title>{title}</title>", *shapes, "</svg>\n"])
