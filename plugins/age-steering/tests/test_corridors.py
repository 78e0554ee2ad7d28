import pytest

from age_core import AgeError, Blueprint, Contact, label, movement


class Block:
    blocks = True

    def __call__(self, hit):
        pass


class Ledge(Block):
    blocks = False
    contact = Contact.LEDGE


WALLS = ("o", "#", Block)


def runner(name, shape="o", **arguments):
    return Blueprint("o", label(shape), moves=[movement(name, **{"speed": 1, **arguments})])


def test_an_early_turn_waits_for_its_opening(scene, pictures):
    board = scene("o.../##.#", WALLS, o=runner("corridor", heading="right"))
    assert pictures(board, actions=["down", None, None, None]) == [".o../##.#", "..o./##.#", "..../##o#", "..../##o#"]


def test_two_turns_asked_for_within_one_step_are_both_taken(scene, pictures):
    board = scene("o../#.#", WALLS, o=runner("corridor", speed=0.25))
    assert pictures(board, actions=["right", "down", *[None] * 6])[-1] == ".../#o#"


def test_going_on_takes_back_a_waiting_turn(scene, pictures):
    board = scene("o.../##.#", WALLS, o=runner("corridor", heading="right"))
    assert pictures(board, actions=["down", "right", None])[-1] == "...o/##.#"


def test_it_turns_back_between_tiles_but_aside_only_on_one(scene, pictures):
    board = scene("o...../......", o=runner("corridor", "oo", tile=(2, 1), speed=0.5))
    assert pictures(board, actions=["right", "left", "right", "down", None, None]) == [
        ".oo.../......",
        "oo..../......",
        ".oo.../......",
        "..oo../......",
        "..oo../......",
        "....../..oo..",
    ]


@pytest.mark.parametrize("name", ["corridor", "prowl"])
@pytest.mark.parametrize("speed", [0.1, 0.25, 0.3, 0.7, 0.9, 1])
def test_a_speed_is_as_many_tiles_across_as_down(scene, name, speed):
    tiles = []
    for drawing, heading in (("o" + "." * 49, "right"), ("o." + "/.." * 24, "down")):
        board = scene(drawing, o=runner(name, "oo", tile=(2, 1), speed=speed, heading=heading))
        for _ in range(20):
            board.step()
        (me,) = board.find("o")
        tiles.append(me.x / 2 + me.y)
    assert tiles == pytest.approx([20 * speed] * 2, abs=0.5)


def test_a_game_can_vary_the_speed(scene, pictures):
    board = scene("o....", o=runner("corridor", heading="right", speed=lambda me, tick: 0.5 if me.x == 1 else 1))
    assert pictures(board, 4) == [".o...", ".o...", "..o..", "...o."]


def test_it_hits_a_wall_once_and_sets_off_again_at_once(scene):
    board, hits = scene(".o#", o=runner("corridor", heading="right", speed=0.25)), []
    board.collide(*WALLS, emit="bump")
    board.on("bump", hits.append)
    for action in [None] * 13 + ["left"]:
        board.step(action)
    assert (len(hits), board.find("o")[0].x) == (1, 0)


def test_the_actions_can_have_other_names(scene, pictures):
    board = scene(".o.", o=runner("corridor", actions=["west", "east", "north", "south"]))
    assert pictures(board, actions=["left", "east"]) == [".o.", "..o"]


@pytest.mark.parametrize("name", ["corridor", "prowl"])
def test_a_tunnel_wraps(scene, pictures, name):
    moves = runner(name, "oo", tile=(2, 1), heading="left", through="border")
    board = scene("######/..o.../######", WALLS, ("o", "border", "wrap"), o=moves)
    assert [each.split("/")[1] for each in pictures(board, 3)] == ["oo....", "....oo", "..oo.."]


@pytest.mark.parametrize("target", ["X", (4, 2), lambda me, tick: tick.find("X")[0], lambda me, tick: (4, 2)])
def test_a_prowler_takes_the_way_nearest_in_a_straight_line_though_it_leads_nowhere(scene, pictures, target):
    board = scene("o...#/#.###/#...X", WALLS, o=runner("prowl", target=target))
    assert pictures(board, 4) == [".o..#/#.###/#...X", "..o.#/#.###/#...X", "...o#/#.###/#...X", "..o.#/#.###/#...X"]


