"""Choose what goes into a game's page."""

from __future__ import annotations

import os
import re
import shlex
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from importlib.util import find_spec
from pathlib import Path

from packaging.requirements import Requirement

from age_core import Offer, Registry, UsageError
from age_web.export.files import Files, is_compiled, read, walk
from age_web.export.games import ExportedGame
from age_web.export.installed import Environment, Installed, Package
from age_web.export.neighbours import OwnFiles
from age_web.export.runtime import MARKERS, MODULES
from age_web.export.sources import Mentions, scan, without_docstrings

_ALWAYS_TAKEN = ("age-behaviours", "age-steering")  # they are small, and play may name them in any way
_OUR_LIBRARIES = (*_ALWAYS_TAKEN, "age-fx", "age-sound", "age-ui")
_WEB = Path(__file__).parents[1]
_WORD = re.compile(r"[\w-]+")

Chosen = dict[Installed, set[str]]
"""Distributions, each with the extras that are wanted of it."""


@dataclass(frozen=True)
class Bundle:
    game: ExportedGame
    files: Files
    """For the page's working folder."""
    engine: list[Package]
    """What every game needs."""
    packages: list[Package]
    stand_ins: list[Package]
    """What those need on this Python and not on the page's. They are for the trial, and are never published."""
    warnings: list[str]


class Bundler:
    def __init__(self, registry: Registry, packages: Sequence[str]) -> None:
        self._environment = Environment()
        self._asked_for = packages
        self._behaviours = [*registry.offers("movement"), *registry.offers("response"), *registry.offers("spawn rule")]
        self._with_games = self._offering(registry.offers("game"))
        self._for_play = self._offering(self._behaviours) | self._with_games | self._offering(registry.offers("bot"))
        self._for_terminals = self._offering([*registry.offers("view"), *registry.offers("command")]) - self._for_play
        self._core = self._with({}, self._find("age-core", "the page needs"), "the page needs")
        self._web = self._find("age-web", "the page needs")
        self._engine = [*(self._package(each, set()) for each in self._core), self._web_package()]

    def _offering(self, offers: Iterable[Offer]) -> set[Installed]:
        return set(filter(None, (self._environment.find(offer.distribution) for offer in offers)))

    def _web_package(self) -> Package:
        """Only what runs in the page, and so none of what the rest requires."""
        paths = [
            *walk(_WEB / "browser"),
            *(_WEB / name for name in ("frames.py", "controls.py", "sheets.py", "sounds.py")),
        ]
        code = {path.relative_to(_WEB.parent).as_posix(): read(path) for path in paths}
        return self._web.package({"age_web/__init__.py": b"", **without_docstrings(code)}, is_a_plugin=False)

    def bundle(self, game: ExportedGame, included: Sequence[Path]) -> Bundle:
        own = OwnFiles(game.path, [*included, *game.bot_files.values()])
        bots = game.setup["bots"]
        for name, path in game.bot_files.items():
            bots = [text.replace(name, f"./{own.place_of(path)}", 1) for text in bots]
        game = replace(game, setup={**game.setup, "bots": bots})
        if own.main:
            game = replace(game, setup={**game.setup, "game": f"./{own.main}"})
        warnings = [f"{game.name} {warning}" for warning in _warnings_about(own, game)]
        chosen = dict(self._core)
        for name in game.distributions:
            chosen = self._with(chosen, self._find(name, f"{game.name} uses"), f"{game.name} uses")
        for name in self._asked_for:
            chosen = self._with(chosen, self._find(name, "--package names"), "--package names")
        imported = own.mentions.top_modules() - own.modules - MODULES - sys.stdlib_module_names
        for module in sorted(imported):
            is_needed, why = module in own.mentions.top_modules(only_needed=True), f"{game.name} imports"
            if not (owners := self._environment.owners(module)) and is_needed:
                warnings.append(f"{why} {module}, which is neither beside it nor from an installed package")
            for owner in owners:
                chosen = self._with(chosen, owner, why) if is_needed else self._if_able(chosen, owner, why, warnings)
        data = [each.decode(errors="replace") for name, each in own.files.items() if not name.endswith(".py")]
        data += [*(file.text for file in game.texts.values()), *map(str, game.setup["options"].values())]
        names = _names_in(own.mentions.strings) | {word for text in data for word in _WORD.findall(text)}
        chosen = self._with_what_plugins_mention(chosen, game, imported, names, warnings)
        for plugin in filter(None, map(self._environment.find, _ALWAYS_TAKEN)):
            chosen = self._with(chosen, plugin, "every page has")
        others = sorted(chosen.keys() - self._core.keys(), key=lambda each: each.key)
        for other in others:  # a module that this Python lacks too, such as msvcrt, is for another system
            lacked = sorted(filter(find_spec, _lacked(_mentions(other, imported))))
            warnings += [f"{other.name} imports {module}, which a browser's Python does not have" for module in lacked]
        packages = [self._package(each, imported) for each in others]
        conditional = [need for each, extras in chosen.items() for need in each.requirements(extras, {}) if need.marker]
        only_here = self._reach(conditional, {}) - chosen.keys() - self._for_terminals
        stand_ins = [self._package(installed, set()) for installed in only_here]
        return Bundle(game, own.files, self._engine, packages, stand_ins, warnings)

    def _with_what_plugins_mention(
        self, chosen: Chosen, game: ExportedGame, imported: set[str], names: set[str], warnings: list[str]
    ) -> Chosen:
        """Add the plugins whose behaviours may be named later in play, and what plugins import without requiring it."""
        seen = None
        while seen != (seen := (len(chosen), len(imported))):
            for each in [each for each in chosen if each not in self._core]:
                if each in self._for_play or each.project:
                    mentions = _mentions(each, imported)
                    if each in self._with_games:
                        names |= _names_in(mentions.strings)
                    for top in sorted(mentions.top_modules() - sys.stdlib_module_names - imported):
                        imported.add(top)
                        for owner in self._environment.owners(top):
                            if owner is each or owner in self._reach(each.requirements(set(), MARKERS), MARKERS):
                                chosen = self._if_able(chosen, owner, f"{each.name} imports", warnings)
                else:  # What offers a command may be a library too, as age-sound is.
                    for required in self._for_terminals & self._reach(each.requirements(set(), MARKERS), MARKERS):
                        if required.modules & _mentions(each, imported).top_modules(only_needed=True):
                            chosen = self._if_able(chosen, required, f"{each.name} imports", warnings)
            have = {offer.name for offer in self._behaviours if self._environment.find(offer.distribution) in chosen}
            for offer in self._behaviours:
                is_named = offer.qualified_name in names or (offer.name in names and offer.name not in have)
                if is_named and (plugin := self._environment.find(offer.distribution)):
                    why = f"{game.name} may name the {offer.kind} {offer.name} of"
                    chosen = self._if_able(chosen, plugin, why, warnings)
        return chosen

    def _find(self, name: str, why: str) -> Installed:
        if (found := self._environment.find(name)) is None:
            raise UsageError(f"{why} {name}, which is not installed here: install it, and export again")
        return found

    def _with(self, chosen: Chosen, installed: Installed, why: str, extras: Iterable[str] = ()) -> Chosen:
        """`chosen`, with a distribution and all that it requires in a page."""
        wanted = {*chosen.get(installed, ()), *extras}
        if chosen.get(installed) == wanted or installed.key == "age-web":
            return chosen
        if compiled := next(filter(is_compiled, installed.sources()), None):
            raise UsageError(
                f"{why} {installed.name}, which has compiled code ({compiled}) and cannot run in a browser"
            )
        chosen = {**chosen, installed: wanted}
        why = f"{why} {installed.name}, which requires"
        for requirement in installed.requirements(wanted, MARKERS):
            if (required := self._find(requirement.name, why)) not in self._for_terminals:
                chosen = self._with(chosen, required, why, requirement.extras)
        return chosen

    def _if_able(self, chosen: Chosen, installed: Installed, why: str, warnings: list[str]) -> Chosen:
        try:
            return self._with(chosen, installed, why)
        except UsageError as error:
            warnings.append(f"{error}; it is left out")
            return chosen

    def _reach(self, requirements: Iterable[Requirement], markers: Mapping[str, str]) -> set[Installed]:
        """All that is installed because of them, through views too."""
        found, waiting = set(), list(requirements)
        while waiting:
            if (required := self._environment.find(waiting.pop().name)) and required not in found:
                found.add(required)
                waiting += required.requirements(frozenset(), markers)
        return found

    def _package(self, installed: Installed, imported: set[str]) -> Package:
        mine = {name for name in imported if installed.project and installed in self._environment.owners(name)}
        files = {name: read(path) for name, path in installed.sources(mine).items()}
        is_ours = installed in self._core or installed.key in _OUR_LIBRARIES  # Another's code may read its docstrings.
        return installed.package(without_docstrings(files) if is_ours else files)


