"""How the pilots' progress is counted."""

from dataclasses import dataclass, field


@dataclass
class Reserves:
    """What a pilot has left."""

    shield: int
    lives: int = 3


@dataclass
class Tally:
    """`shield` and `lives` are the first pilot's."""

    wave: int
    shield: int
    score: int = 0
    lives: int = 3


@dataclass
class TallyForTwo(Tally):
    second: Reserves = field(kw_only=True)
