"""`age` alone, `--version`, `list` and `info`."""

import importlib.metadata
import re


def test_age_alone_names_the_commands_and_the_games(age):
    result = age()

    assert result.status == 0
    assert {"list", "info", "play", "run"} <= set(re.findall(r"^  (\w+) +\w", result.out, re.MULTILINE))
    assert re.search(r"Installed games: .*walk", result.out)


def test_the_version_is_the_distributions(age):
    assert age("--version") == (0, f"age {importlib.metadata.version('age-core')}\n", "")


def test_a_command_has_help_under_both_spellings(age):
    result = age("run", "--help")

    assert result.status == 0
    assert "--actions" in result.out
    assert age("help", "run") == result


def test_list_puts_games_first_each_with_its_distribution_and_summary(age):
    out = age("list").out

    assert re.findall(r"^\w.*", out, re.MULTILINE)[:5] == ["Games", "Movements", "Responses", "Spawn rules", "Views"]
    assert re.search(r"\n  walk +age-walk +Walk to the goal\.\n", out)


def test_list_as_json(age):
    listing = age("list", "--json").json

    assert list(listing) == ["games", "movements", "responses", "spawn_rules", "views", "bots", "broken"]
    walk = {"name": "walk", "distribution": "age-walk", "version": "1.2", "summary": "Walk to the goal."}
    assert walk in listing["games"]


def test_info_shows_a_games_controls_options_and_tags(age):
    lines = [" ".join(line.split()) for line in age("info", "walk").out.splitlines()]

    assert lines[:2] == ["walk (game, from age-walk 1.2)", "Walk to the goal."]
    assert {"left left, a", "right right towards the goal", "quit q", "goal, walker"} <= set(lines)
    assert "goal=50 where the walk ends (a whole number from 1 to 70)" in lines
    assert "mood=calm (one of calm, brisk)" in lines


def test_info_shows_a_behaviours_arguments(age):
    assert age("info", "stroll").out.endswith("Go where the player says.\n\nArguments\n  stride: int = 1\n")


def test_info_reads_a_file_and_keeps_what_it_prints_out_of_the_page(age):
    result = age("info", age.game("print('debugging')"))

    assert result.out.startswith("game.py (game)\n")
    assert result.err == "debugging\n"
