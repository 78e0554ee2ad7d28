"""A game at its present tick, with the past that led there. Undo, forks, rewind and seeking all ask it.

There is one rule: the game at tick N is what its inputs give, played from the start. A snapshot is only a cache of
that. So to reach a tick, the timeline takes the checkpoint before it and tries these ways in turn:

1. Restore the snapshot, if all that the game held, and all in its modules, is of a type that is known to copy exactly.
2. Play the game again from its start. A game in a file has its modules loaded afresh for that.
3. Restore the snapshot all the same, and say that it is not vouched for. This is for a game that cannot be played
   again, since its constructor takes arguments, its `setup` does not repeat, or a program has changed it by hand.

Each way plays on from the checkpoint, and is given up if a frame differs from the one that was seen at the time. If all
fail, `CannotGoBack` is raised. All of this happens in another timeline, so this one is never the worse for it.

An undo is an input like any other, and the count of ticks goes on through it. Its result is the game that the steps
which still stand would give, so a game with undo is played again by those steps alone.
"""

from __future__ import annotations

import contextlib
import inspect
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from age_core.drawing.frame import Frame
from age_core.engine.board import Board
from age_core.engine.input.controls import Control
from age_core.engine.input.dialogs import DIALOG_CONTROLS
from age_core.engine.input.players import Inputs
from age_core.engine.memory import Memory
from age_core.errors import AgeError, CannotGoBack, brief, note_tick
from age_core.games.game import Game
from age_core.games.start import Start, set_up
from age_core.limits import MAX_TICKS
from age_core.timeline.checkpoints import Checkpoint, Checkpoints
from age_core.timeline.history import History, Step, checksum
from age_core.timeline.scripts import parse_script

if TYPE_CHECKING:
    from age_core.timeline.copier.sharing import Share
    from age_core.timeline.copier.snapshot import Snapshot

_STEPS_BETWEEN_CHECKPOINTS = 24
_ADVICE = "To be quick, keep state on the game in plain objects, and mark with @constant what never changes."

_Journey = Iterator["Timeline"]
"""The work of reaching a tick. It yields a timeline before each tick played, and last the one that has arrived."""


class _Strayed(Exception):
    """Another game is not what this one was."""


