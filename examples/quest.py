"""Four rooms, a key, a sword and a story: age play examples/quest.py"""

from dataclasses import replace

import age_fx as fx
import age_sound as sound
import age_ui as ui
from age_art import big, pixels
from age_core import Behaviour, Blueprint, Board, Control, Event, Game, Shape, Text, label, movement, rect, response
from age_scenes import Rooms, Steps, call, cue, sequence, talk, together, wait, walk

WORLD = """
    TTTTTTTTTTTTTTTTTTTTTTTTTT
    TT.......TTTTTT....~~~..KT
    T.....H....TTT..s..~~~...T
    T...S.......::.....~~..s.T
    T...........::...........T
    T.@......~~.TT..T....s...T
    T.......~~~.TT..T........T
    T........~~.TT.....s..T..T
    TT.........TTTT.........TT
    TTTT:::TTTTTTTTTTTTTTTTTTT
    ####:::###################
    #...........##...........#
    #.+.......+.##..+..b..+..#
    #...........##...........#
    #...+...+...D:........G.E#
    #...........::...........#
    #b........s.##...........#
    #...+...+...##..+..b..+..#
    #.....b.....##...........#
    ##########################
"""
PALETTE = {"g": "#38a048", "G": "#1c6830", "b": "#7a5028", "f": "#f8c898", "B": "#4070f0", "w": "#f0f0f0"}
PALETTE |= {"s": "#8890a0", "S": "#505868", "y": "#ffd830", "r": "#f05030", "p": "#b868e8", "c": "#58e8d8"}
STEPS = {"left": (-2, 0), "right": (2, 0), "up": (0, -1), "down": (0, 1)}
OPPOSITE = {"left": "right", "right": "left", "up": "down", "down": "up"}


def sprite(rows: str) -> Shape:
    """A tile is six pixels wide and four high. Spaces part the rows."""
    return pixels(rows.replace(" ", "\n"), PALETTE)


def animated(tag: str, pictures: list[str], *moves: Behaviour, health: int = 1) -> Blueprint:
    forms = [sprite(rows) for rows in pictures]
    return Blueprint(tag, forms[0], moves=[movement("cycle", forms=forms, every=6), *moves], health=health)


CHASE, WANDER = movement("chase", speed=0.25), movement("wander", speed=0.4)
SILL = Blueprint("sill", rect(6, 2, ":"), visible=False)  # It keeps monsters in their own room.
LEGEND: dict[str, Blueprint | list[Blueprint]] = {
    "@": Blueprint("hero", sprite(".bb. .ff. BBBB .b.b"), moves=[movement("player", **STEPS)], layer=1),
    "S": Blueprint("sage", sprite(".pp.y .ff.b pwwpb pppp.")),
    "T": Blueprint("wall", sprite(".gggg. gggGgg GgGGgG ..bb..")),
    "#": Blueprint("wall", sprite("sssssS SSSSSS ssSsss SSSSSS")),
    "+": Blueprint("wall", sprite("..ww.. .wssw. .wssw. SSSSSS")),
    "~": Blueprint("wall", label(" ~    \n    ~ ", colour="#a0d0ff on #2858b8")),
    ":": SILL,
    "H": Blueprint("hearth", sprite("...... ...... s.bb.s ssssss")),
    "D": [SILL, Blueprint("door", sprite("bbbbbb bSbbSb bbbbbb bbyybb bbyybb bbbbbb bSbbSb bbbbbb"))],
    "K": Blueprint("key", sprite("yyy... y.yyyy yyy.y. ......")),
    "E": animated("ember", ["..r. .ry. ryyr ssss", ".r.. .yr. ryyr ssss"]),
    "s": animated("monster", [".ccc. cScSc ccccc ccccc", "..c.. cScSc ccccc c.c.c"], WANDER),
    "b": animated("monster", ["p...p pprpp ..p.. ..p..", "..p.. pprpp p.p.p p...p"], CHASE),
    "G": animated("monster", ["w.rr.w ryrryr rrrrrr rr..rr", "w.rr.w ryrryr rwwwwr .r..r."], CHASE, health=5),
}
FIRE = animated("hearth", ["..r.r. .ryyr. syyyys ssssss", ".r.r.. .ryyr. sywyys ssssss"])
GROUND = {(0, 0): "#204828", (78, 0): "#283c20", (0, 20): "#282838", (78, 20): "#382028"}
# For each way, the sword's picture and its place beside the hero.
SWORDS = {"left": ("....y. wwwwyb ....y. ....w.", (-6, 0)), "right": (".y.... bywwww .y.... .w....", (4, 0))}
SWORDS |= {"up": (".ww. .ww. .ww. yyyy", (0, -2)), "down": ("yyyy .ww. .ww. .ww.", (0, 2))}
SWORD = Blueprint("sword", sprite("w"), moves=[movement("expire", ticks=5)], layer=2)
MELODY, BASS = "t108 o4 l8 a4 >c e d4 c <b a4 e4 g2 f4 a >c <b4 g e a2. r4", "t108 o2 l2 a>e<a>c<fga>e"
TUNE = sound.music(sound.tune(MELODY, wave="pulse", volume=0.4), sound.tune(BASS, wave="triangle"))


