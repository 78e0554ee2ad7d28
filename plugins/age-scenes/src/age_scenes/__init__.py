"""Sequences, for what takes time and changes the game; and rooms, which stay as they were left."""

from age_scenes.rooms import Rooms
from age_scenes.sequences import Sequence, sequence
from age_scenes.steps import Steps, call, cue, together, wait
from age_scenes.talking import talk
from age_scenes.walking import walk

__all__ = ["Rooms", "Sequence", "Steps", "call", "cue", "sequence", "talk", "together", "wait", "walk"]
