"""The music, in 4/4: 32 bars in E minor for the waves, and 16 in E Phrygian for the mothership."""

import age_sound as sound

_OPENING = "o4 b4. >e4. g4 | g f+ g e <b2 | >c4. e4. g4 | a4. f+ d2 | <b4. >e4. g4 | b4 a g e2 |"
_FLIGHT = f"""
    {_OPENING} g4. e4. c4 | d4 <b2 r4 |
    {_OPENING} a4. e4. a4 | f+2. r4 |
    e4 r e g4 e4 | f+4 r f+ a4 f+4 | g4. a b4 g4 | e2. r4 | c4 r c e4 a4 | g4. e c4 e4 | d4. e f+4 a4 | a4 f+4 d4 <a4 |
    v12 e1 | g2 r2 | a1 | >c2 r2 | e1 | g2 e2 | f+2 d2 | <b2 r2 |
"""
_FLIGHT_CHORDS = "Em Em C D Em Em C Bm  Em Em C D Em Em Am Bm  C D G Em Am C D D  Em Em Am Am C C D Bm"
_BATTLE = """
    o5 e r e r <b >e g4 | f4. c <a2 | >e r e r <b >e g4 | a4. f d2 | b r b r g e g4 | a4. f c2 | d4 g4 b4 g4 | a2 f2 |
    <a2. >c4 | e1 | <a2. >c4 | f1 | d2. f4 | a2 f2 | c2 f2 | e2 r2 |
"""
_BATTLE_CHORDS = "Em F Em Dm Em F G F  Am Am F F Dm Dm F Em"

# Each chord's root, in the bass, and the note that is held above it.
_NOTES = {
    "Em": ("o2 e", "o3 g"),
    "F": ("o2 f", "o3 a"),
    "G": ("o2 g", "o3 b"),
    "Am": ("o2 a", "o4 c"),
    "Bm": ("o2 b", "o4 d"),
    "C": ("o3 c", "o4 e"),
    "D": ("o3 d", "o4 f+"),
    "Dm": ("o3 d", "o4 f"),
}


def _arranged(tempo: int, melody: str, chords: str) -> sound.Clip:
    start, notes = f"t{tempo} l8 ", [_NOTES[chord] for chord in chords.split()]
    bass = "|".join(f"{root}4 {root[3:]} >{root[3:]}4 <{root[3:]} {root[3:]}4" for root, _ in notes)
    drums = "o3 v15 c o7 v4 c o6 v12 c o7 v4 c o3 v15 c c o6 v12 c o7 v4 c"
    return sound.music(
        sound.tune(start + melody, volume=0.36, attack=0.01, decay=0.5, sustain=0.5, release=0.05),
        sound.tune(start + bass, wave="saw", volume=0.55, decay=0.2, sustain=0.3, release=0.03),
        sound.tune(start + "|".join(f"{held}1" for _, held in notes), wave="triangle", volume=0.35, attack=0.3),
        sound.tune(start + drums, wave="noise", volume=0.4, decay=0.07),
    )


FLIGHT = _arranged(148, _FLIGHT, _FLIGHT_CHORDS)
BATTLE = _arranged(168, _BATTLE, _BATTLE_CHORDS)
