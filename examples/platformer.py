"""Play it with `age play examples/platformer.py`."""

from dataclasses import dataclass

from age_core import Blueprint, Board, Control, Event, Game, art, label, movement, response

LEVEL = """
                                                  c
         c                                                                              c
                               c                                  c


                          $                                                      $
                         ===                                                    ===
                                                           $                                         F
                    $$                $$                  ===       $$                   $$
                   ====      $       ====             $                    ===
                                                     ===                                          ######
      @                                        ###                                              ########
           $ $  ##     b  ##      #    b  b  #####                  ^^   #   b   #       ^^   ##########
    ########################   ###################            ####################   ###################
"""
RUN = movement("steer", left=(-0.5, 0), right=(0.5, 0), stop=(0, 0))
FALL = movement("accelerate", dy=0.05, limit=0.8)
JUMP = movement("jump", speed=0.7)
COINS = [label("$$", colour=colour) for colour in ("bright_yellow", "orange")]
LEGEND = {
    "@": Blueprint("hero", label("()\n/\\", colour="bright_cyan"), moves=[RUN, FALL, JUMP]),
    "#": Blueprint("ground", label("##", colour="black on green")),
    "=": Blueprint("ground", label("==", colour="orange")),
    "^": Blueprint("spikes", label("/\\", colour="bright_red")),
    "$": Blueprint("coin", COINS[0], moves=[movement("cycle", forms=COINS, every=12)]),
    "b": Blueprint("bug", label("}o{", colour="bright_magenta"), moves=[movement("straight", dx=-0.2)]),
    "F": Blueprint("flag", art("|>>\n|\n|", colours={">": "bright_red"})),
    "c": Blueprint("cloud", art("  .--.\n(______)", colour="grey"), height=-1),
}


@dataclass
class Tally:
    score: int = 0


class Platformer(Game):
    """Run and jump to the flag. Gather coins, and land on bugs."""

    tick = 1 / 30
    size = (200, 20)
    controls = {
        "left": Control("left", "a", help="run left"),
        "right": Control("right", "d", help="run right"),
        "stop": Control("down", "s"),
        "jump": Control("up", "w", "space"),
    }

    def setup(self, board: Board) -> None:
        self.state = Tally()
        board.add_level(LEVEL, LEGEND, at=(0, 6), cell=(2, 1))
        board.follow(board.find("hero")[0])
        board.collide("hero", "ground", response("bounce", elasticity=0))
        board.collide("hero", "coin", response("destroy", who="second"))
        board.collide("hero", "spikes", "lose")
        board.collide("hero", "border.bottom", "lose")
        board.collide("hero", "flag", "win")
        board.collide("hero", "bug", emit="met")
        board.collide("bug", "ground", "bounce")
        board.collide("bug", "bug", "bounce")
        board.on("met", self.on_met)
        board.on("destroyed", self.on_destroyed)

    def on_met(self, event: Event) -> None:
        if event.normal[1] < 0:  # the hero came from above
            event.board.destroy(event.second)
            event.first.velocity = (0, -0.5)
        else:
            event.board.lose()

    def on_destroyed(self, event: Event) -> None:
        self.state.score += 50 if event.first.tag == "bug" else 10

    def status(self) -> list[str]:
        return [f"Score {self.state.score}", "Left and right set you running, down stops, up or space jumps"]


if __name__ == "__main__":
    Platformer().play()
