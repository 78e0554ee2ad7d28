"""The computer as a player. It sees what a person sees, and answers with one action a tick at most."""

from functools import partial
from random import Random
from typing import NamedTuple

from age_game_tetris.course import Course
from age_game_tetris.falling import ENTRY, ENTRY_FALL, FallingPiece
from age_game_tetris.judging import worth
from age_game_tetris.layout import ROWS
from age_game_tetris.search import Route, Search
from age_game_tetris.sketch import Pose, Sketch
from age_game_tetris.timing import fall_speed


class Skill(NamedTuple):
    look: int
    """Ticks from a new piece to its first action, at least."""
    gap: int
    """Ticks from one action to the next."""
    blur: int
    """By how much it may misjudge a place. A hole costs about 600."""
    saves_below: int
    """The height of stack under which it saves up for four lines."""
    holds: bool


SKILLS = {
    "easy": Skill(look=66, gap=16, blur=400, saves_below=0, holds=False),
    "medium": Skill(look=38, gap=12, blur=160, saves_below=7, holds=False),
    "hard": Skill(look=16, gap=5, blur=0, saves_below=11, holds=True),
}

# Thought is rationed by count and never by the clock, so that a slow machine plays the same game.
_POSES_A_TICK = 6
_USUAL_ACTIONS = 7
_PATIENCE = 20  # ticks for which it leaves a landed piece alone, safely short of the lock delay


class Computer:
    def __init__(self, course: Course, skill: Skill, seed: int) -> None:
        self._course = course
        self._skill = skill
        self._random = Random(f"computer {seed}")
        self._piece: FallingPiece | None = None
        self._search: Search | None = None
        self._route: Route = ()
        self._expected: Pose | None = None
        self._sliding = False
        self._wait = 0

    def act(self) -> str | None:
        piece = self._course.piece
        if piece is None:
            return None
        expected, self._expected = self._expected, None
        if piece is not self._piece and expected is None:
            self._wait = self._skill.look
            self._plan(piece)
        elif expected is not None and expected[:3] != _pose_of(piece)[:3]:  # the stack got in its way
            self._plan(piece)
        self._piece = piece
        self._wait = min(self._wait, _PATIENCE) - 1 if piece.has_landed else self._wait - 1
        if self._search is not None:
            if self._search.advance(_POSES_A_TICK):
                self._route, self._search = self._search.best, None
            return None
        return self._next_action(piece)

    def _next_action(self, piece: FallingPiece) -> str | None:
        if self._sliding and self._route and self._route[0][0] != "hold" and not piece.has_landed:
            return "soft"
        if self._wait > 0:
            return None
        self._wait = self._skill.gap
        if not self._route:
            return "drop"
        (action, self._expected), self._route = self._route[0], self._route[1:]
        return action

    def _plan(self, piece: FallingPiece) -> None:
        course, skill = self._course, self._skill
        sketch, pose = Sketch(course.well.picture()), _pose_of(piece)
        starts: dict[Pose, Route] = {pose: ()}
        other = course.held or course.bag.coming[0]
        if skill.holds and course.may_hold and other != piece.letter:
            swapped = Pose(other, 0, ENTRY[0], min(ENTRY[1] + ENTRY_FALL, max(ENTRY[1], sketch.top - 2)))
            starts[swapped] = (("hold", swapped),)
        # A piece that would meet the stack on its way across is landed first: from there each move is certain.
        fall = int(fall_speed(course.tally.level) * (skill.look + _USUAL_ACTIONS * skill.gap))
        self._sliding = fall > 2 and pose.row + fall + 3 > sketch.top
        saving = ROWS - sketch.top < skill.saves_below and not self._sliding and _is_clean(sketch)
        self._search = Search(sketch, starts, partial(self._judge, sketch, saving), sliding=self._sliding)

    def _judge(self, sketch: Sketch, saving: bool, pose: Pose) -> int:
        error = int(self._random.random() * self._skill.blur)
        return worth(sketch, pose, saving=saving, sliding=self._sliding) + error


def _pose_of(piece: FallingPiece) -> Pose:
    return Pose(piece.letter, piece.facing, *piece.corner)


def _is_clean(sketch: Sketch) -> bool:
    """Whether no empty cell is covered."""
    return not any(upper & ~lower for upper, lower in zip(sketch.rows, sketch.rows[1:], strict=False))
