"""What the pause, help and game-over screens say. They are frames, so that every view has them."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from itertools import zip_longest

from age_core.drawing.frame import Frame
from age_core.engine.input.controls import ENGINE_KEYS
from age_core.engine.input.players import Player
from age_core.session.keymap import Keymap
from age_core.session.overlays import MOST_COLUMNS, MOST_ROWS, boxed, boxed_aside, with_top_edge


def pause_screen(frame: Frame, keymap: Keymap, *, rewinds: bool, muted: bool) -> Frame:
    resume = next(iter(keymap.keys_for("pause")), "enter")
    keys = f"{resume} resume  {keymap.first_key('help')} help  {keymap.first_key('quit')} quit" + "  r rewind" * rewinds
    return boxed_aside(frame, "PAUSED", "bright_yellow", [keys, f"{keymap.first_key('mute')} {'un' * muted}mute"])


def help_screen(frame: Frame, title: str, about: str, keymap: Keymap) -> Frame:
    rows = _players_keys(keymap) if any(player.keys for player in keymap.players) else _keys(keymap)
    summary = textwrap.wrap(about, MOST_COLUMNS, max_lines=2)
    room = MOST_ROWS - len(summary) - 3
    columns = [rows[start : start + room] for start in range(0, len(rows), room)]
    width = min(max(map(len, rows)), (MOST_COLUMNS + 2) // len(columns) - 2)
    table = ["  ".join(cell[:width].ljust(width) for cell in row) for row in zip_longest(*columns, fillvalue="")]
    return boxed(frame, f"{title.upper()}: HELP", "bright_cyan", [*summary, "", *table, "", "any key goes back"])


def engine_keys(keymap: Keymap) -> list[tuple[str, str]]:
    """How to give each of the engine's commands in play, and its name."""
    pause = next(iter(keymap.keys_for("pause")), "")
    return [
        (next(iter(keymap.keys_for(command)), f"{pause}, then {keymap.first_key(command)}"), command)
        for command in ("mute", *ENGINE_KEYS)
    ]


def advice_on_keys(keymap: Keymap, *, takes_turns: bool) -> str:
    """What a player should know at the start, if the keys are not the usual ones."""
    help_keys = engine_keys(keymap)[-1][0]
    served = {player for player, _ in keymap.shared.values()}
    left_out = [player for player in keymap.players if not player.is_computer and player.number not in served]
    if left_out and served and not takes_turns:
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
    """List the keys in a column for each person; or, if there are too many people for that, in a line for each."""
    people = [player for player in keymap.players if not player.is_computer]
    meanings = {action: control.help or action for action, control in keymap.controls.items()}
    table = [["", *(player.name for player in people)]]
    table += [
        [meanings[action], *(" ".join(keymap.keys_of(player.number, action)) for player in people)]
        for action in meanings
    ]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    rows = ["   ".join(map(str.ljust, row, widths)) for row in table]
    if len(rows[0]) > MOST_COLUMNS:
        rows = [f"Keys for {', '.join(meanings)}:"]
        rows += [f"{name}: {', '.join(keys)}" for name, *keys in list(zip(*table, strict=True))[1:]]
    return [*rows, "", "   ".join(f"{keys} {command}" for keys, command in engine_keys(keymap))]


def verdict(outcome: str | None, winner: int | None, players: Sequence[Player]) -> str:
    """How a game ended, in a word or two."""
    if outcome == "tie":
        return "A tie"
    if winner is not None and winner <= len(players) > 1:
        is_the_one_person = [player.number for player in players if not player.is_computer] == [winner]
        return "You win" if is_the_one_person else f"{players[winner - 1].name} wins"
    return "You win" if outcome == "win" else "Game over"


def end_screen(
    frame: Frame, outcome: str | None, title: str, result: Sequence[str], standing: str, keymap: Keymap
) -> Frame:
    colour = {"win": "bright_green", "tie": "bright_yellow"}.get(str(outcome), "bright_red")
    result = list(result[: MOST_ROWS - 6])
    if standing:
        result += ["", standing] if result else [standing]
    keys = f"enter play again   tab hide   {keymap.first_key('quit')} quit"
    return boxed(frame, title.upper(), colour, [*result, "", keys] if result else [keys])


def end_caption(frame: Frame, title: str, keymap: Keymap) -> Frame:
    """The end with its box put away, so that the board can be seen."""
    return with_top_edge(
        frame, f"{title.upper()[:26]}   enter play again   tab results   {keymap.first_key('quit')} quit"
    )


def rank_in_words(rank: tuple[int, int] | None) -> str:
    if rank is None:
        return ""
    place, rivals = rank
    return f"Rank {place} of {rivals}" + (": a new best!" if place == 1 < rivals else "")
