"""Finish a 40-line Tetris sprint through Gymnasium: python examples/tetris_bot.py --seed 7 --record sprint.age"""

import argparse
from collections.abc import Iterator
from itertools import pairwise

import gymnasium

from age_gym import GameEnv

Cells = set[tuple[int, int]]

COLUMNS, ROWS, ENTRY_COLUMN = 10, 20, 3
BOXES = {
    "I": ".... #### .... ....",
    "J": "#.. ### ...",
    "L": "..# ### ...",
    "O": ".##. .##. .... ....",
    "S": ".## ##. ...",
    "T": ".#. ### ...",
    "Z": "##. .## ...",
}


def filled(rows: list[str]) -> Cells:
    return {(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != "."}


def landings(letter: str, stack: Cells) -> Iterator[tuple[Cells, list[str]]]:
    """Each place where the piece can be dropped, and the actions that take it there."""
    box = BOXES[letter].split()
    piece = filled(box)
    tops = [min((y for x, y in stack if x == column), default=ROWS) for column in range(COLUMNS)]
    for turns in range(1 if letter == "O" else 4):
        for left in range(-min(x for x, _ in piece), COLUMNS - max(x for x, _ in piece)):
            fall = min(tops[left + x] - 1 - y for x, y in piece)
            shifts = ["left"] * (ENTRY_COLUMN - left) + ["right"] * (left - ENTRY_COLUMN)
            yield {(left + x, fall + y) for x, y in piece}, [*["cw"] * turns, *shifts, "drop"]
        piece = {(len(box) - 1 - y, x) for x, y in piece}


def cost(piece: Cells, stack: Cells) -> float:
    """After Dellacherie: land low, and leave few holes and few edges between filled and empty cells."""
    cells = stack | piece
    rows = ["".join(".#"[(x, y) in cells] for x in range(COLUMNS)) for y in range(min(y for _, y in cells), ROWS)]
    rows = [row for row in rows if "." in row]
    columns = ["".join(row[x] for row in rows) for x in range(COLUMNS)]
    lines = [f"#{row}#" for row in rows] + [f".{column}#" for column in columns]
    edges = sum(a != b for line in lines for a, b in pairwise(line))
    holes = sum(column.lstrip(".").count(".") for column in columns)
    return edges + 4 * holes - sum(y for _, y in piece) / 4


def sprint(seed: int, recording: str | None = None) -> str:
    """Play one game, and return its outcome."""
    env = gymnasium.make("age_gym:age/tetris-v0", options={"mode": "sprint"})
    tetris = env.unwrapped
    assert isinstance(tetris, GameEnv)
    _, info = env.reset(seed=seed)
    while "outcome" not in info:
        state = tetris.report()
        stack = filled(state["field"])
        _, actions = min(landings(state["piece"], stack), key=lambda landing: cost(landing[0], stack))
        for action in actions:
            *_, info = env.step(tetris.action_names.index(action))
        while "outcome" not in info and tetris.report()["next"] == state["next"]:  # cleared lines are flashing
            *_, info = env.step(0)
    if recording:
        tetris.record(recording)
    print(*tetris.playthrough.game.result(), sep="\n")
    return str(info["outcome"])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Play a 40-line Tetris sprint.")
    parser.add_argument("--seed", type=int, default=0, help="which game to play")
    parser.add_argument("--record", metavar="FILE", help="save a recording, for `age replay`")
    arguments = parser.parse_args()
    raise SystemExit(0 if sprint(arguments.seed, arguments.record) == "win" else "The stack reached the top.")
