"""Tunes, ready-made sounds and music."""

import age_sound as sound
from age_core import Blueprint, Board, Event, Screen, art, movement, rect
from age_game_showcase.scene import scene

_NOTES = ("o4 g", "o4 a", "o5 c", "o5 d", "o5 e", "o5 g", "o5 a")
_COLOURS = ("red", "orange", "yellow", "green", "cyan", "blue", "magenta")
_NAMES = ("COIN", "JUMP", "LASER", "HIT", "HURT", "EXPLOSION", "POWER_UP", "DICE", "WIN", "LOSE")
_READY_MADE = {name: getattr(sound, name) for name in _NAMES}
_BACKING = sound.music(
    sound.tune("o3 c2 g2 | <a2 >e2 | f2 c2 | <g2 >d2", wave="triangle", release=0.1),
    sound.tune("o4 l8 [r e r g]2 | [r e r a]2 | [r f r a]2 | [r d r g]2", volume=0.2, decay=0.2),
)


@scene("board.cue plays a tune in MML, a ready-made sound or music.", keys="left, right play; space for music")
def sounds(board: Board) -> None:
    chosen, has_music, cued = 0, False, ""
    for place, (note, colour) in enumerate(zip(_NOTES, _COLOURS, strict=True)):
        bar = Blueprint("chime", rect(8, 9 - place, "█", colour=colour))
        board.add(bar, (5 + 10 * place, 3)).data["mml"] = f"{note}4"
    mallet = art("│\n│\n●", colour="bright_white")
    board.add(Blueprint("mallet", mallet, moves=[movement("straight", dx=5)], layer=1), (3, 1))
    board.collide("mallet", "border", "bounce")
    board.collide("mallet", "chime", "pass", emit="rang")

    def ring(event: Event) -> None:
        nonlocal cued
        board.cue(sound.tune(mml := event.second.data["mml"], wave="triangle", decay=0.5))
        cued = f'board.cue(sound.tune("{mml}", wave="triangle", decay=0.5))'

    def choose(event: Event) -> None:
        nonlocal chosen, cued
        chosen = (chosen + {"left": -1, "right": 1}.get(event.name, 0)) % len(_NAMES)
        board.cue(_READY_MADE[_NAMES[chosen]])
        cued = f"board.cue(sound.{_NAMES[chosen]})"

    def switch_music(_: Event) -> None:
        nonlocal has_music
        has_music = not has_music
        board.cue(_BACKING if has_music else sound.NO_MUSIC)

    def draw(screen: Screen) -> None:
        screen.text(5, 13, cued, "bright_white")
        x = 4
        for place, name in enumerate(_NAMES):
            screen.text(x, 16, f" {name} ", "black on bright_cyan" if place == chosen else "cyan")
            x += len(name) + 2
        screen.text(5, 18, f"Music is {'on' if has_music else 'off'}. m mutes everything.", "grey")

    board.on("rang", ring)
    for action in ("left", "right", "up", "down"):
        board.on_action(action, choose)
    board.on_action("fire", switch_music)
    board.on_draw(draw)
    # Music outlasts `board.clear`, so it is stopped when the scene starts again, and when it is left.
    board.cue(sound.NO_MUSIC)
    for action in ("next", "back"):
        board.on_action(action, lambda _: board.cue(sound.NO_MUSIC))
