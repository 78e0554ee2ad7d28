"""Pushing, carrying and ledges, as pictures."""

import pytest

from age_core import AgeError, Blueprint, Contact, art, char, movement, rect

PUSH = [(">", "c", "push"), ("c", "#", "block")]
ROWS = [*PUSH, ("c", "c", "push")]
CARRY = [("L", "r", "carry"), ("r", "#", "block"), ("L", "#", "block")]
LEDGE = [("o", "-", "ledge")]


def going(mark, dx=0, dy=0, size=(1, 1)):
    return Blueprint(mark, rect(*size, mark), moves=[movement("go", dx=dx, dy=dy)])


# Pushing


def test_a_step_into_a_crate_moves_it_if_it_can_go(scene, pictures):
    assert pictures(scene(">c..#", PUSH), 3) == [".>c.#", "..>c#", "..>c#"]


@pytest.mark.parametrize(
    ("mark", "before", "after"), [("<", ".c<", "c<."), ("v", "v/c/.", "./v/c"), ("^", "./c/^", "c/^/.")]
)
def test_pushing_goes_any_way_as_far_as_the_border(scene, pictures, mark, before, after):
    assert pictures(scene(before, [(mark, "c", "push")]), 2) == [after, after]


def test_the_second_does_not_push_the_first(scene, pictures):
    assert pictures(scene(">c.", [("c", ">", "push")])) == [">c."]


def test_crates_push_crates_only_if_that_pair_has_push(scene, pictures):
    assert pictures(scene(">cc.#", [*PUSH, ("c", "c", "block")])) == [">cc.#"]
    assert pictures(scene(">cc.#", ROWS), 2) == [".>cc#", ".>cc#"]


def test_a_fast_pusher_gathers_a_row_and_nothing_tunnels(scene, pictures):
    assert pictures(scene(">.c.c..c...#..", ROWS, **{">": (1000, 0)})) == [".......>ccc#.."]


def test_a_row_is_not_limited_by_the_depth_of_the_stack(scene):
    board = scene(">" + "c" * 997 + ".#", ROWS)
    board.step()
    assert [each.x for each in board.find("c")] == list(range(2, 999))


def test_a_wide_pusher_moves_all_or_none(scene, pictures):
    rules, tall = [*PUSH, (">", "#", "block")], {">": going(">", 1, size=(1, 2))}
    assert pictures(scene(">c../.c.#", rules, **tall), 2) == [".>c./.>c#", ".>c./.>c#"]


def test_a_crate_stays_if_its_pusher_is_stopped_by_something_else(scene, pictures):
    board = scene(">cc./.#..", [*ROWS, (">", "#", "block")], **{">": going(">", 1, size=(1, 2))})
    assert pictures(board) == [">cc./>#.."]


def test_one_pusher_of_two_is_enough(scene, pictures):
    rules = [*PUSH, ("T", "c", "push"), ("T", "#", "block")]
    board = scene(">c./T../.#.", rules, c=Blueprint("c", rect(1, 2, "c")), T=going("T", 1, size=(1, 2)))
    assert pictures(board) == [".>c/T.c/T#."]


@pytest.mark.parametrize("row", [">c<", ">ccc<", ">c.c<"])
def test_opposite_pushes_are_both_refused(scene, pictures, row):
    assert pictures(scene(row, [(">", "c", "push"), ("<", "c", "push"), ("c", "c", "push")])) == [row]


def test_opposite_pushes_are_refused_even_with_room_to_go(scene, pictures):
    board = scene(">c./..<", [(">", "c", "push"), ("<", "c", "push")], c=Blueprint("c", rect(1, 2, "c")))
    assert pictures(board) == [">c./.c<"]


def test_two_that_push_each_other_head_on_stop(scene, pictures):
    assert pictures(scene(".><.", [(">", "<", "push"), ("<", ">", "push")])) == [".><."]


