"""One game from its start, driven by actions."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from age_core.drawing.frame import Frame
from age_core.engine.board import Board
from age_core.engine.input.controls import Control
from age_core.engine.input.dialogs import DIALOG_CONTROLS, Dialog, dialog_input, without_dialog_actions
from age_core.engine.input.players import IDLE, Input, Inputs, Player, as_input, check_input
from age_core.engine.memory import Memory, Recalled
from age_core.engine.rendering.codes import codes_of
from age_core.engine.world.factory import BehaviourFactory
from age_core.engine.world.names import Names
from age_core.errors import AgeError, UsageError, brief, note_tick
from age_core.games.finding import GameLike, GameSource, find_game
from age_core.games.game import revision_of
from age_core.games.instances import options_for
from age_core.games.mods import check_names, read_mods
from age_core.games.options import declared_options, fill_options
from age_core.games.start import checked_attributes, checked_class, new_board, set_revision
from age_core.limits import MAX_TICKS, Point
from age_core.plugins.registry import Registry, installed
from age_core.shims import overridable
from age_core.timeline.history import History, Start
from age_core.timeline.scripts import IDLE_WORD, parse_script, word_for
from age_core.timeline.undo import UndoLog

if TYPE_CHECKING:
    from age_core.timeline.snapshots import Snapshot


class Playthrough:
    """A game with no terminal and no clock, for tests, bots and tools.

    `game` is an installed name, the path of a Python file, or a `Game` class or instance. `options` holds values,
    or text as `-o` takes it. Each of `mods` is a flag without its dashes, such as `"move enemy=chase:target=ship"`.
    A name that looks misspelt is an error in `setup`; if `strict`, it is one in play too. `revision` plays one of the
    game's `older_revisions`, and becomes its `revision`; `edition` plays an older edition of the engine's rules.
    """

    game: Any
    """The `Game`, already set up."""
    board: Board
    """Its board."""
    controls: Mapping[str, Control]
    """The game's controls, as `setup` left them."""

    def __init__(
        self,
        game: GameLike,
        *,
        seed: int = 0,
        options: Mapping[str, object] | None = None,
        mods: Sequence[str] = (),
        registry: Registry | None = None,
        strict: bool = False,
        revision: int | None = None,
        edition: int | None = None,
        _history: History | None = None,
    ) -> None:
        registry = registry or installed()
        source = find_game(game, registry)
        self._name = source.name
        self._history = history = _history or History()
        self._checked_inputs: dict[Input, tuple[str, Inputs]] = {}
        self._neighbours = source.neighbours
        with self._neighbours.first() if self._neighbours else contextlib.nullcontext():
            self._set_up(source, seed, options or {}, mods, registry, revision, edition)
        self._names.guesses_are_fatal = strict
        self._ticks_between_checks = 10 if self.game.tick is None else 100
        history.settled = True
        history.check(self.frame())

    def _set_up(
        self,
        source: GameSource,
        seed: int,
        options: Mapping[str, object],
        mods: Sequence[str],
        registry: Registry,
        revision: int | None,
        edition: int | None,
    ) -> None:
        self.game = made = checked_class(source.make())
        if revision is not None:
            set_revision(made, revision, source.name, "this run")
        defaults = made.options
        made.options = options_for(made, options) if source.is_instance else fill_options(made.options, options)
        chosen = {name: getattr(made.options, name) for name in declared_options(made.options)}
        changed = {
            name: each for name, each in chosen.items() if source.is_instance or each is not getattr(defaults, name)
        }
        understood = read_mods(mods, registry)
        used = set(filter(None, [source.distribution, *(mod.distribution for mod in understood)]))
        self._names = Names()  # most doubts clear up in play, so none is told as it arises
        factory = BehaviourFactory(registry._resolver(source.distribution, used), self._names, understood)
        self.board = source.board or new_board(made, seed, registry, factory, self._history.memory, edition)
        self._players = self.board._simulation.players
        self._history.start = Start(source, made, self.board, chosen, changed, list(mods), registry, used)
        memory = self._history.memory
        recalls: list[str | None] = []
        memory.tape = recalls
        try:
            made.setup(self.board)
        except (Exception, SystemExit) as error:
            note_tick(error, 0)
            raise
        memory.tape = None
        self.controls = checked_attributes(made, self._players)
        self._undoing = {action for action, control in self.controls.items() if control.undoes}
        self._history.undo = UndoLog(recalls) if self._undoing else None
        self.board._simulation.undo_note = ""
        try:
            check_names(understood, self._names, list(self.controls))
            # An option may take an action away, and leave the behaviours that listen for it.
            self._names.set_actions([*self.controls, *getattr(type(made).controls, "keys", tuple)()])
            self._names.check()
        except AgeError as error:
            note_tick(error, 0)
            raise
        if revision_of(made) is None:
            self._names.doubt(f"revision must be a whole number, not {brief(made.revision)}; recordings will say 1.")

    @property
    def name(self) -> str:
        """The game's installed name, or its file's without the ending."""
        return self._name

    @overridable
    def waiting(self) -> bool:
        """Whether it cannot go on until a person acts: in a turn-based game, or at a dialog."""
        if (dialog := self.board._simulation.dialog) is not None:
            return bool(dialog.waiting)
        return self.game.tick is None and self.board.outcome is None and bool(self.game.waiting)

    def step(self, action: Inputs = None) -> None:
        """Run one tick, with an action's name, an `Input`, or `{player: Input}`. After the end, it does nothing."""
        if action is None or (type(action) is str and action in self.controls and not self._players.added):
            word = action or IDLE_WORD
        else:
            word, action = self._checked(action)
        board, history = self.board, self._history
        if board.outcome is not None:
            return
        if history.ticks >= MAX_TICKS:  # before it is noted, or the recording could not be read
            raise AgeError(f"a run lasts {MAX_TICKS:,} ticks at most")
        if self._neighbours is not None:
            self._neighbours.take_over()
        history.begin_tick(word)
        try:
            if history.undo is None:
                board.step(action)
            else:
                self._step_or_undo(action, history.undo)
        except (Exception, SystemExit) as error:
            note_tick(error, board.ticks)
            raise
        history.settled = True
        if not history.ticks % self._ticks_between_checks:
            history.check(self.frame())

    def _step_or_undo(self, given: Inputs, log: UndoLog) -> None:
        board, memory = self.board, self._history.memory
        inputs = {} if board._simulation.dialog else self._players.sort_out(given, board)
        actions = {each.action for each in inputs.values()} & self.controls.keys()
        if actions & self._undoing:
            ticks = board.ticks + 1
            memory.begin_tick(ticks)
            self._undo(log)
            self.board._simulation.skip_to(ticks)
            return
        step = log.begin(dict(given) if isinstance(given, Mapping) else given, board.ticks, lambda: snapshot_of(self))
        memory.tape = step.recalls
        try:
            board.step(given)
        finally:
            memory.tape = None
        undo_note, board._simulation.undo_note = board._simulation.undo_note, ""
        step.is_a_move, step.is_a_floor = bool(actions) and not undo_note, undo_note == "clear"

    def _undo(self, log: UndoLog) -> None:
        history, memory = self._history, self._history.memory
        if (plan := log.take_back(lambda snapshot: revived(snapshot, history))) is None:
            return
        earlier, steps = plan
        try:
            if earlier is None:
                memory.playback = iter(log.setup_recalls)
                earlier, _ = restarted(history, memory)
            self._take_over(earlier)
            for step in steps:
                self.board._simulation.skip_to(step.ticks)
                log.keep_up(step, lambda: snapshot_of(self))
                memory.playback = iter(step.recalls)
                self.board.step(step.inputs)
        finally:
            memory.playback = None

    def _take_over(self, other: Playthrough) -> None:
        self.game, self.board, self._names, self._players = other.game, other.board, other._names, other._players
        assert self._history.start is not None
        self._history.start = self._history.start._replace(game=self.game, board=self.board)

    def fork(self) -> Playthrough:
        """An independent game at the same tick. `copy.deepcopy` does the same, and `pickle` works too.

        If the game holds something that cannot be copied, such as a generator, it is played again from its start.
        """
        from age_core.timeline.forking import fork

        return fork(self)

    def __deepcopy__(self, memo: dict[int, Any]) -> Playthrough:
        other = self.fork()
        memo.setdefault(id(self.game), other.game)  # what wraps a game often keeps these beside it
        memo.setdefault(id(self.board), other.board)
        return other

    def __reduce__(self) -> tuple[Any, ...]:
        from age_core.timeline.forking import reduced

        return reduced(self)

    def _snapshot(self) -> Snapshot:
        from age_core.timeline.snapshots import Snapshot  # a game that is never copied needs no pickle

        return Snapshot(vars(self), [self, self._history, self._history.memory], type(self.game))

    @classmethod
    def _restored(cls, snapshot: Snapshot, history: History) -> Playthrough:
        """A new game from a snapshot, which goes on writing `history`."""
        playthrough = cls.__new__(cls)
        vars(playthrough).update(snapshot.restore([playthrough, history, history.memory]))
        playthrough._take_over(playthrough)
        return playthrough

    @staticmethod
    def _plain(game: GameLike, **arguments: Any) -> Playthrough:
        """Of no subclass, since what one does besides is not in the recording."""
        return Playthrough(game, **arguments)

    def _check_that_all_ticks_are_known(self, done: str) -> None:
        if self.board.ticks != self._history.ticks:
            raise AgeError(f"this game cannot be {done}: some ticks were run on the board, and not by step() or run()")

    def _checked(self, given: Inputs) -> tuple[str, Inputs]:
        """The tick as a script has it, and as the board is to have it."""
        if type(given) is not Input or self._players.added or self.board._simulation.dialog is not None:
            return self._fully_checked(given)
        if (checked := self._checked_inputs.get(given)) is None:
            checked = self._fully_checked(given)
            if given.at is None and given.text is None:  # a bot that holds keys gives the same few over and over
                self._checked_inputs[given] = checked
        return checked

    def _fully_checked(self, given: Inputs) -> tuple[str, Inputs]:
        players, board = self._players, self.board
        for player, each in given.items() if isinstance(given, Mapping) else [(1, given)]:
            try:
                players.check(player)
                check_input(as_input(each), self._all_controls())
            except AgeError as error:
                raise UsageError(str(error)) from None
        if board._simulation.dialog is not None:
            heard = dialog_input(given)
            return word_for({} if heard == IDLE else {1: heard}, 1), given
        given = without_dialog_actions(given)
        return word_for(players.sort_out(given, board), players.speaker(board)), given

    def _all_controls(self) -> Mapping[str, Control]:
        # A program may give a game an action after `setup`. No key has it, but the program can take it.
        return {**self.game.controls, **self.controls, **DIALOG_CONTROLS}

    def run(self, actions: str) -> None:
        """Run actions written as `age run` takes them, such as `"left left . drop .*30"`."""
        for action, count in parse_script(actions, self._all_controls(), len(self._players.all)):
            for _ in range(count):
                if self.board.outcome is not None:
                    return
                self.step(action)

    def run_until_waiting(self, limit: int = 10_000) -> None:
        """In a turn-based game, let the computers play until a person must act, for `limit` ticks at most."""
        for _ in range(min(limit, MAX_TICKS - self.board.ticks) if self.game.tick is None else 0):
            if self.board.outcome is not None or self.waiting:
                return
            self.step()

    @overridable
    def players(self) -> Sequence[Player]:
        """As `board.players`. A tool for any game reads it here, since a game may put its own list on its board."""
        return tuple(self.board._simulation.players.all)

    @overridable
    def dialog(self) -> Dialog | None:
        """As `board.dialog`, whatever the game keeps under that name."""
        return self.board._simulation.dialog

    @overridable
    def screen_size(self) -> Point:
        """As `board.screen_size`, whatever the game keeps under that name."""
        return self.board._simulation.display.size

    def frame(self) -> Frame:
        """The screen as it now stands."""
        history = self._history
        history.settled, settled = False, history.settled
        try:
            frame = self.board.frame()
        except (Exception, SystemExit) as error:
            note_tick(error, self.board.ticks)
            raise
        history.settled = settled
        return frame

    def ascii_codes(self) -> bytearray:
        """A copy of the rows of `frame().play_area`, end to end. It is quicker, for a bot that asks in every tick."""
        return self.board._simulation.quick_codes() or codes_of(self.frame().play_area)

    def doubts(self) -> list[str]:
        """Warnings for the game's author, such as a tag or event that it relies on but that has not turned up."""
        return self._names.doubts()

    def record(self, path: str | os.PathLike[str]) -> None:
        """Write the game so far as a recording, for `age replay`. Ticks must have been run by `step` or `run`."""
        from age_core.local.outputs import write_history

        self._check_that_all_ticks_are_known("recorded")
        write_history(self._history, path)


def snapshot_of(playthrough: Playthrough) -> Snapshot | None:
    """None if the game cannot be copied."""
    from age_core.timeline.snapshots import Uncopyable

    try:
        return playthrough._snapshot()
    except Uncopyable:
        return None


def revived(snapshot: Snapshot, history: History) -> Playthrough | None:
    """None if it would not be a true copy."""
    from age_core.timeline.snapshots import Uncopyable

    try:
        return Playthrough._restored(snapshot, history)
    except Uncopyable:
        return None


def restarted(history: History, memory: Memory | Recalled) -> tuple[Playthrough, History]:
    """The game of a history, at its start."""
    start, new = history.start, History()
    assert start is not None
    if not start.can_be_made_again:
        raise AgeError("this game cannot be copied, and cannot be made again, since its constructor takes arguments")
    source = (
        start.source._replace(make=type(start.game), is_instance=False) if start.source.is_instance else start.source
    )
    new.memory = memory if isinstance(memory, Memory) else Memory(memory)
    return Playthrough(source, **start.arguments(), _history=new), new
