"""Revision 1 goes on misreading packs as it did, and what a player solved in it stays solved."""

import os
import subprocess
import sys

import pytest

from age_core import Playthrough, Recording, Session, TextFile, UsageError

CUT = "######\n#@$. #\n#    #,\n# $. #\n######\n\n#####\n#.$@#\n#####\n"


def test_a_save_of_revision_1_resumes_in_a_level_that_revision_2_does_not_have(tmp_path):
    options = {"pack": TextFile("mine", CUT), "level": 3}
    with pytest.raises(UsageError, match="there is no level 3"):
        Playthrough("sokoban", options=options)
    old = Playthrough("sokoban", options=options, revision=1)
    old.run("left undo left")
    old.record(tmp_path / "save.json")
    resumed = Session("sokoban", resume=Recording.decode((tmp_path / "save.json").read_bytes())).playthrough
    assert [resumed.game.report()[key] for key in ("level", "levels", "solved")] == [3, 3, True]


@pytest.mark.parametrize(
    ("pack", "level", "step", "solved"),
    [
        (CUT, 3, "a", "1 of 2"),
        (CUT, 1, "d", "0 of 2"),
        ("### 12 ###\n#####\n#@$.#\n#####", 1, "d", "1 of 1"),
        ("##### // top\n#@$.#\n#####", 1, "d", "1 of 1"),
    ],
    ids=["renumbered", "only half was solved", "a heading was a row", "a row was a title"],
)
def test_progress_follows_the_puzzle(pack, level, step, solved, tmp_path):
    def age(typed, *words):
        command = [sys.executable, "-m", "age_core", "play", "sokoban", *words]
        env = {**os.environ, "AGE_HOME": str(tmp_path)}
        return subprocess.run(command, input=typed, capture_output=True, text=True, env=env, check=True).stdout

    path, save = tmp_path / "pack.xsb", tmp_path / "save.json"
    path.write_text(pack)
    Playthrough("sokoban", options={"pack": path, "level": level}, revision=1).record(save)
    assert "Solved in 1 move" in age(f"{step}\nq\n", "--resume", "--save", str(save))
    assert f"{solved} levels solved" in age("q\n", "-o", f"pack={path}", "-o", f"level={solved[-1]}")
