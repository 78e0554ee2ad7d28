"""Runs of a behaviour or a game. Each yields what can be seen after every tick, so that two can be compared."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass
from random import Random
from typing import Any

from age_core import (
    AgeError,
    Blueprint,
    Board,
    BoardFacts,
    Game,
    Hit,
    Input,
    Offer,
    Playthrough,
    Recording,
    Registry,
    Session,
    char,
)
from age_devkit.props import Roll
from age_devkit.random_inputs import RandomInputs
from age_devkit.sandbox import Sandbox

_BEHAVIOUR_TICKS = 120
_GAME_TICKS = 400
_TICKS_A_FRAME = 10
_FORK_TICKS, _FORKS_AT = 100, (2, 40)
_NOT_COPIED = "Keep state on the game, and do not rely on the order of a set of entities or strings"
_SUBJECTS = 3
_DEFAULT_ANSWERS = 5
_ONLY_A_TICK = "Only a tick may change the game: status() must not, nor an on_draw callback"


def behaviour_trial(offer: Offer, arguments: Mapping[str, Any], registry: Registry, seed: int) -> Iterator[object]:
    if offer.kind == "response":
        _check_response(offer.factory(**arguments), registry)
    for player, ticks in ((None, _BEHAVIOUR_TICKS), (2, _BEHAVIOUR_TICKS // 2)):
        sandbox = Sandbox(offer, arguments, _SUBJECTS, player=player)
        run = Playthrough(sandbox, seed=seed, registry=registry)
        for _, given in zip(range(ticks), sandbox.script(), strict=False):
            run.step(given if player is None else {1: "left", player: given})
            yield _seen(run.board)


def game_trial(game: str | type[Game], registry: Registry, doubts: list[str], seed: int) -> Iterator[object]:
    """What the engine doubts is added to `doubts`, even if the game fails, since it may be the reason."""
    run = Playthrough(game, seed=seed, registry=registry, strict=True)
    try:
        yield from random_play(run, seed)
    finally:
        doubts += [each for each in run.doubts() if each not in doubts]


def recording_fault(game: str | type[Game], registry: Registry) -> str | None:
    """Record a run, and resume it as a saved game is resumed, which checks its frames."""
    with closing(Session(game, seed=0, registry=registry)) as session:
        for _ in random_play(session.playthrough, 0):
            pass
        written = session.recording().encode()
    try:
        Session(game, resume=Recording.decode(written), registry=registry).close()
    except AgeError as error:
        return f"its recording does not verify: {error}. {_ONLY_A_TICK}"
    return None


def drawing_fault(game: str | type[Game], registry: Registry) -> str | None:
    """Play twice, with few frames and with many. A view takes as many as it has time for."""
    few, many = (
        list(random_play(Playthrough(game, registry=registry), 0, extra_frames=extra)) for extra in (False, True)
    )
    for tick, (one, other) in enumerate(zip(few, many, strict=False), 1):
        if one != other:
            return f"drawing changes the game: by tick {tick}, a run differs if more frames are taken. {_ONLY_A_TICK}"
    return None


def fork_fault(game: str | type[Game], registry: Registry, doubts: list[str]) -> str | None:
    """Play a game and its forks by turns, each on inputs of its own; then play each again alone."""
    run = Playthrough(game, registry=registry)
    branches = [_Branch(run, RandomInputs(run, Random(0), _DEFAULT_ANSWERS), [])]
    for tick in range(_FORK_TICKS):
        for branch in branches:
            try:
                branch.step()
            except Exception as error:  # it is the game's own fault only if a fresh run has it too
                if len(branches) == 1:
                    raise
                branch.again(game, registry)
                return f"a fork goes astray: it raises {type(error).__name__}, and a fresh run does not. {_NOT_COPIED}"
        if tick in _FORKS_AT and not _has_quit(run):
            try:
                fork = run.fork()
            except AgeError as error:
                return f"it cannot be forked: {error}"
            branches.append(_Branch(fork, RandomInputs(fork, Random(tick + 1)), list(branches[0].ticks)))
    doubts += [each for each in run.doubts() if each not in doubts]
    for branch in branches:
        if (first := branch.again(game, registry)) is not None:
            who = "the original" if branch.run is run else "the fork"
            return f"a fork goes astray: by tick {first}, {who} differs from a fresh run. {_NOT_COPIED}"
    return None


@dataclass
class _Branch:
    run: Playthrough
    inputs: RandomInputs
    ticks: list[tuple[dict[int, Input], object]]
    """What it was given in each, and what was then seen."""

    def step(self) -> None:
        if self.run.board.outcome is None and not _has_quit(self.run):
            given = self.inputs.for_next_tick()
            self.ticks.append((given, None))
            self.ticks[-1] = given, self._after(self.run, given)

    def again(self, game: str | type[Game], registry: Registry) -> int | None:
        """The first tick in which a fresh run differs."""
        fresh = Playthrough(game, registry=registry)
        differing = (tick for tick, (given, seen) in enumerate(self.ticks, 1) if self._after(fresh, given) != seen)
        return next(differing, None)

    @staticmethod
    def _after(run: Playthrough, given: dict[int, Input]) -> object:
        run.step(given)
        return _seen(run.board), run.game.score, _screens(run)


def random_play(run: Playthrough, seed: int, *, extra_frames: bool = False) -> Iterator[object]:
    game = run.game
    inputs = RandomInputs(run, Random(seed), defaults=0 if seed else _DEFAULT_ANSWERS)
    for tick in range(_GAME_TICKS):
        if extra_frames:
            _screens(run)
        run.step(inputs.for_next_tick())
        ended = run.board.outcome is not None or _has_quit(run)
        if not isinstance(game.score, int | float):
            raise AgeError(f"score must be a number, not {game.score!r}")
        yield _seen(run.board), game.score, _screens(run) if ended or tick % _TICKS_A_FRAME == 0 else None
        if ended:
            break
    game.report()
    if not isinstance(prompt := game.prompt(), str):
        raise AgeError(f"prompt() must return a string, not {prompt!r}")
    if not isinstance(result := game.result(), list | tuple):
        raise AgeError(f"result() must return a list of lines, not {result!r}")


def _screens(run: Playthrough) -> object:
    """A watcher's, and in a game with secrets each seat's too."""
    seats = [player.number for player in run.players if BoardFacts(run.board).has_secrets]
    return [run.frame(), *map(run.frame, seats)]


def _has_quit(run: Playthrough) -> bool:
    """A `Playthrough` plays on after `board.quit()`, into states that no player could reach."""
    return BoardFacts(run.board).has_quit


def _seen(board: Board) -> object:
    return board.outcome, [
        (each.tag, each.x, each.y, each.velocity, each.health, each.visible, each.shape.cells)
        for each in board.entities
    ]


def _check_response(specimen: Any, registry: Registry) -> None:
    """The engine forgives both of these, and so the author would never learn why the response does nothing."""
    if not isinstance(getattr(specimen, "blocks", None), bool):
        raise AgeError("a response needs `blocks = True` or `blocks = False`")

    class Witness:
        blocks = specimen.blocks

        def __call__(self, hit: Hit) -> None:
            if (answer := specimen(hit)) is not None:
                raise AgeError(f"it returned {answer!r}, where a response acts on the hit and returns None")

    board = Board(registry=registry)
    for tag in getattr(specimen, "uses_tags", ()):
        board.add(Blueprint(tag, char("X")), at=(9, 9))
    board.add(Blueprint("ball", char("o"), moves=[Roll]), at=(0, 0), velocity=(-1, 0))
    board.collide("ball", "border", Witness)
    board.step()