class Timeline:
    start: Start
    game: Any
    board: Board
    controls: dict[str, Control]

    def __init__(self, memory: Memory | None = None) -> None:
        self.history = History(memory)
        self.checkpoints = Checkpoints({})
        self.owner: Any = None
        """The `Playthrough` through which a program sees it. A game's handlers may refer to that."""
        self.is_begun = False
        self.is_settled = False
        """It is not while a tick or a frame is half made, as it is if a signal or a crash cuts in."""
        self.first_undo: int | None = None
        self.last_undo: int | None = None
        self.doubts: dict[str, str] = {}
        """What the author should know about copies of this game: the first doubt of each sort. Copies share these."""
        self.checked_inputs: dict[object, tuple[str, Inputs]] = {}
        """Inputs that have been found valid, each with its word in a script. Copies share these."""
        self.takes_turns = False
        """Whether its modules are shared, with its copies or with other games' files."""
        self.is_lent = False
        """A bot is looking at it, and must not step it."""
        self.deals: dict[int, int] = {}
        """In a fork with dice of its own: each tick at which they were seeded anew, and the seed."""
        self._undoing: frozenset[str] = frozenset()
        self._last_step: Step | None = None
        self._share: Share | None = None
        self._last_forked: Snapshot | None = None
        self._has_copies = self._has_forked = False
        self._distrust = ""

    def set_up(self, start: Start) -> None:
        self._take_controls(set_up(start, self.history.memory, self._begin))
        self.history.memory = self.simulation.memory
        self.history.check(self.frame(), self.seat_checksums())
        self.checkpoints.add(Checkpoint(0, self.history.mark()))

    def _begin(self, start: Start, game: Game, board: Board) -> None:
        self.start, self.game, self.board, self.simulation, self.is_begun = start, game, board, board._simulation, True
        self._neighbours, self._last_forked = start.source.neighbours, None
        self.takes_turns = self._has_copies or self._neighbours is not None

    def _take_controls(self, controls: dict[str, Control]) -> None:
        self.controls, self.is_settled = controls, True
        self._undoing = frozenset(action for action, control in controls.items() if control.undoes)
        self._ticks_between_checks = 10 if self.game.tick is None else 100

    @property
    def all_controls(self) -> Mapping[str, Control]:
        """A program may give a game an action after `setup`. No key has it, but the program can take it."""
        return {**self.game.controls, **self.controls, **DIALOG_CONTROLS}

    @property
    def obstacle_to_replay(self) -> str:
        """Why the game cannot be played again, as far as that can be told without trying; or "" if it can."""
        source = self.start.source
        if source.board is not None or (source.is_instance and inspect.signature(type(self.game)).parameters):
            return "its constructor takes arguments, which only the program knows"
        if self.simulation.ticks != self.history.ticks:
            return "some ticks were run on the board, and not by step() or run()"
        return ""

    # Going on

    def step(self, word: str, inputs: Inputs) -> None:
        """Run one tick. `word` is its inputs, as a script has them."""
        history = self.history
        if history.ticks >= MAX_TICKS:  # It is refused before it is noted, or the recording could not be read.
            raise AgeError(f"a run lasts {MAX_TICKS:,} ticks at most")
        if self.is_lent:
            raise AgeError("a bot may step only a fork() of the game")
        if self.takes_turns:
            self.take_turn()._last_forked = None
        try:
            if self._undoing:
                self._step_or_undo(word, inputs)
            else:
                if history.ticks >= self.checkpoints.due:
                    self.checkpoints.add(self._checkpoint())
                self.is_settled = False
                history.begin_tick(word)
                self._step_board(inputs) if self._has_copies else self.board.step(inputs)
        except (Exception, SystemExit) as error:
            note_tick(error, self.simulation.ticks)
            raise
        self.is_settled = True
        if not (history.ticks % self._ticks_between_checks or self._is_imagined):
            history.check(self.frame(), self.seat_checksums())

    @property
    def _is_imagined(self) -> bool:
        """With other dice it is never recorded, and is seldom undone, so it is spared checksums and checkpoints."""
        return bool(self.deals) and self.history.ticks > min(self.deals)

    def deal(self, seed: int | None = None) -> None:
        """Seed the dice anew. With no `seed`, only do again what was done at this tick, if anything."""
        self.deals = self.deals if seed is None else {**self.deals, self.simulation.ticks: seed}
        if self.simulation.ticks in self.deals:
            self.simulation.tick.random.seed(self.deals[self.simulation.ticks])

    def fingerprint(self) -> object:
        """It changes if the game does. A real-time game has no time for more than its frame and its dice."""
        from age_core.timeline.copier.outline import outline_of

        simulation, frame = self.take_turn().simulation, self.frame()
        outwardly = simulation.ticks, frame, simulation.asked_to_quit
        if self.game.tick is not None:
            return outwardly, simulation.tick.random.getstate()
        modules = self._own_share().refreshed()
        return outwardly, outline_of(self.game, simulation, modules.watched if modules.keeps_copies_apart else [])

    def keep_dice_apart(self) -> None:
        """If the game uses the module `random`, give it a state of its own there, as a copy has."""
        share = self._own_share()
        share.dice, self._has_copies = share.frozen().dice, True

    def _step_board(self, inputs: Inputs) -> None:
        if self.deals:
            self.deal()
        if self._share is None or self._share.dice is None:
            self.board.step(inputs)
        else:
            with self._share:
                self.board.step(inputs)

    def _step_or_undo(self, word: str, inputs: Inputs) -> None:
        simulation, before = self.simulation, self._last_step
        heard = {} if simulation.dialog else simulation.players.sort_out(inputs, self.board)
        actions = {given.action for given in heard.values()} & self.controls.keys()
        if actions & self._undoing:
            self._undo(word)
            return
        inputs = dict(inputs) if isinstance(inputs, Mapping) else inputs
        step = Step(before, inputs, simulation.ticks)
        if not (step.number % _STEPS_BETWEEN_CHECKPOINTS or (step.number and self.deals)):
            self.checkpoints.add(self._checkpoint())
        elif self.doubts:  # It is slow already, and each frame that has been seen is one more check.
            self.frame()
        self.is_settled, self._last_step, simulation.memory.tape = False, step, step.recalls
        self.history.begin_tick(word)
        try:
            self._step_board(inputs)
        finally:
            simulation.memory.tape = None
        note, simulation.undo_note = simulation.undo_note, ""
        step.is_a_move, step.is_a_floor = bool(actions) and not note, note == "clear"

    def frame(self, viewer: int | None = None) -> Frame:
        if self._has_copies:
            self.take_turn()
        simulation = self.simulation
        if viewer is not None:
            with simulation.seen_by(viewer):
                return self.frame()
        self.is_settled, was_settled, recalled = False, self.is_settled, simulation.memory.times_recalled
        try:
            frame = self.board.frame()
        except (Exception, SystemExit) as error:
            note_tick(error, simulation.ticks)
            raise
        self.is_settled = was_settled
        # A frame that shows what is remembered may rightly differ after an undo.
        if simulation.display.viewer is None and simulation.display.effects is None:
            self.history.note_look(simulation.ticks, frame if simulation.memory.times_recalled == recalled else None)
        return frame

    def seat_checksums(self) -> list[str]:
        """Those of each player's own screen, in a game with secrets."""
        seats = self.simulation.players.all if self.simulation.has_secrets else ()
        return [checksum(self.frame(seat.number).rich_lines) for seat in seats]

    def take_turn(self) -> Timeline:
        """Have the game's modules as this timeline left them, if another has run since."""
        share = self._share
        if self._neighbours is not None:
            self._neighbours.take_over()
        if share is not None and not share.has_the_turn:
            changed, doubt = share.take_turn(self._neighbours)
            if changed:
                self._doubt("global", f"keeps state in the global {changed!r}, which makes copies of it slow")
            if doubt and not share.state.doubt and self._neighbours is None:
                self._doubt("shared", f"is not vouched for, since it shares its modules with a copy: {doubt}")
            elif doubt and not share.state.doubt and self.is_settled:
                # Another copy has left something in the modules that cannot be taken out again, so this one moves out.
                here = Checkpoint(self.simulation.ticks, self.history.mark(), self._last_step, share, doubt=doubt)
                with contextlib.suppress(CannotGoBack):
                    self._become(_last(self._reach(here, self.owner, lambda other: iter([other]))))
        return self

    def _doubt(self, sort: str, text: str) -> None:
        self.doubts.setdefault(sort, f"this game {text}. {_ADVICE}")

    def _own_share(self) -> Share:
        from age_core.timeline.copier.sharing import Share

        self._share = self.take_turn()._share or Share.first(type(self.game), self.start.registry)
        return self._share

    def _checkpoint(self, owners_attributes: dict[str, Any] | None = None, *, is_checked: bool = True) -> Checkpoint:
        from age_core.timeline.copier import outline, snapshot

        share, copy = self._own_share().frozen(), None
        try:
            last = self._last_forked if owners_attributes == {} else None
            if last is not None and last.is_current(share.state):  # A bot that thinks forks one game over and over.
                copy = last
            else:
                root = self.game, self.board, owners_attributes
                copy = snapshot.Snapshot(root, [self.owner, self.history.memory], share.state, last is not None)
            doubt = copy.doubt or share.state.doubt or self._distrust
        except Exception as error:  # The game's own code runs too, such as its `__hash__`.
            doubt = str(error) or repr(error)
        if self.is_settled and (is_checked or doubt):
            self.frame()
        else:  # A program may have changed the game by hand since its last frame.
            self.history.note_look(self.simulation.ticks, None)
        summary = outline.outline_of(self.game, self.simulation, share.state.watched) if doubt else None
        return Checkpoint(self.simulation.ticks, self.history.mark(), self._last_step, share, copy, doubt, summary)

    # Going back

    def fork(self) -> Timeline:
        """An independent timeline at the same tick, whose owner is a copy of this one's."""
        from age_core.timeline.copier.kinds import is_inert

        is_first = not self._has_forked
        attributes = {name: value for name, value in vars(self.owner).items() if value is not self}
        here = self._checkpoint(attributes, is_checked=is_first)
        self._has_forked, self._last_forked = True, here.snapshot
        if here.share and not (is_first or here.doubt or here.share.state.doubt_about_going_back(here.share.state)):
            # Nothing has run since the snapshot, so the modules are as the copy wants them, and need no second look.
            with contextlib.suppress(Exception):
                return self._restored(here, self._sibling(None, here.share))
        if here.snapshot and not all(map(is_inert, attributes.values())):
            here = here._replace(outline=0)  # No game that is played again will match, since it would lack these.
        other = _last(self._reach(here, None, lambda other: iter([other]), is_lenient=True))
        vars(other.owner).update(attributes | vars(other.owner))  # A game that was played again has none of them yet.
        self.take_turn()  # What the program next changes in the modules is this game's, and not the fork's.
        return other

    def seek(self, tick: int, near: Timeline | None = None) -> _Journey:
        """Make a timeline at an earlier tick. `near` is from an earlier seek, and is played on if that is quicker."""
        checkpoint = self.checkpoints.latest(tick)
        if near is not None and near.history.ticks <= tick:
            is_close = checkpoint.ticks - near.history.ticks < _STEPS_BETWEEN_CHECKPOINTS
            if is_close or self._doubt_about(checkpoint):
                with contextlib.suppress(Exception):
                    yield from self._lead(near, tick)
                    return
        yield from self._reach(checkpoint, None, partial(self._lead, tick=tick))

    def _undo(self, word: str) -> None:
        move, ticks = self._last_step, self.simulation.ticks
        while move is not None and not (move.is_a_move or move.is_a_floor):
            move = move.before
        if move is not None and not move.is_a_floor:
            first, kept = move, self.checkpoints.kept
            while first.ticks not in kept and first.before is not None:
                first = first.before
            go_on = partial(self._redo, last=move.before, tick=move.ticks)
            self._become(_last(self._reach(kept.get(first.ticks, kept[0]), self.owner, go_on, is_lenient=True)))
            self.first_undo, self.last_undo = self.first_undo or ticks + 1, ticks + 1
        self.history.begin_tick(word)
        self.simulation.memory.begin_tick(ticks + 1)
        self.simulation.skip_to(ticks + 1)
        if self.deals:  # The real dice must not come back.
            self.deal(hash((*self.deals.values(), ticks)))

    def _become(self, other: Timeline) -> None:
        """Take another timeline's game in place of this one's. The history and the memory stay."""
        self._begin(other.start, other.game, other.board)
        self._share, self._last_step, self.simulation.memory = other._share, other._last_step, self.history.memory
        for ticks in other.checkpoints.kept.keys() - self.checkpoints.kept.keys():
            self.checkpoints.add(other.checkpoints.kept[ticks])

    # The ways back

    def _reach(
        self, checkpoint: Checkpoint, owner: Any, go_on: Callable[[Timeline], _Journey], *, is_lenient: bool = False
    ) -> _Journey:
        """Make a timeline at a checkpoint, and `go_on` from there. With no `owner`, it gets a new one and a past."""
        doubt, has_copy = self._doubt_about(checkpoint), checkpoint.snapshot is not None
        is_vouched_for, self._has_copies, self.takes_turns = has_copy and not doubt, True, True
        if is_vouched_for:
            try:
                yield from go_on(self._checked(self._restored_in_turn(checkpoint, owner)))
                return
            except Exception as error:
                doubt = f"a copy of it {_what_went_wrong(error)}"
        if not (obstacle := self.obstacle_to_replay):
            now = self._own_share().refreshed()
            in_modules = (checkpoint.share or self._own_share()).state.doubt_about_going_back(now)
            # A program may compare what it has imported with what the game holds, so only a look back imports again.
            may_load = self._neighbours or (in_modules and not is_lenient)
            for is_afresh in (True, False) if may_load else (False,):  # The file may have been edited since.
                try:
                    for other in self._replayed(checkpoint, owner, is_afresh):
                        yield other
                    yield from go_on(other)
                except Exception as error:
                    obstacle = f"played again from its start, it {_what_went_wrong(error)}"
                    continue
                if in_modules and not is_afresh:
                    self._doubt("copy", f"has a copy that is not vouched for, and shares its modules: {in_modules}")
                if doubt:
                    self._doubt("replay", f"is copied by playing it again from its start, which is slow: {doubt}")
                    self._distrust = other._distrust = doubt if is_vouched_for else self._distrust
                return
        if is_lenient or not is_vouched_for:
            with contextlib.suppress(Exception):
                other = self._restored_in_turn(checkpoint, owner)
                if self.obstacle_to_replay or not is_vouched_for:
                    self._checked(other)
                if is_vouched_for:  # Its frames are no guide: they show the time of day, say, or a change made by hand.
                    self.history.looks.clear()
                yield from go_on(other)
                self._doubt("copy", f"has a copy that is not vouched for: {doubt}; and {obstacle}")
                return
        raise CannotGoBack(
            f"this game cannot be copied ({doubt or 'it has no snapshot yet'}), nor played again: {obstacle}"
        )

    def _doubt_about(self, checkpoint: Checkpoint) -> str:
        """Why its snapshot might not give the game exactly, or "" if it would, or if it is the start and has none."""
        if checkpoint.share is None:
            return ""
        doubt = checkpoint.doubt or self._distrust
        return doubt or checkpoint.share.state.doubt_about_going_back(self._own_share().refreshed())

    def _sibling(self, owner: Any, share: Share) -> Timeline:
        other = Timeline(self.history.memory)
        other.doubts, other.checked_inputs, other._distrust = self.doubts, self.checked_inputs, self._distrust
        other._share, other._has_copies, other._has_forked, other.owner = share, True, self._has_forked, owner
        other._neighbours, other.deals = self._neighbours, self.deals
        if owner is None:
            other.owner = object.__new__(type(self.owner))
            vars(other.owner)["_timeline"] = other
        return other

    def _give_past(self, other: Timeline, checkpoint: Checkpoint) -> None:
        if other.owner is not self.owner and checkpoint.mark is not None:
            other.history = self.history.until(checkpoint.mark)
            other.checkpoints = self.checkpoints.until(checkpoint.ticks)
        else:
            other.history = History(self.history.memory)
        other._last_step = checkpoint.last_step

    def _restored_in_turn(self, checkpoint: Checkpoint, owner: Any) -> Timeline:
        assert checkpoint.share is not None
        share = checkpoint.share.with_dice(checkpoint.share.dice)
        return self._restored(checkpoint, self._sibling(owner, share).take_turn())

    def _restored(self, checkpoint: Checkpoint, other: Timeline) -> Timeline:
        assert checkpoint.snapshot is not None
        self._give_past(other, checkpoint)
        game, board, attributes = checkpoint.snapshot.restore([other.owner, other.history.memory])
        vars(other.owner).update(attributes or {})
        other._begin(self.start, game, board)
        other._take_controls(self.controls)
        return other

    def _replayed(self, checkpoint: Checkpoint, owner: Any, is_afresh: bool) -> _Journey:
        from age_core.timeline.copier.outline import outline_of

        share, source = self._own_share().with_dice(self.start.dice), self.start.source
        for earliest in [kept.share for _, kept in sorted(self.checkpoints.kept.items()) if kept.share][:1]:
            # No state of its modules was noted before `setup`, which would slow every start. This is the nearest.
            share = earliest.with_dice(self.start.dice) if earliest.load is share.load else share
        other = self._sibling(owner, share).take_turn()
        if is_afresh:
            share.load_afresh(source)
        if is_afresh or source.is_instance:
            source = source._replace(make=share.state.game, is_instance=False)
        other.history = History(Memory(self.history.memory.recalled))
        with share:
            other.set_up(self.start._replace(source=source))
        other.start = other.start._replace(distributions=self.start.distributions)
        if self._undoing:
            _last(self._redo(other, checkpoint.last_step, checkpoint.ticks))
        else:
            yield from self._lead(other, checkpoint.ticks)
        other.deal()
        if checkpoint.outline not in (None, outline_of(other.game, other.simulation, share.refreshed().watched)):
            raise _Strayed
        self._give_past(other, checkpoint)
        other.simulation.memory = other.history.memory
        yield other

    def _lead(self, other: Timeline, tick: int) -> _Journey:
        """Give another timeline the inputs that this one had, up to a tick."""
        known, history = self.history.checksums, other.history
        for word, count in self.history.runs_between(history.ticks, tick):
            if word not in self.checked_inputs:
                [(inputs, _)] = parse_script(word, self.all_controls, len(self.simulation.players.all))
                self.checked_inputs[word] = word, inputs
            for _ in range(count):
                yield other
                other.step(*self.checked_inputs[word])
                if history.checksums.get(history.ticks) != known.get(history.ticks):
                    raise _Strayed
        yield self._checked(other)

    def _redo(self, other: Timeline, last: Step | None, tick: int) -> _Journey:
        """Give another timeline the steps that stood at a tick, from where it is. They remember nothing again."""
        steps, simulation, memory = [], other.simulation, other.simulation.memory
        while last is not None and last is not other._last_step:
            steps.append(last)
            last = last.before
        for step in reversed(steps):
            if step.ticks != simulation.ticks:
                simulation.skip_to(step.ticks)
            if not (step.number % _STEPS_BETWEEN_CHECKPOINTS or step.ticks in self.checkpoints.kept or self.doubts):
                other.checkpoints.add(other._checkpoint()._replace(mark=None))  # The next undo may want it.
            memory.playback = iter(step.recalls)
            try:
                other._step_board(step.inputs)
            finally:
                memory.playback = None
            other._last_step, simulation.undo_note = step, ""
        if tick != simulation.ticks:
            simulation.skip_to(tick)
        yield self._checked(other)

    def _checked(self, other: Timeline) -> Timeline:
        seen = self.history.looks.get(other.simulation.ticks)
        if seen is not None and seen != hash(other.frame().rich_lines):
            raise _Strayed
        return other


def _last(journey: _Journey) -> Timeline:
    return deque(journey, maxlen=1)[0]


def _what_went_wrong(error: Exception) -> str:
    return "comes out differently" if isinstance(error, _Strayed) else f"fails with {brief(error)}"