def test_a_push_overrides_the_opposite_step_of_what_is_pushed(scene, pictures):
    assert pictures(scene("><..", [(">", "<", "push")], **{"<": (-3, 0)}), 2) == [".><.", "..><"]


def test_what_is_pushed_keeps_its_motion_on_the_other_axis(scene, pictures):
    assert pictures(scene(">v./...", [(">", "v", "push")])) == [".>./..v"]


def test_a_push_is_a_hit_whether_or_not_the_crate_goes(scene, pictures, hits):
    board = scene(">c.#", PUSH)
    pushes, knocks = hits(board, ">", "c"), hits(board, "c", "#")
    pictures(board, 2)
    assert (pushes, knocks) == ([(1, (-1, 0)), (2, (-1, 0))], [(2, (-1, 0))])


def test_following_a_crate_that_is_going_anyway_is_no_push(scene, pictures, hits):
    board = scene(">c..#", PUSH, c=(1, 0))
    seen = hits(board, ">", "c")
    assert (pictures(board), seen) == ([".>c.#"], [])


def test_a_crate_hits_what_it_is_pushed_onto(scene, pictures):
    assert pictures(scene(">c*..#", [*PUSH, ("c", "*", "kill")]), 3)[-1] == "...>c#"


def test_interlocked_crates_make_the_same_hit_in_any_order(scene):
    combs = [(art("aaa\na a"), (1, 0)), (art(" b\nbbb"), (1, 1))]
    survivors = set()
    for order in (1, -1):
        board = scene("...../...../.....", [(">", "comb", "push"), ("comb", "comb", "push", "kill")])
        for shape, at in combs[::order]:
            board.add(Blueprint("comb", shape), at)
        for y in (0, 2)[::order]:
            board.add(going(">", 1), (0, y))
        board.step()
        (survivor,) = board.find("comb")
        survivors.add(survivor.y)
    assert len(survivors) == 1


def test_pushed_scenery_is_drawn_again_and_raises_the_scenerys_version(scene, picture, pictures):
    versions = []

    class Watch:
        def step(self, me, tick):
            versions.append(tick.scenery_version(0))
            return (3, 0)

    board = scene(">c...#", PUSH, **{">": Blueprint(">", char(">"), moves=[Watch])})
    assert picture(board) == ">c...#"
    assert pictures(board, 3) == ["...>c#"] * 3
    assert versions[0] != versions[1] == versions[2]


def test_a_crate_pushed_over_a_view_border_despawns(scene, pictures):
    board = scene(">c", [(">", "c", "push")], "view", **{">": Blueprint(">", char(">"), moves=["steer"])})
    pictures(board, actions=["right", *[None] * 6])
    assert board.find("c") == []


# Carrying


@pytest.mark.parametrize(
    ("way", "after"),
    [
        ((1, 0), "..../..r./..L./...."),
        ((-1, 0), "..../r.../L.../...."),
        ((0, -1), ".r../.L../..../...."),
        ((0, 1), "..../..../.r../.L.."),
        ((2, -1), "...r/...L/..../...."),
    ],
)
@pytest.mark.parametrize("gravity", [None, (0, 1), (0, 3)])
def test_a_rider_takes_the_lifts_steps_with_or_without_gravity(scene, pictures, way, after, gravity):
    assert pictures(scene("..../.r../.L../....", CARRY[:1], L=way, r=gravity)) == [after]


@pytest.mark.parametrize(("own", "after"), [(1, "...r./.LLL."), (-1, ".r.../.LLL.")])
def test_a_rider_takes_its_own_steps_as_well(scene, pictures, own, after):
    assert pictures(scene(".r.../L....", CARRY[:1], L=going("L", 1, size=(3, 1)), r=(own, 0))) == [after]


def test_a_rider_keeps_its_fractions(scene, pictures):
    board = scene("r....../L......", CARRY[:1], L=going("L", 1, size=(3, 1)), r=(0.5, 0))
    assert pictures(board, 4)[-1] == "......r/....LLL"


