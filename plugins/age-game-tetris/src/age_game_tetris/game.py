"""The course of a game: deal, fall, lock, clear, and deal again."""

from age_core import Board, Control, Game
from age_game_tetris.bag import Bag
from age_game_tetris.falling import FallingPiece, declare_pieces, has_room
from age_game_tetris.layout import BOARD_HEIGHT, BOARD_WIDTH, HIDDEN_ROWS
from age_game_tetris.options import GOALS, Options
from age_game_tetris.panels import Panels
from age_game_tetris.scoring import DROP_POINTS, Tally
from age_game_tetris.timing import TICKS_A_SECOND, clock
from age_game_tetris.well import Well


class Tetris(Game):
    """Fit the falling pieces together to clear lines."""

    tick = 1 / TICKS_A_SECOND
    size = (BOARD_WIDTH, BOARD_HEIGHT)
    controls = {
        "left": Control("left", "a", repeats=True, opposes="right", help="move left"),
        "right": Control("right", "d", repeats=True, help="move right"),
        "soft": Control("down", "s", repeats=True, waits=False, help="soft drop"),
        "drop": Control("space", once=True, waits=False, help="hard drop"),
        "cw": Control("up", "x", "w", once=True, help="turn clockwise"),
        "ccw": Control("z", once=True, help="turn anticlockwise"),
        "hold": Control("c", once=True, help="hold the piece for later"),
    }
    options: Options = Options()
    state: Tally

    def setup(self, board: Board) -> None:
        options = self.options
        self.mode = options.mode
        self.practice = bool(options.queue) or options.field is not None
        self.ranks_by = "time" if self.mode == "sprint" else "score"
        self.state = Tally(level=options.level)

        self._board = board
        self._goal = GOALS[self.mode]
        self._bag = Bag(board.random, options.queue.upper())
        self._piece: FallingPiece | None = None  # there is none while a clear flashes
        self._held: str | None = None
        aim = f"clear {self._goal} lines" if self._goal else "last as long as you can"
        self._status = [f"{self.mode.capitalize()}{' practice' if self.practice else ''}: {aim}"]

        board.hides_when_paused = True
        board.camera = (0, HIDDEN_ROWS)
        declare_pieces(board)
        board.on_action("cw", lambda _: self._turn(1))
        board.on_action("ccw", lambda _: self._turn(-1))
        board.on_action("hold", lambda _: self._hold())
        board.every(1, self._after_motion)
        self._well = Well(board, options.starting_rows())
        self._panels = Panels(board, self._goal)
        self._panels.show_tally(self.state)
        self._deal()

    def _deal(self) -> None:
        self._may_hold = self._board.accepts_input = True
        self._enter(self._bag.deal())

    def _enter(self, letter: str) -> None:
        self._letter = letter
        self._panels.show_next(self._bag.coming)
        if self._held:
            self._panels.show_hold(self._held, spent=not self._may_hold)
        if has_room(self._board, letter):
            self._piece = FallingPiece(self._board, letter, self.state.level)
        else:
            self._board.lose()

    def _turn(self, quarters: int) -> None:
        if self._piece:
            self._piece.turn(quarters)

    def _hold(self) -> None:
        if self._piece and self._may_hold:
            self._put_away(self._piece)
            letter, self._held, self._may_hold = self._held or self._bag.deal(), self._letter, False
            self._enter(letter)

    def _put_away(self, piece: FallingPiece) -> None:
        piece.remove()
        self._piece = None

    def _after_motion(self) -> None:
        piece, action = self._piece, self._board.action
        if piece is None:
            return
        if not piece.entity.alive:  # a behaviour that the player swapped in has destroyed it
            self._put_away(piece)
            self._deal()
            return
        if action in DROP_POINTS:
            self.state.score += piece.drop_points(action)
            self._panels.show_tally(self.state)
        if piece.follow(action):
            self._lock(piece)

    def _lock(self, piece: FallingPiece) -> None:
        board, well = self._board, self._well
        cells, spin = piece.cells(), piece.spin(well)
        self._put_away(piece)
        well.fill(cells, piece.letter)
        if all(row < 0 for _, row in cells):
            board.lose()
            return
        emptied = well.take_full_rows()
        award = self.state.lock(len(emptied), spin, all_clear=well.is_empty())
        if award.points:
            self._panels.show_tally(self.state)
            self._panels.announce(award)
            board.say(f"{', '.join(award.words).capitalize()}: {award.points} points".replace("t-spin", "T-spin"))
        if self._goal and self.state.lines >= self._goal:
            well.collapse(emptied)
            board.win()
        elif emptied:
            board.accepts_input = False
            well.flash(emptied, then=self._deal)
        else:
            self._deal()

    def status(self) -> list[str]:
        return self._status

    def result(self) -> list[str]:
        tally = self.state
        figures = {
            "Score": tally.score,
            "Level": tally.level,
            "Lines": tally.lines,
            "Pieces": tally.pieces,
            "Time": clock(self._board.ticks, tenths=True),
        }
        names = sorted(figures, key=lambda name: name.lower() != self.ranks_by)
        return [f"{name:<7}{figures[name]:>9}" for name in names]

    def report(self) -> dict[str, object]:
        return {
            "mode": self.mode,
            "score": self.state.score,
            "lines": self.state.lines,
            "level": self.state.level,
            "pieces": self.state.pieces,
            "piece": self._letter,
            "hold": self._held,
            "next": self._bag.coming,
            "field": self._well.picture(),
        }
