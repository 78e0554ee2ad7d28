"""Add things without failing when there is no room."""

from age_core import Blueprint, Board, Entity


def add_if_it_fits(board: Board, blueprint: Blueprint, at: tuple[int, int], player: int | None = None) -> Entity | None:
    """Asteroids block each other, and a mod can make any pair do so, or keep anything inside the border."""
    return board.add(blueprint, at, player=player) if board.fits(blueprint, at) else None
