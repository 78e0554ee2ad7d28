"""One game from its start, driven by actions. It checks what a program gives it, and leaves the rest to a timeline."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import Any

from age_core.drawing.frame import Frame
from age_core.engine.board import Board
from age_core.engine.cues import Effect, Sound
from age_core.engine.input.controls import Control
from age_core.engine.input.dialogs import Dialog, dialog_input, without_dialog_actions
from age_core.engine.input.players import IDLE, Input, Inputs, Player, as_input, check_input
from age_core.engine.memory import Memory, Recalled
from age_core.engine.rendering.painter import codes_of
from age_core.errors import AgeError, UsageError
from age_core.games.finding import GameLike, find_game
from age_core.games.start import Start
from age_core.limits import MAX_TICKS, Point, check_seed
from age_core.plugins.registry import Registry, installed
from age_core.shims import overridable
from age_core.timeline.history import checksum
from age_core.timeline.scripts import IDLE_WORD, parse_script, word_for
from age_core.timeline.timeline import Timeline


class Playthrough:
    """A game with no terminal and no clock, for tests, bots and tools.

    `game` is an installed name, the path of a Python file, or a `Game` class or instance. `options` holds values,
    or text as `-o` takes it. Each of `mods` is a flag without its dashes, such as `"move enemy=chase:target=ship"`.
    A name that looks misspelt is an error in `setup`; if `strict`, it is one in play too. `revision` plays one of the
    game's `older_revisions`, and becomes its `revision`; `edition` plays an older edition of the engine's rules.
    """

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
        _timeline: Timeline | None = None,
    ) -> None:
        registry = registry or installed()
        for name in ("game", "board", "controls"):  # A subclass may have set these, and expect them to be replaced.
            vars(self).pop(name, None)
        self._timeline = _timeline or Timeline()
        self._timeline.owner = self
        start = Start(find_game(game, registry), registry, seed, options or {}, mods, strict, revision, edition)
        self._timeline.set_up(start)

    @overridable
    def game(self) -> Any:
        """The `Game`, already set up."""
        timeline = self._timeline
        return (timeline.take_turn() if timeline.takes_turns else timeline).game

    @overridable
    def board(self) -> Board:
        """Its board."""
        timeline = self._timeline
        return (timeline.take_turn() if timeline.takes_turns else timeline).board

    @overridable
    def controls(self) -> Mapping[str, Control]:
        """The game's controls, as `setup` left them."""
        return self._timeline.controls

    @property
    def name(self) -> str:
        """The game's installed name, or its file's without the ending."""
        return self._timeline.start.source.name

    @overridable
    def waiting(self) -> bool:
        """Whether it cannot go on until a person acts: in a turn-based game, or at a dialog."""
        timeline = self._timeline.take_turn()
        if (dialog := timeline.simulation.dialog) is not None:
            return bool(dialog.waiting)
        return timeline.game.tick is None and timeline.simulation.outcome is None and bool(timeline.game.waiting)

    def step(self, action: Inputs = None) -> None:
        """Run one tick, with an action's name, an `Input`, or `{player: Input}`. After the end, it does nothing."""
        timeline = self._timeline
        simulation = timeline.simulation
        if action is None or (type(action) is str and action in timeline.controls and not simulation.players.added):
            word = action or IDLE_WORD
        else:
            word, action = self._checked(action)
        if simulation.outcome is None:
            timeline.step(word, action)

    def fork(self, seed: int | None = None) -> Playthrough:
        """An independent game at the same tick. `copy.deepcopy` does the same, and `pickle` works too.

        If the game holds something that is not known to copy exactly, such as a generator, it is played again from its
        start, and `doubts()` says why. With a `seed`, its `board.random` starts anew, so that a bot cannot see the real
        dice. Such a fork cannot be recorded or pickled.
        """
        timeline = self._timeline.fork()
        if seed is not None:
            timeline.deal(check_seed(seed))
        other: Playthrough = timeline.owner
        return other

    def __deepcopy__(self, memo: dict[int, Any]) -> Playthrough:
        other = self.fork()
        memo.setdefault(id(self._timeline.game), other.game)  # What wraps a game often keeps these beside it.
        memo.setdefault(id(self._timeline.board), other.board)
        return other

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle is a recording, which names the game as another process could find it."""
        timeline = self._timeline
        if obstacle := "it is a fork with other dice" if timeline.deals else timeline.obstacle_to_replay:
            raise AgeError(f"this game cannot be pickled: {obstacle}")
        start, source, history = timeline.start, timeline.start.source, timeline.history
        game: GameLike = type(timeline.game)
        if source.distribution:
            game = f"{source.distribution}:{source.name}"
        elif source.path and game.__module__.startswith("age_file_"):
            game = source.path
        names = "seed", "options", "mods", "registry", "strict", "revision", "edition"
        arguments = {name: getattr(start, name) for name in names}
        looks = checksum(timeline.frame().rich_lines)
        return _unpickled, (type(self), game, arguments, history.memory.recalled, history.script(), looks)

    def _checked(self, given: Inputs) -> tuple[str, Inputs]:
        """The tick as a script has it, and as the board is to have it."""
        simulation, known = self._timeline.simulation, self._timeline.checked_inputs
        if type(given) is not Input or simulation.players.added or simulation.dialog is not None:
            return self._fully_checked(given)
        if (checked := known.get(given)) is None:
            checked = self._fully_checked(given)
            if given.at is None and given.text is None:  # A bot that holds keys gives the same few over and over.
                known[given] = checked
        return checked

    def _fully_checked(self, given: Inputs) -> tuple[str, Inputs]:
        timeline = self._timeline.take_turn()
        players, board = timeline.simulation.players, timeline.board
        for player, their_input in given.items() if isinstance(given, Mapping) else [(1, given)]:
            try:
                players.check(player)
                check_input(as_input(their_input), timeline.all_controls)
            except AgeError as error:
                raise UsageError(str(error)) from None
        if timeline.simulation.dialog is not None:
            heard = dialog_input(given, timeline.simulation.dialog_player)
            return word_for({} if heard == IDLE else {1: heard}, 1), given
        given = without_dialog_actions(given)
        return word_for(players.sort_out(given, board), players.speaker(board)), given

    def run(self, actions: str) -> None:
        """Run actions written as `age run` takes them, such as `"left left . drop .*30"`."""
        timeline = self._timeline
        for action, count in parse_script(actions, timeline.all_controls, len(timeline.simulation.players.all)):
            for _ in range(count):
                if timeline.simulation.outcome is not None:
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
        return tuple(self._timeline.simulation.players.all)

    @overridable
    def dialog(self) -> Dialog | None:
        """As `board.dialog`, whatever the game keeps under that name."""
        return self._timeline.take_turn().simulation.dialog

    @overridable
    def screen_size(self) -> Point:
        """As `board.screen_size`, whatever the game keeps under that name."""
        return self._timeline.simulation.display.size

    @overridable
    def cues(self) -> tuple[Sound | Effect, ...]:
        """The sounds and effects that were sent in the last tick; or before the first, in `setup`."""
        return tuple(cue for cue, _ in self._timeline.simulation.cues)

    def frame(self, player: int | None = None) -> Frame:
        """The screen as it now stands. In a game with secrets it is a watcher's, or that `player`'s."""
        return self._timeline.frame(None if player is None else self._timeline.simulation.players.check(player))

    def ascii_codes(self) -> bytearray:
        """A copy of the rows of `frame().play_area`, end to end. It is quicker, for a bot that asks in every tick."""
        return self._timeline.simulation.quick_codes() or codes_of(self.frame().play_area)

    def doubts(self) -> list[str]:
        """Warnings for the game's author, such as a tag or event that it relies on but that has not turned up."""
        return [*self._timeline.simulation.state.names.doubts(), *self._timeline.doubts.values()]

    def record(self, path: str | os.PathLike[str]) -> None:
        """Write the game so far as a recording, for `age replay`. Ticks must have been run by `step` or `run`."""
        from age_core.local.outputs import write_timeline

        if self._timeline.simulation.ticks != self._timeline.history.ticks:
            raise AgeError("this game cannot be recorded: some ticks were run on the board, and not by step() or run()")
        if self._timeline.deals:
            raise AgeError("this game cannot be recorded: it is a fork with other dice")
        write_timeline(self._timeline, path)


def _unpickled(
    cls: type[Playthrough], game: GameLike, arguments: dict[str, Any], recalled: Recalled, script: str, looks: str
) -> Playthrough:
    """It is played as a plain `Playthrough`, since what a subclass does besides is not in the recording."""
    playthrough = Playthrough(game, **arguments, _timeline=Timeline(Memory(recalled)))
    playthrough.run(script)
    if checksum(playthrough.frame().rich_lines) != looks:
        raise AgeError(
            "this game cannot be copied: played again from its start, it comes out differently. "
            "Only its seed, options, mods and inputs may change it"
        )
    playthrough.__class__ = cls
    return playthrough