def test_nearness_is_in_tiles(scene, pictures):
    board = scene("o...../....../....../....X.", o=runner("prowl", "oo", tile=(2, 1), target="X"))
    assert pictures(board) == ["....../oo..../....../....X."]


def test_a_prowler_turns_back_only_at_a_dead_end(scene, pictures):
    board = scene("X.o..", o=runner("prowl", target="X", heading="right"), border="view")
    assert pictures(board, 4) == ["X..o.", "X...o", "X..o.", "X.o.."]


def test_a_prowler_runs_into_a_target_that_blocks_and_then_goes_on(scene):
    board, hits = scene(".o.X", o=runner("prowl", target="X")), []
    board.collide("o", "X", Block, emit="bump")
    board.on("bump", hits.append)
    for _ in range(3):
        board.step()
    assert (len(hits), board.find("o")[0].x) == (1, 1)


def test_with_no_target_every_way_is_as_likely(scene):
    headings = []
    for seed in range(200):
        board = scene("....../..o.../......", o=runner("prowl", "oo", tile=(2, 1), speed=0.25), seed=seed)
        for _ in range(4):
            board.step()
        headings.append(board.find("o")[0].data["heading"])
    assert all(35 < headings.count(way) < 65 for way in [(0, 1), (0, -1), (1, 0), (-1, 0)])


def test_a_game_can_make_the_choice(scene, pictures):
    board = scene("o../...", o=runner("prowl", choose=lambda me, tick, ways: max(ways)))
    assert pictures(board, 3) == [".o./...", "..o/...", ".../..o"]


def test_a_ledge_is_a_door_that_opens_one_way(scene, pictures):
    board = scene("o../#-#/#X#", WALLS, ("o", "-", Ledge), o=runner("prowl", target="X"))
    assert pictures(board, 2) == [".o./#-#/#X#", "..o/#-#/#X#"]


def test_two_that_meet_between_tiles_both_turn_back(scene, pictures):
    board = scene("o...o.", ("o", "o", Block), o=runner("prowl", "oo", tile=(2, 1), speed=0.5))
    assert pictures(board, 2) == [".oooo.", "oo..oo"]


def test_the_heading_and_the_tiles_outlive_become(scene, pictures):
    board = scene("o...../......", o=runner("corridor", "oo", tile=(2, 1), speed=0.5, heading="right"))
    assert pictures(board) == [".oo.../......"]
    board.become(board.find("o")[0], runner("prowl", "OO", tile=(2, 1), speed=0.5, heading="left", target=(0, 9)))
    assert pictures(board, 3) == ["..OO../......", "..OO../......", "....../..OO.."]


def test_a_game_can_turn_a_prowler_round_even_at_a_junction(scene, pictures):
    board = scene("o../#.#/#X#", WALLS, o=runner("prowl", target="X"))
    board.step()
    board.find("o")[0].data["heading"] = (-1, 0)
    assert pictures(board) == ["o../#.#/#X#"]


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("corridor", {"speed": 2}, "speed must be a number from 0 to 1"),
        ("corridor", {"speed": lambda me, tick: None}, "the speed of 'o' must be a number"),
        ("corridor", {"heading": "north"}, "heading must be one of"),
        ("corridor", {"actions": "wasd"}, "actions must be four names"),
        ("prowl", {"through": 3}, "through must be a tag"),
        ("prowl", {"tile": 2}, "tile must be a width and a height"),
        ("prowl", {"target": (1, 2, 3)}, "target must be a tag, a place"),
        ("prowl", {"target": lambda me, tick: "X"}, "the target of 'o'"),
        ("prowl", {"choose": "left"}, "choose must be a function"),
        ("prowl", {"choose": lambda me, tick, ways: (0, 1)}, "choose must return one of the ways"),
    ],
)
def test_a_mistake_is_named(scene, name, arguments, message):
    with pytest.raises(AgeError, match=message):
        scene(".o.", o=runner(name, **arguments)).step()
