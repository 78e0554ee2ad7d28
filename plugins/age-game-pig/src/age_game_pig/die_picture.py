"""The large die."""

from age_core import Shape
from age_game_pig.rules import Die
from age_game_pig.sheet import Sheet

_BODY = (".---------------.", *["|               |"] * 7, "'---------------'")
_PIPS = {1: "...|.o.|...", 2: "..o|...|o..", 3: "..o|.o.|o..", 4: "o.o|...|o.o", 5: "o.o|.o.|o.o", 6: "o.o|o.o|o.o"}
_PIG = (
    r"  |\_______/|  ",
    r"  /  o   o  \  ",
    r" |   .---.   | ",
    r" |  ( o o )  | ",
    r"  \  '---'  /  ",
    "   '-------'",
)


def die_picture(die: Die) -> Shape:
    """It tumbles to the other side at each roll, so that the same number twice is seen as two rolls."""
    sheet = Sheet(23, 9)
    went_right = die.rolls % 2 == 1
    left = 4 if went_right else 2
    colour = {None: "black on bright_magenta", 1: "bright_white on red"}.get(die.face, "black on bright_white")
    for y, line in enumerate(_BODY):
        sheet.write(left, y, line, colour)
    if die.face is None:
        for y, line in enumerate(_PIG, 1):
            sheet.write(left + 1, y, line, colour)
        sheet.write(left + 6, 7, "P I G", colour)
        return sheet.shape()
    pip_colour = "bright_white on bright_white" if die.face == 1 else "black on black"
    for row, marks in enumerate(_PIPS[die.face].split("|")):
        y = 2 + 2 * row
        sheet.write(1 if went_right else 20, y, "==" if row == 1 else "--", "grey")
        for column, mark in enumerate(marks):
            if mark == "o":
                sheet.write(left + 3 + 4 * column, y, "(@)", pip_colour)
    return sheet.shape()
