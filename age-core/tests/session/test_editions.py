"""A game is played and recorded in an edition of the engine's rules, and goes on in it for good."""

import json
import pickle
import subprocess
import sys

import pytest

from age_core import Blueprint, Board, Control, Game, Playthrough, Recording, Registry, Session, UsageError, char


class Noting:
    def step(self, me, tick):
        me.data["edition"] = tick.edition
        return 0, 0


class Edited(Game):
    tick = None
    controls = {"go": Control("g"), "undo": Control("u", undoes=True)}

    def setup(self, board):
        self.board = board
        self.thing = board.add(Blueprint("thing", char("x"), moves=[Noting]), at=(0, 0))

    def status(self):
        return [f"{self.board.edition} {self.thing.data.get('edition')}"]


def shown(playthrough):
    return playthrough.frame().status[0].strip()


def recorded(tmp_path, **how):
    game = Playthrough(Edited, **how)
    game.run("go go")
    game.record(tmp_path / "game.json")
    return json.loads((tmp_path / "game.json").read_text())


def resumed(fields):
    return Session(Edited, resume=Recording.decode(json.dumps(fields).encode()), registry=Registry())


def test_a_new_game_and_a_bare_board_are_in_the_newest_edition(tmp_path):
    assert recorded(tmp_path)["edition"] == Board().edition == 2


@pytest.mark.parametrize("edition", [1, 2])
def test_an_edition_lasts_through_undo_fork_and_pickle(edition):
    game = Playthrough(Edited, edition=edition)
    game.run("go undo go")
    copies = [game, game.fork(), pickle.loads(pickle.dumps(game))]
    assert [shown(copy) for copy in copies] == [f"{edition} {edition}"] * 3


def test_a_recording_with_no_edition_resumes_in_the_first_and_is_saved_in_it(tmp_path):
    fields = recorded(tmp_path, edition=1)
    del fields["edition"]
    session = resumed(fields)
    assert shown(session.playthrough) == "1 1"
    assert session.recording().edition == 1


@pytest.mark.parametrize(("edition", "message"), [(3, "needs edition 3 of the rules: upgrade age-core"), (0, "from 1")])
def test_an_unknown_edition_is_refused(edition, message, tmp_path):
    with pytest.raises(UsageError, match=message):
        Playthrough(Edited, edition=edition)
    with pytest.raises(UsageError, match=message):
        resumed({**recorded(tmp_path), "edition": edition})


def test_a_game_may_have_an_edition_of_its_own_on_its_board(tmp_path):
    game = Playthrough(Edited)
    game.board.edition = "deluxe"
    game.step("go")
    game.record(tmp_path / "game.json")
    assert shown(game) == "deluxe 2"
    assert json.loads((tmp_path / "game.json").read_text())["edition"] == 2


@pytest.mark.parametrize("package", ["age-behaviours", "age-ui"])
def test_beside_an_old_package_of_rules_only_the_first_edition_is_played(package, tmp_path):
    (info := tmp_path / f"{package.replace('-', '_')}-0.2.0.dist-info").mkdir()
    (info / "METADATA").write_text(f"Name: {package}\nVersion: 0.2.0\n")
    program = "from age_core import *; print(Board().edition); Playthrough(Game, edition=2)"
    done = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout == "1\n"
    assert f"needs edition 2 of the rules: upgrade {package}" in done.stderr
