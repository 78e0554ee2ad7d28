"""The pause, help and game-over screens: boxes laid over a frame, so that every view has them."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from itertools import product, zip_longest

from age_core.model.controls import ENGINE_KEYS
from age_core.model.frame import Frame, printable
from age_core.model.limits import PLAY_HEIGHT, PLAY_WIDTH, SCREEN_WIDTH, Point
from age_core.model.players import Player
from age_core.session.keymap import Keymap

_MOST_COLUMNS = PLAY_WIDTH - 6
_MOST_ROWS = PLAY_HEIGHT - 2


def pause_screen(frame: Frame, keymap: Keymap) -> Frame:
    """A small box where it hides least, so that the player can see what they are going back to."""
    resume = next(iter(keymap.keys_for("pause")), "enter")
    box = _box("PAUSED", [f"{resume} resume  {keymap.first_key('help')} help  {keymap.first_key('quit')} quit"])
    width, (middle_x, middle_y) = len(box[0]), _middle(box)

    def cost(corner: Point) -> tuple[int, int]:
        x, y = corner
        hidden = sum(width - line.count(" ", x, x + width) for line in frame.lines[y : y + len(box)])
        return hidden, abs(x - middle_x) + 2 * abs(y - middle_y)

    corners = product(range(1, SCREEN_WIDTH - width), range(1, PLAY_HEIGHT + 2 - len(box)))
    return _laid_over(frame, box, "bright_yellow", min(corners, key=cost))


def help_screen(frame: Frame, title: str, about: str, keymap: Keymap) -> Frame:
    rows = _players_keys(keymap) if any(each.keys for each in keymap.players) else _keys(keymap)
    summary = textwrap.wrap(about, _MOST_COLUMNS, max_lines=2)
    room = _MOST_ROWS - len(summary) - 3
    columns = [rows[start : start + room] for start in range(0, len(rows), room)]
    width = min(max(map(len, rows)), (_MOST_COLUMNS + 2) // len(columns) - 2)
    table = ["  ".join(cell[:width].ljust(width) for cell in row) for row in zip_longest(*columns, fillvalue="")]
    return boxed(frame, f"{title.upper()}: HELP", "bright_cyan", [*summary, "", *table, "", "any key goes back"])


def engine_keys(keymap: Keymap) -> list[tuple[str, str]]:
    """How to give each of the engine's commands in play, and its name."""
    pause = next(iter(keymap.keys_for("pause")), "")
    return [
        (next(iter(keymap.keys_for(command)), f"{pause}, then {keymap.first_key(command)}"), command)
        for command in ENGINE_KEYS
    ]


def advice_on_keys(keymap: Keymap, *, takes_turns: bool) -> str:
    """What a player should know at the start, if the keys are not the usual ones."""
    help_keys = engine_keys(keymap)[-1][0]
    served = {player for player, _ in keymap.shared.values()}
    if (
        not takes_turns
        and (left_out := [each for each in keymap.players if not each.is_computer and each.number not in served][:1])
        and served
    ):
        return f"{left_out[0].name} has no keys on this keyboard: the settings can give some"
    if keymap.is_customised:
        return f"Your own keys are in force: {help_keys} shows them"
    if keymap.keys_for("quit") and keymap.keys_for("pause")[:1] == [keymap.first_key("pause")]:
        return ""
    return f"{next(iter(keymap.keys_for('pause')), 'No key')} pauses, and offers help and quit"


def _keys(keymap: Keymap) -> list[str]:
    entries = [(", ".join(control.keys), control.help or action) for action, control in keymap.controls.items()]
    entries += engine_keys(keymap)
    width = max(len(keys) for keys, _ in entries)
    return [f"{keys:>{width}}  {meaning}" for keys, meaning in entries]


def _players_keys(keymap: Keymap) -> list[str]:
    """A column for each person. If they are too many for that, a line each."""
    people = [each for each in keymap.players if not each.is_computer]
    meanings = {action: control.help or action for action, control in keymap.controls.items()}
    table = [["", *(each.name for each in people)]]
    table += [
        [meanings[action], *(" ".join(keymap.keys_of(each.number, action)) for each in people)] for action in meanings
    ]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    rows = ["   ".join(map(str.ljust, row, widths)) for row in table]
    if len(rows[0]) > _MOST_COLUMNS:
        rows = [f"Keys for {', '.join(meanings)}:"]
        rows += [f"{name}: {', '.join(keys)}" for name, *keys in list(zip(*table, strict=True))[1:]]
    return [*rows, "", "   ".join(f"{keys} {command}" for keys, command in engine_keys(keymap))]


def verdict(outcome: str | None, winner: int | None, players: Sequence[Player]) -> str:
    """How a game ended, in a word or two."""
    if outcome == "tie":
        return "A tie"
    if winner is not None and winner <= len(players) > 1:
        is_the_one_person = [each.number for each in players if not each.is_computer] == [winner]
        return "You win" if is_the_one_person else f"{players[winner - 1].name} wins"
    return "You win" if outcome == "win" else "Game over"


def end_screen(
    frame: Frame, outcome: str | None, title: str, result: Sequence[str], standing: str, keymap: Keymap
) -> Frame:
    colour = {"win": "bright_green", "tie": "bright_yellow"}.get(str(outcome), "bright_red")
    result = list(result[: _MOST_ROWS - 6])
    if standing:
        result += ["", standing] if result else [standing]
    keys = f"enter play again   {keymap.first_key('quit')} quit"
    return boxed(frame, title.upper(), colour, [*result, "", keys] if result else [keys])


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
