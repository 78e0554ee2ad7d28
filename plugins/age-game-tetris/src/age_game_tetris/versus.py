"""Two wells side by side: who plays them, what passes between them, and who wins."""

import age_sound as sound
from age_core import Board
from age_game_tetris.computer import SKILLS, Computer
from age_game_tetris.falling import declare_pieces
from age_game_tetris.music import THEME
from age_game_tetris.options import Options
from age_game_tetris.side import Side
from age_game_tetris.timing import TICKS_A_SECOND, clock

_OWN_WELL_FIRST = {"well": (1, 0, 25, 20), "next": (26, 0, 12, 20), "rival": (40, 0, 25, 20)}
_A_SIDE_EACH = {"Left": (1, 0, 37, 20), "Right": (40, 0, 37, 20)}

# Each has an upturned T of four keys and a row of three, with nothing to hold down. The left player's T is not
# on `wasd`, where a slip would hit `q` and quit.
_LEFT_KEYS = {"left": "s", "right": "f", "soft": "d", "cw": "e", "hold": "v", "ccw": "b", "drop": "n"}
_RIGHT_KEYS = {"left": "left", "right": "right", "soft": "down", "cw": "up", "hold": ",", "ccw": ".", "drop": "/"}

_PEOPLE_STATUS = [
    "   LEFT   s f move  d soft  e turn        RIGHT  <- -> move  down soft  up turn",
    "          v hold    b back  n drop               , hold      . back     / drop",
    "   Tap your keys: in many terminals, a held key stops when your rival presses.",
]


class Versus:
    def __init__(self, board: Board, options: Options, *, shows_names: bool) -> None:
        self._board = board
        self._against_computer = options.rival == "computer"
        if self._against_computer:
            board.add_player("You")
            board.add_player("Computer", computer=self._ask_computer)
            self.status = [
                f"   YOU  < > move  down soft  up x turn    COMPUTER  {options.skill}",
                "        c hold    z back     space drop",
                "   Clear two lines or more to send garbage.            p pause  ? help  q quit",
            ]
            board.key_lines = (0, 1, 2)
        else:
            board.add_player("Left", keys=_LEFT_KEYS)
            board.add_player("Right", keys=_RIGHT_KEYS)
            self.status, board.key_lines = _PEOPLE_STATUS, (0, 1, 2)
        board.set_panels(_OWN_WELL_FIRST if self._against_computer else _A_SIDE_EACH)
        declare_pieces(board)
        board.cue(THEME)
        self.sides = [Side(board, options, player, self._settle_soon) for player in (1, 2)]
        self.tally = self.sides[0].tally
        self._computer = Computer(self.sides[1], SKILLS[options.skill], board.seed)
        if shows_names:
            self._take_names()
            board.every(TICKS_A_SECOND, self._take_names)  # A seat can change hands in play.

    def _take_names(self) -> None:
        for number, side in enumerate(self.sides, 1):
            side.rename(self._board.name_of(number))

    def _ask_computer(self) -> str | None:
        return self._computer.act()

    def _settle_soon(self) -> None:
        """Wait until both wells have had this tick, so that it cannot matter which had it first."""
        self._board.after(0, self._settle)

    def _settle(self) -> None:
        first, second = self.sides
        first.receive(second.outgoing)
        second.receive(first.outgoing)
        first.outgoing = second.outgoing = 0
        if first.is_out and second.is_out:
            self._board.tie()
        elif first.is_out and self._against_computer:
            self._board.lose(winner=2)
        elif first.is_out or second.is_out:
            self._board.win(player=2 if first.is_out else 1)
        if first.is_out or second.is_out:  # One tune is for all, since two people may share a speaker.
            self._board.cue(sound.WIN if self._board.outcome == "win" else sound.LOSE)

    def result(self) -> list[str]:
        table = {
            "": [side.name for side in self.sides],
            "Attack": [str(side.attack) for side in self.sides],
            "Lines": [str(side.tally.lines) for side in self.sides],
            "Pieces": [str(side.tally.pieces) for side in self.sides],
        }
        left, right = max(6, len(self.sides[0].name)), max(10, len(self.sides[1].name) + 2)
        rows = [f"{name:<7}{first:>{left}}{second:>{right}}" for name, (first, second) in table.items()]
        return [*rows, "", f"Time {clock(self._board.ticks, tenths=True)}"]

    def report(self) -> dict[str, object]:
        return {"mode": "versus", "wells": [side.report() for side in self.sides]}
