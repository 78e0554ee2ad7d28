"""The conformance checks, behind both `age check` and the `conformance` fixture."""

from __future__ import annotations

import argparse
import os
import re
from collections.abc import Mapping
from contextlib import nullcontext
from functools import partial
from types import FrameType
from typing import Any

from age_core import Offer, Registry, UsageError
from age_devkit.bot_trials import bot_fault
from age_devkit.oversights import oversights
from age_devkit.repeatability import unrepeatable
from age_devkit.reports import Report, describe
from age_devkit.samples import required, with_samples
from age_devkit.trials import behaviour_trial, drawing_fault, fork_fault, game_trial, recording_fault
from age_devkit.watchdog import time_limit

BEHAVIOURS = ("movement", "response", "spawn rule")


def all_offers(registry: Registry) -> list[Offer]:
    kinds: tuple[Any, ...] = ("game", *BEHAVIOURS, "view", "command", "bot", "speaker")
    return [offer for kind in kinds for offer in registry.offers(kind)]


def normalised(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def examine(
    registry: Registry,
    distribution: str | None = None,
    arguments: Mapping[str, Mapping[str, Any]] | None = None,
    *,
    timed: bool = False,
) -> Report:
    """Check all that one distribution offers, or all of them. `arguments` are for behaviours and bots, by name.

    If `timed`, an offer that hangs ends the process.
    """
    offers, broken = all_offers(registry), registry.broken
    if distribution is not None:
        known = sorted({each.distribution for each in offers} | {name for name, _ in broken})
        offers = [each for each in offers if normalised(each.distribution) == normalised(distribution)]
        broken = [each for each in broken if normalised(each[0]) == normalised(distribution)]
        if not (offers or broken):
            hint = f" For the file here, write {distribution}.py." if os.path.isfile(f"{distribution}.py") else ""
            raise UsageError(f"no plugin comes from {distribution!a}. On offer: {', '.join(known) or 'none'}.{hint}")
    report = Report(len(offers), [f"{name}: it cannot be loaded: {reason}" for name, reason in broken])
    for offer in offers:
        subject = f"{offer.distribution}: {offer.kind} {offer.name!r}"
        if not _has_summary(offer):
            report.faults.append(f"{subject}: it has no summary: give it a docstring")
        chosen = {}
        if offer.kind in (*BEHAVIOURS, "bot"):
            chosen = with_samples(offer.factory, (arguments or {}).get(offer.name, {}))
            if missing := [each.name for each in required(offer.factory) if each.name not in chosen]:
                report.skipped.append(f"{subject}: not run, for want of a value for {', '.join(missing)}")
                continue
        doubts: list[str] = []
        try:
            with time_limit(subject, report.faults) if timed else nullcontext():
                fault = _fault_in_use(offer, chosen, registry, doubts)
        except (Exception, SystemExit) as error:
            doing = "it fails under random actions" if offer.kind == "game" else "it fails"
            fault = f"{doing}: {describe(error, partial(_is_in_package, offer))}"
        report.add(subject, fault, doubts)
    return report


def _has_summary(offer: Offer) -> bool:
    # A dataclass with no docstring is given its signature as one.
    return bool(offer.summary) and not offer.summary.startswith(f"{getattr(offer.factory, '__name__', '')}(")


def _fault_in_use(offer: Offer, arguments: Mapping[str, Any], registry: Registry, doubts: list[str]) -> str | None:
    if offer.kind == "game":
        game = offer.qualified_name
        fault = unrepeatable(partial(game_trial, game, registry, doubts), offer.factory)
        fault = fault or recording_fault(game, registry) or drawing_fault(game, registry)
        fault = fault or fork_fault(game, registry, doubts)
        if fault is None:
            doubts += oversights(game, registry)
        return fault
    if offer.kind in BEHAVIOURS:
        return unrepeatable(partial(behaviour_trial, offer, arguments, registry), offer.factory)
    if offer.kind == "bot":
        return bot_fault(offer, arguments, registry, doubts)
    made = offer.factory()
    methods = ["play", "loop", "close"] if offer.kind == "speaker" else ["configure", "run"]
    if offer.kind == "view":
        methods = ["__enter__", "__exit__", "draw", "ask" if hasattr(made, "ask") else "read_key"]
    if missing := [f"{name}()" for name in methods if not callable(getattr(made, name, None))]:
        return f"it is not a {offer.kind}: it lacks {', '.join(missing)}"
    if offer.kind == "command":
        made.configure(argparse.ArgumentParser())
    if offer.kind == "speaker":
        made.close()
    return None


def _is_in_package(offer: Offer, frame: FrameType) -> bool:
    module: str = frame.f_globals.get("__name__", "")
    return module.partition(".")[0] == str(getattr(offer.factory, "__module__", None)).partition(".")[0]
