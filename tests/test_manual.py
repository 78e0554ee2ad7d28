"""What the README and the manual show is true. tests/test_stranger.py runs the plugin tutorial."""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from scripts import generated

from age_core import Blueprint, Board, Game, Playthrough, Registry, Session, label, movement, run_command

ROOT = Path(__file__).parents[1]
GUIDE = (ROOT / "docs/guide.md").read_text()


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(), re.DOTALL | re.MULTILINE)


@pytest.fixture
def type_in(tmp_path):
    """Run a line in an empty folder. With no terminal here, a game is run for a while in place of being played."""

    def run(line, folder=tmp_path):
        program, *words = shlex.split(line, comments=True)
        if words[0] == "play":
            words = ["run", *words[1:], "--ticks", "100", "--json"]
        command = [sys.executable, *(["-m", "age_core"] if program == "age" else []), *words]
        env = {**os.environ, "PYTHONPATH": str(tmp_path), "AGE_HOME": str(tmp_path / "home")}
        done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, timeout=120)
        assert (done.returncode, done.stderr) == (0, ""), f"{line}\n{done.stdout}"
        return done.stdout

    return run


@pytest.mark.parametrize("runner", [".ci/run", ".github/workflows/checks.yml"])
def test_ci_runs_the_test_command_that_the_readme_gives(runner):
    [command] = re.findall(r"^python3 .*/nox$", (ROOT / "README.md").read_text(), re.MULTILINE)
    assert f"{command} " in (ROOT / runner).read_text()


def test_the_readmes_game_plays_and_its_plugin_changes_it(type_in, tmp_path):
    game, plugin = blocks("README.md", "python")
    (tmp_path / "catch.py").write_text(game)
    (tmp_path / "age_zigzag.py").write_text(plugin)
    (info := tmp_path / "age_zigzag-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: age-zigzag\nVersion: 1\n")
    (table,) = blocks("README.md", "toml")
    (info / "entry_points.txt").write_text(table.replace("project.entry-points.", "").replace('"', ""))
    commands = re.findall(r"`(age play catch.py.*?)`", (ROOT / "README.md").read_text())
    plain, modded = (json.loads(type_in(command))["entities"] for command in commands)
    assert (plain[1]["tag"], plain[1]["y"], modded[1]["y"]) == ("star", 15, 6)
    assert type_in("age run catch.py --ticks 400 --json").count('"outcome": "loss"') == 1
    export, host = next(each for each in blocks("README.md", "sh") if "age export" in each).splitlines()
    assert "catch.py" in type_in(export)
    assert json.loads(type_in(host.replace("age host", "age play")))["state"]["mode"] == "versus"


@pytest.fixture
def guide(tmp_path):
    """Write the guide's files as they stand at its end, and give the path of each by its name."""
    for name, text in re.findall(r"(?s)in `(\S+)`[^`]*(?:`rocks.py`)?:\n\n```python\n(.*?)```", GUIDE):
        (tmp_path / name).write_text(text)
    return tmp_path.joinpath


def test_the_guides_first_game_works_step_by_step(type_in, tmp_path):
    first_game = GUIDE.partition("## 4.")[0]
    said = []
    for file, text in re.findall(r"(?s)(?:in `(\S+)`:\n\n)?```(?:sh|python)\n(.*?)```", first_game):
        if file:
            (tmp_path / file).write_text(text)
        else:
            said += [type_in(line) for line in text.splitlines() if " pip " not in line]
    first, second, tested, run = said
    assert "/#\\\\" in first
    assert "Rocks 0 of 5" in second
    assert "1 passed" in tested
    assert "(@@@)" in run


def test_the_guides_finished_game_has_a_title_and_cues_and_is_exported(guide, type_in):
    play = Playthrough(guide("rockfall.py"))
    assert "> Play" in str(play.frame())
    play.run("ui.enter")
    assert play.cues[0].is_music
    play.run(".*20 fire .*4 fire")
    while not play.game.score and play.board.ticks < 99:
        play.step()
    assert [type(cue).__name__ for cue in play.cues] == ["Clip", "Burst", "Shake"]
    [export] = [block for block in blocks("docs/guide.md", "sh") if block.startswith("age export")]
    assert "rocks.py" in type_in(export)


