"""`age run`: actions, options, seeds and output."""

import os

import pytest


def test_it_prints_the_last_frame(age):
    result = age("run", "walk", "-o", "goal=5", "--actions", "right*3 . left")

    lines = result.out.splitlines()
    assert (result.status, result.err, len(lines)) == (0, "", 25)
    assert lines[0] == lines[21] == "+" + "-" * 78 + "+"
    assert lines[1] == "|" + "  @  X".ljust(78) + "|"
    assert lines[22].rstrip() == "At 2"


def test_json_holds_what_the_contract_names(age):
    result = age("run", "walk", "--actions", "right", "--json").json

    assert list(result) == ["game", "seed", "tick", "outcome", "winner", "state", "frame", "entities"]
    assert (result["game"], result["seed"], result["tick"], result["outcome"]) == ("walk", 0, 1, None)
    assert result["frame"] == age("run", "walk", "--actions", "right").out.splitlines()
    assert result["entities"][0] == {"tag": "walker", "x": 1, "y": 0, "height": 0}


@pytest.mark.parametrize(("ticks", "reached"), [("10", 10), ("2", 4)])
def test_ticks_idles_after_the_actions_and_never_cuts_them_short(age, ticks, reached):
    assert age("run", "walk", "--actions", "right*4", "--ticks", ticks, "--json").json["tick"] == reached


def test_it_stops_at_the_end_of_the_game(age):
    result = age("run", "walk", "-o", "goal=3", "--actions", "right*9", "--ticks", "99", "--json").json

    assert (result["tick"], result["outcome"]) == (3, "win")


def test_actions_come_from_standard_input_however_they_were_saved(age):
    result = age("run", "walk", "--actions", "-", "--json", input="\ufeffright\r\nright*2\r\n", encoding="utf-8").json

    assert result["entities"][0]["x"] == 3


def test_a_random_seed_is_reported_and_repeats_the_run(age):
    first = age("run", "walk", "--seed", "random", "--json").json

    assert age("run", "walk", "--seed", str(first["seed"]), "--json").json == first
    assert age("run", "walk", "--seed", "random", "--json").json["state"] != first["state"]


def test_options_take_their_declared_types(age):
    (age.folder / "note.txt").write_bytes(b"\xef\xbb\xbfone\r\ntwo")
    given = [f"-o{each}" for each in ("goal=7", "mood=BRISK", "hat=yes", "luck=2", "note=note.txt")]

    options = age("run", "walk", "--json", *given).json["state"]["options"]

    note = {"name": "note.txt", "text": "one\ntwo"}
    assert options == {"goal": 7, "mood": "brisk", "hat": True, "luck": 2.0, "note": note}


def test_a_file_that_is_not_unicode_is_read_as_windows_1252(age):
    (age.folder / "note.txt").write_bytes(b"caf\xe9\r\n\x805 \x81")

    note = age("run", "walk", "--json", "-o", "note=note.txt").json["state"]["options"]["note"]

    assert note["text"] == "café\n€5 \N{REPLACEMENT CHARACTER}"


def test_any_state_becomes_valid_json(age):
    source = """
        import enum, fractions

        Suit = enum.IntEnum("Suit", "HEARTS")

        class Mine(Game):
            def setup(self, board):
                print("debugging")
                self.state = {"best": float("inf"), "half": fractions.Fraction(1, 2), "seen": {2, 1}}
                self.state.update(me=self.state, won={Suit.HEARTS: Suit.HEARTS})
    """
    state = age("run", age.write("game.py", source), "--json").json["state"]

    assert state == {"best": "inf", "half": 0.5, "seen": [1, 2], "me": "...", "won": {"HEARTS": "HEARTS"}}


def test_no_escape_sequence_in_a_status_line_reaches_the_output(age):
    result = age("run", age.game("pass\n    def status(self): return ['\\x1b[2Jhello']"))

    assert "hello" in result.out
    assert "\x1b" not in result.out


def test_a_file_can_import_its_neighbours(age):
    age.write("prizes.py", "GOLD = 9")

    assert age("run", age.game("import prizes; self.state = [prizes.GOLD]"), "--json").json["state"] == [9]


@pytest.mark.parametrize("words", [["list"], ["run", "walk"], ["run", "--help"]], ids=" ".join)
def test_a_reader_that_has_gone_is_no_error(age, words):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer) as pipe:
        assert age(*words, stdout=pipe) == (0, "", "")


def test_closed_standard_streams_read_as_empty_and_swallow_output(age):
    assert age("run", "walk", "--actions", "-", preexec_fn=lambda: os.closerange(0, 2)) == (0, "", "")


def test_a_word_counts_towards_the_limit_each_time_that_it_is_used(age):
    age("run", "walk", "--actions", ".*4000000 left " * 3).assert_refused(2, "too many actions")
