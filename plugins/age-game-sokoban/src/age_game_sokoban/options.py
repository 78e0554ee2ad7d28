"""What the player chooses before play."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from importlib import resources
from typing import TYPE_CHECKING

from age_core import TextFile, option

if TYPE_CHECKING:
    from age_game_sokoban.packs import Pack


@dataclass(frozen=True)
class Options:
    pack: TextFile | None = option(None, "a file of levels, such as a .xsb, .sok or .txt")
    level: int | None = option(None, "the level to start in", low=1)

    def __post_init__(self) -> None:
        if self.pack is None and self.level is None:
            return  # the defaults are made on import, which should read no file
        levels, name = self.read().levels, self.pack.name if self.pack else "the game"
        if not levels:
            raise ValueError(f"{name} has no levels: they are drawn with # for walls, @ the player, $ boxes, . goals")
        if self.level is not None and self.level > len(levels):
            raise ValueError(f"there is no level {self.level}: the last in {name} is {len(levels)}")
        asked_for = levels if self.level is None else [levels[self.level - 1]]
        if all(each.refusal for each in asked_for):
            raise ValueError(f"in {name}, {asked_for[0].refusal}")

    def read(self) -> Pack:
        """The game keeps no pack of its own, so that undo need not copy one."""
        from age_game_sokoban.packs import read_pack  # here, since every `age` command imports this file

        return read_pack(_our_levels() if self.pack is None else self.pack.text)


@cache
def _our_levels() -> str:
    return resources.files("age_game_sokoban").joinpath("warehouse.sok").read_text(encoding="utf-8")
