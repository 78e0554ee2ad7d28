"""Pixels that collide. Play it with `age play examples/asteroids.py`; then add `--collide rock,rock=bounce`."""

from dataclasses import dataclass

import age_art as art
import age_fx as fx
import age_sound as sound
import age_ui as ui
from age_core import Blueprint, Board, Control, Event, Game, Shape, Text, char, movement

HULL = [(-3, 4), (0, -7), (3, 4)]
BURNING = [*HULL, (2, 4), (0, 9), (-2, 4), (2, 4)]
CRAG = [(-3, -10), (4, -9), (5, -5), (10, -3), (9, 5), (3, 10), (-1, 7), (-6, 8), (-10, 2), (-8, -6)]


def outline(points: list[tuple[int, int]], degrees: int, colour: str, scale: float = 1) -> Shape:
    canvas = art.Canvas(17, 9, braille=True)
    canvas.polygon(art.turn(points, degrees, scale=scale, at=(16.5, 17.5)), colour)
    return canvas.shape(origin=(8, 4))


def rock(size: int, spin: int) -> Blueprint:
    colour, scale = [("#ffd080", 0.4), ("#e0a070", 0.7), ("#c0a090", 1.2)][size]
    forms = [outline(CRAG, spin * step, colour, scale) for step in range(5, 5 + 360 // abs(spin))]
    moves = [movement("straight"), movement("cycle", forms=forms, every=size + 2), movement("loop")]
    return Blueprint("rock", forms[0], moves=moves, data={"size": size})


ROCKS = [[rock(size, spin) for spin in (-12, 8, 15)] for size in range(3)]
SHIP = Blueprint("ship", outline(HULL, 0, "grey"), moves=["straight", "loop"], layer=1)
SHOT = Blueprint("shot", char("•", colour="bright_yellow"), moves=["straight", "loop", movement("expire", ticks=20)])
TITLE = art.big("ASTEROIDS", gradient=["#ffffff", "#40d0ff", "#3050e0"])
BEAT = sound.music(sound.tune("t110 o2 l8 e r f r", wave="triangle"))


@dataclass
class Flight:
    score: int = 0
    lives: int = 3
    wave: int = 0
    angle: int = 0
    spin: int = 0  # A turn starts slowly, so that a tap can aim.
    shield: int = 0  # Rocks do no harm for this many more ticks.


class Asteroids(Game):
    """Turn, thrust, and shoot the rocks to dust."""

    tick, border = 1 / 30, "view"
    controls = {"left": Control("left", "a", holds=True, opposes="right"), "right": Control("right", "d", holds=True)}
    controls |= {"thrust": Control("up", "w", holds=True), "fire": Control("space", repeats=True)}

    def setup(self, board: Board) -> None:
        self.board, self.state, self.ship = board, Flight(), board.add(SHIP, (39, 10))
        board.declare(SHOT, ROCKS[0][0])
        board.set_panels({"field": (0, 0, *board.screen_size)})
        board.key_lines = (1,)
        board.collide("shot", "rock", "destroy")
        board.collide("ship", "rock", "pass", emit="crashed")
        board.on("destroyed", self.split, tag="rock")
        board.on("destroyed", lambda _: board.lose(), tag="ship")
        board.on("crashed", self.crash)
        board.on_action("fire", self.fire)
        board.every(1, self.fly)
        ui.title(board, TITLE, {"Play": lambda: board.cue(BEAT), "Quit": board.quit})

    def ahead(self, pixels: float, degrees: float) -> tuple[float, float]:
        [(dx, dy)] = art.turn([(0, -pixels)], degrees)
        return dx / 2, dy / 4  # A cell is two pixels wide and four high.

    def fly(self) -> None:
        board, state, ship, held = self.board, self.state, self.ship, self.board.input().held
        way = ("right" in held) - ("left" in held)
        state.spin, state.shield = min(state.spin + 1, 9) * abs(way), max(0, state.shield - 1)
        state.angle += way * state.spin
        if ship.alive:
            colour = "grey" if state.shield else "bright_cyan"
            board.reshape(ship, outline(BURNING if "thrust" in held else HULL, state.angle, colour))
            (dx, dy), (ax, ay) = ship.velocity, self.ahead(0.1 * ("thrust" in held), state.angle)
            ship.velocity = 0.97 * dx + ax, 0.97 * dy + ay
        if not board.find("rock"):
            state.wave, state.shield = state.wave + 1, 45
            board.cue(fx.rising_text(f"WAVE {state.wave}", (39, 6)))
            for _ in range(2 + state.wave):
                self.launch(2, ((ship.x + board.random.randint(22, 56)) % 78, board.random.randrange(20)))

    def launch(self, size: int, at: tuple[int, int]) -> None:
        board, speed = self.board, 0.9 - 0.25 * size + 0.05 * self.state.wave
        if board.fits(blueprint := board.random.choice(ROCKS[size]), at):  # A mod may make rocks block each other.
            board.add(blueprint, at, velocity=self.ahead(speed, board.random.randrange(360)))

    def fire(self, event: Event) -> None:
        if len(self.board.find("shot")) < 4 and self.board.fits(SHOT, at := (self.ship.x, self.ship.y)):
            self.board.add(SHOT, at, velocity=self.ahead(3.5, self.state.angle))
            self.board.cue(sound.LASER)

    def split(self, event: Event) -> None:
        broken, size = event.first, event.first.data["size"]
        self.state.score += (100, 50, 20)[size]
        self.board.cue(fx.burst(broken, count=10 + 8 * size, radius=5 + 3 * size))
        self.board.cue(sound.EXPLOSION if size else sound.HIT)
        for side in (-2 * size - 1, 2 * size + 1) if size else ():
            self.launch(size - 1, (broken.x + side, broken.y))

    def crash(self, event: Event) -> None:
        if not self.state.shield:
            self.state.lives, self.state.shield = self.state.lives - 1, 90
            for cue in (sound.HURT, fx.burst(self.ship, colours=["bright_white", "bright_cyan", "blue"]), fx.shake()):
                self.board.cue(cue)
            self.board.destroy(event.second if self.state.lives else self.ship)

    def status(self) -> list[str | Text]:
        ships = Text("A " * self.state.lives, colour="bright_cyan")
        return [Text(f"Score {self.state.score:<7} Wave {self.state.wave}   ", ships), "Arrows fly, and space fires"]
