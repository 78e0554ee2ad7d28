"""The first rule of a tick, with a view and a clock that the test controls."""

import math

from age_core import Control, Game, KeyEvent, Registry, Session
from age_core.local.driver import drive
from age_core.session.settings import Settings

CONTROLS = {"l": Control("left", repeats=True), "r": Control("right", repeats=True), "f": Control("space")}


class Script:
    """A view that gives each key at its time, and the clock that its waits move on."""

    def __init__(self, keys):
        self.keys = list(keys)
        self.time = 0.0

    def draw(self, frame):
        self.frame = frame

    def read_key(self, timeout):
        end = self.time + (math.inf if timeout is None else timeout)
        if self.keys[0][0] > end:
            self.time = end
            return None
        due, key = self.keys.pop(0)
        self.time = max(self.time, due)
        return key


def actions(*keys, until, tick=1.0, stall_at=None):
    """One character for each tick: its action, or a dot."""
    view = Script([*keys, (until, "q")])
    seen = []

    class Listener(Game):
        controls = CONTROLS

        def setup(self, board):
            self.tick, self.board = tick, board
            board.every(1, self.note)

        def note(self):
            seen.append(self.board.action or ".")
            view.time += 10 * (self.board.ticks == stall_at)

    settings = Settings(repeat_delay=2.5, repeat_interval=0.5)
    drive(Session(Listener, registry=Registry(), _settings=settings), view, clock=lambda: view.time)
    return "".join(seen)


def test_distinct_keys_in_one_tick_act_on_the_next_ticks_in_order():
    assert actions((0.1, "left"), (0.2, "space"), (0.3, "right"), until=4.5) == "lfr."


def test_five_presses_wait_and_a_sixth_is_dropped():
    keys = [(0.1 * number, key) for number, key in enumerate(["left", "right", "space"] * 2)]
    assert actions(*keys, until=7.5) == "lrflr.."


def test_auto_repeat_collapses_so_that_motion_ends_with_the_key():
    held = [(0.1 + 0.03 * i, "left") for i in range(90)]
    assert actions(*held, until=6.5) == "lll..."


def test_two_taps_of_one_key_both_count():
    assert actions((0.1, "left"), (0.4, "left"), until=3.5) == "ll."


def test_after_a_stall_the_clock_does_not_race():
    assert actions(until=14.5, stall_at=2) == "....."


def test_a_pause_stops_time_and_forgets_waiting_keys():
    assert actions((1.1, "left"), (1.2, "p"), (5, "right"), (100, "p"), until=102.5) == "..."


def test_a_held_key_repeats_after_a_delay_only_if_its_control_repeats():
    assert actions((0.1, KeyEvent("press", "left")), (4.5, KeyEvent("release", "left")), until=6.5) == "l.ll.."
    assert actions((0.1, KeyEvent("press", "space")), until=6.5) == "f....."


def test_two_held_keys_take_turns():
    both = [(0.1, KeyEvent("press", "left")), (0.2, KeyEvent("press", "right"))]
    assert actions(*both, (6.5, KeyEvent("release", "right")), until=8.5) == "lrlrlrll"


def test_a_turn_based_game_takes_one_step_for_each_action():
    assert actions((1, "left"), (1, "left"), (1, "x"), (50, "SPACE"), until=99, tick=None) == "llf"
