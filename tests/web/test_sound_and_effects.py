"""A game's sounds and effects in each kind of page, and in the terminals of a match."""

import json
import re
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest
from ears import Ear, hide, spy
from tabs import DESKTOP
from test_hosted_games import AGE, Cable, serve  # noqa: F401 (a fixture)
from tests.terminal.conftest import terminal  # noqa: F401 (a fixture)

ROOT = Path(__file__).resolve().parents[2]
BAND = ROOT / "plugins" / "age-web" / "tests" / "band.py"
HELLO, BEEP, WHISPER, THEME, OWN_THEME = 0.1, 0.2, 0.3, 2, 1.5  # These are their lengths.
CALM = {**DESKTOP, "reduced_motion": "reduce"}


@pytest.fixture(scope="module")
def page(visit, export):
    return visit(export("band", BAND, "-o", "players=1") + "?play", prepare=spy).reaches("playing")


def test_an_exported_game_is_heard_from_the_first_press(page):
    page.page.wait_for_function("files")  # The sound of its setup has come, with no leave yet to play it.
    ear = Ear(page)
    assert ear.sources == []
    page.press("b")
    ear.until(sounds=[BEEP], music=THEME)
    page.press("h", "o")
    ear.until(sounds=[BEEP, WHISPER], music=OWN_THEME)
    for stop in (lambda: page.press("p"), lambda: hide(page)):
        stop()
        page.reaches("paused")
        ear.until(music=None)
        hide(page, hidden=False)
        page.press("p")
        ear.until(music=OWN_THEME)
    page.press("u")
    ear.until(music=None)
    page.press("k")
    page.toast.get_by_text("The sound Broken has failed").wait_for()
    page.press("w")  # It leaves no save for the next test.
    page.reaches("ended")


def test_the_key_and_the_button_mute_an_exported_game_and_a_resume_plays_only_its_music(page):
    ear = Ear(page.start_again())
    page.press("o", "m")
    page.shows("Sound is off")
    page.button("Unmute").wait_for()
    heard = ear.sounds
    page.press("b")
    page.shows("moves 2;")
    page.press("p")
    page.tells("Paused")
    assert (ear.sounds, ear.music) == (heard, None)

    page.page.reload()
    page.reaches("waiting").choose("Resume")
    page.reaches("paused").choose("Unmute")
    page.press("p")
    ear.until(music=OWN_THEME, sounds=[])


def test_a_replay_in_the_page_is_heard_at_its_own_speed_and_not_while_seeking(page, age, tmp_path):
    age("run", BAND, "-o", "players=1", "--actions", ".*50 beep .*9000 whisper .*9000", "--record", tmp_path / "r.json")
    ear = Ear(page.start_again())
    page.press("o")
    ear.until(music=OWN_THEME)
    page.page.wait_for_timeout(1000)  # By then the game's first sound has been played, or given up.
    heard = ear.sounds
    page.drop(json.loads((tmp_path / "r.json").read_text()))
    ear.until(sounds=[*heard, HELLO, BEEP], music=THEME)
    page.press("7")
    page.shows(re.compile(r"REPLAY  tick 12\d\d\d/.*moves 2;", re.DOTALL))
    page.press("ArrowUp")
    ear.until(sounds=[*heard, HELLO, BEEP], music=None)
    page.press("q")


def test_effects_run_in_the_page_and_the_end_box_waits_for_them_unless_motion_is_reduced(page):
    ear = Ear(page.start_again())
    page.press("w")
    page.reaches("ended").shows(re.compile(r"SPARKLE (0\.[5-9]|1)"))
    assert page.panel.is_hidden()
    page.tells("play again")
    assert ("SPARKLE" in page.text, ear.music) == (False, None)

    page.start_again().press("s")
    page.shows("SPARKLE")
    page.page.emulate_media(reduced_motion="reduce")
    page.stops_showing("SPARKLE")
    page.start_again().press("w")
    assert "play again" in page.reaches("ended").panel.text_content()


def test_guests_pages_hear_what_is_theirs_through_a_drop(serve, visit):  # noqa: F811
    cable = Cable(link := serve("host", BAND)[1])
    ann = visit(cable.link, prepare=spy).reaches("waiting")
    ann.press("x")
    bob = visit(link, CALM, prepare=spy).reaches("playing")
    ann_hears, bob_hears = Ear(ann), Ear(bob)
    ann_hears.until(sounds=[HELLO], music=THEME)
    ann.press("h", "o", "s")
    ann_hears.until(sounds=[HELLO, WHISPER], music=OWN_THEME)
    ann.shows("SPARKLE")
    bob.press("b")
    bob_hears.until(sounds=[BEEP], music=THEME)
    bob.shows("moves 4;")
    assert "SPARKLE" not in bob.text

    bob.press("m", "p")
    bob.shows("m unmute")
    ann.shows("m mute")
    bob.choose("Unmute")
    bob.press("p")
    bob_hears.until(music=THEME)
    cable.pull()
    ann_hears.until(music=None)
    bob_hears.until(music=None)
    cable.is_in = True
    ann_hears.until(music=OWN_THEME)
    ann.press("b")
    ann_hears.until(sounds=[HELLO, WHISPER, BEEP, BEEP])


# Terminals

SPEAKER = """
import os
from age_core import hookimpl

class Notebook:
    def note(self, verb, sound):
        with open(os.environ["HEARD"], "a") as file:
            print(verb, sound and round((len(sound.wav()) - 44) / 44_100, 2), file=file)

    def play(self, sound, volume):
        self.note("play", sound)

    def loop(self, music, volume):
        self.note("loop", music if volume else None)

    def close(self):
        self.note("loop", None)

@hookimpl
def age_speakers():
    return {"notebook": Notebook}
"""