def test_only_what_stands_on_a_lift_rides(scene, pictures):
    assert pictures(scene("r./../L./r.", CARRY[:1], L=(1, 0))) == ["r./../.L/r."]
    assert pictures(scene("Lr.", CARRY[:1], L=(1, 0))) == ["Lr."]


def test_a_rider_that_is_stopped_sideways_stays_behind(scene, pictures):
    assert pictures(scene("r.#./L...", CARRY, L=(1, 0)), 3) == [".r#./.L..", ".r#./..L.", ".r#./...L"]


def test_a_rider_that_is_stopped_from_above_stops_the_lift(scene, pictures):
    assert pictures(scene("#/./r/L", CARRY, L=(0, -1), r=(0, 1)), 2) == ["#/r/L/.", "#/r/L/."]


def test_a_rider_stays_on_a_floor_that_the_lift_sinks_past(scene, pictures):
    assert pictures(scene("r./L#/..", CARRY, L=(0, 1), r=Blueprint("r", rect(2, 1, "r")))) == ["rr/.#/L."]


def test_a_lift_that_is_stopped_carries_nobody(scene, pictures):
    assert pictures(scene("r./L#", CARRY, L=(1, 0))) == ["r./L#"]


def test_a_rider_can_jump_off_a_lift_that_is_pressing_on_the_floor(scene, pictures):
    assert pictures(scene("./r/L/#", CARRY, L=(0, 1), r=(0, -1))) == ["r/./L/#"]


def test_riders_carry_and_push_in_their_turn(scene, pictures):
    rules = [("L", "r", "carry"), ("r", "r", "carry"), ("r", "c", "push")]
    assert pictures(scene("rc./r../L..", rules, L=(1, 0))) == [".rc/.r./.L."]


def test_a_rider_across_lifts_that_part_goes_with_neither(scene, pictures):
    rules = [("<", "r", "carry"), (">", "r", "carry")]
    assert pictures(scene(".r.../.<>..", rules, r=Blueprint("r", rect(2, 1, "r")))) == [".rr../<..>."]


def test_interlocked_shapes_that_ride_on_each_other_take_one_step(scene, pictures):
    clamp = Blueprint("C", art("CC\nC\nCC"), moves=[movement("go", dx=1)])
    board = scene("C..../.r.../.....", [("C", "r", "carry"), ("r", "C", "carry")], C=clamp, r=(1, 0))
    assert pictures(board) == [".CC../.Cr../.CC.."]


@pytest.mark.parametrize("way", [(1, 0), (0, -1), (0, 1), (0, 9)])
def test_being_carried_is_no_hit(scene, hits, way):
    board = scene("../r./L./..", CARRY[:1], L=way)
    seen = hits(board, "L", "r")
    board.step()
    assert seen == []


def test_landing_on_a_lift_is_a_hit(scene, pictures, hits):
    board = scene("r/./L", CARRY[:1], r=(0, 2))
    seen = hits(board, "r", "L")
    assert (pictures(board), seen) == (["./r/L"], [(1, (0, -1))])


# Ledges


def test_a_step_down_onto_a_ledge_is_refused_at_any_speed_and_is_a_hit(scene, pictures, hits):
    board = scene("o/./-/.", LEDGE, o=(0, 1000))
    seen = hits(board, "o", "-")
    assert (pictures(board), seen) == (["./o/-/."], [(1, (0, -1))])


@pytest.mark.parametrize(("before", "way", "after"), [("./-/o", (0, -2), "o/-/."), ("o-.", (2, 0), ".-o")])
def test_a_ledge_does_not_block_from_below_or_the_side(scene, pictures, before, way, after):
    assert pictures(scene(before, LEDGE, o=way)) == [after]


def test_one_that_is_partway_through_a_ledge_falls_back(scene, pictures):
    board = scene("o/-/./.", LEDGE, o=going("o", dy=2, size=(1, 2)))
    assert pictures(board) == ["./-/o/o"]


