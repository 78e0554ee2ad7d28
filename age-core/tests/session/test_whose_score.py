"""A result belongs to one player, and a hosted game always offers another."""

import pytest

from age_core import Control, Game, Registry, Session, best_scores, run_command
from age_core.games.finding import find_game
from age_core.local.file_store import FileStore
from age_core.local.outputs import RecordingSeries


class Race(Game):
    tick, play_again = None, False
    controls = {"win": Control("w"), "yield": Control("y")}

    def setup(self, board):
        board.add_player("North")
        board.add_player("South")
        board.on_action("win", lambda event: board.win(player=1))
        board.on_action("yield", lambda event: board.win(player=2))


class ForPoints(Race):
    score = 7


class ForTime(ForPoints):
    ranks_by = "time"


@pytest.mark.parametrize(
    ("game", "key", "whose"),
    [
        (ForPoints, "w", ("Hal", "win", False)),
        (ForPoints, "y", ("Hal", "loss", False)),
        (ForTime, "y", ("Ann", "win", True)),
        (Race, "y", ("Ann", "win", True)),
    ],
)
def test_a_score_has_its_players_name_and_their_own_outcome(play, shelf, game, key, whose):
    player = play(game)
    player.session.set_guests([2])
    player.session.set_names({1: "Hal", 2: "Ann"})
    player.type(key)
    assert [(score.name, score.outcome, score.is_guest) for score in shelf.scores] == [whose]


def test_a_guests_result_is_listed_under_their_name_and_is_not_the_hosts_best(driver, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("AGE_HOME", str(tmp_path))
    game = tmp_path / "tally.py"
    game.write_text(
        "from age_core import Control, Game\n"
        "class Tally(Game):\n"
        "    tick, score, controls = None, 0, {'add': Control('a'), 'stop': Control('s')}\n"
        "    def setup(self, board):\n"
        "        board.on_action('add', lambda event: setattr(self, 'score', self.score + 1))\n"
        "        board.on_action('stop', lambda event: board.lose())\n"
    )
    for name, guests, keys in [("Ann", [1], "aaas"), ("", [1], "aas"), ("", [], "as")]:
        source = find_game(str(game), Registry())
        player = driver(Session(source, store=FileStore(source, RecordingSeries(None)), registry=Registry()))
        player.session.set_guests(guests)
        player.session.set_names({1: name})
        for key in keys:
            player.wait(1).type(key)

    assert [score.points for score in best_scores(str(game), registry=Registry())] == [1]
    assert run_command(["scores"]) == 0
    rows = [line[:30].split() for line in capsys.readouterr().out.splitlines()[1:5]]
    assert rows == [["rank", "name", "score"], ["1", "Ann", "3"], ["2", "a", "guest", "2"], ["3", "1"]]


def test_a_hosted_game_waits_at_its_end_with_no_box_and_can_be_played_again(play):
    player = play(Race)
    player.session.set_guests([])
    assert player.session.ending() == []
    player.type("y").wait(60)
    assert (player.session.closed, player.session.ending(), "wins" in player.screen) == (False, ["South wins"], False)
    player.session.play_again(player.now)
    assert player.session.mode == "playing"
