"""Scenes drawn as text, and just enough behaviours to drive them: the core ships none of its own."""

from types import ModuleType

import pytest

from age_core import Blueprint, Board, Contact, Registry, char, hookimpl, movement


class Go:
    def __init__(self, dx=0, dy=0):
        self.wish = (dx, dy)

    def step(self, me, tick):
        return self.wish


class Coast(Go):
    def start(self, me, tick):
        me.velocity = self.wish

    def step(self, me, tick):
        return me.velocity


class Steer:
    player_controlled = True

    def step(self, me, tick):
        return {"left": (-1, 0), "right": (1, 0)}.get(tick.action, (0, 0))


class Morph:
    def __init__(self, forms, kicks=((0, 0),)):
        self.forms, self.kicks = forms, kicks

    def step(self, me, tick):
        tick.reshape(me, self.forms[(tick.number - 1) % len(self.forms)], kicks=self.kicks)
        return (0, 0)


class Pass:
    blocks = False

    def __call__(self, hit):
        pass


class Block(Pass):
    blocks = True


class Bounce(Block):
    def __call__(self, hit):
        for entity, arriving, sign in zip((hit.first, hit.second), hit.velocities, (1, -1), strict=True):
            axes = zip(arriving, entity.velocity, hit.normal, strict=True)
            entity.velocity = tuple(-was if was * normal * sign < 0 else now for was, now, normal in axes)


class Push(Pass):
    contact = Contact.PUSH


class Carry(Pass):
    contact = Contact.CARRY


class Ledge(Pass):
    contact = Contact.LEDGE


class Ride(Pass):
    contact = Contact.RIDE


class Kill(Pass):
    def __call__(self, hit):
        hit.board.destroy(hit.second)


class Call(Pass):
    def __init__(self, function):
        self.function = function

    def __call__(self, hit):
        self.function(hit)


class Lay:
    def __init__(self, child, offset=(0, 0)):
        self.children = [(child, offset)]

    def spawn(self, me, tick):
        return self.children


@pytest.fixture(scope="session")
def registry():
    plugin = ModuleType("tiny")
    plugin.age_movements = hookimpl(lambda: {"go": Go, "coast": Coast, "steer": Steer, "morph": Morph})
    responses = (Pass, Block, Bounce, Push, Carry, Ledge, Ride, Kill, Call)
    plugin.age_responses = hookimpl(lambda: {each.__name__.lower(): each for each in responses})
    plugin.age_spawn_rules = hookimpl(lambda: {"lay": Lay})
    return Registry.of(plugin)


@pytest.fixture
def board(registry):
    return Board(registry=registry)


@pytest.fixture
def scene(registry):
    """Make a board from rows separated by `/`. A character is its own tag; `>`, `<`, `v` and `^` move that way."""

    def draw(drawing, rules=(), border="solid", **legend):
        rows = drawing.split("/")
        board = Board(border, (len(rows[0]), len(rows)), registry=registry)
        arrows = {">": (1, 0), "<": (-1, 0), "v": (0, 1), "^": (0, -1)}
        blueprints = {}
        for mark in sorted(set(drawing) - set("./")):
            given = legend.get(mark, arrows.get(mark))
            if not isinstance(given, Blueprint):
                moves = [movement("coast", dx=given[0], dy=given[1])] if given else []
                given = Blueprint(mark, char(mark), moves=moves)
            blueprints[mark] = given
        board.add_level("\n".join(rows), blueprints)
        for rule in rules:
            board.collide(*rule)
        return board

    return draw


@pytest.fixture
def picture():
    """What the board shows, written as `scene` takes it."""

    def look(board):
        width, height = board.size
        return "/".join(line[1 : width + 1] for line in board.frame().lines[1 : height + 1]).replace(" ", ".")

    return look


@pytest.fixture
def pictures(picture):
    """The picture after each of some ticks, or after each action."""

    def film(board, ticks=1, actions=None):
        seen = []
        for action in actions or [None] * ticks:
            board.step(action)
            seen.append(picture(board))
        return seen

    return film


@pytest.fixture
def hits():
    """Start a list of `(tick, normal)` for each hit between two tags."""

    def record(board, first, second):
        seen = []
        board.collide(first, second, emit=f"{first} met {second}")
        board.on(f"{first} met {second}", lambda event: seen.append((board.ticks, event.normal)))
        return seen

    return record
