"""A player's keys, in words."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import zip_longest

from age_core import Control, Text
from age_web.host.boxes import MOST_COLUMNS, aligned

_KEY = "bright_yellow"
_MOST_ROWS = 8
_ARROWS = ("left", "right", "up", "down")
_GAP = "   "
_WORDS = {"text": "a-z", "rightclick": "right-click"}


def spaced(parts: Iterable[str | Text]) -> Text:
    return Text(*[piece for part in parts for piece in (_GAP, part)][1:])


def key_row(uses: Mapping[str, str]) -> Text:
    return spaced(Text(Text(key, colour=_KEY), f" {use}") for key, use in uses.items())


def key_table(controls: Mapping[str, Control]) -> list[Text]:
    """An action to a row, with its help. If there are many they are in columns, with only their names."""
    entries = [(_spelt(each, 3), (each.help or _named(action))[:48]) for action, each in controls.items()]
    if len(entries) <= _MOST_ROWS:
        return _column(entries)
    entries = [(_spelt(each, 1), _named(action)[:14]) for action, each in controls.items()]
    columns = [_column(entries[start : start + _MOST_ROWS]) for start in range(0, len(entries), _MOST_ROWS)]
    while sum(len(column[0]) + len(_GAP) for column in columns) > MOST_COLUMNS:
        columns.pop()
    return aligned([spaced(row) for row in zip_longest(*columns, fillvalue=Text())])


def key_rows(controls: Mapping[str, Control], width: int) -> list[Text]:
    """As briefly as can be, for status lines."""
    rows: list[dict[str, str]] = [{}]
    arrows = [action for action, each in controls.items() if each.keys[0] == action and action in _ARROWS]
    uses = {"/".join(arrows): "move"} if arrows else {}
    for action, control in controls.items():
        if action not in arrows:
            uses[_spelt(control, 1)] = control.help if control.help and len(control.help) <= 20 else _named(action)
    for key, use in uses.items():
        if rows[-1] and len(key_row({**rows[-1], key: use})) > width:
            rows.append({})
        rows[-1][key] = use
    return [key_row(each) for each in rows]


def _column(entries: list[tuple[str, str]]) -> list[Text]:
    width = max((len(keys) for keys, _ in entries), default=0)
    return aligned([Text(Text(keys.rjust(width), colour=_KEY), f"  {use}") for keys, use in entries])


def _spelt(control: Control, most: int) -> str:
    return ", ".join(_WORDS.get(key, key) for key in control.keys[:most])


def _named(action: str) -> str:
    return action.replace("_", " ")
