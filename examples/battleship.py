"""Battleship, in which each has a screen of their own: age host examples/battleship.py"""

from functools import partial

import age_fx as fx
import age_ui as ui
from age_art import big
from age_core import Blueprint, Board, Control, Game, Screen, Text, art, rect
from age_sound import BLIP, EXPLOSION, HIT, THUD, WIN, noise

Square = tuple[int, int]
FLEET, SIDE = (4, 3, 3, 2), 8  # These are the ships' lengths, and the squares along each side of a sea.
CORNERS, INKS = {1: (4, 3), 2: (42, 3)}, {1: "bright_green", 2: "orange"}
WATER = "#3868a8 on #10284c"
SEA = Blueprint("sea", art("\n".join([" .  " * SIDE, "~   " * SIDE] * SIDE), colour=WATER, dedent=False), height=-1)
MISS = Blueprint("miss", art("_/\\_\n \\/ ", colour="bright_white", dedent=False), height=1)
FIRE = Blueprint("fire", art("\\^^/\n/##\\", colour="bright_yellow on #b02818"), height=1)
SPLASH = noise(seconds=0.25)


class Battleship(Game):
    """Hide your fleet, and sink theirs."""

    tick = None
    controls = {
        **ui.Grid.CONTROLS,
        "rotate": Control("r", "rightclick", label="turn"),
        "scatter": Control("s", help="place the rest", label="place the rest"),
    }

    def setup(self, board: Board) -> None:
        self.board, self.upright = board, {1: False, 2: False}
        board.keep_secrets()
        board.inherits_paper = True
        board.declare(MISS, FIRE, self.ship(1, 1))
        board.collide("ship", "ship", "block")
        self.waiting_ships = {board.add_player(name): [*FLEET] for name in ("Green", "Orange")}
        grid = partial(ui.Grid, board, size=(SIDE, SIDE), look=lambda square: None, square=(4, 2))
        self.own = {player: grid(CORNERS[player], player=player) for player in (1, 2)}
        self.aim = {player: grid(CORNERS[3 - player], player=player) for player in (1, 2)}
        for player in (1, 2):
            x, y = CORNERS[player]
            board.add(Blueprint("water", rect(4 * SIDE, 2 * SIDE, " ", colour=WATER), height=-2), (x, y))
            board.add(SEA, (x, y))
            self.aim[player].active = False
            self.aim[player].on("choose", partial(self.fire, player))
            self.own[player].on("choose", partial(self.place, player))
        board.on_action("rotate", lambda event: self.rotate(event.player or 1))
        board.on_action("scatter", lambda event: self.scatter(event.player or 1))
        board.on_draw(self.draw)
        board.set_panels({f"sea {player}": (x - 2, y - 2, 34, 18) for player, (x, y) in CORNERS.items()})
        ui.title(board, big("BATTLESHIP", gradient=["#a8d0f0", "#3868a8"]), {"Play": lambda: board.cue(fx.wipe())})

    def ship(self, player: int, length: int) -> Blueprint:
        columns, rows = (1, length) if self.upright[player] else (length, 1)
        hull = ["/" + "=" * (4 * columns - 2) + "\\", *["|" + "o" * (4 * columns - 2) + "|"] * (2 * rows - 2)]
        return Blueprint("ship", art("\n".join([*hull, hull[0][::-1]]), colour=f"black on {INKS[player]}"))

    def place(self, player: int, square: Square) -> None:
        board, length = self.board, self.waiting_ships[player][0]
        ship, at = self.ship(player, length), self.own[player].cell_of(square)
        if fits := square[self.upright[player]] + length <= SIDE and board.fits(ship, at):
            board.add(ship, at, player=player, seen_by=player).data["whole"] = self.waiting_ships[player].pop(0)
            self.own[player].active = bool(self.waiting_ships[player])
        board.cue(THUD if fits else BLIP, to=player)
        if not any(self.waiting_ships.values()):
            board.after(0, partial(self.give_turn, 1))

    def rotate(self, player: int) -> None:
        self.upright[player] = not self.upright[player]

    def scatter(self, player: int) -> None:
        while self.waiting_ships[player]:
            self.upright[player] = self.board.random.random() < 0.5
            self.place(player, self.board.random.choice(self.own[player].squares))

    def give_turn(self, player: int) -> None:
        self.board.turn, self.aim[player].active, self.aim[3 - player].active = player, True, False

    def fire(self, player: int, square: Square) -> None:
        board, (x, y), name = self.board, self.aim[player].cell_of(square), self.aim[player].name_of(square)
        found = {entity.tag: entity for entity in board.at(x, y)}
        if "miss" in found or "fire" in found:
            board.say(f"You have tried {name} already.", to=player)
            return
        board.add(FIRE if (ship := found.get("ship")) else MISS, (x, y))
        if ship:
            ship.data["whole"] -= 1
            ship.seen_by = ship.player if ship.data["whole"] else None  # All can see a ship that is sunk.
        news = "a miss" if not ship else "a hit" if ship.seen_by else "a ship is sunk"
        board.say(f"{board.name_of(player)} fires at {name}: {news}.")
        board.cue(SPLASH if not ship else HIT if ship.seen_by else EXPLOSION)
        board.cue(fx.burst((x + 2, y + 1)) if ship else fx.burst((x + 2, y + 1), radius=4, colours=["bright_cyan"]))
        if not self.afloat(3 - player):
            for survivor in board.find("ship"):
                survivor.seen_by = None
            board.cue(WIN)
            board.win(player=player)
        self.give_turn(3 - player)

    def afloat(self, player: int) -> int:
        return sum(ship.seen_by == player for ship in self.board.find("ship"))

    def draw(self, screen: Screen) -> None:
        viewer = self.board.viewer
        for player, (x, y) in CORNERS.items():
            screen.text(x, y - 2, f"{self.board.name_of(player)}{' (you)' * (player == viewer)}", INKS[player])
            screen.text(x + 1, y - 1, "   ".join("ABCDEFGH"), "grey")
            screen.text(x - 2, y, "\n\n".join("12345678"), "grey")
        if viewer and self.waiting_ships[viewer] and (cursor := self.own[viewer].cursor):
            (x, y), ship = self.own[viewer].cell_of(cursor), self.ship(viewer, self.waiting_ships[viewer][0])
            for dx, dy, character, _ in ship.shape.cells:
                screen.text(x + dx, y + dy, character, INKS[viewer])

    def status(self) -> list[str | Text]:
        viewer, turn = self.board.viewer, self.board.turn
        if turn:
            return ["Your shot: choose a square." if turn == viewer else f"{self.board.name_of(turn)} is taking aim."]
        if viewer and (ships := self.waiting_ships[viewer]):
            return [f"Place your ship of {ships[0]}. R turns it, and S places the rest for you."]
        return ["The fleets are being placed."]

    def prompt(self) -> str:
        return str(self.status()[0])
