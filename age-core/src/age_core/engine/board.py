"""The board as a game sees it. It checks what it is given, and hands the work on to its `Simulation`."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar, cast

from age_core.drawing.frame import Frame
from age_core.drawing.screen import Screen
from age_core.drawing.shapes import Shape, check_shape
from age_core.engine.cues import Effect, Sound
from age_core.engine.input.controls import Control
from age_core.engine.input.dialogs import Dialog
from age_core.engine.input.players import Input, InputLike, Inputs, Player
from age_core.engine.levels import Legend, check_room, early_starters, read_legend, read_level
from age_core.engine.memory import BEST, Memory
from age_core.engine.motion.placing import jump
from age_core.engine.queries import Queries
from age_core.engine.rendering.display import Status
from age_core.engine.simulation import Outcome, Phase, Simulation
from age_core.engine.world.blueprints import BehaviourLike, Blueprint, as_behaviours, check_blueprint
from age_core.engine.world.collisions import RuleHandle, any_blocks, note
from age_core.engine.world.entity import Entity
from age_core.engine.world.events import Handle, Handler, Timer
from age_core.engine.world.factory import BehaviourFactory
from age_core.engine.world.grid import under
from age_core.engine.world.names import Names, check_name
from age_core.engine.world.state import BoardState
from age_core.errors import AgeError, brief, unknown
from age_core.limits import (
    MAX_SCREEN,
    MAX_SIDE,
    PLAY_HEIGHT,
    PLAY_WIDTH,
    Point,
    Velocity,
    check_number,
    check_pair,
    check_point,
    check_seed,
    check_velocity,
    check_whole,
)
from age_core.plugins.editions import edition_to_play
from age_core.plugins.registry import Registry, installed
from age_core.shims import overridable

_Callback = TypeVar("_Callback", bound=Callable[..., object])


class Board(Queries):
    """Entities, the rules between them, and the clock that they move by.

    Behaviours are looked up in `registry`, or among the installed plugins if there is none.
    """

    # The defaults are the class's, so that they never overwrite what a subclass has under one of these names.
    turn: int | None
    """Once there are players, set it to say whose move it is. The keyboard and plain scripts speak for them."""
    winner: int | None = None
    """The player who has won, if one was named."""
    accepts_input: bool = True
    """While it is false, a player's key presses wait for their turn. Scripts and bots take no notice."""
    hides_when_paused: bool = False
    """Whether the pause and help screens blank the play area, so that it cannot be studied while the clock stands."""
    key_lines: tuple[int, ...] = ()
    """Which status lines, from 0, list keys. A touch screen leaves them out; if hosted, each player sees their own."""
    inherits_paper: bool = False
    """Whether a cell that has no paper shows the paper of what is under it, as a figure on coloured ground should."""

    def __init__(
        self,
        border: str = "solid",
        size: Point = (PLAY_WIDTH, PLAY_HEIGHT),
        seed: int = 0,
        *,
        registry: Registry | None = None,
        _factory: BehaviourFactory | None = None,
        _status: Status = tuple,
        _memory: Memory | None = None,
        _game: object = None,
        _edition: int | None = None,
    ) -> None:
        self._played_by = _game
        self._registry = registry or installed()
        factory = _factory or BehaviourFactory(self._registry._resolver(), Names(_warn))
        edition, solid = edition_to_play(_edition), _is_solid(border)
        self._state = BoardState(self, _checked_size(size), solid, factory, edition)
        self._simulation = Simulation(self._state, check_seed(seed), _status, _memory or Memory())
        self.random = self._simulation.tick.random

    @property
    def seed(self) -> int:
        """What `random` was seeded with."""
        return self._simulation.seed

    @overridable
    def edition(self) -> int:
        """The number of the engine's rules: the newest, or that of the recording that is being played."""
        return self._state.edition

    @property
    def ticks(self) -> int:
        """How many ticks have begun: those under a dialog too, and those of free actions."""
        return self._simulation.ticks

    @property
    def action(self) -> str | None:
        """The action of this tick, or of the last one: player 1's, or that of the player whose turn it was."""
        given = self._state.inputs.get(self._state.speaker)
        return given.action if isinstance(given, Input) else given

    @overridable
    def players(self) -> Sequence[Player]:
        """All who play, in order. A game that adds none has one."""
        return tuple(self._state.players.all)

    @property
    def outcome(self) -> Outcome | None:
        """`None` while the game goes on, then `"win"`, `"loss"` or `"tie"`."""
        return self._simulation.outcome

    def clear(self, *, border: str | None = None, size: Point | None = None, keep_rules: bool = False) -> None:
        """Start afresh, as for a new level, with another `border` or `size` if given.

        Entities go quietly, and with them all rules, handlers, `on_draw` callbacks, timers, waiting events, shared
        behaviour data, the last line said and the camera's setting. The tick count, the random generator, the players,
        the dialogs and the known names stay. With `keep_rules`, so do the rules, handlers and `on_draw` callbacks.
        """
        solid = self._state.solid if border is None else _is_solid(border)
        self._simulation.clear(self._state.size if size is None else _checked_size(size), solid, keep_rules)

    def add_player(
        self,
        name: str,
        *,
        keys: Mapping[str, str | Sequence[str]] | None = None,
        computer: bool | Callable[[], InputLike] = False,
        bot: str = "",
    ) -> int:
        """In `setup`, add a player and return their number, from 1.

        `keys` are theirs for each action, on a shared keyboard. A `computer` takes none: give a function, and it is
        asked for that player's action or `Input` at the start of each tick; or give True, and move it yourself.
        A `bot`, such as `"search:effort=500"`, takes the seat when the game is played, unless `--bot` says otherwise.
        """
        if self.ticks:
            raise AgeError(f"it is too late to add {brief(name)}: players are added before the first tick")
        vars(self).setdefault("turn", None)  # A game with no players may have a `turn` of its own.
        return self._state.players.add(name, keys, computer, bot)

    def name_of(self, player: int) -> str:
        """The name that the person in that seat has given, or else the seat's own."""
        return self._simulation.name_of(self._state.players.check(player))

    def keep_secrets(self) -> None:
        """In `setup`, give each player a screen of their own. A watcher sees only what is public."""
        if self.ticks:
            raise AgeError("it is too late to keep secrets: do it before the first tick")
        self._state.has_secrets = True

    @overridable
    def viewer(self) -> int | None:
        """In `status`, `prompt` and `on_draw`, the player whom it is for. None for a watcher, or with no secrets."""
        return self._simulation.display.viewer

    # Entities and rules

    def add(
        self,
        blueprint: Blueprint,
        at: Point,
        *,
        velocity: Velocity | None = None,
        player: int | None = None,
        seen_by: int | None = None,
    ) -> Entity:
        """Put a new entity on the board. A `velocity` replaces the one that its movements start it with.

        With a `player`, its behaviours see that player's input. If it is `seen_by` one, no other sees it.
        """
        if velocity is None and seen_by is None:
            return self._add(blueprint, at, player, start=True)
        velocity = None if velocity is None else check_velocity("velocity", velocity)
        seen_by = self._state.confidant(seen_by)
        entity = self._add(blueprint, at, player, start=True)
        entity._velocity = velocity or entity._velocity
        if seen_by is not None:
            entity.seen_by = seen_by
        return entity

    def _add(self, blueprint: Blueprint, at: Point, player: int | None, *, start: bool) -> Entity:
        state = self._state
        entity = state.make(check_blueprint(blueprint), check_point("at", at))
        if player is not None:
            entity.player = player
        obstacle = state.obstacle(entity, entity._shape, entity.x, entity.y)
        if obstacle is not None:
            width, height = state.size
            what = repr(obstacle) if obstacle in state.entities else f"the border of the {width} by {height} board"
            raise AgeError(f"cannot add {entity.tag!r} at ({entity.x}, {entity.y}): it is blocked by {what}")
        state.admit(entity, start=start)
        return entity

    def add_level(
        self,
        drawing: str | Sequence[str],
        legend: Legend,
        at: Point = (0, 0),
        *,
        cell: Point = (1, 1),
        together: bool = False,
        dedent: bool = True,
        player: int | None = None,
    ) -> list[Entity]:
        """Add an entity for each character of a drawing. Spaces and dots are empty unless the legend has them.

        The drawing may be a list of rows. In the legend, a character may have a list of blueprints, or None.
        `cell` is the width and height that one character stands for: `(2, 1)` looks square. Behaviours start as
        their entities are added, in reading order; or with `together`, once all are there. `dedent` is as for `art`,
        though a list is never dedented; and so are tabs, unless the legend has the tab.
        """
        width, height = (check_whole("a cell's size", side, 1, MAX_SIDE) for side in check_pair("cell", cell))
        left, top = check_point("at", at)
        blueprints = read_legend(legend)
        drawn = read_level(drawing, blueprints, dedent=dedent)
        placed = [(blueprint, (left + x * width, top + y * height)) for blueprint, (x, y) in drawn]
        state = self._state
        self.declare(*(blueprint for several in blueprints.values() for blueprint in several))
        if state.solid:
            check_room(placed, state.size)
        entities = [self._add(blueprint, place, player, start=not together) for blueprint, place in placed]
        for entity in entities if together else ():
            if entity.alive:
                state.start_behaviours(entity)
        for early, late in () if together else early_starters(entities):
            state.names.doubt(f"{early!r} starts before {late!r} is on the board: give add_level together=True.")
        return entities

    def declare(self, *blueprints: Blueprint, events: Iterable[str] = ()) -> None:
        """Make known the blueprints and events that come later, so that their names can be checked now."""
        for blueprint in blueprints:
            self._state.factory.declare(check_blueprint(blueprint))
        if isinstance(events, str):
            raise AgeError(f"give events in a list, not as {brief(events)} alone")
        self._state.names.known["event"].update({check_name("event", event): None for event in events})

    def move(self, what: Entity | Iterable[Entity], by: Point) -> bool:
        """Make an entity, or a group as one, jump `by` an offset. Returns False, moving none, if any is blocked."""
        group = what if isinstance(what, Iterable) and not isinstance(what, str) else [what]
        return jump(self._state, [self._changeable(entity) for entity in group], check_point("by", by))

    def reshape(self, entity: Entity, shape: Shape, *, kicks: Iterable[Point] = ((0, 0),)) -> Point | None:
        """Change a form now, at the first offset in `kicks` that fits. Returns that offset, or None if none does."""
        state, (x, y) = self._state, self._changeable(entity)._place
        check_shape(shape)
        for given in kicks:  # This is `first_kick_that_fits`, but it checks only the kicks that it comes to.
            dx, dy = kick = check_point("a kick", given)
            if state.obstacle(entity, shape, x + dx, y + dy) is None:
                state.rearrange({entity: (shape, kick)})
                return kick
        return None

    def become(self, entity: Entity, blueprint: Blueprint) -> bool:
        """Give an entity another blueprint's tag, shape, health and behaviours, which start afresh.

        It keeps its place, player, data and age. Returns False, and changes nothing, if it would not fit there.
        """
        state = self._state
        model = state.make(check_blueprint(blueprint), (self._changeable(entity).x, entity.y))
        if state.obstacle(model, model._shape, entity.x, entity.y, ignoring=(entity,)) is not None:
            return False
        state.become(entity, model)
        return True

    def _changeable(self, entity: Entity) -> Entity:
        state = self._state
        if state.freeze.active:
            raise AgeError("a response cannot move or reshape anything: put it off with board.after(0, ...)")
        if (type(entity) is not Entity or entity not in state.entities) and self._own(entity) not in state.entities:
            raise AgeError(f"{entity!r} is not on the board")
        return entity

    def collide(self, first: str, second: str, *responses: BehaviourLike, emit: str | None = None) -> Handle:
        """Say what happens when two tags meet: the `responses` run, and the event `emit` is sent."""
        state = self._state
        state.names.mention("tag", first)
        state.names.mention("tag", second)
        if emit is not None:
            check_name("event", emit)
        if not responses and emit is None:
            raise AgeError(f"the rule for {first!r} and {second!r} needs a response, or an event to emit")
        built = [state.factory.build(behaviour) for behaviour in as_behaviours("response", responses)]
        if state.factory.mods.replaces_responses(first, second):
            built = []
        overlapping = [
            (a, b)
            for a in state.by_tag.get(first, ())
            for b in under(a._layer, a._shape, a._key)
            if b._tag == second and b is not a
        ]
        if overlapping and any_blocks(built):
            a, b = overlapping[0]
            raise AgeError(f"{first!r} and {second!r} cannot be made to block: {a!r} already overlaps {b!r}")
        if not state.rules.between[first].get(second):
            for a, b in overlapping:
                note(state.new_overlaps, a, b, 0, 0)
        state.names.rules[first, second] = None
        state.raise_scenery_versions()
        if emit is not None:
            state.names.known["event"][emit] = None
        return RuleHandle(state, state.rules.add(first, second, built, emit), first, second)

    # Events and timers

    def on(self, event: str, handler: Handler, *, tag: str | None = None) -> Handle:
        """Call `handler` for each such event, or only for those whose first entity has `tag`."""
        self._state.names.mention("event", event)
        if tag is not None:
            self._state.names.mention("tag", tag)
        if self._state.events.unheard.get(event) == self._state.ticks_counted:
            self._state.names.doubt(f"the event {event!r} was emitted before it had a handler, and so was lost.")
        return Handle(self._state.events.handlers.setdefault(event, {}), (_callable(handler), tag))

    def on_action(self, action: str, handler: Handler) -> Handle:
        """Call `handler` at the very start of each tick, once for each player who takes this action, in order."""
        self._state.names.mention("action", action)
        return Handle(self._simulation.action_handlers.setdefault(action, {}), _callable(handler))

    def before_tick(self, callback: Callable[[], object]) -> Handle:
        """Call `callback()` just before each tick, even one under a dialog, with the board as a frame would show it.

        It is for keeping a history, which an `on_draw` callback must not do.
        """
        return Handle(self._simulation.before_tick, _callable(callback))

    def after(self, ticks: int, callback: Callable[[], object]) -> Timer:
        """Call `callback()` once, `ticks` from now. With 0 it is called later in this tick."""
        return self._state.timers.add(
            self._simulation.tick.number + check_whole("ticks", ticks, 0), _callable(callback)
        )

    def every(self, ticks: int, callback: Callable[[], object]) -> Timer:
        """Call `callback()` each time that `ticks` have passed."""
        period = check_whole("ticks", ticks, 1)
        return self._state.timers.add(self._simulation.tick.number + period, _callable(callback), period)

    def win(self, *, player: int | None = None) -> None:
        """End the game as won, by a `player` if given, once this tick is over. The first outcome stands."""
        self._simulation.end("win", None if player is None else self._state.players.check(player))

    def lose(self, *, winner: int | None = None) -> None:
        """End the game as lost, once this tick is over; `winner` is a computer that has beaten every person."""
        players = self._state.players
        is_lone_players_rival = winner == 2 and len(players.all) == 1  # That rival need not have been added.
        self._simulation.end("loss", winner if winner is None or is_lone_players_rival else players.check(winner))

    def tie(self) -> None:
        """End the game with no winner, once this tick is over."""
        self._simulation.end("tie", None)

    # Time

    def step(self, action: Inputs = None) -> None:
        """Run one tick, with an action's name, an `Input`, or `{player: Input}`. After the end, it does nothing."""
        self._simulation.step(action)

    def take_turns(self) -> None:
        """From the next tick on, what the players control moves first, and its events are handled; then the rest."""
        self._simulation.takes_turns = True

    def free_action(self) -> None:
        """Say that this tick's action costs no turn: the others stay still, and so do timers and `tick.number`.

        Call it from an action's handler, or from that of an event in the players' phase. Later it is too late.
        """
        if not self._simulation.takes_turns:
            raise AgeError("an action can be free only if the others move after it: call board.take_turns() first")
        self._simulation.action_is_free = True

    def spend_turn(self) -> None:
        """Say that what was chosen in a dialog costs a turn. The others move in the tick that closes the last one."""
        if not self._simulation.takes_turns:
            raise AgeError("a turn can be spent only if the board takes turns: call board.take_turns() first")
        self._simulation.turn_is_owed = True

    @overridable
    def phase(self) -> Phase | None:
        """In a tick that is taken in turns, `"players"` and then `"others"`; so a handler knows who bumped whom."""
        return self._simulation.phase

    def quit(self) -> None:
        """Leave, as the player's quit key does, once this tick is over. A run with no player takes no notice."""
        self._simulation.asked_to_quit = True

    def skip_undo(self) -> None:
        """Say that this tick's action is no move, as when it is refused. An undo then takes back the one before."""
        self._simulation.undo_note = self._simulation.undo_note or "skip"

    def clear_undo(self) -> None:
        """Say that nothing up to the end of this tick can be taken back, as when a level begins."""
        self._simulation.undo_note = "clear"

    # Memory

    def remember(self, key: str, value: Any) -> None:
        """Keep a JSON value for later plays of this game. Only live play writes it to disk."""
        if self._simulation.memory.is_stale(key):
            self._state.names.doubt(
                f"{key!r} had changed since it was recalled: recall it again just before remembering."
            )
        self._simulation.memory.remember(key, value)

    def recall(self, key: str, default: Any = None) -> Any:
        """A copy of what was remembered, in this play or an earlier one. A run with no player starts with nothing."""
        return self._simulation.memory.recall(key, default)

    def recall_best(self) -> float | None:
        """The best result of earlier plays in the game's `mode`, or None: a score; or for a race, seconds or moves."""
        best: float | None = self._simulation.memory.recall(f"{BEST}{getattr(self._played_by, 'mode', '')}", None)
        return best

    # What is shown

    def set_screen(self, width: int, height: int) -> None:
        """In `setup`, set the size of the play area, up to 240 by 80. The board's own size stays as it is."""
        if self.ticks:
            raise AgeError("it is too late to set the screen's size: do it before the first tick")
        if self._simulation.dialogs.open:
            raise AgeError("set the screen's size before opening a dialog, which is laid out to fit it")
        columns, rows = MAX_SCREEN
        self._simulation.display.resize(
            (check_whole("a screen's width", width, 1, columns), check_whole("a screen's height", height, 1, rows))
        )

    @overridable
    def screen_size(self) -> Point:
        """The play area's width and height."""
        return self._simulation.display.size

    def on_draw(self, callback: Callable[[Screen], object]) -> Handle:
        """Call `callback(screen)` whenever a frame is wanted, to draw over the entities. It must change nothing."""
        return Handle(self._simulation.display.drawers, _callable(callback))

    def open_dialog(self, dialog: Dialog, player: int | None = None) -> None:
        """Stop the board, and give the keys to a dialog until it is closed. If another is open, it waits its turn.

        If an action's handler opens it, the board does not move in that tick. Timers, and `tick.number`, stand still.
        With a `player`, only they can answer it, or any that it opens; and in a game with secrets, only they see it.
        """
        self._simulation.open_dialog(dialog, None if player is None else self._state.players.check(player))

    def close_dialog(self, dialog: Dialog) -> None:
        """Put a dialog away. It is safe to close one twice."""
        self._simulation.dialogs.remove(dialog)

    @overridable
    def dialog(self) -> Dialog | None:
        """The dialog that has the keys, if any."""
        return self._simulation.dialog

    def say(self, text: str, *, shown: bool = True, to: int | None = None) -> None:
        """Narrate one line. The text view prints it; on the screen, the latest `shown` takes a free status line.

        In a game with secrets, it can be said `to` one player alone.
        """
        self._simulation.display.say(text, shown=shown, to=self._state.confidant(to))

    def cue(self, cue: Sound | Effect, to: int | None = None) -> None:
        """Send a sound or an effect to whoever is playing, or `to` one player. It changes no frame of a recording."""
        simulation, is_music = self._simulation, getattr(cue, "is_music", None)
        is_a_sound = is_music is not None and hasattr(cue, "wav")
        if isinstance(cue, type) or not (is_a_sound or (hasattr(cue, "draw") and hasattr(cue, "seconds"))):
            raise AgeError(f"a cue is a sound or an effect, such as age_sound and age_fx make, not {brief(cue)}")
        if simulation.memory.is_read_only:
            raise AgeError("cannot send a cue in status() or while drawing, which must change nothing")
        if not is_a_sound:
            check_number("an effect's seconds", cast("Effect", cue).seconds, 0, 60)
        simulation.cues.append((cue, None if to is None else self._state.players.check(to)))
        if is_music:
            others = {player: tune for player, tune in simulation.music.items() if to not in (None, player)}
            simulation.music = {**others, to: cast("Sound", cue)}  # The latest is last, for a speaker that is shared.

    @property
    def camera(self) -> Point:
        """The board cell at the top left of the play area. It never shows beyond the board."""
        return self._simulation.display.camera

    @camera.setter
    def camera(self, corner: Point) -> None:
        self._simulation.display.corner, self._simulation.display.followed = check_point("the camera", corner), {}

    def follow(self, entity: Entity, *, player: int | None = None) -> None:
        """Keep the camera centred on an entity, until `camera` is set. With secrets, a `player` can have their own."""
        self._simulation.display.followed[self._state.confidant(player)] = self._own(entity)

    def set_panels(self, panels: Mapping[str, tuple[int, int, int, int]]) -> None:
        """Name the parts of the play area that matter, each as `(x, y, width, height)`, and the chief one first.

        A narrow page lays them out afresh, with the chief one as large as it can. No frame changes.
        """
        (columns, rows), checked = self._simulation.display.size, {}
        for name, area in panels.items() if isinstance(panels, Mapping) else [(None, panels)]:
            if not (isinstance(name, str) and isinstance(area, tuple | list) and len(area) == 4):
                raise AgeError(f"panels are a dict of {{name: (x, y, width, height)}}, not {brief(panels)}")
            x = check_whole(f"the x of {name!r}", area[0], 0, columns - 1)
            y = check_whole(f"the y of {name!r}", area[1], 0, rows - 1)
            width = check_whole(f"the width of {name!r}", area[2], 1, columns - x)
            checked[name] = x, y, width, check_whole(f"the height of {name!r}", area[3], 1, rows - y)
        self._simulation.display.panels = checked

    def frame(self) -> Frame:
        """The screen as it now stands."""
        return self._simulation.frame()

    def go(
        self, *, tick: float | None = 0.5, controls: Mapping[str, Control] | None = None, view: str | None = None
    ) -> None:
        """Play this board in the terminal until it ends or the player quits.

        With no `controls`, the arrow keys are the actions `left`, `right`, `up` and `down`, and space is `fire`.
        """
        from age_core.local.play import play_board

        play_board(self, self._registry, tick, controls, view)