def _warnings_about(own: OwnFiles, game: ExportedGame) -> Iterator[str]:
    for text, paths in own.left_behind():
        shown = [str(path).removeprefix(os.path.join(Path.cwd(), "")) for path in paths[:3]]
        flags = " ".join(f"--include {shlex.quote(path)}" for path in shown)
        rest = f" and {len(paths) - 3} more, or their folder" if len(paths) > 3 else ""
        yield f"names {text}, which was not taken; if it reads that, add {flags}{rest}"
    for text in sorted(own.mentions.strings | set(map(str, game.setup["options"].values()))):
        if os.path.isabs(text) and os.path.isfile(text):  # the trial would find such a file, and the page would not
            yield f"names {text}, which a browser will not have: include the file, and name it by a relative path"
    for module in sorted(_lacked(own.mentions) - own.modules):
        yield f"imports {module}, which a browser's Python does not have"


def _lacked(mentions: Mentions) -> set[str]:
    """The standard modules that the code cannot do without, and that the page has not got."""
    return (mentions.top_modules(only_needed=True) & sys.stdlib_module_names) - MODULES


def _mentions(installed: Installed, imported: set[str]) -> Mentions:
    found = Mentions()
    for name, path in installed.sources(imported).items():
        if name.endswith(".py"):
            found.add(scan(read(path), name))
    return found


def _names_in(strings: Iterable[str]) -> set[str]:
    """What could be a behaviour's name: a whole string, or the start of one such as `chase:target=ship`."""
    return {":".join(each.split(":")[:count]) for each in strings for count in (1, 2)}
