"""Runs of a behaviour or a game. Each yields what can be seen after every tick, so that two can be compared."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from random import Random
from typing import Any

from age_core import AgeError, Blueprint, Board, Game, Hit, Offer, Playthrough, Registry, char
from age_devkit.props import Roll
from age_devkit.sandbox import Sandbox

_BEHAVIOUR_TICKS = 120
_GAME_TICKS = 400
_TICKS_A_FRAME = 10
_SUBJECTS = 3


def behaviour_trial(offer: Offer, arguments: Mapping[str, Any], registry: Registry, seed: int) -> Iterator[object]:
    sandbox = Sandbox(offer, arguments, _SUBJECTS)
    if offer.kind == "response":
        _check_response(offer.factory(**arguments), registry)
    run = Playthrough(sandbox, seed=seed, registry=registry)
    for _, action in zip(range(_BEHAVIOUR_TICKS), sandbox.script(), strict=False):
        run.step(action)
        yield _seen(run.board)


def game_trial(game: str | type[Game], registry: Registry, doubts: list[str], seed: int) -> Iterator[object]:
    """What the engine doubts is added to `doubts`, even if the game fails, since it may be the reason."""
    run = Playthrough(game, seed=seed, registry=registry, strict=True)
    try:
        yield from _random_play(run, Random(seed))
    finally:
        doubts += [each for each in run.doubts() if each not in doubts]


def _random_play(run: Playthrough, chance: Random) -> Iterator[object]:
    game = run.game
    actions = list(run.controls)
    for tick in range(_GAME_TICKS):
        if game.tick is None:
            run.step(chance.choice(actions) if actions and run.waiting else None)
        else:
            run.step(chance.choice([None, *actions]))
        ended = run.board.outcome is not None
        if not isinstance(game.score, int | float):
            raise AgeError(f"score must be a number, not {game.score!r}")
        yield _seen(run.board), game.score, run.frame() if ended or tick % _TICKS_A_FRAME == 0 else None
        if ended:
            break
    game.report()
    if not isinstance(prompt := game.prompt(), str):
        raise AgeError(f"prompt() must return a string, not {prompt!r}")
    if not isinstance(result := game.result(), list | tuple):
        raise AgeError(f"result() must return a list of lines, not {result!r}")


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
