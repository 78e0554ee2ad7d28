"""Traffic, logs and turtles that dive: age play examples/frogger.py"""

import age_fx as fx
import age_sound as sound
import age_ui as ui
from age_art import big, pixels
from age_core import Blueprint, Board, Control, Game, Shape, Text, art, movement, rect

PALETTE = {"g": "#70f050", "w": "#ffffff", "k": "#101014", "c": "#a0e0ff", "r": "#e84040", "y": "#f8d038"}
PALETTE |= {"b": "#8a5a2c", "B": "#b98448", "t": "#d06838", "T": "#803820", "p": "#2a9060", "~": "#1c48a8"}
HOPS = {"left": (-3, 0), "right": (3, 0), "up": (0, -2), "down": (0, 2)}
SECONDS, TICKS_A_SECOND = 30, 20


def sprite(rows: str, times: int = 1) -> Shape:
    """A lane is four pixels high. Spaces part the rows."""
    return pixels("\n".join(row * times for row in rows.split()), PALETTE)


FROG = Blueprint("frog", sprite(".w.w. ggggg .ggg. g...g"), moves=[movement("player", **HOPS)], layer=1)
HOME = Blueprint("home", sprite("~~~~~~~~~ ~~ppppp~~ ~ppppppp~ ~~ppppp~~"))
FILLED = Blueprint("hedge", sprite("~~~w~w~~~ ~~ggggg~~ ~ppgggpp~ ~~gpppg~~"))
SPLAT = [art(rows, colour="bright_white") for rows in ("\\ | /\n/ | \\", " \\ /\n / \\", "  .\n  '")]
GHOST = Blueprint("ghost", SPLAT[0], moves=[movement("cycle", forms=SPLAT, every=5, once=True)], layer=1)
CAR, RACER = sprite("..ccrr.. rrrrrrrr rrrrrrrr .k....k."), sprite("y..yc.... yyyyyyyy. yyyyyyyyy .k....k..")
TRUCK, LOG = sprite(".cr.wwwwwwwwww rrr.wwwwwwwwww rrrrrrrrrrrrrr .k...k.....kk."), "...... bBBbbb bbbbBB bbbbbb"
TURTLES, LOW = sprite("..ttt. gtTTTt .ttttt .g...g", 3), sprite("...... ~~ttt~ .cTTTc ......", 3)
DIVE = [TURTLES, TURTLES, TURTLES, TURTLES, LOW, sprite("...... ...... .c.c.c ......", 3), LOW]
# Each lane's row, and then its shape, its speed and how many it has.
LANES = {2: (sprite(LOG, 3), 0.3, 3), 4: (TURTLES, -0.25, 3), 6: (sprite(LOG, 4), 0.4, 2), 8: (TURTLES, -0.2, 3)}
LANES |= {12: (TRUCK, -0.3, 2), 14: (RACER, 0.7, 2), 16: (CAR, -0.35, 3)}
GROUND = [("hedge", 0, 2, "♣", "#30a040 on #145024"), ("water", 2, 8, " ", "white on #1c48a8")]
GROUND += [("bank", 10, 10, "░", "#7050a0 on #483070"), ("road", 12, 6, " ", "white on #383840")]
MELODY, BASS = "t132 o5 l8 creg erdr fraf d4r4 erg>c< grec dfed c4r4", "t132 o3 l4 cgcg dada cgeg g<g>c2"
TUNE = sound.music(sound.tune(MELODY, wave="pulse", volume=0.4), sound.tune(BASS, wave="triangle"))


class Frogger(Game):
    """Hop over the road and the river, and fill all five homes."""

    tick = 1 / TICKS_A_SECOND
    border = "view"
    score: float = 0
    controls = {way: Control(way, key) for way, key in zip(HOPS, "adws", strict=True)}

    def setup(self, board: Board) -> None:
        self.board, self.lives, board.inherits_paper = board, 4, True
        board.key_lines = (1,)
        for tag, top, rows, mark, colour in GROUND:
            board.add(Blueprint(tag, rect(78, rows, mark, colour=colour), height=-1), (0, top))
        board.add_level("hhhhh", {"h": HOME}, at=(3, 0), cell=(16, 1))
        for y, (shape, speed, count) in LANES.items():
            start = board.random.randrange(78)
            for number in range(count):
                dives = [movement("cycle", forms=DIVE, every=12 + y)] if shape is TURTLES and not number else []
                moves = [movement("straight", dx=speed), movement("loop"), *dives]
                board.add(Blueprint("raft" if y < 10 else "car", shape, moves=moves), (start + number * 78 // count, y))
        self.next_frog()
        board.collide("frog", "raft", "ride")
        board.collide("frog", "car", emit="run over")
        board.on("run over", lambda event: self.die(sound.HURT, "#70f050"))
        for way in HOPS:
            board.on_action(way, lambda event: board.cue(sound.BLIP) if self.frog.alive else None)
        board.every(1, self.look_down)
        items = {"Play": lambda: board.cue(TUNE), "Quit": board.quit}
        ui.title(board, big("FROGGER", gradient=["#d0ff70", "#20a040"]), items, text="Five frogs want to go home.")

    def next_frog(self) -> None:
        for ghost in self.board.find("ghost"):
            self.board.remove(ghost)
        self.frog, self.clock = self.board.add(FROG, (36, 18)), SECONDS * TICKS_A_SECOND

    def look_down(self) -> None:
        board, frog = self.board, self.frog
        if not frog.alive:
            return
        under, self.clock = {thing.tag: thing for thing in board.at(frog.x + 2, frog.y)}, self.clock - 1
        if "home" in under:
            board.remove(frog)
            board.become(under["home"], FILLED)
            self.score += (points := 50 + 10 * (self.clock // TICKS_A_SECOND))
            board.cue(fx.rising_text(f"+{points}", (frog.x + 2, 4)))
            board.cue(sound.COIN if board.find("home") else sound.WIN)
            board.after(10, self.next_frog if board.find("home") else board.win)
        elif "water" in under and "raft" not in under:
            self.die(sound.noise(0.5, pitch=0.8, slide=-24), "#a0e0ff")
        elif "hedge" in under or not self.clock:
            self.die(sound.THUD, "#70f050")

    def die(self, noise: sound.Clip, colour: str) -> None:
        if self.frog.alive:  # Two cars may hit it at once.
            self.board.remove(self.frog)
            self.board.add(GHOST, (self.frog.x, self.frog.y))
            for cue in (noise, fx.burst(self.frog, colours=["#ffffff", colour]), fx.shake(1)):
                self.board.cue(cue)
            self.lives -= 1
            self.board.after(20, self.next_frog if self.lives else self.board.lose)

    def status(self) -> list[str | Text]:
        clock = ui.bar(self.clock, SECONDS * TICKS_A_SECOND, 30, "green" if self.clock > 8 * TICKS_A_SECOND else "red")
        return [Text(f"Score {self.score:<6g} Lives {self.lives}   Time ", clock), "Arrows or WASD hop."]