class BoardFacts:
    """What a plugin or a tool may need to know of a board. A game cannot hide it, as it can an attribute of `Board`."""

    def __init__(self, board: Board) -> None:
        self._simulation = board._simulation

    @property
    def edition(self) -> int:
        """The number of the engine's rules, even if the game has a `board.edition` of its own."""
        return self._simulation.state.edition

    @property
    def awake(self) -> list[Entity]:
        """The entities that a tick will ask to move or to spawn. To list them costs nothing for all the rest."""
        return [*{**self._simulation.state.movers, **self._simulation.state.spawners}]

    @property
    def has_quit(self) -> bool:
        """Whether the game has called `board.quit()`, and no session has yet acted on it."""
        return self._simulation.asked_to_quit

    @property
    def has_secrets(self) -> bool:
        """Whether each player has a screen of their own."""
        return self._simulation.has_secrets

    @property
    def dialog_player(self) -> int | None:
        """The only player who may answer the dialog that is open, if there is one."""
        return self._simulation.dialog_player

    def camera_of(self, player: int | None) -> Point:
        """As `board.camera`, which in a game with secrets may be another for each player."""
        with self._simulation.seen_by(player):
            return self._simulation.display.camera

    def said_to(self, player: int | None) -> list[str]:
        """As `said` in that player's frame, at none of the cost of making one."""
        return [text for text, to in self._simulation.display.said if to in (None, player)]

    @property
    def panels(self) -> Mapping[str, tuple[int, int, int, int]]:
        """What the game has given to `board.set_panels`."""
        return self._simulation.display.panels

    @property
    def rules(self) -> list[tuple[str, str]]:
        """The pairs of tags that now have collision rules, each as it was given."""
        tables = self._simulation.state.rules.between.items()
        return [(a, b) for a, table in tables for b, rules in table.items() if any(rule.first == a for rule in rules)]


def _warn(message: str) -> None:
    warnings.warn(message, stacklevel=4)  # That is the program's own line, above `Names` and `Board`.


def _is_solid(border: str) -> bool:
    if border not in ("solid", "view"):
        raise AgeError(unknown("border", border, ("solid", "view")))
    return border == "solid"


def _checked_size(size: Point) -> Point:
    width, height = check_pair("a board's size", size)
    return check_whole("a board's width", width, 1, MAX_SIDE), check_whole("a board's height", height, 1, MAX_SIDE)


def _callable(callback: _Callback) -> _Callback:
    if not callable(callback):
        raise AgeError(f"{brief(callback)} cannot be called: pass the function itself, with no brackets after it")
    return callback