class Quest(Game):
    """Fetch the last ember from the crypt, and light the village hearth."""

    tick = 0.05
    size = (156, 40)
    ranks_by = "time"
    controls = {way: Control(way, key, repeats=True) for way, key in zip(STEPS, "adws", strict=True)}
    controls["strike"] = Control("space")

    def setup(self, board: Board) -> None:
        self.board, self.hearts, self.pack, self.facing, self.safe_until = board, 5, list[str](), "right", 0
        board.inherits_paper = True
        board.set_panels({"field": (0, 0, *board.screen_size)})
        board.key_lines = (1,)
        for corner, paper in GROUND.items():
            board.add(Blueprint("ground", rect(78, 20, " ", colour=f"white on {paper}"), height=-1), corner)
        board.add_level(WORLD, LEGEND, cell=(6, 2), together=True)
        (self.hero,), (self.sage,) = board.find("hero"), board.find("sage")
        self.rooms = Rooms(board, self.hero)
        for solid in ("wall", "sill", "door", "ember", "monster"):
            board.collide("monster", solid, "bounce")
        for solid in ("wall", "hearth"):
            board.collide("hero", solid, "block")
            board.collide("sage", solid, "block")
        meetings = {"sage": self.ask, "key": self.take, "door": self.knock, "monster": self.hurt, "ember": self.go_home}
        for tag, handler in meetings.items():
            board.collide("hero", tag, "block", emit=tag)
            board.on(tag, handler)
        board.collide("sword", "monster", response("damage", who="second"), emit="struck")
        board.on("struck", self.struck)
        board.on("entered_room", lambda event: board.cue(fx.wipe(OPPOSITE[event.data], push=True, seconds=0.25)))
        for way in STEPS:
            board.on_action(way, lambda event: setattr(self, "facing", event.name))
        board.on_action("strike", self.strike)
        items = {"Play": lambda: board.cue(TUNE), "Quit": board.quit}
        ui.title(board, big("THE LAST\nEMBER", gradient=["#ffe860", "#f05030"]), items, text="Walk up to the sage.")

    def ask(self, event: Event) -> None:
        hint = talk("The key is in the east wood. The crypt is south, past the graves.", speaker="Sage")
        gift = [call(self.pack.append, "sword"), cue(sound.POWER_UP), talk("You have a sword! Space swings it."), hint]
        choices: dict[str, Steps] = {"I will.": gift, "Not today.": talk("Then wrap up warm.", speaker="Sage")}
        plea = talk("Our hearth is cold. Will you fetch the last ember?", speaker="Sage", choices=choices)
        sequence(self.board, hint if "sword" in self.pack else plea)

    def take(self, event: Event) -> None:
        self.board.remove(event.second)
        self.pack.append("key")
        sequence(self.board, cue(sound.COIN, fx.rising_text("The crypt key!", self.hero)))

    def knock(self, event: Event) -> None:
        opening = [call(self.pack.remove, "key"), call(self.board.remove, event.second), cue(sound.THUD, fx.shake())]
        sequence(self.board, opening if "key" in self.pack else talk("It is locked.", at="top"))

    def strike(self, event: Event) -> None:
        if "sword" in self.pack and not self.board.find("sword"):
            picture, (dx, dy) = SWORDS[self.facing]
            self.board.add(replace(SWORD, shape=sprite(picture)), (self.hero.x + dx, self.hero.y + dy))
            self.board.cue(sound.noise(0.1, pitch=0.9, volume=0.5))

    def struck(self, event: Event) -> None:
        self.board.cue(sound.HIT if event.second.alive else sound.EXPLOSION)
        self.board.cue(fx.burst(event.second, count=8 if event.second.alive else 30))

    def hurt(self, event: Event) -> None:
        if self.board.ticks >= self.safe_until and "ember" not in self.pack:
            self.hearts, self.safe_until = self.hearts - 1, self.board.ticks + 30
            self.board.cue(sound.HURT if self.hearts else sound.LOSE)
            self.board.cue(fx.flash("red", strength=0.4))
            if not self.hearts:
                self.board.lose()

    def go_home(self, event: Event) -> None:
        board, (hearth,) = self.board, self.board.find("hearth")
        board.remove(event.second)
        self.pack.append("ember")
        steps: Steps = [
            [cue(sound.NO_MUSIC, sound.POWER_UP, fx.rising_text("The last ember!", self.hero)), wait(25)],
            [call(self.rooms.move_hero, (30, 18)), wait(10)],
            together(walk(self.hero, to=(44, 4)), [wait(10), walk(self.sage, to=(29, 4), speed=0.3)]),
            talk("Gently, now. Set it down.", speaker="Sage"),
            [call(board.become, hearth, FIRE), cue(sound.WIN, fx.burst(hearth, count=90, radius=24, seconds=1.5))],
            [wait(40), talk("It will burn all winter. Sit, and tell me everything.", speaker="Sage"), board.win],
        ]
        sequence(board, steps, skippable=True)

    def status(self) -> list[str | Text]:
        hearts = Text(Text("♥ " * self.hearts, colour="bright_red"), Text("· " * (5 - self.hearts), colour="grey"))
        return [Text(hearts, "  ", ", ".join(self.pack)), "Arrows or WASD walk. Space swings a sword."]
