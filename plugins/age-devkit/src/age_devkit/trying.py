"""`age try`: find the behaviour, read its arguments, and run the sandbox."""

from __future__ import annotations

import itertools
import sys
from types import ModuleType
from typing import Any

from age_core import AgeError, Board, Game, Offer, Playthrough, Registry, UsageError, check_whole, hookimpl
from age_devkit.conformance import BEHAVIOURS, all_offers, normalised
from age_devkit.props import CHILD
from age_devkit.reports import as_text
from age_devkit.samples import signature_of, with_samples
from age_devkit.sandbox import MOST_SUBJECTS, Sandbox

_MOST_TICKS = 100_000
_MODS = {
    "movement": ("age_movements", "move child"),
    "response": ("age_responses", "collide child,child"),
    "spawn rule": ("age_spawn_rules", "spawn child"),
}


def try_out(call: str, kind: str | None, ticks: int | None, count: int, seed: int, registry: Registry) -> None:
    name = call.partition("=")[0].rpartition(":")[0] if "=" in call else call.removesuffix(":")
    if not name:
        raise UsageError("write NAME, or NAME:ARGUMENT=VALUE,...")
    offer = _find(name, kind and kind.replace("-", " "), registry)
    try:
        check_whole("--ticks", ticks or 0, 0, _MOST_TICKS)
        check_whole("--count", count, 1, MOST_SUBJECTS)
        given = _read_arguments(offer, call[len(name) + 1 :])
        sandbox = Sandbox(offer, with_samples(offer.factory, given), count, nudged=not given)
    except AgeError as error:
        raise UsageError(str(error)) from error
    if ticks is None:
        if not (sys.stdin.isatty() and sys.stdout.isatty()):
            raise UsageError("there is no terminal to show it in. To print its trail, add --ticks 40.")
        sandbox.play(seed=seed)
        return
    run = Playthrough(sandbox, seed=seed, registry=registry)
    for action in itertools.islice(sandbox.script(), ticks):
        run.step(action)
    print(as_text(line.rstrip() for line in run.frame().lines[:-1]))  # the last line is about keys


def _find(name: str, kind: str | None, registry: Registry) -> Offer:
    distribution, _, bare = name.rpartition(":")
    offers = [each for each in all_offers(registry) if each.kind in ([kind] if kind else BEHAVIOURS)]
    found = [
        each for each in offers if each.name == bare and normalised(distribution) in ("", normalised(each.distribution))
    ]
    if len(found) == 1:
        return found[0]
    if found:
        ways = " or ".join(f"{each.qualified_name} --kind {each.kind.replace(' ', '-')}" for each in found)
        raise UsageError(f"more than one behaviour is called {bare!r}: write {ways}")
    names = sorted({each.name for each in offers})
    if distribution in names:
        raise UsageError(f"write arguments as {distribution}:ARGUMENT=VALUE,...")
    if any(each.name == name for each in registry.offers("game")):
        raise UsageError(f"{name} is a game. To play it: age play {name}")
    aside = " Some plugins were set aside: see `age list`." if registry.broken else ""
    raise UsageError(f"unknown {kind or 'behaviour'} {name[:60]!a}. On offer: {', '.join(names) or 'none'}.{aside}")


class _Blank(Game):
    def setup(self, board: Board) -> None:
        board.declare(CHILD)


def _read_arguments(offer: Offer, text: str) -> dict[str, Any]:
    """Read `text` exactly as a mod's arguments are read, by giving a mod to a stand-in with the same signature.

    The behaviour itself cannot go through a mod, since some samples, such as a condition, cannot be written as text.
    """
    received: dict[str, Any] = {}

    class StandIn:
        __signature__ = signature_of(offer.factory)

        def __init__(self, **arguments: Any) -> None:
            received.update(arguments)

        def __call__(self, *_: object) -> None:
            """It is made, but never run."""

        step = spawn = __call__

    hook, subject = _MODS[offer.kind]
    plugin = ModuleType("stand_in")
    setattr(plugin, hook, hookimpl(lambda: {offer.name: StandIn}))
    mod = f"{subject}={offer.name}:{text}"
    try:
        Playthrough(_Blank, mods=[mod], registry=Registry.of(plugin))
    except UsageError as error:
        raise UsageError(str(error).removeprefix(f"--{mod[:80]}: ")) from None
    if offer.kind == "spawn rule":
        received.pop("child", None)  # the sandbox's own is easier to see than a copy of the spawner
    return received
