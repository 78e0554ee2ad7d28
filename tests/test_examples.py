"""The example games can be won, can be lost, and stand up to random play."""

import json
import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from age_core import Input, Playthrough, UsageError
from age_steering import path

EXAMPLES = Path(__file__).parents[1] / "examples"
STEPS = {"left": (-2, 0), "right": (2, 0), "up": (0, -1), "down": (0, 1)}


@pytest.mark.parametrize(("name", "limit"), [("snake", 100), ("asteroids", 115), ("platformer", 125), ("dungeon", 150)])
def test_it_is_short(name, limit):
    assert len((EXAMPLES / f"{name}.py").read_text().splitlines()) < limit


def test_the_snake_grows_by_eating_and_dies_at_the_wall():
    snake = Playthrough(EXAMPLES / "snake.py")
    snake.run(".*20")
    assert (snake.game.score, len(snake.board.find("body"))) == (1, 6)
    snake.run("left .*20")
    assert snake.board.outcome == "loss"
    assert snake.board.find("head")[0].x == 76


def test_the_snake_dies_on_its_own_body():
    snake = Playthrough(EXAMPLES / "snake.py")
    snake.run(".*20 up left down")
    assert snake.board.outcome == "loss"


def leap(forward, down):
    return f"jump+jump+right .+jump+right*{forward} .+jump*{down}"


TO_THE_FIRST_LIFT = f".+right*42 {leap(9, 19)} .+right*15 {leap(17, 15)} {leap(8, 22)} {leap(12, 16)} "
TO_THE_FIRST_LIFT += f".+right*7 {leap(19, 17)}"


def test_a_runner_rides_both_lifts_and_crosses_the_ledges_to_the_flag():
    game = Playthrough(EXAMPLES / "platformer.py")
    (hero,) = game.board.find("hero")
    game.run(f"{TO_THE_FIRST_LIFT} .*109 .+right*10")
    boarded = hero.x
    game.run(".*74")
    assert hero.x > boarded + 15
    game.run(f".+right*23 {leap(17, 14)} .+right*7 .*90 {leap(9, 18)} .*44")
    assert (hero.x, hero.y) == (144, 7)
    game.run(f".+right*23 {leap(14, 17)} .+right*5 {leap(13, 21)} .+right*3 {leap(16, 19)} .+right*5")
    assert (game.board.outcome, game.game.state.lives, game.board.camera) == ("win", 5, (122, 0))


def test_a_runner_who_misses_the_lift_goes_back_to_the_post_until_no_life_is_left():
    game = Playthrough(EXAMPLES / "platformer.py")
    (hero,) = game.board.find("hero")
    game.run(f"{TO_THE_FIRST_LIFT} .+right*7 .*20")
    assert (hero.x, hero.y, game.game.state.lives) == (84, 16, 4)
    game.run(".+right*2000")
    assert (game.board.outcome, game.game.state.lives) == ("loss", 0)


def test_a_held_leap_reaches_a_ledge_and_a_tap_does_not():
    def row_after(script):
        game = Playthrough(EXAMPLES / "platformer.py")
        game.run(f".+right*24 jump+jump {script}")
        return game.board.find("hero")[0].y

    assert (row_after(".+jump*40"), row_after(".*40")) == (13, 16)


def test_a_runner_who_never_jumps_stops_at_the_first_step():
    game = Playthrough(EXAMPLES / "platformer.py")
    game.run(".+right*200")
    assert (game.board.find("hero")[0].x, game.game.state.score) == (32, 20)


@pytest.mark.parametrize("name", ["breakout", "snake", "platformer"])
@pytest.mark.parametrize("seed", [0, 1, *(pytest.param(seed, marks=pytest.mark.soak) for seed in range(2, 20))])
def test_random_play_raises_nothing_and_piles_nothing_up(name, seed):
    chance = random.Random(seed)
    game = Playthrough(EXAMPLES / f"{name}.py", seed=seed)
    most = len(game.board.entities) + 150
    actions = [None, *game.game.controls]
    for _ in range(20_000):
        if game.board.outcome:
            game = Playthrough(type(game.game), seed=chance.randrange(10**6))
        game.step(chance.choice(actions))
        assert game.board.ticks % 100 or len(game.board.entities) <= most
    assert game.doubts() == []


@pytest.mark.parametrize(("name", "limit"), [("pong", 55), ("tron", 50)])
def test_a_game_for_two_is_short(name, limit):
    assert len((EXAMPLES / f"{name}.py").read_text().splitlines()) < limit


