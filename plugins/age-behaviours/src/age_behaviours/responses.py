"""The standard collision responses."""

from __future__ import annotations

from age_behaviours.arguments import check_choice
from age_core import Entity, Hit, check_number


class _ActsOnSome:
    """A response for which `who` chooses the first of the pair, the second, or both."""

    def __init__(self, who: str = "both") -> None:
        check_choice("who", who, ("first", "second", "both"))
        self._first = who != "second"
        self._second = who != "first"

    def _chosen(self, hit: Hit) -> list[Entity]:
        return [hit.first] * self._first + [hit.second] * self._second


class Pass:
    """Go through each other; for a rule that only emits."""

    blocks = False

    def __call__(self, hit: Hit) -> None:
        """The engine does all that is needed."""


class Block(Pass):
    """Keep the pair apart; each can still slide along."""

    blocks = True


class Stop(_ActsOnSome):
    """Keep the pair apart, and set velocity to zero."""

    blocks = True

    def __call__(self, hit: Hit) -> None:
        for entity in self._chosen(hit):
            entity.velocity = (0, 0)


class Bounce(_ActsOnSome):
    """Keep the pair apart, and turn velocity away.

    `elasticity` is the share of the speed along the normal that is kept: 0 lands dead, and keeps the speed across it.
    """

    blocks = True

    def __init__(self, who: str = "both", elasticity: float = 1) -> None:
        super().__init__(who)
        self._elasticity = check_number("elasticity", elasticity, 0, 1)

    def __call__(self, hit: Hit) -> None:
        nx, ny = hit.normal
        if self._first:
            self._turn(hit.first, hit.velocities[0], nx, ny)
        if self._second:
            self._turn(hit.second, hit.velocities[1], -nx, -ny)

    def _turn(self, entity: Entity, arriving: tuple[float, float], nx: int, ny: int) -> None:
        # Judged by the velocity on arrival, so that several hits in one pass agree, whatever their order.
        dx, dy = arriving
        if dx * nx < 0:
            entity.velocity = (-dx * self._elasticity, -dy * self._elasticity if dy * ny < 0 else entity.velocity[1])
        elif dy * ny < 0:
            entity.velocity = (entity.velocity[0], -dy * self._elasticity)


class Damage(_ActsOnSome):
    """Take health away; at 0 an entity is destroyed."""

    blocks = False

    def __init__(self, amount: float = 1, who: str = "both") -> None:
        super().__init__(who)
        self._amount = check_number("amount", amount)

    def __call__(self, hit: Hit) -> None:
        for entity in self._chosen(hit):
            entity.health -= self._amount


class Destroy(_ActsOnSome):
    """Destroy the first, the second or both."""

    blocks = False

    def __call__(self, hit: Hit) -> None:
        for entity in self._chosen(hit):
            hit.board.destroy(entity)


class Win:
    """End the game as won."""

    blocks = False

    def __call__(self, hit: Hit) -> None:
        hit.board.win()


class Lose:
    """End the game as lost."""

    blocks = False

    def __call__(self, hit: Hit) -> None:
        hit.board.lose()