@pytest.fixture
def with_a_speaker(terminal, tmp_path):  # noqa: F811
    """Start `age` in a terminal, with a home of that `name` and a speaker that only takes notes."""
    (about := tmp_path / "site" / "notebook-1.dist-info").mkdir(parents=True)
    (about / "METADATA").write_text("Metadata-Version: 2.1\nName: notebook\nVersion: 1\n")
    (about / "entry_points.txt").write_text("[age]\nnotebook = notebook_speaker\n")
    (about.parent / "notebook_speaker.py").write_text(SPEAKER)

    def start(name, *words, settings=""):
        (home := tmp_path / name).mkdir(exist_ok=True)
        (home / "config.toml").write_text(settings)
        (notes := home / "heard").write_text("")
        no_browser = dict.fromkeys(["BROWSER", "DISPLAY", "WAYLAND_DISPLAY"])
        env = {"AGE_HOME": str(home), "HEARD": str(notes), "PYTHONPATH": str(about.parent), **no_browser}
        person = terminal(*AGE, *words, env=env)

        def heard(verb):
            lengths = re.findall(rf"{verb} (\S+)\n", notes.read_text())
            return [None if length == "None" else float(length) for length in lengths]

        person.heard = heard
        person.hears = lambda sounds, music: person.until(
            lambda: (heard("play"), [None, *heard("loop")][-1]) == (sounds, music)
        )
        return person

    return start


def link_of(host):
    return host.until(lambda: re.search(r"http://\S+#\w{32}", host.text))[0]


def test_each_terminal_of_a_match_hears_what_is_its_own_and_has_its_own_settings(with_a_speaker):
    host = with_a_speaker("host", "host", BAND, settings="effects = false")
    bob = with_a_speaker("bob", "join", link := link_of(host))
    host.hears([HELLO], THEME)
    bob.hears([HELLO], THEME)
    calm = with_a_speaker("calm", "join", link, "--mute", settings="effects = false")
    calm.until("moves")
    bob.send("hos")
    bob.hears([HELLO, WHISPER], OWN_THEME)
    bob.until("SPARKLE")
    host.send("b")
    host.hears([HELLO, BEEP], THEME)
    for person in (host, calm):
        person.until("moves 4;")
        assert "SPARKLE" not in person.text
    assert calm.heard("play") == calm.heard("loop") == []

    host.send("m")
    host.hears([HELLO, BEEP], None)
    calm.send("m")
    calm.hears([], THEME)
    bob.send("b")
    bob.hears([HELLO, WHISPER, BEEP, BEEP], OWN_THEME)
    bob.send("m")
    bob.until("Sound is off")
    bob.hears([HELLO, WHISPER, BEEP, BEEP], None)
    bob.send("p")
    calm.hears([BEEP], None)
    bob.process.kill()
    bob.process.wait()
    with_a_speaker("bob", "join", link).until("m unmute")


@pytest.mark.parametrize(
    "words", [["host", "--no-seat"], ["host", "--view", "web"], ["play", "--view", "web"]], ids=" ".join
)
def test_a_machine_whose_player_is_in_a_page_is_itself_silent(with_a_speaker, visit, words):
    host = with_a_speaker("host", words[0], BAND, "-o", "players=1", *words[1:])
    ear = Ear(tab := visit(link_of(host), prepare=spy).reaches("playing"))
    tab.press("x")
    ear.until(music=THEME)
    heard = ear.sounds
    tab.press("b")
    ear.until(sounds=[*heard, BEEP])
    tab.press("m")
    tab.button("Unmute").wait_for()
    ear.until(music=None)
    tab.press("p")
    tab.shows("m unmute")
    tab.choose("Unmute")
    tab.shows("m mute")
    tab.press("p")
    ear.until(music=THEME)

    assert not any([*host.heard("play"), *host.heard("loop")])
    tab.page.close()


@pytest.fixture
def released(terminal, tmp_path):  # noqa: F811
    """Start the `age` of 0.2.0, from its own wheels."""
    for name in ("core", "curses_view", "web"):
        (wheel,) = (ROOT / "tests" / "released" / "0.2.0").glob(f"age_{name}-*.whl")
        with zipfile.ZipFile(wheel) as files:
            files.extractall(tmp_path / "released")
    for path in Path(sysconfig.get_path("purelib")).iterdir():
        if not path.name.startswith("age_"):
            (tmp_path / "released" / path.name).symlink_to(path)
    env = {"PYTHONPATH": str(tmp_path / "released")}

    def start(*words):
        return terminal(sys.executable, "-S", "-m", "age_core", *words, env=env)

    start("--version").until("0.2.0")
    return start


def test_a_released_guest_plays_with_a_host_that_has_sound(with_a_speaker, released):
    host = with_a_speaker("host", "host", BAND)
    old = released("join", link_of(host))
    host.hears([HELLO], THEME)
    old.send("bms")
    host.hears([HELLO, BEEP], THEME)
    old.until("SPARKLE")
    old.send("p")
    old.until("p resume")
    assert "mute" not in old.text


def test_a_guest_that_has_sound_plays_with_a_released_host(with_a_speaker, released):
    old = released("host", BAND.with_name("duel.py"))
    guest = with_a_speaker("guest", "join", link_of(old), settings="effects = false")
    old.until("STARTING")
    guest.until(lambda: re.search(r"tick [1-9]", guest.text))
    guest.send("\x1b")
    guest.until("PAUSED")
    guest.watch(0.5)  # Word that the game has let go of the letters comes just after the frame.
    guest.send("m")
    guest.until("Sound is off")
    guest.send("p")
    guest.until(lambda: "PAUSED" not in guest.text)
    guest.send("s")
    old.until("left 0 right 1")
