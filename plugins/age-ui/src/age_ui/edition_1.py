"""The rules of edition 1 that later editions have mended. Old recordings are still played by them."""

from __future__ import annotations

from collections.abc import Sequence

from age_core import Text, harmless
from age_ui.layout import Layout


class FirstLayout(Layout):
    """What did not fit was cut off with no sign, and a shape was shown as `<Shape 2x2>`."""

    def plain(self, content: object) -> str:
        return str(content)

    def rows(self, content: object, width: int) -> list[Text]:
        return super().rows(str(content), width)

    def label_rows(self, label: object, width: int) -> list[Text]:
        return [Text(label)]

    def title(self, title: object, width: int, height: int) -> tuple[str, list[Text]]:
        return harmless(title), []

    def shortened(self, rows: Sequence[Text], count: int, width: int) -> list[Text]:
        return list(rows[: max(0, count)])

    def most_note_rows(self, spare_rows: int) -> int:
        return 3

    def rows_kept_for(self, complaint: Sequence[Text]) -> int:
        return 0
