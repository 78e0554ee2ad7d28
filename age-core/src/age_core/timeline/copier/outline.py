"""Tell whether two games are alike in what they do not show, when one has been played again to match the other."""

from __future__ import annotations

import contextlib
import re
import types
from collections import Counter
from collections.abc import Set
from typing import Any

from age_core.engine.simulation import Simulation
from age_core.engine.world.entity import Entity
from age_core.timeline.copier import kinds
from age_core.timeline.copier.watch import Watched

_ADDRESS = re.compile(r"-?(0x)?(?<![.0-9a-f])[0-9a-f]{6,16}(?![0-9a-f])")
"""A whole number of that length may be an address or a hash, which differs in each run."""


def outline_of(game: object, simulation: Simulation, in_modules: list[Watched]) -> int:
    """A hash of the plain values in all that a program is likely to have changed by hand."""
    state = simulation.state
    handlers: list[Any] = [*simulation.action_handlers.values(), *state.events.handlers.values(), state.timers.queue]
    handlers += simulation.before_tick, simulation.display.drawers, *state.rules.between.values()
    waiting: list[Any] = [game, vars(state.board), [*state.entities], *map(len, handlers)]
    values: list[object] = [simulation.tick.random.getstate()]
    seen: dict[int, object] = {}
    while waiting:
        cls = type(thing := waiting.pop())
        if cls in kinds.ATOMS:
            values.append(_value_of(thing))
        elif id(thing) not in seen:
            seen[id(thing)] = thing
            if cls is Entity:
                waiting += [thing.tag, thing.x, thing.y, thing.health, thing.velocity, thing.data, thing._movements]
            elif issubclass(cls, Set):  # Its order may differ from run to run.
                values.append((len(thing), frozenset(map(_value_of, filter(_is_plain, thing)))))
            elif not (str(cls.__module__).startswith("age_core.") or issubclass(cls, type | types.FunctionType)):
                with contextlib.suppress(Exception):
                    waiting += (kind.parts(thing) or ()) if (kind := kinds.kind_for(thing)) else ()
    # A module that is not loaded afresh may have kept something of the first run.
    counts = Counter[object]()
    for _, thing, _, parts in in_modules:
        plain = [_value_of(part) for part in parts if type(part) is not bytes and _is_plain(part)]
        counts.update([tuple(plain)] if type(thing) is list else plain)  # `setup` may have shuffled a list once more.
    return hash((*values, frozenset(counts.items())))


def _is_plain(item: Any) -> bool:
    return kinds.ATOMS.issuperset(map(type, item if type(item) is tuple else [item]))


def _value_of(atom: Any) -> object:
    return atom if type(atom) is bytes else _ADDRESS.sub("", hex(atom) if type(atom) is int else ascii(atom))
