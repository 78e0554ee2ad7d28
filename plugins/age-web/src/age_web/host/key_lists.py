"""A player's keys, in words."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import zip_longest

from age_core import Control
from age_web.host.boxes import MOST_COLUMNS, Line, aligned, width_of

_KEY = "bright_yellow"
_MOST_ROWS = 8
_ARROWS = ("left", "right", "up", "down")
_GAP = ("   ", None)
_WORDS = {"text": "a-z", "rightclick": "right-click"}


def key_row(uses: Mapping[str, str]) -> Line:
    return tuple(span for key, use in uses.items() for span in (_GAP, (key, _KEY), (f" {use}", None)))[1:]


def key_table(controls: Mapping[str, Control]) -> list[Line]:
    """An action to a row, with its help. If there are many they are in columns, with only their names."""
    entries = [(_spelt(each, 3), (each.help or _named(action))[:48]) for action, each in controls.items()]
    if len(entries) <= _MOST_ROWS:
        return _column(entries)
    entries = [(_spelt(each, 1), _named(action)[:14]) for action, each in controls.items()]
    columns = [_column(entries[start : start + _MOST_ROWS]) for start in range(0, len(entries), _MOST_ROWS)]
    while sum(width_of(each[0]) + width_of((_GAP,)) for each in columns) > MOST_COLUMNS:
        columns.pop()
    rows = zip_longest(*columns, fillvalue=())
    return aligned([tuple(span for cell in row for span in (_GAP, *cell))[1:] for row in rows])


def key_rows(controls: Mapping[str, Control], width: int) -> list[Line]:
    """As briefly as can be, for status lines."""
    rows: list[dict[str, str]] = [{}]
    arrows = [action for action, each in controls.items() if each.keys[0] == action and action in _ARROWS]
    uses = {"/".join(arrows): "move"} if arrows else {}
    for action, control in controls.items():
        if action not in arrows:
            uses[_spelt(control, 1)] = control.help if control.help and len(control.help) <= 20 else _named(action)
    for key, use in uses.items():
        if rows[-1] and width_of(key_row({**rows[-1], key: use})) > width:
            rows.append({})
        rows[-1][key] = use
    return [key_row(each) for each in rows]


def _column(entries: list[tuple[str, str]]) -> list[Line]:
    width = max((len(keys) for keys, _ in entries), default=0)
    return aligned([((keys.rjust(width), _KEY), (f"  {use}", None)) for keys, use in entries])


def _spelt(control: Control, most: int) -> str:
    return ", ".join(_WORDS.get(key, key) for key in control.keys[:most])


def _named(action: str) -> str:
    return action.replace("_", " ")
