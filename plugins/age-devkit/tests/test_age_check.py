import pytest

PLUGIN = """
import os, random, sys
from age_core import *

class Thing({base}):
    {doc!r}
    {body}

@hookimpl
def age_{hook}():
    return {{"thing": Thing}}
"""
STEP = "def step(self, me, tick): "
CHOOSE = "def choose(self, play, player): "
SETUP = "controls = {'go': Control('g')}; def setup(self, board): "
SHARED, CHANCE = "state is shared between instances", "chance does not come from the board"

FAULTS = {
    "none": ("movements", STEP + "return None", "returned None"),
    "nan": ("movements", STEP + "return (float('nan'), 0)", "returned (nan, 0)"),
    "raises": ("movements", STEP + "return (1 / (9 - tick.number), 0)", "age_faulty.py line 7, at tick 9"),
    "exits": ("movements", STEP + "sys.exit(0)", "SystemExit"),
    "no method": ("movements", "pass", "no step() method"),
    "class list": (
        "movements",
        "seen = []; " + STEP + "return self.seen.append(0) or (len(self.seen) < 9, 0)",
        f"{SHARED}: Thing.seen",
    ),
    "class counter that is reset": (
        "movements",
        "def __init__(self): Thing.n = 0; " + STEP + "return setattr(Thing, 'n', Thing.n + 1) or (Thing.n < 40, 0)",
        SHARED,
    ),
    "random module": ("movements", STEP + "return (random.random() < 1e-9, 0)", CHANCE),
    "own generator": ("movements", STEP + "return (random.Random().uniform(-1, 1), 0)", CHANCE),
    "no blocks": ("responses", "def __call__(self, hit): pass", "needs `blocks"),
    "response returns": ("responses", "blocks = True; def __call__(self, hit): return (1, 0)", "returned (1, 0)"),
    "spawns a word": ("spawn_rules", "def spawn(self, me, tick): return ['rock']", "returned ['rock']"),
    "leaves a number": ("spawn_rules", "def on_destroy(self, me, tick): return 3", "returned 3"),
    "game": ("games", SETUP + "board.on_action('go', lambda event: {}[0])", "fails under random actions: KeyError"),
    "game's chance": ("games", SETUP + "board.say(os.urandom(8).hex())", CHANCE),
    "no choose": ("bots", "pass", "it lacks choose()"),
    "bot's action": ("bots", CHOOSE + "return 'fly'", "unknown action 'fly'"),
    "bot that steps": ("bots", CHOOSE + "play.step('left')", "only a fork"),
    "bot that meddles": ("bots", CHOOSE + "play.board.random.random()", "has changed the game"),
    "bot that pries": ("bots", CHOOSE + "return play.game and 'left'", "keeps secrets"),
    "speaker": ("speakers", "def play(self, sound, volume): pass", "it lacks loop(), close()"),
    "player 2": ("movements", STEP + "return (1 / (me.player != 2 or not tick.held), 0)", "ZeroDivisionError"),
    "two holding": (
        "games",
        "controls = {'go': Control('g', holds=True)}; def setup(self, board): board.add_player('A'), "
        "board.add_player('B'), board.every(1, lambda: board.input(1).held and board.input(2).held and {}[0])",
        "KeyError",
    ),
    "cell": (
        "games",
        SETUP.replace("'g'", "'click'") + "board.on_action('go', lambda event: ([0] * 9)[event.at[0]])",
        "IndexError",
    ),
    "text": (
        "games",
        SETUP.replace("'g'", "'text'") + "board.on_action('go', lambda event: ord(event.text))",
        "expected a character",
    ),
    "status that changes the game": (
        "games",
        "n = 0; " + SETUP + "board.every(1, lambda: board.say(str(self.n))); "
        "def status(self): return [str(setattr(self, 'n', self.n + 1))]",
        "its recording does not verify",
    ),
    "view": ("views", "def draw(self, frame): pass", "lacks __enter__(), __exit__(), read_key()"),
    "command": ("commands", "def run(self, arguments, registry): pass", "lacks configure()"),
}


@pytest.fixture
def check(age, install):
    def run(hook, body, doc="Do a thing."):
        base = "Game" if hook == "games" else ""
        install("age-faulty", PLUGIN.format(hook=hook, body=body.replace("; ", "\n    "), doc=doc, base=base))
        return age("check", "age_Faulty")

    return run


@pytest.mark.parametrize(("hook", "body", "fault"), FAULTS.values(), ids=FAULTS)
def test_each_fault_gets_one_line(check, hook, body, fault):
    checked = check(hook, body)
    line, tally = checked.stdout.splitlines()
    assert line.startswith("age-faulty: ")
    assert fault in line
    assert (checked.returncode, tally, checked.stderr) == (1, "Checked 1: 1 fault.", "")


def test_a_missing_summary_is_a_fault(check):
    checked = check("movements", STEP + "return (0, 0)", doc="")
    assert (checked.returncode, "no summary" in checked.stdout) == (1, True)


def test_a_plugin_that_cannot_be_loaded_is_a_fault(check):
    checked = check("movements", "import nowhere")
    assert (checked.returncode, "cannot be loaded" in checked.stdout) == (1, True)


def test_chance_from_the_board_is_no_fault(check):
    assert check("movements", STEP + "return (tick.random.uniform(-1, 1), 0)").returncode == 0


def test_what_cannot_be_run_is_said_to_be_so(check):
    checked = check("movements", "def __init__(self, recipe): pass; " + STEP + "return (0, 0)")
    assert (checked.returncode, "not run, for want of a value for recipe" in checked.stdout) == (0, True)


def test_an_unknown_distribution_is_refused(age):
    refused = age("check", "age-nothing")
    assert (refused.returncode, "age-devkit" in refused.stderr) == (2, True)


@pytest.mark.parametrize("hang", ["while True: pass", "__import__('time').sleep(600)"])
def test_a_plugin_that_hangs_is_named_after_the_faults_so_far(install, python, hang):
    install("age-faulty", PLUGIN.format(hook="movements", body=f"{STEP}\n        {hang}", doc="", base=""))
    impatient = (
        "import runpy, age_devkit.watchdog as watchdog; watchdog.SECONDS = 1.5;"
        "runpy.run_module('age_core', run_name='__main__')"
    )
    checked = python("-c", impatient, "check", "age-faulty")
    earlier, last = checked.stdout.splitlines()
    assert "no summary" in earlier
    assert last.startswith("age-faulty: movement 'thing': it has not finished after 1.5 seconds")
    assert (checked.returncode, checked.stderr) == (1, "")
