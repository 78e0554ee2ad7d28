"""Shapes, and changes of form."""

from age_core import COLOURS, Blueprint, Board, art, bitmap, char, movement, rect
from age_game_showcase.scene import scene
from age_game_showcase.signs import sign


@scene("A character, a rectangle or a bitmap. A bitmap's gaps are transparent.")
def shapes(board: Board) -> None:
    ring = [(x, y, "O") for x in range(-4, 5) for y in range(-2, 3) if abs(x) + 2 * abs(y) == 4]
    invader = r"""
         \     /
         /#####\
        ##O###O##
        # #   # #
    """
    samples = {
        "char": (char("@", colour="bright_yellow"), (9, 4)),
        "rect": (rect(10, 4, "#", colour="bright_red"), (22, 4)),
        "bitmap": (bitmap(ring, colour="bright_magenta"), (47, 6)),
        "art: a drawn bitmap": (art(invader, colour="bright_green", colours={"O": "bright_white"}), (62, 4)),
    }
    for name, (shape, at) in samples.items():
        board.add(Blueprint("sample", shape, height=1, moves=[movement("straight", dy=1)]), at)
        sign(board, name, (round(board.entities[-1].centre[0]) - len(name) // 2, 1))
    board.add(Blueprint("backdrop", rect(78, 6, ":", colour="blue")), (0, 9))
    for y in (2, 18):
        board.add(Blueprint("wall", rect(78, 1, "-", colour="grey"), height=1), (0, y))
    board.collide("sample", "wall", "bounce")
    for index, colour in enumerate(COLOURS[1:]):
        board.add(Blueprint("backdrop", rect(4, 1, "=", colour=f"black on {colour}")), (7 + 4 * index, 19))


@scene("One movement goes round a list of forms: blink, rotate, grow or morph.")
def cycle(board: Board) -> None:
    spokes = [(2, 0, "-"), (1, 1, "\\"), (0, 1, "|"), (-1, 1, "/")]
    boxes = [[(x, y, "#") for x in range(-2 * r, 2 * r + 1) for y in range(-r, r + 1)] for r in (0, 1, 2, 3, 2, 1)]
    bird = ["\n\n\n   .-.\n  (   )\n   `-'", "\n\n\n   .^.\n  (/\\/)\n   `-'", "\n\n\n  (o.o)\n  (/\\/)\n   `-'"]
    bird += ["\n\n\\ (o.o) /\n \\( v )/\n   ^ ^", "\n\n  (o.o)\n /( v )\\\n/  ^ ^  \\"]
    animations = {
        "blinking": [rect(7, 3, "*", colour="bright_yellow on red"), rect(7, 3, ".", colour="grey")],
        "rotating": [bitmap([(i * x, i * y, c) for i in range(-3, 4)], colour="bright_cyan") for x, y, c in spokes],
        "growing": [bitmap(box, colour="bright_green") for box in boxes],
        "morphing": [art(" " + form, colour="bright_magenta") for form in bird],
    }
    for column, (name, at) in enumerate(zip(animations, [(7, 9), (29, 10), (48, 10), (63, 6)], strict=True)):
        forms = animations[name]
        board.add(Blueprint(name, forms[0], moves=[movement("cycle", forms=forms)]), at)
        sign(board, name, (7 + 19 * column, 4))


@scene("A form that does not fit must wait, unless a kick moves it clear.", ticks=12)
def kicks(board: Board) -> None:
    forms = [rect(2, 5, "#", colour="bright_cyan"), rect(10, 1, "#", colour="bright_cyan")]
    for x, words, offsets in ((6, "no kicks: stuck", [(0, 0)]), (44, "kicks=[(0, 0), (-8, 0)]", [(0, 0), (-8, 0)])):
        board.add(
            Blueprint("bar", forms[0], moves=[movement("cycle", forms=forms, every=2, kicks=offsets)]), (x + 20, 8)
        )
        board.add(Blueprint("wall", rect(2, 9, "%", colour="orange")), (x + 22, 6))
        sign(board, words, (x + 2, 3))
    board.collide("bar", "wall", "block")
