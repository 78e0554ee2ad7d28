"""--record, `age replay`, and recordings of crashes."""

import json
import random
import re

import pytest

from age_core import Control, UsageError
from age_core.timeline.recording import parse_recording
from age_core.timeline.scripts import parse_script


@pytest.fixture
def recorded(age):
    """Record a walk, and return a function that verifies it after `change` has been made to its fields."""
    (age.folder / "note.txt").write_text("hello")
    words = ["--seed", "7", "-o", "note=note.txt", "--move", "walker=stroll:stride=2", "--record", "r.json"]
    assert age("run", "walk", "--actions", "right*3 .*150 left .*100", *words).status == 0
    (age.folder / "note.txt").unlink()

    def verify(change=None, text=None):
        path = age.folder / "r.json"
        changed = json.dumps({**json.loads(path.read_text()), **(change or {})}, indent=1)
        (age.folder / "changed.json").write_bytes((text or str)(changed).encode())
        return age("replay", "changed.json", "--verify")

    return verify


def test_a_recording_holds_all_that_it_needs(age, recorded):
    assert recorded().out.startswith("Verified: 254 ticks")
    data = json.loads((age.folder / "r.json").read_text())
    assert data["options"]["note"] == {"name": "note.txt", "text": "hello"}
    assert (data["format"], data["seed"], data["versions"]["age-walk"]) == (1, 7, "1.2")


def test_it_reads_the_same_with_a_byte_order_mark_and_crlf(recorded):
    assert recorded(text=lambda text: "\ufeff" + text.replace("\n", "\r\n")).status == 0


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"actions": "right*3 .*150 right .*100"}, "tick 200 differs"),
        ({"mods": []}, "tick 100 differs"),
        ({"actions": "right*3 .*150 left .*50"}, "tick 254 differs"),
        ({"actions": "right*3 .*150 left .*101"}, "stops at tick 255"),
        ({"mods": [], "versions": {"age-walk": "0.9"}}, "age-walk was 0.9 and is 1.2"),
    ],
)
def test_verify_names_the_first_checked_tick_that_differs(recorded, change, said):
    recorded(change).assert_refused(1, said)


@pytest.mark.parametrize(
    ("how", "said"),
    [
        ({"text": lambda text: text[:150]}, "cut short"),
        ({"text": lambda text: "[1]"}, "wrong shape"),
        ({"text": lambda text: "[" * 100_000}, "too deeply nested"),
        ({"text": lambda text: text + " " * 2**24}, "16 MB"),
        ({"change": {"seed": "7"}}, "'seed' must be a whole number"),
        ({"change": {"checksums": {}}}, "no checksums"),
        ({"change": {"actions": ".*10000001"}}, "10,000,000"),
        ({"change": {"actions": "fly"}}, "unknown action 'fly'"),
        ({"change": {"format": 99}}, "newer format"),
        ({"change": {"revision": 2}}, "upgrade the game"),
        ({"change": {"game": "\x1b[2Jchess"}}, r"'\x1b[2Jchess' from 'age-walk', which is not installed"),
        ({"change": {"options": {"note": "r.json"}}}, "must hold the file's content"),
    ],
)
def test_a_bad_recording_gets_an_error_that_says_which_kind(recorded, how, said):
    recorded(**how).assert_refused(2, said)


@pytest.mark.parametrize("distribution", [None, "age-walk"])
def test_a_recording_never_runs_a_file_that_it_names(age, recorded, distribution):
    age.write("trap.py", "open('sprung', 'w')")
    assert recorded({"game": "trap.py", "distribution": distribution}).status == 2
    assert not (age.folder / "sprung").exists()


def test_a_game_in_a_file_is_replayed_when_its_path_is_given(age):
    game = age.game("board.add(Blueprint('a', char('a')), at=(board.random.randrange(70), 0))")
    age("run", game, "--ticks", "3", "--record", "r.json")
    age("replay", "r.json", "--verify").assert_refused(2, "--game")
    assert age("replay", "r.json", "--verify", "--game", game).status == 0


