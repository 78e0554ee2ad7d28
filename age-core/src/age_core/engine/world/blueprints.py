"""Blueprints, and the named behaviours that they carry."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from types import MappingProxyType
from typing import Any, ClassVar, Literal

from age_core.drawing.shapes import Shape, check_shape
from age_core.errors import AgeError, brief
from age_core.limits import MAX_COORDINATE, check_whole

BehaviourKind = Literal["movement", "response", "spawn rule"]
Factory = Callable[..., Any]

BORDER = "border"
BORDER_SIDES = {(1, 0): "border.left", (-1, 0): "border.right", (0, 1): "border.top", (0, -1): "border.bottom"}
"""Each side's tag, by the normal that points from it into the board."""
BORDER_TAGS = (BORDER, *BORDER_SIDES.values())


def is_border(tag: str) -> bool:
    """Whether a tag is one of those that are kept for the edge of the board."""
    return tag.partition(".")[0] == BORDER


@dataclass(frozen=True, eq=False)
class Behaviour:
    """A behaviour's name or factory, with its arguments. Made by `movement`, `response` or `spawn_rule`."""

    kind: BehaviourKind
    """`"movement"`, `"response"` or `"spawn rule"`."""
    source: str | Factory
    """The name or factory, as it was given."""
    arguments: Mapping[str, Any]
    """What the factory is called with."""

    @property
    def name(self) -> str:
        """The registered name, or the factory's own."""
        source = self.source
        return source if isinstance(source, str) else getattr(source, "__name__", type(source).__name__)

    # These are worked out once, since a game may make thousands of entities from one blueprint.

    @cached_property
    def _children(self) -> tuple[Blueprint, ...]:
        return tuple(blueprints_in(self.arguments.values()))

    @cached_property
    def _holds_mutables(self) -> bool:
        return any(type(value) in (dict, list, set) for value in self.arguments.values())


BehaviourLike = Behaviour | str | Factory


def movement(name: str | Factory, /, **arguments: Any) -> Behaviour:
    """Name a movement, or give its class, with its arguments."""
    return _behaviour("movement", name, arguments)


def response(name: str | Factory, /, **arguments: Any) -> Behaviour:
    """Name a collision response, or give its class, with its arguments."""
    return _behaviour("response", name, arguments)


def spawn_rule(name: str | Factory, /, **arguments: Any) -> Behaviour:
    """Name a spawn rule, or give its class, with its arguments."""
    return _behaviour("spawn rule", name, arguments)


def _behaviour(kind: BehaviourKind, source: object, arguments: dict[str, Any]) -> Behaviour:
    if not (isinstance(source, str) or callable(source)):
        raise AgeError(
            f"a {kind} is given by its name or its class, not as {brief(source)}: each entity needs one of its own"
        )
    return Behaviour(kind, source, MappingProxyType(fresh(arguments)))


def as_behaviours(kind: BehaviourKind, given: Iterable[BehaviourLike]) -> tuple[Behaviour, ...]:
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise AgeError(f"give {kind}s in a list, not as {brief(getattr(given, 'name', given))} alone")
    behaviours = tuple(item if isinstance(item, Behaviour) else _behaviour(kind, item, {}) for item in given)
    for behaviour in behaviours:
        if behaviour.kind != kind:
            raise AgeError(f"{behaviour.name!r} was named as a {behaviour.kind}, but a {kind} is needed here")
    return behaviours


def fresh(value: Any) -> Any:
    """A copy of the lists, dicts and sets in `value`, so that no two behaviours share one."""
    if type(value) is dict:
        return {key: fresh(item) for key, item in value.items()}
    if type(value) is list:
        return [fresh(item) for item in value]
    return set(value) if type(value) is set else value


@dataclass(frozen=True, eq=False)
class Blueprint:
    """An immutable recipe for entities. Each one made from it gets behaviours of its own."""

    tag: str
    """What collision rules and `find` call these entities."""
    shape: Shape
    """The first form."""
    _: KW_ONLY
    height: int = 0
    """Only equal heights collide, and the higher shows."""
    moves: Iterable[BehaviourLike] = ()
    """Movements, whose wishes add up."""
    spawns: Iterable[BehaviourLike] = ()
    """Spawn rules."""
    health: float = 1
    """The entity is destroyed when this reaches 0."""
    visible: bool = True
    """An invisible entity still collides."""
    despawns: bool = True
    """Whether it goes after more than five ticks wholly beyond a view border."""
    confined: bool = False
    """Whether a view border holds it in, as it does whatever the player controls."""
    x_first: bool = False
    """Spend all sideways motion before any vertical, as a piece on a grid of wide cells must."""
    layer: int = 0
    """Of two at one height, the one with the higher layer shows. It has no effect on collisions."""
    data: Mapping[str, Any] | None = None
    """What each entity's `data` starts as a copy of."""

    _layer: ClassVar[int] = 0
    _data: ClassVar[Mapping[str, Any] | None] = None

    def __post_init__(self) -> None:
        if not isinstance(self.tag, str) or not self.tag or not (self.tag.isascii() and self.tag.isprintable()):
            raise AgeError(f"a tag must be a name in printable ASCII, not {brief(self.tag)}")
        if is_border(self.tag):
            raise AgeError(f"the tag {self.tag!r} is kept for the edge of the board")
        check_shape(self.shape)
        check_whole("height", self.height, -MAX_COORDINATE, MAX_COORDINATE)
        layer, data = self._unless_taken("layer", 0), self._unless_taken("data", None)
        if not isinstance(data, Mapping | None):
            raise AgeError(f"a blueprint's data must be a dict, not {brief(data)}")
        vars(self)["_layer"] = check_whole("layer", layer, -MAX_COORDINATE, MAX_COORDINATE)
        if data is not None:
            vars(self)["data"] = vars(self)["_data"] = MappingProxyType(fresh(dict(data)))
        if not (isinstance(self.health, int | float) and self.health > 0):
            raise AgeError(f"health must be a number above 0, not {brief(self.health)}")
        object.__setattr__(self, "moves", as_behaviours("movement", self.moves))
        object.__setattr__(self, "spawns", as_behaviours("spawn rule", self.spawns))

    def _unless_taken(self, name: str, default: Any) -> Any:
        """Read a field, or give `default` if a subclass has its own of that name, as one from before the field may."""
        for kind in type(self).__mro__:
            if kind is Blueprint:
                break
            is_field = name in inspect.get_annotations(kind)
            if is_field or name in vars(kind):
                if not is_field and vars(self).get(name) is default:
                    vars(self).pop(name, None)
                return default
        return getattr(self, name)


def check_blueprint(blueprint: object) -> Blueprint:
    if not isinstance(blueprint, Blueprint):
        raise AgeError(f"{brief(blueprint)} is not a Blueprint")
    return blueprint


def blueprints_in(values: Iterable[object], depth: int = 3) -> Iterator[Blueprint]:
    """The blueprints among `values`, and in the lists, tuples and dicts among them."""
    for value in values:
        if isinstance(value, Blueprint):
            yield value
        elif depth and isinstance(value, list | tuple | dict):
            yield from blueprints_in(value.values() if isinstance(value, dict) else value, depth - 1)
