"""Sounds that many games want. Those with a tune are in C major, so that they agree with each other."""

from age_sound.clips import noise, tune

BLIP = tune("t150 o5 g32", wave="pulse", volume=0.6)
"""A cursor moves."""
BOUNCE = tune("t150 o4 g16", decay=0.1, slide=2)
"""A ball meets a bat or a wall."""
COIN = tune("t200 o6 l32 c e g8.", wave="pulse", decay=0.25)
"""Something is picked up."""
DICE = tune("t140 l32 o7 c r o6 g r o7 d r. o6 a r16 o7 c", wave="noise", decay=0.035)
"""A die rattles to a stop."""
EXPLOSION = noise(0.7, pitch=0.45, slide=-30)
"""Something blows up."""
HIT = noise(0.12, pitch=0.7, slide=-24)
"""A blow or a shot lands."""
HURT = tune("t170 o4 l16 e c", wave="saw", slide=-9, release=0.03)
"""The player is harmed."""
JUMP = tune("t170 o4 c8", slide=16, decay=0.22, volume=0.8)
"""The player leaves the ground."""
LASER = tune("t200 o6 g8", wave="saw", slide=-26, decay=0.16, volume=0.8)
"""A shot is fired."""
LOSE = tune("t140 o4 l8 a e f d <b >c <a4.", wave="pulse", decay=0.6, sustain=0.1)
"""The game is lost."""
POWER_UP = tune("t200 o4 l32 c g >d <e b >f <g >d a >c8", wave="pulse", decay=0.2)
"""The player gains a level or a power."""
STEP = noise(0.04, pitch=0.4, volume=0.4)
"""A foot falls."""
THUD = tune("t150 o3 g16.", wave="triangle", slide=-14, decay=0.15)
"""Something heavy lands."""
WIN = tune("t160 o5 l16 e g a8 f a b8 g b >d8 c4.", wave="pulse", decay=0.6, sustain=0.1)
"""The game is won."""
