"""What the player chooses before play."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from importlib import resources
from typing import TYPE_CHECKING

from age_core import TextFile, UsageError, option

if TYPE_CHECKING:
    from age_game_sokoban.levels import Pack


@dataclass(frozen=True)
class Options:
    pack: TextFile | None = option(None, "a file of levels, such as a .xsb, .sok, .slc or .txt")
    level: int | None = option(None, "the level to start in", low=1)

    def __post_init__(self) -> None:
        # What a player's pack holds depends on the game's revision, so `setup` checks that. Ours is the same in all.
        if self.pack is None and self.level is not None:
            self.check()

    def check(self, revision: int = 2) -> None:
        """Raise a `UsageError` if there is nothing to play."""
        from age_game_sokoban.levels import BadPack

        name = self.pack.name if self.pack else "the game"
        try:
            levels = self.read(revision).levels
        except BadPack as error:
            raise UsageError(f"{name} {error}") from None
        if not levels:
            raise UsageError(f"{name} has no levels: they are drawn with # for walls, @ the player, $ boxes, . goals")
        if self.level is not None and self.level > len(levels):
            raise UsageError(f"there is no level {self.level}: the last in {name} is {len(levels)}")
        asked_for = levels if self.level is None else [levels[self.level - 1]]
        if all(level.refusal for level in asked_for):
            raise UsageError(f"in {name}, {asked_for[0].refusal}")

    def read(self, revision: int = 2) -> Pack:
        """The game keeps no pack of its own, so that undo need not copy one."""
        from age_game_sokoban import packs, revision_1  # here, since every `age` command imports this file

        read_pack = revision_1.read_pack if revision < 2 else packs.read_pack
        return read_pack(_our_levels() if self.pack is None else self.pack.text)


@cache
def _our_levels() -> str:
    return resources.files("age_game_sokoban").joinpath("warehouse.sok").read_text(encoding="utf-8")