@pytest.mark.parametrize(
    ("script", "outcome", "winner"),
    [(".*99", "tie", None), ("up/up .*99", "tie", None), ("up/. .*99", "win", 2), ("./down .*99", "win", 1)],
)
def test_tron_is_a_tie_when_it_is_mirrored_and_is_lost_by_the_first_to_crash(script, outcome, winner):
    game = Playthrough(EXAMPLES / "tron.py")
    assert "READY" in str(game.frame())
    game.run(f".*15 {script}")
    assert (game.board.outcome, game.board.winner, game.doubts()) == (outcome, winner, [])


@pytest.mark.parametrize("player", [1, 2])
def test_pong_is_won_by_the_player_who_follows_the_ball(player):
    game = Playthrough(EXAMPLES / "pong.py")
    board = game.board
    bat = board.find("bat")[player - 1]
    while board.outcome is None and board.ticks < 20_000:
        gap = next((ball.y - bat.centre[1] for ball in board.find("ball")), 0)
        game.step({player: Input(held=["up"] * (gap < -1) + ["down"] * (gap > 1))})
    assert (board.winner, game.doubts()) == (player, [])
    assert game.frame().play_area[1][(32, 45)[player - 1]] == "5"


def age(home, *words, typed=""):
    command, env = [sys.executable, "-m", "age_core", *map(str, words)], {**os.environ, "AGE_HOME": str(home)}
    done = subprocess.run(command, input=typed, capture_output=True, text=True, env=env, timeout=60)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("name", ["mines", "words"])
def test_a_puzzle_is_under_ninety_lines_and_passes_the_check(name, tmp_path):
    assert len((EXAMPLES / f"{name}.py").read_text(encoding="utf-8").splitlines()) < 90
    assert "no faults" in age(tmp_path, "check", EXAMPLES / f"{name}.py")


def click(action, *squares):
    return " ".join(f"{action}@{13 + 3 * x},{2 + y}" for x, y in squares)


def mark(game, square):
    return game.frame().play_area[2 + square[1]][13 + 3 * square[0]]


def minefield(*mines):
    game = Playthrough(EXAMPLES / "mines.py")
    game.game.mines = set(mines)
    return game


@pytest.mark.parametrize("square", [(0, 0), (17, 15), (8, 0), (9, 8)])
def test_the_first_dig_always_opens_a_clearing(square):
    for seed in range(5):
        game = Playthrough(EXAMPLES / "mines.py", seed=seed)
        game.run(click("dig", square))
        assert (game.board.outcome, mark(game, square), len(game.game.mines)) == (None, " ", 42)


def test_mines_is_won_by_opening_every_safe_square_and_keeps_the_fewest_digs():
    for before in (1, 500):
        game = Playthrough(EXAMPLES / "mines.py")
        game.board.remember("fewest digs", before)
        game.run("dig")
        closed = {(x, y) for x in range(18) for y in range(16)} - game.game.mines
        while closed := closed - game.game.open:
            assert game.board.outcome is None
            game.run(click("dig", min(closed)))
        assert (game.board.outcome, game.board.recall("fewest digs")) == ("win", min(before, game.board.ticks))


def test_a_mine_loses_and_shows_the_others_and_the_wrong_flags():
    game = minefield((0, 0), (2, 0), (4, 0))
    game.run(click("flag", (2, 0), (3, 0)))
    assert [mark(game, (x, 0)) for x in range(5)] == list("..FF.")
    game.run(click("dig", (0, 0)))
    assert (game.board.outcome, [mark(game, (x, 0)) for x in range(5)]) == ("loss", list("@.FX*"))
    assert game.board.recall("fewest digs") is None


def test_a_flood_stops_at_numbers_and_takes_up_wrong_flags():
    game = minefield(*((5, y) for y in range(16)))
    game.run(f"{click('flag', (1, 1))} {click('dig', (0, 8))}")
    assert (game.game.score, [mark(game, (x, 1)) for x in range(7)]) == (80, list("    3.."))
    assert "Mines 42" in str(game.frame())


@pytest.mark.parametrize(
    ("flags", "outcome", "score"), [([], None, 1), ([(0, 0)], None, 1), ([(0, 0), (2, 2)], None, 7)]
)
def test_digging_round_a_number_needs_all_its_flags(flags, outcome, score):
    game = minefield((0, 0), (2, 2), (3, 0), (0, 3))
    game.run(f"{click('dig', (1, 1))} {click('flag', *flags)} {click('dig', (1, 1))}")
    assert (game.board.outcome, game.game.score) == (outcome, score)