def test_the_guides_race_is_won_by_the_player_who_runs(guide):
    play = Playthrough(guide("race.py"))
    play.run("./.+right*99")
    assert play.board.winner == 2


@pytest.mark.parametrize(
    ("script", "outcome"),
    [("wait*30", "loss"), ("hint*30", None), ("right*2 down*2 right*2 up wait up*2 right*4", "win")],
)
def test_the_guides_cellar_is_won_by_striking_first(guide, script, outcome):
    play = Playthrough(guide("cellar.py"))
    play.run(script)
    assert play.board.outcome == outcome


def test_the_guides_bot_blocks_a_line_and_then_makes_its_own(guide, type_in):
    left_column = "choose@21,1 choose@21,7 choose@21,13 choose@45,13 choose@45,7 choose@33,13 choose@33,1"
    assert json.loads(type_in(f"age run noughts.py --actions '{left_column}' --json"))["winner"] == 2


def test_the_guides_marks_are_letters_to_a_screen_reader(guide):
    play = Playthrough(guide("noughts.py"))
    play.run("choose right choose")
    assert "1 X O ." in play.game.prompt()


def test_the_guides_cards_can_be_played_by_bots(guide, type_in):
    assert json.loads(type_in("age run cards.py --bot 1=random --bot 2=random --json"))["outcome"] == "win"


def test_the_guides_cards_are_seen_only_by_their_holder_and_are_played_out(guide):
    play = Playthrough(guide("cards.py"))
    assert ["Play a card" in str(play.frame(player)) for player in (None, 1, 2)] == [False, True, False]
    assert str(play.game.hands[2]) in str(play.frame(2))
    play.run("ui.enter*6")
    assert play.game.tricks[play.board.winner] >= 2


def test_age_check_tries_each_seats_screen(guide, capsys):
    game = guide("cards.py")
    assert run_command(["check", str(game)]) == 0
    game.write_text(game.read_text().replace("self.tricks[viewer]", "self.board.name_of(viewer * 2)"))
    assert run_command(["check", str(game)]) != 0
    assert "player 4" in "".join(capsys.readouterr())


@pytest.mark.parametrize("package", ["art", "scenes", "sound", "launcher"])
def test_the_code_in_a_librarys_readme_runs(package):
    examples = blocks(f"plugins/age-{package}/README.md", "python")
    assert examples
    for example in examples:
        exec(example, {"__name__": __name__})


def test_the_effect_in_the_readme_of_effects_spreads():
    names = {"__name__": __name__}
    exec(*blocks("plugins/age-fx/README.md", "python"), names)

    class Pond(Game):
        tick = None

        def setup(self, board):
            board.cue(names["Ripple"]((10, 0)))

    session = Session(Pond)
    session.advance(0)
    session.advance(0.25)
    assert session.frame().play_area[0].rstrip() == "     (         )"


def test_the_manual_is_short():
    pages = [
        ROOT / "README.md",
        *ROOT.glob("docs/*.md"),
        *ROOT.glob("age-*/README.md"),
        *ROOT.glob("plugins/*/README.md"),
    ]
    assert sum(len(page.read_text().split()) for page in pages if page.name != "api.md") <= 30_000


def test_the_ball_in_the_page_on_rules_stops_at_the_wall():
    names = {}
    for block in blocks("docs/rules.md", "python"):
        exec(block, names)
    assert names["ball"].x == 2


def test_the_export_that_opens_the_page_on_sharing_writes_a_site(type_in, tmp_path):
    (tmp_path / "catch.py").write_text(blocks("README.md", "python")[0])
    assert "catch.py" in type_in(blocks("docs/sharing.md", "sh")[0].splitlines()[0])
    assert (tmp_path / "site/index.html").is_file()


def test_the_pictures_of_refused_steps_are_true():
    rows, bar = blocks("docs/rules.md", "text")[:2]
    legend = {
        mark: Blueprint("thing", label(drawing), moves=[movement("straight", dx=dx)])
        for mark, drawing, dx in [(">", ">", 1), ("<", "<", -1), ("#", "#", 0), ("|", "|\n|", 1)]
    }
    pictures = [[line.split()[:2]] for line in rows.splitlines()] + [[line.split() for line in bar.splitlines()]]
    assert len(pictures) == 6
    for picture in pictures:
        before, after = zip(*picture, strict=True)
        board = Board(size=(len(before[0]), len(before)))
        board.add_level([before[0], *(row.replace("|", ".") for row in before[1:])], legend)
        board.collide("thing", "thing", "block")
        board.step()
        shown = [row[: len(before[0])].replace(" ", ".") for row in board.frame().play_area[: len(before)]]
        assert shown == list(after)


