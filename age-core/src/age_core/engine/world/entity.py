"""One thing on the board."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NoReturn

from age_core.drawing.shapes import ROW
from age_core.engine.world.blueprints import Blueprint, fresh, is_border
from age_core.errors import AgeError, brief
from age_core.limits import Point, Velocity, check_velocity

if TYPE_CHECKING:
    from age_core.drawing.shapes import Shape
    from age_core.engine.world.collisions import Rule
    from age_core.engine.world.state import BoardState


class Entity:
    """A thing on the board, made by `board.add` or by a spawn rule."""

    # The underscores hide these slots from games. The engine reads them directly, for the speed of its inner loops.
    __slots__ = (
        "__weakref__", "_alive", "_alone", "_blocking", "_blueprint", "_confined", "_health", "_high", "_id", "_key",
        "_last_inside", "_layer", "_left", "_low", "_movements", "_pairs", "_place", "_player", "_remainder", "_shape",
        "_spawn_rules", "_state", "_step", "_step_methods", "_tag", "_travels", "_velocity", "_visible", "_x_first",
        "data",
    )  # fmt: skip

    data: dict[str, Any]
    """Whatever a game or plugin wants to remember about this entity."""

    _layer: dict[int, Sequence[Entity]]
    _low: Sequence[float]  # how far the border lets its position go, on each axis
    _high: Sequence[float]

    def __init__(self, _state: BoardState, _id: int, _blueprint: Blueprint, _at: Point) -> None:
        self._state = _state
        self._id = _id
        self._blueprint = _blueprint
        self._tag = _blueprint.tag
        self._shape = _blueprint.shape
        self._health = _blueprint.health
        self._visible = _blueprint.visible
        self._x_first = _blueprint.x_first
        self._place = list(_at)
        self._key = _at[1] * ROW + _at[0]
        self._player: int | None = None
        self._alive = True
        self._confined = False
        self._travels = False
        self._last_inside: int | None = None  # set only while it is wholly beyond a view border
        self._velocity: Velocity = (0, 0)
        self._remainder: Velocity = (0, 0)
        self._left = [0, 0]  # whole cells still to go in this tick, on each axis
        self._step = 0  # the step being tried in this half of a pass, as a difference of cell keys
        self._alone: tuple[Entity, ...] = (self,)  # shared by every cell that it has to itself
        self._pairs: dict[str, list[Rule]] = _state.rules.between[self._tag]
        self._blocking = _state.rules.blocking[self._tag]
        self._movements: tuple[Any, ...] = ()
        self._step_methods: tuple[Callable[..., Any], ...] = ()
        self._spawn_rules: tuple[Any, ...] = ()
        self.data = {} if _blueprint._data is None else fresh(dict(_blueprint._data))

    @property
    def x(self) -> int:
        """The column of the shape's origin."""
        return self._place[0]

    @property
    def y(self) -> int:
        """The row of the shape's origin; it grows downward."""
        return self._place[1]

    @property
    def tag(self) -> str:
        """The blueprint's tag."""
        return self._tag

    @property
    def is_border(self) -> bool:
        """Whether it is the edge of the board, as one of a hit or of `blockers` may be."""
        return is_border(self._tag)

    @property
    def height(self) -> int:
        """The blueprint's height."""
        return self._blueprint.height

    @property
    def blueprint(self) -> Blueprint:
        """What it was made from."""
        return self._blueprint

    @property
    def shape(self) -> Shape:
        """Its present form."""
        return self._shape

    @property
    def cells(self) -> list[Point]:
        """The board cells that it covers."""
        x, y = self._place
        return [(x + cell[0], y + cell[1]) for cell in self._shape.cells]

    @property
    def centre(self) -> tuple[float, float]:
        """The middle of the box round its shape."""
        left, top, right, bottom = self._shape._box
        return self._place[0] + (left + right) / 2, self._place[1] + (top + bottom) / 2

    @property
    def player(self) -> int | None:
        """The number of the player whose input its behaviours see. What it spawns has the same."""
        return self._player

    @player.setter
    def player(self, player: int | None) -> None:
        players = self._state.players
        self._player = None if player is None else players.check(player)
        players.own_entities |= player is not None

    @property
    def alive(self) -> bool:
        """False once it has left the board."""
        return self._alive

    @property
    def asleep(self) -> bool:
        """While it is true, its movements are not asked, and it spawns nothing. It still shows, and collides."""
        return self in self._state.sleepers

    @asleep.setter
    def asleep(self, asleep: bool) -> None:
        if bool(asleep) != self.asleep and self in self._state.entities:
            self._state.set_asleep(self, asleep)

    @property
    def movements(self) -> tuple[Any, ...]:
        """Its own movement objects, in the blueprint's order."""
        return self._movements

    @property
    def travels(self) -> bool:
        """Whether it has a movement that can take it somewhere. If not, it is scenery."""
        return self._travels

    @property
    def ticks_outside(self) -> int:
        """For how many ticks in a row it has been wholly beyond a view border."""
        return 0 if self._last_inside is None else self._state.ticks_counted - self._last_inside

    @property
    def velocity(self) -> Velocity:
        """Cells a tick. Movements such as `straight` follow it; `bounce` and `stop` change it."""
        return self._velocity

    @velocity.setter
    def velocity(self, velocity: Velocity) -> None:
        self._velocity = check_velocity("velocity", velocity)

    @property
    def health(self) -> float:
        """Setting it to 0 or less destroys the entity."""
        return self._health

    @health.setter
    def health(self, health: float) -> None:
        if not isinstance(health, int | float) or health != health:
            raise AgeError(f"health must be a number, not {brief(health)}")
        self._health = health
        if health <= 0:
            self._state.remove(self, destroyed=True)

    @property
    def visible(self) -> bool:
        """An invisible entity still collides."""
        return self._visible or self._state.secrets.get(self, (None, False))[1]

    @visible.setter
    def visible(self, visible: bool) -> None:
        if self in self._state.secrets:
            self._state.secrets[self] = self._state.secrets[self][0], visible
        elif visible != self._visible:
            self._visible = visible
            self._state.grid.mark_dirty([self])

    @property
    def seen_by(self) -> int | None:
        """In a game with secrets, the only player who sees it; or None, if all do."""
        return self._state.secrets.get(self, (None, False))[0]

    @seen_by.setter
    def seen_by(self, player: int | None) -> None:
        state, visible = self._state, self.visible
        player = state.confidant(player)
        state.secrets.pop(self, None)
        self.visible = visible and player is None  # It is made visible only while that player's frame is painted.
        if len(state.secrets) > 2 * len(state.entities):
            state.secrets = {entity: secret for entity, secret in state.secrets.items() if entity._alive}
        if player is not None:
            state.secrets[self] = player, visible

    def __repr__(self) -> str:
        return f"<{self._tag} at ({self.x}, {self.y})>"

    if not TYPE_CHECKING:  # hidden, so that a type checker still sees these as read-only

        def _refuse(self, _value: object) -> NoReturn:
            raise AgeError("an entity's place and shape cannot be set: use board.move() or board.reshape()")

        x, y, shape = x.setter(_refuse), y.setter(_refuse), shape.setter(_refuse)


# Movements read these of each entity in each tick, and before Python 3.12 a getter in C takes half the time.
for _name in ("velocity", "shape", "tag", "alive", "travels"):
    _plain = vars(Entity)[_name]
    setattr(Entity, _name, property(attrgetter(f"_{_name}"), _plain.fset, doc=_plain.__doc__))
