"""Looking for the best place that a piece can reach, a little at a time."""

from collections import deque
from collections.abc import Callable, Mapping

from age_game_tetris.sketch import MOVES, Pose, Sketch, rows_of

Route = tuple[tuple[str, Pose], ...]
"""Actions, each with where it leaves the piece."""

# A landed piece may be moved only so many times before it locks.
_LONGEST_ROUTE = 12


class Search:
    """Breadth first, so each place is reached in the fewest actions. A piece that is `sliding` lands after each."""

    def __init__(
        self, sketch: Sketch, starts: Mapping[Pose, Route], judge: Callable[[Pose], int], *, sliding: bool
    ) -> None:
        self._sketch = sketch
        self._judge = judge
        self._sliding = sliding
        self._frontier = deque((sketch.landed(pose) if sliding else pose, route) for pose, route in starts.items())
        self._seen = {pose for pose, _ in self._frontier}
        self._judged: set[tuple[tuple[int, int], ...]] = set()
        self._best_worth: int | None = None
        self.best: Route = ()

    def advance(self, poses: int) -> bool:
        """Look at some more poses, and say whether the search is over."""
        while poses and self._frontier:
            poses -= 1
            pose, route = self._frontier.popleft()
            self._consider(self._sketch.landed(pose), route)
            if len(route) < _LONGEST_ROUTE:
                self._branch(pose, route)
        return not self._frontier

    def _consider(self, pose: Pose, route: Route) -> None:
        if (place := rows_of(pose)) not in self._judged:
            self._judged.add(place)
            worth = self._judge(pose)
            if self._best_worth is None or worth > self._best_worth:
                self._best_worth, self.best = worth, route

    def _branch(self, pose: Pose, route: Route) -> None:
        for action in MOVES:
            if moved := self._sketch.moved(pose, action):
                moved = self._sketch.landed(moved) if self._sliding else moved
                if moved not in self._seen:
                    self._seen.add(moved)
                    self._frontier.append((moved, (*route, (action, moved))))
