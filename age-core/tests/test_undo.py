import itertools
import random

import pytest

from age_core import AgeError, Control, Game, Playthrough, Registry


class Spell(Game):
    """Each letter joins a word, with a random digit."""

    tick = None
    controls = {
        **{name: Control(name) for name in ("a", "b")},
        "look": Control("l"),
        "seal": Control("s"),
        "undo": Control("u", undoes=True),
    }

    def setup(self, board):
        self.board, self.word = board, ""
        for letter in "ab":
            board.on_action(letter, lambda event, letter=letter: self.write(letter))
        board.on_action("look", lambda event: board.skip_undo())
        board.on_action("seal", lambda event: board.clear_undo())

    def write(self, letter):
        self.word += f"{letter}{self.board.random.randrange(10)}"

    def status(self):
        return [self.word[-70:]]


class WithAGenerator(Spell):
    def setup(self, board):
        super().setup(board)
        self.digits = (number % 10 for number in itertools.count())

    def write(self, letter):
        self.word += f"{letter}{next(self.digits)}"


def after(actions, game=Spell):
    playthrough = Playthrough(game, registry=Registry())
    playthrough.run(actions)
    return playthrough


@pytest.mark.parametrize(
    ("actions", "same_as"),
    [
        ("a b undo", "a"),
        ("a b undo undo b", "b"),
        ("undo a undo undo", ""),
        ("a b . . undo", "a"),
        ("a b look undo", "a"),
        ("a seal b undo undo", "a"),
        ("a*40 undo*39 b", "a b"),
    ],
)
@pytest.mark.parametrize("game", [Spell, WithAGenerator])
def test_undo_takes_back_the_last_move_that_still_stands(game, actions, same_as):
    assert after(actions, game).game.word == after(same_as, game).game.word


def test_the_ticks_go_on():
    assert after("a b undo undo undo").board.ticks == 5


def test_a_move_that_is_played_again_has_the_tick_that_it_had():
    class Dated(Spell):
        def write(self, letter):
            self.word += f"{letter}{self.board.ticks}"

    assert after("a a undo a b undo", Dated).game.word == after("a . . a", Dated).game.word


def test_a_long_game_can_be_taken_back_to_any_move():
    chance, moves, playthrough = random.Random(1), [], after("")
    for action in [*chance.choices(["a", "b", "undo"], [4, 4, 1], k=1700), *["undo"] * 1200]:
        playthrough.step(action)
        moves = moves[:-1] if action == "undo" else [*moves, action]
    assert moves
    assert playthrough.game.word == after(" ".join(moves)).game.word


def test_what_was_remembered_stays_and_earlier_moves_recall_what_they_did():
    class Counting(Spell):
        def write(self, letter):
            count = self.board.recall("count", 0)
            self.board.remember("count", count + 1)
            self.word += f"{letter}{count}"

    assert after("a a a undo b", Counting).game.word == "a0a1b3"


def test_a_fork_takes_back_its_own_moves():
    original = after("a b a")
    word, fork = original.game.word, original.fork()
    fork.run("undo undo")
    original.run("undo")
    assert (original.game.word, fork.game.word) == (word[:4], word[:2])


def test_a_game_in_real_time_cannot_undo():
    with pytest.raises(AgeError, match="only a turn-based game"):
        after("", type("Quick", (Spell,), {"tick": 0.1}))
