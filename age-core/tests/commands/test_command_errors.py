"""Each mistake gets its exit status, and a line or two that name the cause."""

import os
import shlex

import pytest

WRONG_CALLS = {
    "lsit": "unknown command 'lsit'. Did you mean 'list'?",
    "walk": "age play walk",
    "run": "required: GAME",
    "run wlak": "unknown game 'wlak'. Did you mean 'walk'?",
    "info strol": "Did you mean 'stroll'?",
    "run walk --tikcs 3": "Did you mean '--ticks'?",
    "run walk --actions left right": "needs quotes",
    "run walk -o gaol=3": "unknown option 'gaol'. Did you mean 'goal'?",
    "run walk -o goal": "NAME=VALUE",
    "run walk -o goal=71": "goal must be a whole number from 1 to 70, not '71'",
    "run walk -o mood=clam": "Did you mean 'calm'?",
    "run walk -o hat=maybe": "true or false",
    "run walk -o luck=nan": "luck must be a number",
    "run walk -o note=missing.txt": "cannot read missing.txt",
    "run walk --actions 'left rihgt'": "unknown action 'rihgt'. Did you mean 'right'?",
    "run walk --actions left*x": "left*x",
    "run walk --actions '.*10000000 left'": "10,000,000",
    "run walk --ticks 10000001": "10,000,000",
    "run walk --ticks -1": "from 0",
    "run walk --seed lucky": "a whole number or 'random'",
    "run missing.py": "cannot read missing.py",
    "run site/": "cannot read site/",
    "play walk": "`age run`",
    "play walk --tick 0": "--tick",
    "play walk --tick fast": "number of seconds",
    "play walk --view hologram": "unknown view 'hologram'",
}

WRONG_GAMES = {
    "board.add(Blueprint('a', char('a'), moves=['strol']), at=(0, 0))": "Did you mean 'stroll'?",
    "board.add(Blueprint('a', char('a'), moves=[movement('stroll', strid=2)]), at=(0, 0))": "stride",
    "char('\\t')": "is not printable",
    "Board(size=(1001, 5))": "1,000",
    "board.add(Blueprint('a', char('a')), at=(0, 0)).velocity = (1001, 0)": "1,000",
    "1 / 0": "ZeroDivisionError",
    "raise SystemExit(0)": "sys.exit(0)",
    "raise BrokenPipeError('of its own')": "of its own",
}


@pytest.mark.parametrize("call", WRONG_CALLS)
def test_a_wrong_call_exits_with_2(age, call):
    age(*shlex.split(call)).assert_refused(2, WRONG_CALLS[call])


@pytest.mark.parametrize("setup", WRONG_GAMES)
def test_a_game_that_fails_exits_with_1_and_its_line(age, setup):
    age("run", age.game(setup)).assert_refused(1, WRONG_GAMES[setup], "game.py line 6")


@pytest.mark.parametrize(
    ("source", "cause"),
    [("def (", "not valid Python"), ("", "it has none"), ("class A(Game): ...\nclass B(Game): ...", "it has A, B")],
)
def test_a_file_that_is_not_one_game_exits_with_2(age, source, cause):
    age("run", age.write("game.py", source)).assert_refused(2, "game.py", cause)


def test_a_file_named_without_its_ending_is_pointed_to(age):
    age.game("pass")

    age("run", "game").assert_refused(2, "unknown game 'game'", "game.py")


@pytest.mark.parametrize(
    ("content", "cause"), [(b"fine\n\xff\0", "line 2"), (b" " * (2**24 + 1), "16 MB")], ids=["binary", "huge"]
)
def test_a_file_that_cannot_be_read_as_text_is_refused(age, content, cause):
    (age.folder / "note.txt").write_bytes(content)

    age("run", "walk", "-o", "note=note.txt").assert_refused(2, "note.txt", cause)


def test_a_failure_in_a_plugin_names_its_distribution_line_and_tick(age):
    source = """
        class Trip:
            def step(self, me, tick):
                return {}["footing"]

        @hookimpl
        def age_movements():
            return {"trip": Trip}
    """
    age.install("age-trip", source)
    game = age.game("board.add(Blueprint('a', char('a'), moves=['trip']), at=(0, 0))")

    age("run", game, "--ticks", "1").assert_refused(1, "KeyError", "in age-trip", "age_trip.py line 6", "at tick")
    debugged = age("run", game, "--ticks", "1", "--debug")
    assert debugged.status == 1
    assert debugged.err.startswith("Traceback")


def test_an_error_carries_no_escape_sequence(age):
    result = age("run", "\x1b[2J.py")

    result.assert_refused(2, "cannot read")
    assert "\x1b" not in result.err


def test_ctrl_c_exits_with_130_and_no_message(age):
    assert age("run", age.game("raise KeyboardInterrupt")) == (130, "", "")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_output_that_cannot_be_written_is_a_failure(age):
    with open("/dev/full", "w") as full:
        age("run", "walk", stdout=full).assert_refused(1, "No space left")
