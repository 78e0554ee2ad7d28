"""Minesweeper, by mouse or by keys: age play examples/mines.py"""

from age_core import Board, Control, Event, Game, Screen, Text

Square = tuple[int, int]
WIDTH, HEIGHT, MINES = 18, 16, 42
LEFT, TOP = 12, 2  # of the field. A square is three cells wide, to leave room for the cursor's brackets
FIELD = [(x, y) for y in range(HEIGHT) for x in range(WIDTH)]
NEAR = {(x, y): {(i, j) for i, j in FIELD if max(abs(i - x), abs(j - y)) == 1} for x, y in FIELD}
WAYS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
INKS = ["black", "#1030c0", "#007020", "#c00000", "#700090", "#803000", "#006878", "black", "black"]


class Mines(Game):
    """Open every square that has no mine. A number counts the mines that touch it."""

    tick = None
    score: float = 0
    controls = {way: Control(way, key) for way, key in zip(WAYS, "adws", strict=True)} | {
        "dig": Control("click", "space", "enter", help="dig; or dig round a number that has all its flags"),
        "flag": Control("rightclick", "f", help="plant a flag, or pull it up"),
    }

    def setup(self, board: Board) -> None:
        self.board, self.cursor, self.digs = board, (WIDTH // 2, HEIGHT // 2), 0
        self.mines, self.flags, self.open = set[Square](), set[Square](), set[Square]()
        for action in self.controls:
            board.on_action(action, self.act)
        board.on_draw(self.paint)
        board.set_panels({"field": (LEFT, TOP, 3 * WIDTH, HEIGHT)})
        board.key_lines = (1,)

    def act(self, event: Event) -> None:
        dx, dy = WAYS.get(event.name, (0, 0))
        x, y = ((event.at[0] - LEFT) // 3, event.at[1] - TOP) if event.at else self.cursor
        if (x + dx, y + dy) in NEAR:
            self.cursor = square = x + dx, y + dy
            if event.name == "flag" and square not in self.open:
                self.flags ^= {square}
            elif event.name == "dig" and square not in self.flags:
                self.dig(square)

    def dig(self, square: Square) -> None:
        if not self.mines:  # laid only now, so that the first dig opens a clearing
            self.mines = set(self.board.random.sample(sorted({*FIELD} - NEAR[square] - {square}), MINES))
        satisfied = square in self.open and len(NEAR[square] & self.flags) == len(NEAR[square] & self.mines)
        waiting = (NEAR[square] if satisfied else {square}) - self.flags - self.open
        self.digs += bool(waiting)
        while waiting:
            self.open.add(each := waiting.pop())
            if each not in self.mines and not NEAR[each] & self.mines:
                waiting |= NEAR[each] - self.open
        self.flags -= self.open
        self.score = len(self.open - self.mines)
        if self.open & self.mines:
            self.board.lose()
        elif self.score == len(FIELD) - MINES:
            self.flags = set(self.mines)
            self.board.remember("fewest digs", min(self.digs, self.board.recall("fewest digs", self.digs)))
            self.board.win()

    def look(self, square: Square) -> tuple[str, str]:
        if square in self.flags:
            return "X" if self.board.outcome and square not in self.mines else "F", "black on bright_yellow"
        if square in self.mines and self.board.outcome:
            return ("@", "bright_white on red") if square in self.open else ("*", "bright_red on black")
        if square in self.open:
            count = len(NEAR[square] & self.mines)
            return str(count or " "), f"{INKS[count]} on {'#e4e4e4' if sum(square) % 2 else '#d4d4d4'}"
        return "·", f"bright_white on {'#2860b0' if sum(square) % 2 else '#20509c'}"

    def paint(self, screen: Screen) -> None:
        screen.box(LEFT - 1, TOP - 1, 3 * WIDTH + 2, HEIGHT + 2, title="Mines", style="round")
        for x, y in FIELD:
            mark, colour = self.look((x, y))
            screen.text(LEFT + 3 * x, TOP + y, f"[{mark}]" if (x, y) == self.cursor else f" {mark} ", colour)

    def status(self) -> list[str | Text]:
        best = self.board.recall("fewest digs", "-")
        return [
            Text("Mines ", Text(MINES - len(self.flags), colour="bright_red"), f"   Digs {self.digs}   Best {best}"),
            "Click or space digs, also round a number. Right click or f flags. Arrows move.",
        ]

    def result(self) -> list[str]:
        return [f"{self.score:g} of {len(FIELD) - MINES} squares, in {self.digs} digs"]
