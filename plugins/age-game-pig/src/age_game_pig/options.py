"""What the player may choose."""

from dataclasses import dataclass

from age_core import option
from age_game_pig.odds import LARGEST_GOAL
from age_game_pig.strategies import STRATEGIES

_KINDS = ("human", *STRATEGIES)


@dataclass(frozen=True)
class Options:
    players: str = option("human,human", "two to six of human, computer and optimal, with commas between")
    goal: int = option(100, "the score that wins", low=1, high=1000)
    hints: bool = option(False, "show the best choice and the chance of winning (two players)")

    menu_presets = {
        "Against the computer": {"players": "human,computer"},
        "Against a perfect player": {"players": "human,optimal"},
        "Watch two computers": {"players": "computer,optimal"},
    }

    def __post_init__(self) -> None:
        kinds = self.kinds()
        for kind in kinds:
            if kind not in _KINDS:
                raise ValueError(f"players has {kind!a}: choose from {', '.join(_KINDS)}, with commas between")
        if not 2 <= len(kinds) <= 6:
            raise ValueError(f"players must list two to six players, such as human,computer, not {len(kinds)}")
        if self.hints or "optimal" in kinds:
            what = "hints need" if self.hints else "the optimal player needs"
            if len(kinds) > 2:
                raise ValueError(f"{what} a game of two players, not {len(kinds)}")
            if self.goal > LARGEST_GOAL:
                raise ValueError(f"{what} a goal of {LARGEST_GOAL} at most, not {self.goal}")

    def kinds(self) -> list[str]:
        return [kind.strip().lower() for kind in self.players.split(",")]
