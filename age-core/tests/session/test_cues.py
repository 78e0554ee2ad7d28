"""Sounds reach listeners, and effects are drawn by the clock. Neither touches the game or its recording."""

from dataclasses import dataclass

import pytest

from age_core import AgeError, Control, Game, Playthrough, Registry, ReplaySession, Session, constant


@constant
@dataclass(frozen=True)
class Noise:
    name: str
    is_music: bool = False

    def wav(self):
        return b""


@constant
@dataclass(frozen=True)
class Dot:
    """It moves a cell to the right in each tenth of a second."""

    seconds: float = 1
    flashes: bool = False
    ends_at_a_key: bool = False

    def draw(self, screen, age, before):
        screen.text(int(age * 10), 0, "*")


class Broken(Dot):
    def draw(self, screen, age, before):
        raise ValueError("no ink")


HELLO, BEEP, CALM, FAST = Noise("hello"), Noise("beep"), Noise("calm", True), Noise("fast", True)
CUES = {"beep": BEEP, "fast": FAST, "dot": Dot(), "glare": Dot(flashes=True), "slide": Dot(ends_at_a_key=True)}
CUES |= {"x": Broken(), "long": Dot(7)}


class Noisy(Game):
    tick = None
    controls = {name: Control(name[0]) for name in [*CUES, "win", "idle"]} | {"undo": Control("u", undoes=True)}

    def setup(self, board):
        board.cue(HELLO)
        board.cue(CALM)
        for name, cue in CUES.items():
            board.on_action(name, lambda event, cue=cue: board.cue(cue))
        board.on_action("win", lambda event: board.win())


def heard_from(session):
    heard = []
    session.on_sound(lambda sound, player: heard.append(sound.name))
    return heard


def top_row(driver):
    return driver.session.frame().play_area[0].rstrip()


def test_a_playthrough_has_the_cues_of_the_last_tick():
    run = Playthrough(Noisy, registry=Registry())
    assert [run.cues] + [run.step(action) or run.cues for action in ("beep", "idle", "beep", "undo")] == [
        *((HELLO, CALM), (BEEP,), (), (BEEP,), ())
    ]


@pytest.mark.parametrize("cue", ["boom", None, Dot, Dot(seconds=float("inf"))])
def test_what_is_no_cue_is_refused(cue):
    with pytest.raises(AgeError, match=r"a cue is a sound or an effect|an effect's seconds"):
        Playthrough(Noisy, registry=Registry()).board.cue(cue)


def test_each_sound_is_heard_once_and_going_back_is_silent(driver):
    session = Session(Noisy, registry=Registry())
    heard, player = heard_from(session), driver(session)
    player.type("b", "b", "b", "u").wait(1).type("p", "r", ",", ",", "enter").wait(1)
    session.playthrough.fork().step("beep")
    assert heard == ["hello", "beep", "beep", "beep"]
    resumed = Session(Noisy, resume=session.recording(), registry=Registry())
    heard = heard_from(resumed)
    driver(resumed).type("p").wait(1)
    assert heard == []


def test_music_is_right_after_an_undo_and_a_resume_and_stops_with_the_game(play):
    player = play(Noisy).type("f").wait(1)
    assert player.session.music == play(Noisy, resume=player.session.recording()).session.music == {None: FAST}
    assert player.type("u").wait(1).session.music == {None: CALM}
    assert player.type("w").wait(1).session.music == {}
    assert player.type("enter").session.music == {None: CALM}


def test_a_replay_is_heard_only_at_its_own_speed(play, driver):
    recording = play(Noisy).type(*"bibib").wait(1).session.recording()
    for keys, expected in [((), 3), (("up",), 0), (("end",), 0)]:
        replay = ReplaySession(recording, Noisy, registry=Registry())
        heard = heard_from(replay)
        driver(replay).type(*keys).wait(9)
        assert (replay.mode, heard) == ("ended", ["hello", *["beep"] * expected])


def test_mute_is_on_the_pause_screen_even_if_the_game_takes_its_key(play):
    class Takes(Noisy):
        controls = {**Noisy.controls, "map": Control("m")}

    assert play(Noisy).type("m").session.muted
    player = play(Takes).type("m").wait(1).type("p")
    assert "m mute" in player.screen
    assert "m unmute" in player.type("m").screen


def test_an_effect_runs_while_the_game_waits_and_stops_on_pause(play):
    player = play(Noisy).type("d").wait(0.35)
    assert top_row(player) == "   *"
    assert "*" not in str(player.session.playthrough.frame())
    assert player.type("p").session.wake_at is None
    assert top_row(player.wait(5).type("p").wait(0.2)) == "     *"
    assert (top_row(player.wait(0.6)), player.session.wake_at) == ("", None)


def test_effects_leave_the_recording_and_the_undo_as_they_were(play):
    player = play(Noisy)
    for key in "dd" * 6 + "u":
        player.type(key).wait(0.1).session.frame()
    Session(Noisy, resume=player.session.recording(), registry=Registry())
    assert player.session.playthrough.doubts() == []


def test_a_key_ends_a_slide_and_acts(play):
    player = play(Noisy).type("s").wait(0.1).type("i").wait(0.1)
    assert (top_row(player), player.session.playthrough.board.ticks) == ("", 2)


def test_nothing_flashes_more_than_three_times_a_second(play):
    player = play(Noisy)
    for _ in range(9):
        player.type("g").wait(0.11)
    assert top_row(player).count("*") == 3


@pytest.mark.parametrize(("effect", "keys", "seconds"), [("d", "", 1.1), ("l", "", 2.1), ("l", "z", 0)])
def test_the_end_box_waits_for_effects_and_the_result_does_not(play, shelf, effect, keys, seconds):
    player = play(Noisy).type(effect, "w").wait(0.1)
    assert ("YOU WIN" in player.screen, len(shelf.finished)) == (False, 1)
    assert "YOU WIN" in player.type(*keys).wait(seconds).screen


def test_effects_can_be_turned_off(play):
    player = play(Noisy)
    player.session.shows_effects = False
    assert (top_row(player.type("d").wait(0.1)), player.session.wake_at) == ("", None)


def test_a_failing_effect_is_reported_and_play_goes_on(play, shelf):
    player = play(Noisy).type("x").wait(0.1)
    assert top_row(player) == ""
    assert "Broken" in player.session.warnings[0]
    assert (player.type("i").wait(1).session.failed, shelf.load().ticks) == (False, 2)


def test_a_late_waking_spaces_out_the_frames_of_effects(play):
    session = play(Noisy).type("l").wait(0.1).session
    session.advance(late := session.wake_at + 0.1)
    assert session.wake_at == pytest.approx(late + 0.3)


def test_the_latest_music_is_last_whoever_it_is_for(play):
    session = play(Noisy).session
    board = session.playthrough.board
    for player, tune in [(board.add_player("Ann"), FAST), (board.add_player("Bob"), FAST), (1, CALM)]:
        board.cue(tune, to=player)
    assert [*session.music.items()] == [(None, CALM), (2, FAST), (1, CALM)]
