"""The pause, help and game-over screens: boxes laid over a frame, so that every view has them."""

from __future__ import annotations

import textwrap
from collections.abc import Mapping, Sequence
from itertools import product, zip_longest

from age_core.model.controls import ENGINE_KEYS, HELP, PAUSE, QUIT, Control
from age_core.model.frame import Frame, printable
from age_core.model.limits import PLAY_HEIGHT, PLAY_WIDTH, SCREEN_WIDTH, Point

_MOST_COLUMNS = PLAY_WIDTH - 6
_MOST_ROWS = PLAY_HEIGHT - 2


def pause_screen(frame: Frame) -> Frame:
    """A small box where it hides least, so that the player can see what they are going back to."""
    box = _box("PAUSED", [f"{PAUSE} resume  {HELP} help  {QUIT} quit"])
    width, (middle_x, middle_y) = len(box[0]), _middle(box)

    def cost(corner: Point) -> tuple[int, int]:
        x, y = corner
        hidden = sum(width - line.count(" ", x, x + width) for line in frame.lines[y : y + len(box)])
        return hidden, abs(x - middle_x) + 2 * abs(y - middle_y)

    corners = product(range(1, SCREEN_WIDTH - width), range(1, PLAY_HEIGHT + 2 - len(box)))
    return _laid_over(frame, box, "bright_yellow", min(corners, key=cost))


def help_screen(frame: Frame, title: str, about: str, controls: Mapping[str, Control]) -> Frame:
    entries = [(", ".join(control.keys), control.help or action) for action, control in controls.items()]
    entries += ENGINE_KEYS.items()
    keys_width = max(len(keys) for keys, _ in entries)
    rows = [f"{keys:>{keys_width}}  {meaning}" for keys, meaning in entries]
    summary = textwrap.wrap(about, _MOST_COLUMNS, max_lines=2)
    room = _MOST_ROWS - len(summary) - 3
    columns = [rows[start : start + room] for start in range(0, len(rows), room)]
    width = min(max(map(len, rows)), (_MOST_COLUMNS + 2) // len(columns) - 2)
    table = ["  ".join(cell[:width].ljust(width) for cell in row) for row in zip_longest(*columns, fillvalue="")]
    return boxed(frame, f"{title.upper()}: HELP", "bright_cyan", [*summary, "", *table, "", "any key goes back"])


def end_screen(frame: Frame, outcome: str | None, result: Sequence[str], standing: str) -> Frame:
    title, colour = ("YOU WIN", "bright_green") if outcome == "win" else ("GAME OVER", "bright_red")
    result = list(result[: _MOST_ROWS - 6])
    if standing:
        result += ["", standing] if result else [standing]
    keys = f"enter play again   {QUIT} quit"
    return boxed(frame, title, colour, [*result, "", keys] if result else [keys])


def rank_in_words(rank: tuple[int, int] | None) -> str:
    if rank is None:
        return ""
    place, rivals = rank
    return f"Rank {place} of {rivals}" + (": a new best!" if place == 1 < rivals else "")


def blanked(frame: Frame) -> Frame:
    """`frame` with nothing in its play area."""
    rows = len(frame.play_area)
    line, plain = f"|{'':{len(frame.lines[0]) - 2}}|", (None,) * len(frame.lines[0])
    lines = (frame.lines[0], *[line] * rows, *frame.lines[rows + 1 :])
    return Frame(lines, (frame.colours[0], *[plain] * rows, *frame.colours[rows + 1 :]), frame.said)


def boxed(frame: Frame, title: str, colour: str, body: Sequence[str]) -> Frame:
    """`frame` with a titled box in the middle of its play area."""
    box = _box(title, ["", *body, ""] if len(body) <= _MOST_ROWS - 2 else body)
    return _laid_over(frame, box, colour, _middle(box))


def _box(title: str, body: Sequence[str]) -> list[str]:
    title = f" {printable(title)[: _MOST_COLUMNS - 2]} "
    body = [printable(line)[:_MOST_COLUMNS] for line in body]
    width = max(len(title), *map(len, body)) + 4
    return [f"+{title:-^{width}}+", *(f"|{line:^{width}}|" for line in body), f"+{'':-^{width}}+"]


def _middle(box: Sequence[str]) -> Point:
    return (SCREEN_WIDTH - len(box[0])) // 2, 1 + (PLAY_HEIGHT - len(box)) // 2


def _laid_over(frame: Frame, box: Sequence[str], colour: str, corner: Point) -> Frame:
    (left, top), width = corner, len(box[0]) - 2
    right = left + width + 2
    lines, colours = list(frame.lines), list(frame.colours)
    for y, row in enumerate(box, top):
        inside = colour if y in (top, top + len(box) - 1) else None
        lines[y] = lines[y][:left] + row + lines[y][right:]
        colours[y] = (*colours[y][:left], colour, *[inside] * width, colour, *colours[y][right:])
    return Frame(tuple(lines), tuple(colours))


def with_top_edge(frame: Frame, text: str) -> Frame:
    """`frame` with some words set into the top of its border."""
    edge = f"+- {printable(text)[:_MOST_COLUMNS]} ".ljust(SCREEN_WIDTH - 1, "-") + "+"
    return Frame((edge, *frame.lines[1:]), frame.colours, frame.said)


def with_notice(frame: Frame, text: str) -> Frame:
    """`frame` with a line from the engine: on the last status line if the game leaves that free."""
    if not text:
        return frame
    if frame.lines[-1].strip():
        return with_top_edge(frame, text)
    return Frame((*frame.lines[:-1], printable(text)[:SCREEN_WIDTH].ljust(SCREEN_WIDTH)), frame.colours, frame.said)
