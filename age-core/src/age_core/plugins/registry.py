"""The registry: every name that plugins offer, and every plugin that was set aside."""

from __future__ import annotations

import copy
import importlib
import os
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache, partial
from types import ModuleType

from age_core.constants import constant
from age_core.drawing.frame import printable
from age_core.errors import AgeError, unknown
from age_core.plugins.discovery import Candidate, Origin, PluginFault, installed_plugins, normalised
from age_core.plugins.hookspecs import Factory
from age_core.plugins.loading import HOOKS, Kind, Loader


@dataclass(frozen=True)
class Offer:
    """One thing that a plugin offers."""

    kind: Kind
    """`"game"`, `"movement"`, `"response"`, `"spawn rule"`, `"view"`, `"command"`, `"speaker"` or `"bot"`."""
    name: str
    """Its bare name."""
    factory: Factory
    """The class or function that makes one."""
    distribution: str
    """The distribution that it came from."""
    version: str
    """That distribution's version."""

    @property
    def qualified_name(self) -> str:
        """`distribution:name`, which no other distribution can also offer."""
        return f"{self.distribution}:{self.name}"

    @property
    def summary(self) -> str:
        """The first line of the factory's docstring."""
        return summary_of(self.factory)


def summary_of(factory: object) -> str:
    while isinstance(factory, partial):
        factory = factory.func
    return printable(str(factory.__doc__ or "").strip().partition("\n")[0])


def gives_way(offer: Offer) -> bool:
    """Whether an offer leaves its name to a rival, as a name that is new to a widely used package should."""
    # Only the factory's own attribute counts, since a stranger's subclass would inherit it.
    return getattr(offer.factory, "__dict__", {}).get("gives_way") is True