def test_digging_round_a_number_with_a_wrong_flag_loses():
    game = minefield((0, 0))
    game.run(f"{click('dig', (1, 1))} {click('flag', (0, 1))} {click('dig', (1, 1))}")
    assert game.board.outcome == "loss"


def test_keys_stay_on_the_field_a_flag_guards_its_square_and_a_click_outside_does_nothing():
    game = minefield((0, 0))
    game.run("left*30 up*30 flag dig dig@11,2 dig@70,19")
    assert (game.board.outcome, game.game.score, game.frame().play_area[2][12:15]) == (None, 0, "[F]")
    game.run("flag dig")
    assert game.board.outcome == "loss"


def puzzle(word, *lines):
    game = Playthrough(EXAMPLES / "words.py")
    game.game.word = word
    for line in lines:
        game.step(Input("type", text=line))
    return game


def row(game, number):
    return " ".join(game.frame().play_area[2 + 3 * number][x : x + 3] for x in range(5, 40, 7))


def test_only_words_that_can_be_guessed_are_dealt_from_a_list_of_ones_own(tmp_path):
    game = shutil.copy(EXAMPLES / "words.py", tmp_path)
    (tmp_path / "words.txt").write_bytes(
        "\ufeffapple\r\nant\r\nbanana, Melon\r\ndon't\r\ncafés\r\nmaße".encode() + b"\xff"
    )
    assert {Playthrough(game, seed=seed).game.word for seed in range(20)} == {"APPLE", "MELON"}


def test_a_list_with_no_word_to_deal_is_refused(tmp_path):
    game = shutil.copy(EXAMPLES / "words.py", tmp_path)
    (tmp_path / "words.txt").write_text("ant\nbanana\n")
    with pytest.raises(UsageError, match="has no word of five letters"):
        Playthrough(game)


def test_the_words_have_five_letters_and_none_is_there_twice():
    words = (EXAMPLES / "words.txt").read_text().split()
    assert len(words) == len({word for word in words if len(word) == 5 and word.isalpha() and word.isascii()}) > 400


@pytest.mark.parametrize(
    ("word", "guess", "shown"),
    [
        ("CRANE", "eerie", "-E- -E- (R) -I- [E]"),
        ("APPLE", "puppy", "(P) -U- [P] -P- -Y-"),
        ("BREAD", "speed", "-S- -P- [E] -E- [D]"),
        ("SHEEP", "erase", "(E) -R- -A- (S) (E)"),
        ("ABOUT", "llama", "-L- -L- (A) -M- -A-"),
    ],
)
def test_a_repeated_letter_is_marked_only_as_often_as_the_word_has_it(word, guess, shown):
    assert row(puzzle(word, guess), 0) == shown


def test_the_alphabet_keeps_the_best_that_is_known_of_each_letter():
    assert puzzle("CRANE", "eerie", "beach").frame().play_area[2][45:72] == "[A] -B- (C)  D  [E]  F   G "


def test_a_guess_is_typed_and_edited_and_a_short_one_costs_no_try():
    game = puzzle("CRANE", *"cR4aß")
    game.run("guess")
    assert "Too short" in str(game.frame())
    game.run('type="m" type="p" type="s"')
    assert (row(game, 0).split(), "Too short" in str(game.frame())) == (list("CRAMP"), False)
    game.run('erase*2 type="n" type="e" guess')
    assert (game.board.outcome, game.game.score) == ("win", 6)


@pytest.mark.parametrize("line", ["cat", "cranes", "cr4ne", "crâne"])
def test_a_whole_line_that_is_not_five_letters_is_refused(line):
    assert puzzle("CRANE", line, "crane").game.score == 6


@pytest.mark.parametrize(("last", "outcome", "streak", "longest"), [("crane", "win", 4, 4), ("crate", "loss", 0, 3)])
def test_the_sixth_guess_decides_the_streak(last, outcome, streak, longest):
    game = puzzle("CRANE", *["fjord"] * 5)
    game.board.remember("streak", 3)
    game.board.remember("longest", 3)
    game.step(Input("type", text=last))
    assert (game.board.outcome, game.game.result()) == (
        outcome,
        ["The word was CRANE", f"Streak {streak}, longest {longest}"],
    )


