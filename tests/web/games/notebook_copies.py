"""Fork and undo a game whose future hangs on the order of a set. Only ctypes can read that order."""

from age_core import Control, Game, Playthrough


class Raffle(Game):
    """Draw cells from a set."""

    tick = None
    controls = {"draw": Control("d"), "undo": Control("u", undoes=True)}

    def setup(self, board):
        self.free, self.drawn = {(x, y) for x in range(20) for y in range(9)}, []
        self.free -= {(x, y) for x in range(15) for y in range(9)}
        board.on_action("draw", lambda event: self.drawn.append(self.free.pop()))


def copy_a_game_with_a_set():
    play = Playthrough(Raffle, seed=1)
    play.run("draw draw draw")
    fork = play.fork()
    play.run("draw draw draw undo")
    fork.run("draw draw")
    is_same = (fork.game.drawn, list(fork.game.free)) == (play.game.drawn, list(play.game.free))
    return f"same:{is_same} drawn:{len(fork.game.drawn)} doubts:{play.doubts() + fork.doubts()}"