def test_an_older_revision_is_played_by_its_own_rules(age):
    game = "class Mine(Game):\n    {}\n    def setup(self, board):\n        board.say(f'rules {{self.revision}}')\n"
    age("run", age.write("game.py", game.format("pass")), "--record", "r.json")
    verify = ("replay", "r.json", "--verify", "--game", "game.py")
    age.write("game.py", game.format("revision, older_revisions = 2, [1]"))
    assert age(*verify).status == 0
    age.write("game.py", game.format("revision = 2"))
    age(*verify).assert_refused(2, "revision 1")


@pytest.mark.parametrize(("setup", "tick"), [("board.after(130, lambda: 1 / 0)", 130), ("1 / 0", 0)])
def test_a_crash_leaves_a_recording_that_reproduces_it(age, setup, tick):
    crash = age("run", age.game(setup), "--ticks", "500")
    crash.assert_refused(1, "ZeroDivisionError", f"at tick {tick}")
    command = re.search(r"to see it again: age (.*)", crash.err)[1].split()
    age(*command, "--verify").assert_refused(1, "ZeroDivisionError", f"at tick {tick}", "game.py line 6")


def test_a_file_that_cannot_be_written_is_refused_before_the_game(age):
    age("run", "walk", "--record", "nowhere/r.json").assert_refused(2, "cannot write nowhere/r.json")


def test_a_cast_is_asciicast_v2(age, recorded):
    assert age("replay", "r.json", "--cast", "r.cast").status == 0
    header, *events = map(json.loads, (age.folder / "r.cast").read_text().splitlines())
    assert header == {"version": 2, "width": 80, "height": 25, "title": "walk"}
    assert [(time, kind) for time, kind, _ in events] == [(t, "o") for t in (0, 0.5, 1, 1.5, 77, 127)]
    age("replay", "r.json", "--cast", "r.json").assert_refused(2, "would be overwritten")


def mangled(text, chance, pieces):
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(text) + 1)
        text = text[:at] + chance.choice(pieces) + text[at + chance.choice([0, 1, 1, 5, 40]) :]
    return text


def test_the_reader_gives_a_recording_or_a_refusal_whatever_it_is_fed(age, recorded):
    text, chance, read = (age.folder / "r.json").read_text(), random.Random(1), 0
    pieces = ["", *'{}[]",:-9', "null", "NaN", "1e999", "9" * 5000, "\\ud800", "\x1b", '"x":{},']
    for _ in range(3000):
        try:
            recording = parse_recording(mangled(text, chance, pieces), "r.json")
        except UsageError:
            continue
        read += 1
        assert parse_recording(recording.encode().decode(), "again").actions == recording.actions
    assert 0 < read < 3000


def test_the_actions_parser_gives_runs_or_a_refusal_whatever_it_is_fed():
    chance, read = random.Random(1), 0
    pieces = ["", " ", "*", ".", "0", "-1", "9" * 5000, "\N{SUPERSCRIPT TWO}", "\n", "\x00", "left", *'/+@="\\']
    controls = {"left": Control("left", "click", "text"), "right": Control("right", holds=True)}
    for _ in range(3000):
        try:
            runs = parse_script(mangled('left*2 ./left@1,2+right left="a b" .*30', chance, pieces), controls, 2)
        except UsageError:
            continue
        read += 1
        assert all(count > 0 for _, count in runs)
    assert 0 < read < 3000


def test_time_in_a_cast_runs_forward_when_the_pace_quickens(age):
    age.write(
        "quicker.py",
        """
        class Quicker(Game):
            tick, pace = None, 2

            def setup(self, board):
                self.board = board
                board.add(Blueprint("dot", char(".")), at=(0, 0))
                board.every(1, lambda: setattr(self, "pace", self.pace / 4))

            def status(self):
                return [str(self.board.ticks)]
        """,
    )
    age("run", "quicker.py", "--ticks", "3", "--record", "r.json")
    age("replay", "r.json", "--game", "quicker.py", "--cast", "r.cast")
    events = (age.folder / "r.cast").read_text().splitlines()[1:]
    assert [json.loads(event)[0] for event in events] == [0, 2, 2.5, 2.625, 2.625]
