"""Four in a row, against a bot that knows nothing of the game: age play examples/four.py"""

from dataclasses import dataclass

import age_fx as fx
import age_ui as ui
from age_core import Board, Control, Game, Input, Shape, Text, bitmap, label, option
from age_sound import LOSE, THUD, WIN


def disc(ink: str, mark: str) -> Shape:
    middle = bitmap((x, 1, letter, f"#503010 on {ink}") for x, letter in enumerate(f"{mark:^6}"))
    return label("▄████▄\n██████\n ▀▀▀▀ ", colour=f"{ink} on #2050c0").overlaid(middle)


INKS = "#0c1430", "#ffd030", "#f85050", "#ffffff"  # These are for a hole, each player's discs, and the winning line.
DISCS = [disc(ink, mark) for ink, mark in zip(INKS, ["", "()", "><", "**"], strict=True)]
DROPS = [Input("choose", at=(11 + 8 * column, 1)) for column in range(7)]
HOLES, WAYS = [(x, y) for x in range(7) for y in range(6)], [(1, 0), (0, 1), (1, 1), (1, -1)]
RUNS = [tuple((x + dx * i, y + dy * i) for i in range(4)) for x, y in HOLES for dx, dy in WAYS]
LINES = {hole: tuple(run for run in RUNS if hole in run and run[3] in HOLES) for hole in HOLES}


@dataclass(frozen=True)
class Options:
    effort: int = option(600, "the rival's playouts for each move, or 0 for two people", low=0, high=100_000)

    menu_presets = {"Easy": {"effort": 25}, "Fair": {"effort": 600}, "Hard": {"effort": 3000}}


class Four(Game):
    """Drop your discs, and be the first with four in a row."""

    tick, pace, options = None, 0.6, Options()
    controls = {**ui.Grid.CONTROLS, "undo": Control("u", undoes=True)}

    def setup(self, board: Board) -> None:
        self.board, self.discs = board, dict[tuple[int, int], int]()
        board.set_panels({"holes": (10, 0, 58, 20)})
        board.turn, board.key_lines = board.add_player("Yellow"), (1,)
        board.add_player("Red", bot=f"search:effort={self.options.effort}" if self.options.effort else "")
        board.on_draw(lambda screen: screen.fill(10, 0, 58, 20, " ", "white on #2050c0"))
        self.holes = ui.Grid(board, (12, 1), (7, 6), self.look, square=(6, 3), gap=(2, 0), cursor=None)
        ui.Grid(board, (11, 0), (7, 1), lambda _: None, square=(8, 20), cursor=(3, 0)).on("choose", self.drop)

    def look(self, hole: tuple[int, int]) -> Shape:
        return DISCS[self.discs.get(hole, 0)]

    def open_moves(self) -> list[Input]:
        return [drop for column, drop in enumerate(DROPS) if (column, 0) not in self.discs]

    def drop(self, square: tuple[int, int]) -> None:
        board, discs, me, x = self.board, self.discs, self.board.turn or 1, square[0]
        if (y := 5 - sum((x, row) in discs for row in range(6))) < 0:
            board.skip_undo()
            return
        discs[x, y], start, end = me, self.holes.cell_of((x, -1)), self.holes.cell_of((x, y))
        board.cue(fx.slide(DISCS[me], start, end, over=DISCS[0], easing="bounce", seconds=0.25 + 0.06 * y))
        if won := [line for line in LINES[x, y] if all(discs.get(hole) == me for hole in line)]:
            discs.update({hole: 3 for line in won for hole in line})
            board.cue(fx.burst((end[0] + 3, end[1] + 1), count=90, radius=24, fall=5, seconds=1.2, delay=0.5))
            board.win(player=me)
        elif len(discs) == 42:
            board.tie()
        board.cue(THUD if not won else LOSE if board.players[me - 1].bot else WIN)
        board.turn = me if won else 3 - me

    def status(self) -> list[str | Text]:
        me, news = self.board.turn or 1, {None: "to play", "win": "wins"}.get(self.board.outcome)
        headline = Text(f"{self.board.name_of(me)} {news}", colour=INKS[me]) if news else "The board is full"
        return [headline, "Click a column, or choose it with the arrows and space. U takes a move back."]

    def prompt(self) -> str:
        rows = (" ".join(".YR*"[self.discs.get((x, y), 0)] for x in range(7)) for y in range(6))
        return "\n".join(["A B C D E F G", *rows, "Which column?"])
