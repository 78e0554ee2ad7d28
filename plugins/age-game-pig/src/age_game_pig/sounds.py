"""What each move sounds like."""

import age_sound as sound
from age_game_pig.rules import Move

# The higher the face, the higher the note that follows the rattle.
_FACES = {
    face: sound.tune(f"t200 r4 o5 {note}8", wave="triangle", decay=0.15)
    for face, note in zip(range(2, 7), "cdega", strict=True)
}
_RATTLE = sound.tune("t200 l32 o7 c r o6 g r o7 d r o6 a", wave="noise", volume=0.8, decay=0.03)
_GRUNT = sound.tune("t200 r4 o3 q6 g8 e4", wave="saw", slide=-5, release=0.05)


def of_a_move(move: Move, outcome: str | None) -> tuple[sound.Clip, ...]:
    if outcome is not None:
        return (sound.WIN if outcome == "win" else sound.LOSE,)
    if move.kind == "hold":
        return (sound.COIN if move.points else sound.BLIP,)
    return _RATTLE, _GRUNT if move.kind == "bust" else _FACES[move.points]
