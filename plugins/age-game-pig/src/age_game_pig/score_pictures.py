"""The turn total, the last few moves and the players' bars."""

from collections.abc import Sequence

from age_core import Shape
from age_game_pig.rules import Match, Move
from age_game_pig.sheet import Sheet

MOVES_SHOWN = 7

_HUES = ("cyan", "magenta", "green", "orange", "bright_blue", "white")
_AT_RISK = "bright_yellow"
_DIGITS = (
    "###  #  ### ### # # ### ### ### ### ###",
    "# # ##    #   # # # #   #     # # # # #",
    "# #  #  ### ### ### ### ###   # ### ###",
    "# #  #  #     #   #   # # #   # # #   #",
    "### ### ### ###   # ### ###   # ### ###",
)
_TURN_WIDTH, _MOVES_WIDTH = 24, 25
_BAR_LEFT, _BAR_LENGTH = 14, 50
_BAR_ROWS = {2: (3, 4), 3: (2, 3), 4: (1, 2), 5: (1, 1), 6: (1, 1)}  # by players: a bar's thickness, and the pitch


def turn_picture(match: Match) -> Shape:
    sheet, player, hue = Sheet(_TURN_WIDTH, 9), match.player, _HUES[match.current]
    if match.winner is None:
        heading, number, ink = f"{player.name}'s turn", match.turn_total, _AT_RISK if match.turn_total else "grey"
        caption = "+".join(map(str, match.turn_rolls)) or "turn total"
    else:
        heading, number, ink, caption = f"{player.name} wins!", player.score, hue, "final score"
    if len(caption) > _TURN_WIDTH:
        caption = "..." + caption[4 - _TURN_WIDTH :]
    sheet.write(0, 0, heading.center(_TURN_WIDTH), f"black on {hue}")
    left = (_TURN_WIDTH + 2 - 8 * len(str(number))) // 2
    for place, digit in enumerate(map(int, str(number))):
        for y, row in enumerate(_DIGITS, 2):
            for x, mark in enumerate(row[4 * digit : 4 * digit + 3]):
                if mark == "#":
                    sheet.write(left + 8 * place + 2 * x, y, "##", f"{ink} on {ink}")
    sheet.write(0, 8, caption.center(_TURN_WIDTH), ink)
    return sheet.shape()


def moves_picture(match: Match, moves: Sequence[Move]) -> Shape:
    sheet = Sheet(_MOVES_WIDTH, 2 + MOVES_SHOWN)
    sheet.write(0, 0, (" LAST MOVES " if moves else " HOW TO PLAY ").center(_MOVES_WIDTH, "-"), "grey")
    if not moves:
        rules = ["Roll 2 to 6: it adds up.", "Roll a 1: it is all lost.", "Hold: it is banked.", ""]
        for y, line in enumerate([*rules, f"First to bank {match.goal} wins."], 2):
            sheet.write(0, y, line)
    for y, move in enumerate(moves, 2):
        words, colour = {
            "roll": (f"rolls {move.points}", None),
            "bust": (f"1! loses {move.points or 'turn'}", "bright_red"),
            "hold": (f"banks {move.points}", "bright_green"),
        }[move.kind]
        sheet.write(0, y, match.players[move.seat].name[:10], _HUES[move.seat])
        sheet.write(11, y, words, colour)
    return sheet.shape()


def bars_picture(match: Match) -> Shape:
    sheet = Sheet(76, 9)
    sheet.write(_BAR_LEFT, 0, "# banked", "grey")
    sheet.write(_BAR_LEFT + 10, 0, "+ at risk", "grey")
    sheet.write(_BAR_LEFT + _BAR_LENGTH - 9, 0, f"goal {match.goal}".rjust(10), "grey")
    thickness, pitch = _BAR_ROWS[len(match.players)]
    for seat, player in enumerate(match.players):
        hue, playing, top = _HUES[seat], seat == match.current, 1 + seat * pitch
        at_risk = match.turn_total if playing else 0
        banked, reach = _length(player.score, match.goal), _length(player.score + at_risk, match.goal)
        if at_risk and reach == banked:  # however little is at risk, it shows
            banked, reach = (banked - 1, reach) if banked > 1 else (banked, reach + 1)
        for y in range(top, top + thickness):
            sheet.write(_BAR_LEFT - 1, y, f"|{'.' * _BAR_LENGTH}|", "grey")
            sheet.write(_BAR_LEFT, y, "+" * reach, f"black on {_AT_RISK}")
            sheet.write(_BAR_LEFT, y, "#" * banked, f"{hue} on {hue}" if pitch > 1 else f"black on {hue}")
        middle = top + (thickness - 1) // 2
        sheet.write(0, middle, f"{'>' if playing else ' '} {player.name[: _BAR_LEFT - 3]}", hue)
        sheet.write(_BAR_LEFT + _BAR_LENGTH + 2, middle, f"{player.score:>4}", hue)
        if at_risk:
            sheet.write(_BAR_LEFT + _BAR_LENGTH + 7, middle, f"+{at_risk}", _AT_RISK)
    return sheet.shape()


def beside_a_score(match: Match, seat: int) -> tuple[int, int]:
    """Where the bars' picture shows what a player has at risk."""
    thickness, pitch = _BAR_ROWS[len(match.players)]
    return _BAR_LEFT + _BAR_LENGTH + 8, 1 + seat * pitch + (thickness - 1) // 2


def _length(points: int, goal: int) -> int:
    """Any points at all show, and only the goal fills the bar."""
    return min(_BAR_LENGTH, max(points * _BAR_LENGTH // goal, 1)) if points else 0
