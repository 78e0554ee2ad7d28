"""Light cycles for two: age play examples/tron.py"""

import age_ui as ui
from age_core import Blueprint, Board, Control, Entity, Game, label, movement

WAYS = {"left": (-2, 0), "right": (2, 0), "up": (0, -1), "down": (0, 1)}
RIDERS = [("Cyan", "adws", "right", (10, 10)), ("Yellow", list(WAYS), "left", (66, 10))]


class Tron(Game):
    """Box your rival in with your trail, and hit nothing."""

    tick = 0.1
    controls = {way: Control(way, key) for way, key in zip(WAYS, "adws", strict=True)}

    def setup(self, board: Board) -> None:
        self.board, self.practice = board, True  # there is a winner, and no score to rank
        self.crashed: set[int | None] = set()
        self.trails: dict[Entity, tuple[Blueprint, tuple[int, int]]] = {}
        for name, keys, heading, at in RIDERS:
            player, colour = board.add_player(name, keys=dict(zip(WAYS, keys, strict=True))), name.lower()
            steering = movement("steer", initially=heading, u_turns=False, **WAYS)
            cycle = Blueprint("cycle", label("()", colour=f"black on bright_{colour}"), moves=[steering])
            trail = Blueprint("trail", label("##" if player == 1 else "%%", colour=f"{colour} on {colour}"))
            self.trails[board.add(cycle, at, player=player)] = trail, at
            board.declare(trail)
        board.key_lines = (0,)
        board.set_panels({"field": (0, 0, *board.screen_size)})
        for obstacle in ("trail", "cycle", "border"):
            board.collide("cycle", obstacle, "block", emit="crashed")
        board.on("crashed", lambda event: self.crashed.update([event.player, event.second.player]))
        board.every(1, self.after_moving)
        ui.banner(board, "READY", ticks=15)

    def after_moving(self) -> None:
        for cycle, (trail, was) in self.trails.items():
            if self.board.fits(trail, was):
                self.board.add(trail, was)
            self.trails[cycle] = trail, (cycle.x, cycle.y)
        if self.crashed >= {1, 2}:  # judged once both have moved, so that neither is first
            self.board.tie()
        elif self.crashed:
            self.board.win(player=2 if 1 in self.crashed else 1)

    def status(self) -> list[str]:
        return [f"{'Cyan: tap w a s d':<40}{'Yellow: tap the arrows':>40}"]
