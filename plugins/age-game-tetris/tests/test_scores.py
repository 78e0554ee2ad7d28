import pytest

SHAFT = "#########. "
RUBBLE = "#.#.#.#.## "
DOWN_THE_SHAFT = "cw right*4 soft*20"
FLAT = "soft*20"

SLOT = "####...... ###...#### ####.##### "
INTO_SLOT = "cw soft*20 cw"
ROOF = "##........ #......... "
UNDER_ROOF = "soft*20 left*2 cw"
AT_WALL = "left*3 soft*20 cw"
TUNNEL = "#####..... ###....... ####...... ####..#### ####.##### "

TABLE = [
    ("I", RUBBLE, DOWN_THE_SHAFT, 0, 0, None),
    ("I", SHAFT + RUBBLE, DOWN_THE_SHAFT, 1, 100, "SINGLE"),
    ("I", SHAFT * 2 + RUBBLE, DOWN_THE_SHAFT, 2, 300, "DOUBLE"),
    ("I", SHAFT * 3 + RUBBLE, DOWN_THE_SHAFT, 3, 500, "TRIPLE"),
    ("I", SHAFT * 4 + RUBBLE, DOWN_THE_SHAFT, 4, 800, "TETRIS"),
    ("T", "####...... .##...#### .###.#####", INTO_SLOT, 0, 400, "T-SPIN"),
    ("T", "####...... .##...#### ####.#####", INTO_SLOT, 1, 800, "T-SPIN SINGLE"),
    ("T", SLOT, INTO_SLOT, 2, 1200, "T-SPIN DOUBLE"),
    ("T", ROOF + "#.######## #..####### #.########", UNDER_ROOF, 3, 1600, "T-SPIN TRIPLE"),
    ("T", ".########.", AT_WALL, 0, 100, "MINI T-SPIN"),
    ("T", ".#########", AT_WALL, 1, 200, "MINI T-SPIN SINGLE"),
    ("T", TUNNEL, "cw cw right*3 soft*20 left*3 ccw", 2, 400, "MINI T-SPIN DOUBLE"),
    ("I", "###....###", FLAT, 1, 100 + 800, "ALL CLEAR"),
    ("O", "####..#### " * 2, FLAT, 2, 300 + 1200, "ALL CLEAR"),
    ("J", "####..#### ####.##### ####.#####", "cw soft*20", 3, 500 + 1800, "ALL CLEAR"),
    ("I", SHAFT * 4, DOWN_THE_SHAFT, 4, 800 + 2000, "ALL CLEAR"),
]


@pytest.mark.parametrize("level", [1, 2])
@pytest.mark.parametrize(("piece", "field", "actions", "lines", "points", "word"), TABLE)
def test_the_score_table(play, level, piece, field, actions, lines, points, word):
    game = play(piece, field, level=level)
    assert game.lock(actions) == points * level
    assert game.state["lines"] == lines
    assert word is None or f"  {word}  " in str(game.frame())


def test_the_fifth_kick_makes_a_mini_into_a_full_spin(play):
    assert play("T", ROOF + "#.######## #..####### #..#######").lock(UNDER_ROOF) == 1200


def test_a_t_that_fell_after_its_turn_has_not_spun(play):
    assert play("T", "#......... #..####### #.########").lock("cw left*3 soft*20") == 300


def test_two_corners_are_not_a_spin(play):
    assert play("T", "###...#### ####.##### " + RUBBLE).lock(INTO_SLOT) == 300


def test_a_refused_move_does_not_spoil_a_spin(play):
    assert play("T", SLOT).lock(INTO_SLOT + " left soft") == 1200


def test_back_to_back_with_an_empty_field(play):
    game = play("II", SHAFT * 8)
    assert [game.lock(DOWN_THE_SHAFT) for _ in range(2)] == [800, 1200 + 50 + 3200]


def test_a_piece_that_clears_nothing_ends_a_combo_but_not_back_to_back(play):
    game = play("IOI", SHAFT * 8)
    assert [game.lock(each) for each in (DOWN_THE_SHAFT, FLAT, DOWN_THE_SHAFT)] == [800, 0, 1200]
    assert "BACK TO BACK" in str(game.frame())


def test_a_plain_clear_ends_back_to_back(play):
    game = play("IOI", SHAFT * 4 + "####..#### " + SHAFT * 4 + RUBBLE)
    assert [game.lock(each) for each in (DOWN_THE_SHAFT, FLAT, DOWN_THE_SHAFT)] == [800, 100 + 50, 800 + 100]


def test_a_t_spin_counts_for_back_to_back(play):
    game = play("TI", "####...... ###...#### ####.##### " + "#########. " * 4)
    assert [game.lock(INTO_SLOT), game.lock(DOWN_THE_SHAFT)] == [1200, 1200 + 50]


def test_each_clear_in_a_row_adds_more(play):
    game = play("OOO", "####..#### " * 6 + RUBBLE, level=2)
    assert [game.lock(FLAT) for _ in range(3)] == [600, 700, 800]
    assert "COMBO 2" in str(game.frame())


def test_the_level_rises_every_ten_lines_and_a_clear_is_scored_at_the_old_one(play):
    game = play("IIII", SHAFT * 16 + RUBBLE)
    assert [game.lock(DOWN_THE_SHAFT) for _ in range(4)] == [800, 1250, 1300, 2 * 1350]
    assert game.state["level"] == 2


@pytest.mark.parametrize(
    ("level", "actions", "points"),
    [
        (1, "soft*5", 5),
        (1, "soft*25", 18),
        (1, "drop", 36),
        (2, "soft drop", 35),
        (1, ".*59 soft", 1),
        (1, ".*60 drop", 34),
        (20, "soft", 1),
        (20, ". soft drop", 0),
    ],
)
def test_a_drop_scores_only_its_own_rows(play, level, actions, points):
    game = play("T", level=level)
    game.run(actions)
    assert game.state["score"] == points
