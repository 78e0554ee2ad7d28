"""Load one plugin and call its hooks, or say why it cannot be used."""

from __future__ import annotations

import contextlib
import re
import sys
from collections.abc import Callable, Mapping
from typing import Literal

import pluggy

from age_core.errors import brief, unknown
from age_core.plugins import hookspecs
from age_core.plugins.discovery import PluginFault
from age_core.plugins.hookspecs import Factory

Kind = Literal["game", "movement", "response", "spawn rule", "view", "command", "speaker", "bot"]

HOOKS: dict[Kind, str] = {
    "game": "age_games",
    "movement": "age_movements",
    "response": "age_responses",
    "spawn rule": "age_spawn_rules",
    "view": "age_views",
    "command": "age_commands",
    "speaker": "age_speakers",
    "bot": "age_bots",
}

_NAME = re.compile(r"[A-Za-z0-9_][A-Za-z0-9_-]*")


class Loader:
    def __init__(self) -> None:
        self._manager = pluggy.PluginManager("age")
        self._manager.add_hookspecs(hookspecs)

    def load(self, load: Callable[[], object]) -> tuple[object, dict[Kind, Mapping[str, Factory]]]:
        """The plugin and all that it offers. Raises `PluginFault`, whatever the plugin does wrong."""
        doing = "importing it"
        try:
            # What a plugin prints must not get into the output of `--json`.
            with contextlib.redirect_stdout(sys.stderr):
                plugin = load()
                doing = "registering it"
                try:
                    self._register(plugin)
                    offers = {}
                    for kind, hook in HOOKS.items():
                        doing = f"its hook {hook}"
                        for answer in getattr(self._manager.hook, hook)():
                            offers[kind] = _checked(hook, answer)
                finally:
                    # Each plugin is asked alone, so that an answer or a failure is known to be its own.
                    if self._manager.is_registered(plugin):
                        self._manager.unregister(plugin)
        except (PluginFault, KeyboardInterrupt):
            raise
        except BaseException as error:
            raise PluginFault(_reason(doing, error)) from error
        if not offers:
            raise PluginFault("it offers nothing: mark each hook with @hookimpl, and have it return {name: factory}")
        return plugin, offers

    def _register(self, plugin: object) -> None:
        self._manager.register(plugin)
        callers = self._manager.get_hookcallers(plugin) or []
        for caller in callers:
            if not caller.has_spec() and not any(hook.optionalhook for hook in caller.get_hookimpls()):
                raise PluginFault(
                    f"it is misspelt, or needs a newer API: {unknown('hook', caller.name, HOOKS.values())}"
                )
        marked = {caller.name for caller in callers}
        for hook in HOOKS.values():
            if hook not in marked and callable(getattr(plugin, hook, None)):
                raise PluginFault(f"its function {hook} is not marked with @hookimpl")


def _checked(hook: str, answer: object) -> Mapping[str, Factory]:
    if not isinstance(answer, Mapping):
        raise PluginFault(f"its hook {hook} returned a {type(answer).__name__}, not a dict of {{name: factory}}")
    for name, factory in answer.items():
        if not (isinstance(name, str) and _NAME.fullmatch(name)):
            raise PluginFault(f"its hook {hook} offers {brief(name)}; a name is made of letters, digits, '-' and '_'")
        if not callable(factory):
            raise PluginFault(f"its hook {hook} offers {name!r} as {brief(factory)}, which is not a class or function")
    return dict(answer)


def _reason(doing: str, error: BaseException) -> str:
    if isinstance(error, SystemExit):
        return f"{doing} called sys.exit({brief(error.code)})"
    reason = f"{doing} raised {type(error).__name__}: {' '.join(str(error).split())}"
    if isinstance(error, ImportError) and error.name == "age_core":
        return f"it needs a newer API: {reason}"
    return reason