@constant
class Registry:
    """What plugins offer, by name. `Registry()` is empty; `discover` and `of` fill one."""

    def __init__(self) -> None:
        self._offers: dict[Kind, dict[str, list[Offer]]] = {kind: {} for kind in HOOKS}
        self._broken: list[tuple[str, str]] = []
        self._origins: dict[str, Origin] = {}
        self._homes: dict[str, str] = {}  # a plugin's file or folder, to its distribution
        self._recorded: frozenset[str] = frozenset()
        self._modules: tuple[str, ...] | None = ()  # None if it holds what is installed

    @classmethod
    def discover(cls) -> Registry:
        """Load every installed plugin."""
        registry = cls()._filled(installed_plugins())
        registry._modules = None
        return registry

    @classmethod
    def of(cls, *modules: ModuleType) -> Registry:
        """Load only these plugin modules. Each counts as a distribution with the module's name."""
        registry = cls()._filled(Candidate(Origin(module.__name__), partial(_itself, module)) for module in modules)
        registry._modules = tuple(module.__name__ for module in modules)
        return registry

    def __reduce__(self) -> tuple[object, ...]:
        """A pickle holds no plugins, only enough for another process to find the same ones."""
        return _registry_of, (self._modules, self._recorded)

    def __deepcopy__(self, _memo: object) -> Registry:
        return self

    def __copy__(self) -> Registry:
        other = Registry()
        vars(other).update(vars(self))
        return other

    @property
    def broken(self) -> list[tuple[str, str]]:
        """`(distribution, reason)` for each plugin that was set aside."""
        return sorted(self._broken)

    def offers(self, kind: Kind) -> list[Offer]:
        """Everything of one kind, in order of name."""
        everything = (offer for same_name in self._of_kind(kind).values() for offer in same_name)
        return sorted(everything, key=lambda offer: (offer.name, offer.distribution))

    def lookup(self, kind: Kind, name: str) -> Offer:
        """Find `name` or `distribution:name`. Raises `AgeError` if there is none, or more than one."""
        return self._lookup(kind, name, frozenset())

    def _lookup(self, kind: Kind, name: str, depended_on: frozenset[str]) -> Offer:
        distribution, _, bare = name.rpartition(":")
        found = self._of_kind(kind).get(bare, [])
        if distribution:
            found = [offer for offer in found if normalised(offer.distribution) == normalised(distribution)]
        if len(found) > 1:
            for wanted in (self._recorded, depended_on):
                found = [offer for offer in found if normalised(offer.distribution) in wanted] or found
            found = [offer for offer in found if not gives_way(offer)] or found
        if len(found) == 1:
            return found[0]
        if found:
            choices = " or ".join(sorted(offer.qualified_name for offer in found))
            raise AgeError(f"more than one distribution offers the {kind} {name!r}: write {choices}")
        names = [offer.qualified_name if distribution else offer.name for offer in self.offers(kind)]
        aside = " Some plugins were set aside: see `age list`." if self._broken else ""
        raise AgeError(unknown(kind, name, set(names)) + aside)

    def _as_recorded(self, distributions: Iterable[str]) -> Registry:
        """The same offers, with each clash going to the distribution that a recording was made with."""
        other = copy.copy(self)
        other._recorded = frozenset(map(normalised, distributions))
        return other

    def _resolver(self, distribution: str | None = None, used: set[str] | None = None) -> Resolver:
        """Resolve names for a game, noting in `used` whose they are.

        Of two with one name, the game means the one that its distribution depends on.
        """
        origin = self._origins.get(distribution or "")
        depended_on = frozenset() if origin is None else origin.requires | {normalised(origin.distribution)}
        return Resolver(self, depended_on, set() if used is None else used)

    def _version(self, distribution: str) -> str:
        return self._origins[distribution].version

    def _owner(self, filename: str) -> str | None:
        """The distribution to which a source file belongs."""
        homes = self._homes.items()
        return next((owner for home, owner in homes if filename == home or filename.startswith(home + os.sep)), None)

    def _of_kind(self, kind: Kind) -> dict[str, list[Offer]]:
        if kind not in self._offers:
            raise AgeError(unknown("kind of plugin", kind, HOOKS))
        return self._offers[kind]

    def _filled(self, candidates: Iterable[Candidate]) -> Registry:
        loader = Loader()
        for origin, load in candidates:
            try:
                plugin, offers = loader.load(load)
            except PluginFault as fault:
                self._broken.append((printable(origin.distribution), printable(fault)))
                continue
            self._origins[origin.distribution] = origin
            self._homes.update(dict.fromkeys(_homes_of(plugin), origin.distribution))
            for kind, factories in offers.items():
                for name, factory in factories.items():
                    offer = Offer(kind, name, factory, origin.distribution, origin.version)
                    same_name = self._offers[kind].setdefault(name, [])
                    if offer not in same_name:  # two entry points may lead to one module
                        same_name.append(offer)
        return self


@constant
class Resolver:
    """Finds the factory for a behaviour's name, once."""

    def __init__(self, registry: Registry, depended_on: frozenset[str], used: set[str]) -> None:
        self._registry, self._depended_on, self._used = registry, depended_on, used
        self._found: dict[tuple[Kind, str], Factory] = {}

    def __call__(self, kind: Kind, name: str) -> Factory:
        if (kind, name) not in self._found:
            offer = self._registry._lookup(kind, name, self._depended_on)
            self._found[kind, name] = offer.factory
            self._used.add(offer.distribution)
        return self._found[kind, name]


def _registry_of(modules: tuple[str, ...] | None, recorded: frozenset[str]) -> Registry:
    registry = installed() if modules is None else Registry.of(*map(importlib.import_module, modules))
    return registry._as_recorded(recorded) if recorded else registry


def _homes_of(plugin: object) -> list[str]:
    name = plugin.__name__ if isinstance(plugin, ModuleType) else getattr(plugin, "__module__", "")
    package = sys.modules.get(name.partition(".")[0], plugin)
    return list(getattr(package, "__path__", None) or filter(None, [getattr(package, "__file__", None)]))


def _itself(module: ModuleType) -> ModuleType:
    return module


def installed() -> Registry:
    """The installed plugins. A registry never changes, so one search serves until the import path does."""
    return _discovered(frozenset(sys.path))


@lru_cache(maxsize=1)
def _discovered(_path: frozenset[str]) -> Registry:
    return Registry.discover()
