"""What the README and the manual show is true. tests/test_stranger.py runs the plugin tutorial."""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from scripts import generated, snapshot

from age_core import Blueprint, Board, Registry, label, movement

ROOT = Path(__file__).parents[1]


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


def test_the_game_tutorial_works_step_by_step(type_in, tmp_path):
    steps = re.findall(
        r"(?:in `(\S+)`:\n\n)?```(?:sh|python)\n(.*?)```", (ROOT / "docs/first-game.md").read_text(), re.S
    )
    said = []
    for file, text in steps:
        if file:
            (tmp_path / file).write_text(text)
        else:
            said += [type_in(line) for line in text.splitlines() if " pip " not in line]
    first, second, tested, run = said
    assert "/#\\\\" in first
    assert "Rocks 0 of 5" in second
    assert "1 passed" in tested
    assert "(@@@)" in run


def test_the_race_in_the_page_on_input_is_won_by_the_player_who_runs(type_in, tmp_path):
    (tmp_path / "race.py").write_text(*blocks("docs/input.md", "python"))
    assert json.loads(type_in("age run race.py --actions ./.+right*99 --json"))["winner"] == 2


def test_the_undo_in_the_page_on_copies_takes_back_a_move():
    names = {"__name__": "copies"}
    for block in blocks("docs/copies.md", "python"):
        exec(block, names)
    assert names["play"].board.ticks == 4


def test_the_cellar_in_the_page_on_grids_is_won_by_striking_first(type_in, tmp_path):
    (tmp_path / "cellar.py").write_text(blocks("docs/grids.md", "python")[0])
    frame = type_in("age run cellar.py --actions hint*30")
    assert ("12 steps off" in frame, "|##@ . . ##  " in frame, ">" in frame) == (True, True, False)
    for script, outcome in [("wait*30", "loss"), ("right*2 down*2 right*2 up wait up*2 right*4", "win")]:
        assert json.loads(type_in(f"age run cellar.py --actions '{script}' --json"))["outcome"] == outcome


def places(report, tag):
    return [entity["x"] for entity in json.loads(report)["entities"] if entity["tag"] == tag]


def test_the_hero_in_the_page_on_grids_walks_off_a_bomb_but_not_back(type_in, tmp_path):
    (tmp_path / "bombs.py").write_text(blocks("docs/grids.md", "python")[1])
    report = type_in("age run bombs.py --actions 'drop .*3 right left' --json")
    assert (places(report, "bomb"), places(report, "hero")) == ([0], [2])


def test_the_frog_in_the_page_on_grids_keeps_its_place_on_the_log_or_drowns(type_in, tmp_path):
    (tmp_path / "river.py").write_text(blocks("docs/grids.md", "python")[2])
    report = type_in("age run river.py --actions 'up .*99' --json")
    assert (places(report, "log"), places(report, "frog")) == ([30], [38])
    assert json.loads(type_in("age run river.py --actions '.*60 up' --json"))["outcome"] == "loss"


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
    (tmp_path / "config.toml").write_text(*blocks("docs/formats.md", "toml"))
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


def test_every_flag_is_in_the_manual():
    pages = (ROOT / "docs/command.md").read_text() + (ROOT / "plugins/age-devkit/README.md").read_text()
    flags = {fact.split()[2] for fact in snapshot.kept() if re.fullmatch(r"age \w+ --[a-z-]+", fact)}
    assert "--resume" in flags
    assert flags - set(re.findall(r"(?<![\w-])--[\w-]+", pages)) == set()


def test_the_generated_files_are_up_to_date():
    stale = [path.name for path, text in generated.files().items() if path.read_text(encoding="utf-8") != text]
    assert stale == [], "run `nox -s generate`"


def test_the_game_in_the_page_on_the_screen_draws_and_remembers(type_in, tmp_path):
    (tmp_path / "clicks.py").write_text(*blocks("docs/screen.md", "python"), encoding="utf-8")
    frame = type_in("age run clicks.py --actions 'ui.enter .*20 tap*3'")
    assert all(words in frame for words in ("+-- Taps --+", "3 now", "3 ever", "Best 3"))
    assert "> Play" in type_in("age run clicks.py --actions tap*3")


def test_the_code_in_the_page_on_training_runs_and_its_episode_verifies(type_in, tmp_path):
    (tmp_path / "bot.py").write_text("".join(blocks("docs/training.md", "python")))
    type_in("python bot.py")
    assert type_in("age replay random.age --verify").startswith("Verified")


def test_the_page_on_sound_has_a_game_that_cues_and_commands_that_make_sounds(type_in):
    exec("\n".join(blocks("docs/sound.md", "python")), {"__name__": "noisy"})
    listing, *commands = blocks("docs/sound.md", "sh")[0].splitlines()
    assert all(
        f"`{line.split()[0].upper()}`" in (ROOT / "docs/sound.md").read_text() for line in type_in(listing).splitlines()
    )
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
