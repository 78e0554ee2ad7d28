"""An older revision of a game's rules can be played from a program."""

import json

import pytest

from age_core import Control, Game, Playthrough, UsageError


class Revised(Game):
    revision, older_revisions = 3, (1,)

    def setup(self, board):
        self.controls = {f"rules{self.revision}": Control("x")}


@pytest.mark.parametrize(("asked", "played"), [(1, 1), (3, 3), (None, 3)])
def test_the_revision_is_played_and_recorded(asked, played, tmp_path):
    game = Playthrough(Revised, revision=asked)
    assert list(game.controls) == [f"rules{played}"]
    game.record(tmp_path / "game.json")
    assert json.loads((tmp_path / "game.json").read_text())["revision"] == played


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        (2, "needs revision 2 of .* this is revision 3: install a version that has it"),
        (4, "needs revision 4 of .* this is revision 3: upgrade the game"),
        ("1", "a revision is a whole number, not '1'"),
        (True, "a revision is a whole number, not True"),
    ],
)
def test_a_revision_that_the_game_lacks_is_refused(asked, message):
    with pytest.raises(UsageError, match=message):
        Playthrough(Revised, revision=asked)
