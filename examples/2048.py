"""2048, whose tiles slide and pop: age play examples/2048.py"""

import age_fx as fx
import age_ui as ui
from age_art import big
from age_core import Board, Control, Event, Game, Text, label
from age_sound import COIN, LOSE, STEP, WIN

Square = tuple[int, int]
ROWS = [[(x, y) for x in range(4)] for y in range(4)]
COLUMNS = [[(x, y) for y in range(4)] for x in range(4)]
# For each way, the lines of squares, each from the side that the tiles go to.
LINES = {"left": ROWS, "right": [row[::-1] for row in ROWS], "up": COLUMNS, "down": [line[::-1] for line in COLUMNS]}
PAPERS = "#343c54 #d8e4f0 #a8d0f0 #70c8e0 #58d0a8 #98d860 #e8d850 #f8b040 #f88850 #f87088 #d880f0 #ffffff"
TILES = {
    value: label(f"{'':8}\n{value or '·':^8}\n{'':8}", colour=f"#101828 on {paper}")
    for value, paper in zip([0, *(2**power for power in range(1, 12))], PAPERS.split(), strict=True)
}
SLIDE = 0.12  # This is how many seconds the tiles take to slide.


class TwentyFortyEight(Game):
    """Slide the tiles. Two of a kind join, and 2048 wins."""

    tick = None
    score: float = 0
    controls = {way: Control(way, key) for way, key in zip(LINES, "adws", strict=True)}
    controls["undo"] = Control("u", undoes=True)

    def setup(self, board: Board) -> None:
        self.board, self.values = board, dict[Square, int]()
        board.on_draw(lambda screen: screen.fill(18, 1, 42, 17, " ", "white on #1c2236"))
        self.grid = ui.Grid(
            board, (20, 2), (4, 4), lambda at: TILES[self.values.get(at, 0)], square=(8, 3), gap=(2, 1), cursor=None
        )
        board.set_panels({"tiles": (18, 1, 42, 17)})
        board.key_lines = (1,)
        for way in LINES:
            board.on_action(way, self.move)
        name = big("2048", gradient=["#70c8e0", "#e8d850", "#f87088"], across=True, scale=2)
        ui.title(board, name, {"Play": self.begin, "Quit": board.quit}, text="Slide the tiles. Two of a kind join.")

    def begin(self) -> None:
        self.add_tile(delay=0.3)
        self.add_tile(delay=0.4)
        self.board.cue(fx.wipe("down", seconds=0.3))

    def add_tile(self, delay: float) -> None:
        square = self.board.random.choice([square for square in self.grid.squares if square not in self.values])
        self.values[square] = value = 4 if self.board.random.random() < 0.1 else 2
        self.board.cue(fx.pop(TILES[value], self.grid.cell_of(square), over=TILES[0], delay=delay))

    def move(self, event: Event) -> None:
        board, cell_of, (values, moves, joined) = self.board, self.grid.cell_of, slid(self.values, event.name)
        if values == self.values:
            board.skip_undo()
            return
        for start, end in moves.items():
            board.cue(fx.slide(TILES[self.values[start]], cell_of(start), cell_of(end), over=TILES[0], seconds=SLIDE))
        for square in joined:
            board.cue(fx.pop(TILES[values[square]], cell_of(square), seconds=0.1, delay=SLIDE))
        if points := sum(values[square] for square in joined):
            board.cue(fx.rising_text(f"+{points}", (66, 10), delay=SLIDE))
        self.values, self.score = values, self.score + points
        self.add_tile(delay=SLIDE)
        if 2048 in values.values():
            board.cue(fx.burst((39, 9), count=200, radius=36, colours=PAPERS.split()[:1:-1], fall=4, seconds=1.6))
            board.win()
        elif all(slid(values, way)[0] == values for way in LINES):
            board.cue(fx.shake(delay=0.3))
            board.lose()
        board.cue({"win": WIN, "loss": LOSE}.get(board.outcome or "", COIN if joined else STEP))

    def status(self) -> list[str | Text]:
        return [Text("Score ", Text(self.score, colour="bright_yellow")), "Arrows or WASD slide. U takes a move back."]

    def prompt(self) -> str:
        return f"{self.grid.prompt()}\nWhich way?"


def slid(before: dict[Square, int], way: str) -> tuple[dict[Square, int], dict[Square, Square], list[Square]]:
    """The tiles after a move; where each has gone; and the squares on which two have joined."""
    after, moves, joined = dict[Square, int](), dict[Square, Square](), list[Square]()
    for line in LINES[way]:
        free, end = iter(line), None
        for start in filter(before.__contains__, line):
            if end and after[end] == before[start] and end not in joined:
                joined.append(end)
            else:
                end = next(free)
            after[end], moves[start] = after.get(end, 0) + before[start], end
    return after, moves, joined
