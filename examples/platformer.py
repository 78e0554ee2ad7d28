"""Play it with `age play examples/platformer.py`."""

from dataclasses import dataclass

import age_sound as sound
from age_core import Blueprint, Board, Control, Event, Game, art, label, movement, rect, response

LEVEL = """
                                                                                          c
                                        c
       c                                                          c


                        c
                                                     c                           P
            $$                                                             +           $$
           ----                                                               ######  ----
                                                                              %%%%%%         $
                $$                                                            %%%%%%        ---      F
               ----                                                         $ %%%%%%
                           $$$        $$               $            $$        %%%%%%
             $                       ----                                     %%%%%%             #######
            ----                                                              %%%%%%             %%%%%%%
      @              ##                       P     $     $    P              %%%%%%             %%%%%%%
         $ $         %%           #  b  b  #                        ^^     U  %%%%%%             %%%%%%%
    #################%%####   ####%########%####L             ################%%%%%%             %%%%%%%
    %%%%%%%%%%%%%%%%%%%%%%%   %%%%%%%%%%%%%%%%%%              %%%%%%%%%%%%%%%%%%%%%%             %%%%%%%
"""
RUN = movement("run", left=(-0.6, 0), right=(0.6, 0))
FALL = movement("accelerate", dy=0.05, limit=0.8)
LEAP = movement("leap", speed=0.72, grace=4)
COINS = [label("$$", colour=colour) for colour in ("bright_yellow", "orange")]
REACHED = Blueprint("reached", art("|>\n|", colours={">": "bright_green"}))
LEGEND = {
    "@": Blueprint("hero", label("()\n/\\", colour="bright_cyan"), moves=[RUN, FALL, LEAP], layer=1),
    "#": Blueprint("ground", label("##", colour="black on green")),
    "%": Blueprint("ground", label(".:", colour="#503018 on #7a5014")),
    "-": Blueprint("shelf", label("--", colour="bright_white")),
    "L": Blueprint("lift", label("[======]", colour="black on cyan"), moves=[movement("straight", dx=0.25)]),
    "U": Blueprint("lift", label("[====]", colour="black on cyan"), moves=[movement("straight", dy=-0.125)]),
    "+": Blueprint("buffer", rect(6, 1, "+"), visible=False),
    "^": Blueprint("spikes", label("/\\", colour="bright_red")),
    "$": Blueprint("coin", COINS[0], moves=[movement("cycle", forms=COINS, every=12)]),
    "b": Blueprint("bug", label("}o{", colour="bright_magenta"), moves=[movement("straight", dx=-0.2)]),
    "P": Blueprint("post", art("|>\n|", colour="grey")),
    "F": Blueprint("flag", art("|>>\n|\n|", colours={">": "bright_red"})),
    "c": Blueprint("cloud", art("  .--.\n(______)", colour="grey"), height=-1),
}


@dataclass
class Tally:
    score: int = 0
    lives: int = 5


class Platformer(Game):
    """Run, leap and ride the lifts to the flag. Gather coins, and land on bugs."""

    tick = 1 / 30
    size = (200, 20)
    controls = {
        "left": Control("left", "a", holds=True, opposes="right", help="run left"),
        "right": Control("right", "d", holds=True, help="run right"),
        "jump": Control("up", "w", "space", holds=True, once=True, help="hold it to go higher"),
    }

    def setup(self, board: Board) -> None:
        self.state, board.key_lines = Tally(), (1,)
        board.add_level(LEVEL, LEGEND, at=(0, 1), cell=(2, 1))
        (hero,) = board.find("hero")
        self.restart_at = (hero.x, hero.y)
        board.follow(hero)
        board.collide("hero", "ground", response("bounce", elasticity=0))
        board.collide("hero", "shelf", "ledge")
        board.collide("lift", "hero", "carry")
        board.collide("hero", "coin", response("destroy", who="second"))
        board.collide("hero", "flag", "win", emit="finished")
        board.collide("hero", "post", emit="passed")
        for danger in ("spikes", "bug", "border.bottom"):
            board.collide("hero", danger, emit="met")
        for pair in (("bug", "ground"), ("bug", "bug"), ("lift", "ground"), ("lift", "buffer")):
            board.collide(*pair, "bounce")
        board.on("passed", self.on_passed)
        board.on("met", self.on_met)
        board.on("destroyed", self.on_destroyed)
        board.on("finished", lambda _: board.cue(sound.WIN))
        self.was_rising = False
        board.every(1, lambda: self.sound_a_leap(board, is_rising=hero.velocity[1] < 0))

    def sound_a_leap(self, board: Board, *, is_rising: bool) -> None:
        if is_rising and not self.was_rising:  # The key alone would not do, since a press in mid-air is no leap.
            board.cue(sound.JUMP)
        self.was_rising = is_rising

    def on_passed(self, event: Event) -> None:
        self.restart_at = (event.second.x, event.second.y)
        event.board.become(event.second, REACHED)
        event.board.cue(sound.POWER_UP)

    def on_met(self, event: Event) -> None:
        hero, (x, y) = event.first, self.restart_at
        if event.second.tag == "bug" and event.normal[1] < 0:  # the hero came from above
            event.board.destroy(event.second)
            hero.velocity = (0, -0.5)
        elif (hero.x, hero.y) != (x, y):  # or it has just been sent back, by another spike
            self.state.lives -= 1
            event.board.cue(sound.HURT if self.state.lives else sound.LOSE)
            if not self.state.lives:
                event.board.lose()
                return
            event.board.move(hero, (x - hero.x, y - hero.y))
            hero.velocity = (0, 0)

    def on_destroyed(self, event: Event) -> None:
        self.state.score += 50 if event.first.tag == "bug" else 10
        event.board.cue(sound.HIT if event.first.tag == "bug" else sound.COIN)

    def status(self) -> list[str]:
        return [f"Score {self.state.score}   Lives {self.state.lives}", "Left and right run, up or space leaps"]


if __name__ == "__main__":
    Platformer().play()