def test_the_second_does_not_stand_on_the_first(scene, pictures):
    assert pictures(scene("-/o/.", LEDGE, **{"-": (0, 2)})) == ["./o/-"]


def test_one_follows_a_sinking_ledge_and_stops_with_it(scene, pictures):
    assert pictures(scene("o/-/.", LEDGE, o=(0, 3), **{"-": (0, 1)}), 2) == ["./o/-", "./o/-"]


def test_a_rising_ledge_takes_a_cell_that_both_want_unless_it_is_stopped_anyway(scene, pictures):
    assert pictures(scene("o/./-", LEDGE, o=(0, 1), **{"-": (0, -1)})) == ["o/-/."]
    rules, wide = [*LEDGE, ("-", "#", "block")], {"-": going("-", dy=-1, size=(2, 1))}
    assert pictures(scene("o./.#/-.", rules, o=(0, 1), **wide)) == ["../o#/--"]


def test_nothing_is_pushed_down_through_a_ledge(scene, pictures):
    assert pictures(scene("v/o/-/.", [*LEDGE, ("v", "o", "push")])) == ["v/o/-/."]


def test_clearance_stops_at_a_ledge_only_straight_down(scene):
    board = scene("-../o-./.../-../...", LEDGE)
    (me,) = board.find("o")
    assert [board.clearance(me, way) for way in ((0, 1), (0, -1), (1, 0))] == [1, 1, 2]
    assert board.fits(me, (0, 3))


# Other people's responses


def test_any_response_can_declare_a_contact_and_is_still_called(scene, pictures):
    class Barge:
        contact = Contact.PUSH

        def __call__(self, hit):
            hit.second.health -= 0.5

    assert pictures(scene(">c..", [(">", "c", Barge)]), 2) == [".>c.", "..>."]


def test_an_attribute_of_that_name_that_is_no_contact_is_the_responses_own(scene, pictures):
    class Older:
        contact = "push"

        def __call__(self, hit):
            pass

    assert pictures(scene(">c.", [(">", "c", Older)]), 2)[-1] == ".c>"


@pytest.mark.parametrize("name", ["push", "carry"])
def test_a_pair_that_overlaps_cannot_be_given_a_contact_that_blocks(scene, name):
    board = scene(">c")
    board.step()
    with pytest.raises(AgeError, match="already overlaps"):
        board.collide(">", "c", name)


# Riding


def afloat(scene, drawing, log, rider=(0, 0)):
    """A log of three cells at the top left, with a rider on its first."""
    board = scene(drawing, [("r", "L", "ride"), ("r", "#", "block")], L=going("L", *log, size=(3, 1)))
    board.declare(Blueprint("#", char("#")))
    board.add(going("r", *rider), at=(0, 0))
    return board


def test_a_rider_on_the_very_tail_of_a_fast_log_keeps_its_place_with_no_more_hits(scene, pictures, hits):
    board = afloat(scene, "L........", (3, 0))
    met = hits(board, "r", "L")
    assert (pictures(board, 2), met) == (["...rLL...", "......rLL"], [(1, (0, 0))])


def test_a_rider_goes_down_with_its_log(scene, pictures):
    assert pictures(afloat(scene, "L.../....", (1, 1))) == ["..../.rLL"]


def test_a_rider_adds_its_own_steps_and_is_left_once_it_is_off(scene, pictures):
    assert pictures(afloat(scene, "L.......", (1, 0), (1, 0)), 3) == [".LrL....", "..LLr...", "...LLLr."]
    assert pictures(afloat(scene, "L.......", (1, 0), (-1, 0)), 2) == ["rLLL....", "r.LLL..."]


def test_a_wall_sweeps_a_rider_off_and_does_not_stop_the_log(scene, pictures):
    assert pictures(afloat(scene, "L.#....", (1, 0)), 3) == [".r#L...", ".r#LL..", ".r#LLL."]


def test_a_log_does_not_ride_on_its_rider(scene, pictures):
    assert pictures(afloat(scene, "L...", (0, 0), (1, 0))) == ["LrL."]