def test_resuming_an_older_save_rolls_back_nothing_that_was_remembered(tmp_path):
    words, home, save = EXAMPLES / "words.py", tmp_path / "home", tmp_path / "save.json"
    older, newer = tmp_path / "older.json", tmp_path / "newer.json"

    def play(*flags, typed):
        return age(home, "play", words, "--view", "text", *flags, typed=f"{typed}\n/quit\n")

    def answer(seed):
        return Playthrough(words, seed=seed).game.word

    def remembered():
        (path,) = (home / "memory").glob("*.json")
        return json.loads(path.read_text())["values"]

    assert "Streak 1," in play("--seed", 1, typed=answer(1))
    assert "Streak 1," in play("--seed", 2, "--save", save, typed="fjord")
    assert "Streak 2," in play("--seed", 3, "--record", newer, typed=answer(3))
    play("--resume", "--save", save, typed="nymph")
    assert remembered() == {"streak": 2, "longest": 2}
    assert "Streak 3," in play("--resume", "--save", save, "--record", older, typed=answer(2))
    for recording in (older, newer):
        assert age(home, "replay", recording, "--verify", "--game", words).startswith("Verified")
    assert remembered() == {"streak": 3, "longest": 3}


def dungeon(drawing=None, seed=0):
    """With a drawing, that takes the place of the first floor."""
    game = Playthrough(EXAMPLES / "dungeon.py", seed=seed)
    game.run('ui.line="Ada"')
    if drawing:
        board, legend = game.board, type(game.game).descend.__globals__["LEGEND"]
        for each in board.entities:
            board.remove(each)
        board.add_level([drawing], legend, cell=(2, 1), together=True)
        (game.game.sight.viewer,) = board.find("hero")
    return game


def top_row(game):
    return game.frame().play_area[0][:22:2].rstrip()


def test_a_monster_sleeps_until_it_is_seen_and_cannot_strike_across_a_gap():
    game = dungeon("#@.......g#")
    game.run("wait*3")
    assert top_row(game) == "#@......."
    game.run("right")
    assert (top_row(game), "The goblin sees you" in str(game.frame())) == ("#.@......g", True)
    game.run("wait*6")
    assert (top_row(game), game.game.health) == ("#.@g......", 30)
    game.run("right*4")
    assert (game.board.find("monster"), game.game.score, game.game.health < 30) == ([], 7, True)


def test_the_pack_and_a_wall_cost_no_turn_and_a_potion_costs_one():
    game = dungeon("#@...g#")
    game.game.health = 10
    game.run("wait pack ui.escape left left")
    assert top_row(game) == "#@...g#"
    game.run("pack ui.enter")
    assert (top_row(game), game.game.health) == ("#@..g.#", 22)
    game.run("pack")
    assert "empty" in str(game.frame())


def test_a_fire_scroll_burns_only_what_is_in_sight():
    game = dungeon("#@?...gr#r#")
    game.run('right pack ui.line="fire"')
    assert ([each.x for each in game.board.find("monster")], game.game.pack) == ([18], ["potion"])


def test_one_who_does_not_fight_back_dies():
    game = dungeon("#@.O#")
    game.run("wait*99")
    assert (game.board.outcome, game.game.result()) == ("loss", ["Ada reached floor 1, and scored 0"])


@pytest.mark.parametrize("seed", range(3))
def test_everything_on_every_floor_can_be_reached(seed):
    game = dungeon(seed=seed)
    for _ in range(5):
        (hero,), loot = game.board.find("hero"), game.board.find("loot")
        assert len(loot) == 8
        assert all(path(game.board, hero, each, tile=(2, 1)) for each in loot)
        game.game.descend()


def test_the_dungeon_is_won_by_one_who_gathers_all_strikes_first_and_drinks_in_time():
    game = dungeon(seed=1)
    board, ways, goal = game.board, {step: way for way, step in STEPS.items()}, None
    while board.outcome is None and board.ticks < 3000:
        (hero,) = board.find("hero")
        places = {each: abs(each.x - hero.x) // 2 + abs(each.y - hero.y) for each in board.find("loot")}
        if goal not in places:
            goal = min(places, key=lambda each: (each.data["name"] in ("stairs", "Amulet"), places[each]))
        seen = filter(game.game.sight.sees, board.find("monster"))
        foes = {each: abs(each.x - hero.x) // 2 + abs(each.y - hero.y) for each in seen}
        if game.game.health <= 15 and "potion" in game.game.pack:
            game.run('pack ui.line="potion"')
        elif len(foes) > 1 and "fire scroll" in game.game.pack and game.game.depth > 2:
            game.run('pack ui.line="fire"')
        elif min(foes.values(), default=0) == 2 and board.ticks % 3:  # so as to have the first blow
            game.step("wait")
        else:
            x, y = path(board, hero, next((each for each in foes if foes[each] == 1), goal), tile=(2, 1))[0]
            game.step(ways[x - hero.x, y - hero.y])
    assert (board.outcome, game.game.depth, game.doubts()) == ("win", 5, [])
