"""However seldom the painter looks, and at however few cells, it shows what is on the board."""

from random import Random

import pytest

from age_core import Blueprint, Control, Game, Playthrough, art, bitmap, char, rect

SHAPES = [char("o"), char("*"), rect(3, 2, "#"), rect(3, 2, "="), art("ab\nbb"), art("x x"), bitmap([(-1, 1, "v")])]
TAGS = ["a", "b", "c", "free"]


class Wander:
    def step(self, me, tick):
        if tick.random.random() < 0.1:
            tick.reshape(me, tick.random.choice(SHAPES))
        return tick.random.choice([0, 0, 1, -1, 3]), tick.random.choice([0, 0, 1, -1, -2])


class Crowd(Game):
    controls = {"wait": Control("space")}
    border, size = "view", (16, 10)

    def setup(self, board):
        self.board, self.look = board, lambda: None
        game = self

        class Meddle:
            blocks = False

            def __call__(self, hit):
                chance = board.random.random()
                if chance < 0.1:
                    board.remove(hit.first)
                elif chance < 0.3:
                    hit.second.visible = not hit.second.visible
                elif chance < 0.4:
                    game.look()

        board.set_screen(12, 8)
        board.declare(*(Blueprint(tag, char("?")) for tag in TAGS))
        board.collide("a", "b", Meddle)
        board.collide("a", "c", Meddle)
        board.every(1, self.stir)

    def blueprint(self):
        pick = self.board.random.choice
        moves = pick([[], [Wander], [Wander]])
        return Blueprint(pick(TAGS), pick(SHAPES), moves=moves, height=pick([0, 0, 1]), layer=pick([0, 1]))

    def stir(self):
        board, random = self.board, self.board.random
        board.add(self.blueprint(), (random.randrange(16), random.randrange(10)))
        entity, chance = random.choice(board.entities), random.random()
        if chance < 0.3:
            board.reshape(entity, random.choice(SHAPES))
        elif chance < 0.5:
            board.become(entity, self.blueprint())
        elif chance < 0.6:
            board.camera = random.randrange(4), random.randrange(3)


def cell_by_cell(board):
    (left, top), (columns, rows) = board.camera, board.screen_size
    return "".join(character_at(board, left + x, top + y) for y in range(rows) for x in range(columns))


def character_at(board, x, y):
    seen = [each for each in board.at(x, y) if each.visible]
    top = max(seen, key=lambda each: (each.height, each.blueprint.layer), default=None)
    return " " if top is None else next(c for dx, dy, c, _ in top.shape.cells if (top.x + dx, top.y + dy) == (x, y))


@pytest.mark.parametrize("responses_look", [False, True])
@pytest.mark.parametrize("seed", range(8))
def test_frames_and_codes_show_the_board(seed, responses_look):
    play, random = Playthrough(Crowd, seed=seed), Random(seed)
    ways = [lambda: "".join(play.board.frame().play_area), lambda: play.ascii_codes().decode()]
    if responses_look:
        play.game.look = ways[0]
    for _ in range(60):
        play.step()
        if random.random() < 0.9:
            assert ways[random.random() < seed / 7]() == cell_by_cell(play.board)
