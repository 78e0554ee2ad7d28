"""How words and shapes are fitted into the rows of a box."""

from __future__ import annotations

import textwrap
import unicodedata
from collections.abc import Sequence
from itertools import groupby

from age_core import Shape, Text, harmless

_NOTE_ROWS = 3


class Layout:
    """Nothing is lost unseen: what is too wide is wrapped, and what is still too long ends in an ellipsis."""

    def plain(self, content: object) -> str:
        """Words or a shape as a string, which may have several lines."""
        if isinstance(content, Shape):
            return "\n".join(str(row).rstrip() for row in _picture(content))
        return unicodedata.normalize("NFC", str(content))  # as the screen does, so that a length is a width

    def rows(self, content: object, width: int) -> list[Text]:
        """Words are wrapped, and keep their own line breaks. A shape keeps its rows, however wide."""
        if isinstance(content, Shape):
            return _picture(content)
        lines = self.plain(content).split("\n")
        return [Text(row) for line in lines for row in textwrap.wrap(harmless(line), width) or [""]]

    def coloured_rows(self, content: object, width: int) -> list[Text]:
        """As `rows`, but a `Text` keeps its colours."""
        if not isinstance(content, Text):
            return self.rows(content, width)
        lines: list[list[Text]] = [[]]
        for words, colour in content.spans:
            first, *others = (Text(part, colour=colour) for part in words.split("\n"))
            lines[-1].append(first)
            lines += [[part] for part in others]
        return [row for parts in lines for row in self.label_rows(Text(*parts), width)]

    def label_rows(self, label: object, width: int) -> list[Text]:
        """A label keeps its colours, and its spaces too if it fits on one row."""
        if isinstance(label, Shape):
            return _picture(label)
        cells = [(letter, colour) for words, colour in Text(label).spans for letter in harmless(self.plain(words))]
        line = "".join(letter for letter, _ in cells)
        if len(line.rstrip()) <= width:
            return [Text(*(Text(self.plain(words), colour=colour) for words, colour in Text(label).spans))]
        rows, end = [], 0
        for row in textwrap.wrap(line, width):
            start = line.index(row, end)
            end = start + len(row)
            rows.append(_joined(cells[start:end]))
        return rows or [Text()]

    def title(self, title: object, width: int, height: int) -> tuple[str, list[Text]]:
        """What goes in the top edge of a box that has so much room inside; and the rows that go under that edge."""
        line = harmless(self.plain(title))
        if len(line.rstrip()) <= width and not isinstance(title, Shape):
            return line, []
        rows, room = self.rows(title, width), max(height - 4, height // 2)
        if not room:
            return str(self.shortened([*rows, Text()], 1, width)[0]), []
        return "", [*self.shortened(rows, room, width), Text()][:room]

    def shortened(self, rows: Sequence[Text], count: int, width: int) -> list[Text]:
        """At most `count` of the rows."""
        kept = list(rows[: max(0, count)])
        if 0 < count < len(rows):
            kept[-1] = Text(cut(kept[-1], width - 1), "…")
        return kept

    def most_note_rows(self, spare_rows: int) -> int:
        """A long note may have all the rows that a menu's items leave."""
        return max(_NOTE_ROWS, spare_rows)

    def rows_kept_for(self, complaint: Sequence[Text]) -> int:
        """How many rows a long question gives up, so that the complaint about an answer can be seen."""
        return len(complaint)


def cut(line: str | Text, width: int) -> Text:
    """At most `width` cells of it, on one row."""
    parts = []
    for words, colour in Text(line).spans:
        parts.append(Text(harmless(words[:width]), colour=colour))
        width -= len(parts[-1])
    return Text(*parts)


def _picture(shape: Shape) -> list[Text]:
    """Its rows, which are all of one length, so that they stay in line when they are centred."""
    left, top = min(cell[0] for cell in shape.cells), min(cell[1] for cell in shape.cells)
    rows: list[list[tuple[str, str | None]]] = [[(" ", None)] * shape.width for _ in range(shape.height)]
    for x, y, character, colour in shape.cells:
        rows[y - top][x - left] = character, colour
    return [_joined(row) for row in rows]


def _joined(cells: Sequence[tuple[str, str | None]]) -> Text:
    runs = groupby(cells, key=lambda cell: cell[1])
    return Text(*(Text("".join(character for character, _ in run), colour=colour) for colour, run in runs))
