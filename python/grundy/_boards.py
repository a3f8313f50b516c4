"""Boards as SVG, for a notebook. A diagram is a grid, strips or a graph, and knows no rule."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from typing import Any

from ._display import NO_MATH, escaped, shown

# The side of a square, or the least distance between two vertices, in pixels.
_SQUARE = 30
_GRAPH_UNIT = 56
_WIDEST = 720
_STRIP_LENGTH = 24
_MOST_TOKENS = 120
_MOST_BOARDS = 24

_INK, _LINE, _TILE, _DARK_TILE, _FAINT = "#222", "#999", "#f6efdf", "#dccaa4", "#777"
_BLUE, _RED, _GREEN, _LATEST = "#2563c9", "#c93a2e", "#2c8a4b", "#e08a00"

# The fill of each piece, the radius of its corners, and what is written on it.
_PIECES = {
    "token": (_BLUE, 0.5, ""),
    "heads": (_BLUE, 0.5, "H"),
    "tails": ("#8a8a8a", 0.5, "T"),
    "queen": (_INK, 0.5, "Q"),
    "domino": (_BLUE, 0.12, ""),
    "chocolate": ("#734726", 0.08, ""),
    "poison": ("#4f7519", 0.08, "☠\ufe0e"),
    "blue": (_BLUE, 0.5, "L"),
    "red": (_RED, 0.15, "R"),
    "toad": (_BLUE, 0.5, "T"),
    "frog": (_RED, 0.15, "F"),
    **{digit: (_INK, 0.12, digit) for digit in "0123456789"},
}

Json = dict[str, Any]


def boards_html(boards: list[Json], whole: str) -> str:
    """Each part of a sum with its caption, side by side."""
    if not 0 < len(boards) <= _MOST_BOARDS:
        return f"<code {NO_MATH}>{escaped(shown(whole, 400))}</code>"
    figures = "".join(map(_figure, boards))
    layout = "display:flex;flex-wrap:wrap;gap:1.5em;align-items:flex-end"
    return f'<div {NO_MATH} style="{layout}">{figures}</div>'


def _figure(board: Json) -> str:
    caption = f"{board['game']} {shown(board['text']) or '(nothing left)'}"
    if board.get("label"):
        caption = f"{board['label']}: {caption}"
    diagram = _diagram(board)
    picture = _svg(diagram, caption) if diagram else ""
    return f"<div>{picture}<div><code>{escaped(caption)}</code></div></div>"


def _diagram(board: Json) -> Json | None:
    """A heap or a string of digits comes without one, and is drawn as a strip if it is short."""
    text, tokens = board["text"], board["tokens"] or 0
    if board["diagram"]:
        return dict(board["diagram"])
    if 0 < tokens <= _MOST_TOKENS:
        return _strip(["token"] * tokens, shows_places=False)
    if board["game"] == "deletions" and len(text) <= _MOST_TOKENS and re.fullmatch("[0-9]+", text):
        return _strip(list(text), shows_places=True)
    return None


def _strip(pieces: list[str], shows_places: bool) -> Json:
    return {
        "arrangement": {"kind": "strips", "strips": [{"title": "", "length": len(pieces)}]},
        "elements": [{"name": str(place), "piece": piece} for place, piece in enumerate(pieces, 1)],
        "showsNames": shows_places,
    }


def _svg(diagram: Json, caption: str) -> str:
    kind = diagram["arrangement"]["kind"]
    draw = {"grid": _grid, "strips": _strips, "graph": _graph}[kind]
    (width, height), shapes = draw(diagram)
    scale = min(_GRAPH_UNIT if kind == "graph" else _SQUARE, _WIDEST / max(width, height, 1))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{escaped(caption)}" '
        f'width="{width * scale:.0f}" height="{height * scale:.0f}" '
        f'viewBox="0 0 {width * 100:.0f} {height * 100:.0f}" font-family="sans-serif" '
        f'style="background:#fff">{"".join(shapes)}</svg>'
    )


def _grid(diagram: Json) -> tuple[tuple[float, float], list[str]]:
    rows, columns = diagram["arrangement"]["rows"], diagram["arrangement"]["columns"]
    margin = 0.1 if diagram["showsNames"] else 0.9
    shapes = []
    if not diagram["showsNames"]:
        shapes += [_text(margin + x + 0.5, 0.5, str(n), 0.4, _FAINT) for x, n in enumerate(columns)]
        shapes += [_text(0.45, margin + y + 0.5, str(n), 0.4, _FAINT) for y, n in enumerate(rows)]
    for index, element in enumerate(diagram["elements"]):
        y, x = divmod(index, len(columns))
        is_dark = diagram["arrangement"]["isChequered"] and (rows[y] + columns[x]) % 2
        shapes.append(_tile(margin + x, margin + y, element, _DARK_TILE if is_dark else _TILE))
        if diagram["showsNames"] and element["piece"] == "empty":
            shapes.append(_text(margin + x + 0.5, margin + y + 0.5, element["name"], 0.35, _FAINT))
    for index in range(len(diagram["elements"])):
        y, x = divmod(index, len(columns))
        shapes += _joins(diagram, index, margin + x, margin + y)
        shapes += _piece(diagram, index, margin + x, margin + y)
    return (len(columns) + margin + 0.1, len(rows) + margin + 0.1), shapes


def _joins(diagram: Json, index: int, x: float, y: float) -> Iterator[str]:
    """Joins half a domino to its other half, if that is to the right or below."""
    marks = diagram.get("marks")
    if not marks or not marks[index] or diagram["elements"][index]["piece"] != "domino":
        return
    width = len(diagram["arrangement"]["columns"])
    for other, across, down in ((index + 1, 1, 0), (index + width, 0, 1)):
        if other < len(marks) and marks[other] and marks[other]["turn"] == marks[index]["turn"]:
            yield _box(x + 0.12, y + 0.12, 0.76 + across, 0.76 + down, 0.1, _fill(diagram, index))


def _strips(diagram: Json) -> tuple[tuple[float, float], list[str]]:
    shapes = []
    y = 0.1
    first = 0
    width = 1.0
    for strip in diagram["arrangement"]["strips"]:
        if strip["title"]:
            shapes.append(_text(0.1, y + 0.3, strip["title"], 0.4, _FAINT, anchor="start"))
            width = max(width, 0.24 * len(strip["title"]))
            y += 0.6
        line_height = 1.6 if diagram["showsNames"] else 1.0
        for place in range(strip["length"]):
            line, column = divmod(place, _STRIP_LENGTH)
            x, top = 0.1 + column, y + line * line_height
            element = diagram["elements"][first + place]
            if diagram["showsNames"]:
                shapes.append(_tile(x, top, element, _TILE))
                shapes.append(_text(x + 0.5, top + 1.3, element["name"], 0.35, _FAINT))
            shapes += _piece(diagram, first + place, x, top)
        y += math.ceil(strip["length"] / _STRIP_LENGTH) * line_height
        first += strip["length"]
        width = max(width, min(strip["length"], _STRIP_LENGTH))
    return (width + 0.2, y + 0.1), shapes


def _graph(diagram: Json) -> tuple[tuple[float, float], list[str]]:
    """The elements are the vertices, but in a graph that stands on the ground they are the edges."""
    figure = diagram["arrangement"]
    pieces = [element["piece"] for element in diagram["elements"]]
    width, height = figure["size"]
    shapes = []
    if figure["ground"] is not None:
        shapes.append(_box(0, figure["ground"], width, height - figure["ground"], 0, _DARK_TILE))
        standing = set()
        for curve, piece in zip(figure["curves"], pieces, strict=True):
            if piece != "gone":
                colour = {"blue": _BLUE, "red": _RED}.get(piece, _GREEN)
                shapes.append(_curve(curve, colour, 0.1, is_dashed=piece == "red"))
                standing.update(curve["ends"])
        for node in sorted(standing):
            shapes += _vertex(figure["nodes"][node], 0.16, "#fff", _INK)
        return (width, height), shapes
    for curve in figure["curves"]:
        is_gone = any(pieces[end] == "gone" for end in curve["ends"])
        shapes.append(_curve(curve, "#ddd" if is_gone else _LINE, 0.035, is_dashed=is_gone))
        if figure["style"] == "directed":
            shapes.append(_arrow(curve))
    for node, piece in zip(figure["nodes"], pieces, strict=True):
        fill, ink = ("#fff", "#bbb") if piece == "gone" else (_TILE, _INK)
        if piece in _PIECES:
            fill, ink = _PIECES[piece][0], "#fff"
        shapes += _vertex(node, 0.28, fill, ink, is_square=piece == "red")
    return (width, height), shapes


def _tile(x: float, y: float, element: Json, fill: str) -> str:
    is_bare = element["piece"] in ("gone", "chocolate", "poison")
    return _box(x, y, 1, 1, 0, "#fff" if is_bare else fill, "#e4e4e4" if is_bare else _LINE)


def _piece(diagram: Json, index: int, x: float, y: float) -> Iterator[str]:
    piece = diagram["elements"][index]["piece"]
    if piece in _PIECES:
        _, radius, letter = _PIECES[piece]
        yield _box(x + 0.12, y + 0.12, 0.76, 0.76, radius * 0.76, _fill(diagram, index))
        yield _text(x + 0.5, y + 0.5, letter, 0.5, "#fff") if letter else ""
    mark = diagram["marks"][index] if "marks" in diagram else None
    if mark and mark["isLatest"]:
        yield _box(x + 0.04, y + 0.04, 0.92, 0.92, 0.12, "none", _LATEST, 0.07)


def _fill(diagram: Json, index: int) -> str:
    piece = diagram["elements"][index]["piece"]
    mark = diagram["marks"][index] if "marks" in diagram else None
    is_reply = piece == "domino" and mark and mark["by"] == "computer"
    return _RED if is_reply else _PIECES[piece][0]


def _vertex(node: Json, radius: float, fill: str, ink: str, is_square: bool = False) -> list[str]:
    x, y = node["at"]
    half = max(radius, 0.3 * radius * (len(node["name"]) + 1))
    corner = radius / 3 if is_square else radius
    return [
        _box(x - half, y - radius, 2 * half, 2 * radius, corner, fill, _LINE),
        _text(x, y, node["name"], radius, ink),
    ]


def _curve(curve: Json, colour: str, width: float, is_dashed: bool) -> str:
    start, *rest = (f"{x * 100:.0f},{y * 100:.0f}" for x, y in curve["points"])
    dashes = f' stroke-dasharray="{width * 220:.0f} {width * 90:.0f}"' if is_dashed else ""
    stroke = f'stroke="{colour}" stroke-width="{width * 100:.1f}"{dashes}'
    return f'<path d="M{start} C{" ".join(rest)}" fill="none" {stroke}/>'


def _arrow(curve: Json) -> str:
    """A head at the middle of a cubic Bézier curve."""
    a, b, c, d = (complex(*point) for point in curve["points"])
    middle = (a + 3 * b + 3 * c + d) / 8 * 100
    heading = d + c - b - a
    degrees = math.degrees(math.atan2(heading.imag, heading.real))
    placing = f"translate({middle.real:.0f} {middle.imag:.0f}) rotate({degrees:.0f})"
    return f'<polygon points="13,0 -10,10 -10,-10" fill="{_LINE}" transform="{placing}"/>'


# Lengths are written in hundredths, since browsers set no text smaller than a few units.
def _box(
    x: float,
    y: float,
    width: float,
    height: float,
    radius: float,
    fill: str,
    stroke: str = "none",
    stroke_width: float = 0.025,
) -> str:
    lengths = {"x": x, "y": y, "width": width, "height": height, "rx": radius}
    place = " ".join(f'{name}="{length * 100:.0f}"' for name, length in lengths.items())
    return (
        f'<rect {place} fill="{fill}" stroke="{stroke}" stroke-width="{stroke_width * 100:.1f}"/>'
    )


def _text(x: float, y: float, text: str, size: float, fill: str, anchor: str = "middle") -> str:
    place = f'x="{x * 100:.0f}" y="{(y + 0.35 * size) * 100:.0f}" text-anchor="{anchor}"'
    return f'<text {place} font-size="{size * 100:.0f}" fill="{fill}">{escaped(text)}</text>'
