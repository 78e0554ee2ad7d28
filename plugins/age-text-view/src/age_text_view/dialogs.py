"""Answers to a menu, a question or a message. Any line is one, so the view's own words start with a slash."""

from __future__ import annotations

from collections.abc import Mapping

from age_core import Control, Input
from age_text_view.answers import as_text

_LINE, _ESCAPE = "ui.line", "ui.escape"


def is_dialog(controls: Mapping[str, Control]) -> bool:
    return _LINE in controls


def dialog_hint(question: str, controls: Mapping[str, Control], *, is_first: bool) -> str:
    """The dialog says how to answer it, so this adds only what it cannot know."""
    # Escape closes a message too, but there it is no other choice.
    can_go_back = _ESCAPE in controls and not question.endswith("Press Enter.")
    ways = ["/back to cancel"] * can_go_back + ["/quit to leave"] * is_first
    return f" [{', '.join(ways)}]" if ways else ""


def dialog_answer(line: str, controls: Mapping[str, Control]) -> str | Input | None:
    """None is to quit. Raises `WrongAnswer`."""
    commands: dict[str, str | None] = {"/quit": None, **({"/back": _ESCAPE} if _ESCAPE in controls else {})}
    word = line.strip().lower()
    if word in commands:
        return commands[word]
    return as_text(_LINE, line[1:] if line.startswith("//") and "/" + word.lstrip("/") in commands else line)