def test_the_settings_in_the_manual_are_sound(tmp_path):
    (tmp_path / "config.toml").write_text(*blocks("docs/playing.md", "toml"))
    command = [sys.executable, "-m", "age_core", "play", "tetris"]
    done = subprocess.run(command, env={**os.environ, "AGE_HOME": str(tmp_path)}, capture_output=True, text=True)
    assert "there is no terminal" in done.stderr  # which is found only after the keys have been bound


def test_the_mods_in_the_manual_run(type_in):
    for line in blocks("docs/playing.md", "sh")[0].splitlines():
        assert json.loads(type_in(line, ROOT))["tick"] > 0


def test_every_class_in_the_diagrams_exists():
    classes, sequence = blocks("docs/design.md", "mermaid")
    named = {*re.findall(r"\b[A-Z][a-z]\w+", classes), *re.findall(r"participant (?:\w+ as )?(\w+)", sequence)}
    sources = [*ROOT.glob("age-*/src/**/*.py"), *ROOT.glob("plugins/*/src/**/*.py")]
    defined = {name for path in sources for name in re.findall(r"^class (\w+)", path.read_text(), re.MULTILINE)}
    assert len(named) > 20
    assert named <= defined


def test_the_driver_in_the_design_plays_a_game():
    class View:
        keys, frames = ["space", None, "p", "q"], []

        def draw(self, frame):
            self.frames.append(str(frame))

        def read_key(self, timeout):
            return self.keys.pop(0)

    names = {}
    exec(*blocks("docs/design.md", "python"), names)
    names["play"]("tetris", View())
    assert ["PAUSED" in frame for frame in View.frames] == [False, False, False, True]


def test_the_design_lists_the_cores_folders():
    listed = re.findall(r"^\| `(\w+)/`", (ROOT / "docs/design.md").read_text(), re.MULTILINE)
    assert sorted(listed) == sorted(path.parent.name for path in ROOT.glob("age-core/src/age_core/*/__init__.py"))


@pytest.mark.parametrize("kind", ["movement", "response", "spawn rule"])
def test_every_behaviour_is_in_its_packages_readme(kind):
    for offer in Registry.discover().offers(kind):
        assert re.search(rf"`{offer.name}[`(]", (ROOT / "plugins" / offer.distribution / "README.md").read_text())


def test_the_generated_files_are_up_to_date():
    stale = [path.name for path, text in generated.files().items() if path.read_text(encoding="utf-8") != text]
    assert stale == [], "run `nox -s generate`"


def test_the_code_in_the_page_on_training_runs_and_its_episode_verifies(type_in, tmp_path):
    (tmp_path / "bot.py").write_text("".join(blocks("docs/training.md", "python")))
    type_in("python bot.py")
    assert type_in("age replay random.age --verify").startswith("Verified")


def test_the_commands_in_the_readme_of_sound_make_sounds(type_in):
    listing, *commands = blocks("plugins/age-sound/README.md", "sh")[0].splitlines()
    assert "explosion" in type_in(listing)
    for command in commands:
        assert "Wrote heard.wav" in type_in(f"{command} -o heard.wav")


def test_the_manual_of_bots_has_a_game_with_a_rival_and_commands_that_seat_them(type_in, tmp_path):
    exec(*blocks("plugins/age-bots/README.md", "python"), {"__name__": "sticks"})
    assert json.loads(type_in(blocks("plugins/age-bots/README.md", "sh")[0].splitlines()[-1]))["outcome"] == "win"
    (tmp_path / "lefty.py").write_text(*blocks("docs/plugins.md", "python"))
    with_bot, scripted = (
        type_in(f"age run tetris {how}") for how in ("--bot 1=lefty.py --ticks 9", "--actions left*9")
    )
    assert with_bot == scripted != type_in("age run tetris --ticks 9")
