"""The rules of a tick, in their order, as pictures."""

import gc
import sys
from fractions import Fraction

import pytest

from age_core import AgeError, Blueprint, art, char, movement, rect, response, spawn_rule

RIGHT = movement("go", dx=1)


def test_the_stages_of_a_tick_come_in_order(scene):
    log = []

    class Noisy:
        def step(self, me, tick):
            log.append("wish")
            return (1, 0)

        def spawn(self, me, tick):
            log.append("spawn")

    board = scene("o#", o=Blueprint("o", char("o"), moves=[Noisy], spawns=[Noisy]))
    board.collide("o", "#", response("call", function=lambda hit: log.append("hit")), emit="met")
    board.after(1, lambda: log.append("timer"))
    board.on("met", lambda event: log.append("event"))
    board.on_action("jump", lambda event: log.append("action"))
    board.step("jump")
    assert log == ["action", "wish", "hit", "spawn", "event", "timer"]


# 1. One action a tick


def test_an_action_lasts_for_its_own_tick_only(scene, pictures):
    board = scene("@...", **{"@": Blueprint("@", char("@"), moves=["steer"])})
    assert pictures(board, actions=["right", None, "right", "left"]) == [".@..", ".@..", "..@.", ".@.."]


# 2. Movements add up, and fractions are kept


def test_movements_add_up(scene, pictures):
    board = scene("o../...", o=Blueprint("o", char("o"), moves=[RIGHT, movement("go", dx=1, dy=1)]))
    assert pictures(board) == [".../..o"]


def test_a_third_moves_once_in_three_ticks(scene, pictures):
    assert pictures(scene("o..", o=(1 / 3, 0)), 6) == ["o..", "o..", ".o.", ".o.", ".o.", "..o"]


@pytest.mark.parametrize("exact", [Fraction(1, 10), Fraction(-1, 3), Fraction(7, 10), Fraction(-22, 7)])
def test_a_remainder_never_drifts(scene, exact):
    board = scene(
        "o", border="view", o=Blueprint("o", char("o"), moves=[movement("go", dx=float(exact))], despawns=False)
    )
    (drifter,) = board.entities
    for tick in range(1, 2001):
        board.step()
        assert drifter.x == int(exact * tick)


# 3. Who interacts


def test_a_pair_with_no_rule_passes_through(scene, pictures):
    assert pictures(scene(">#."), 2) == [".#.", ".#>"]


@pytest.mark.filterwarnings("ignore:.*their rule never applies")
def test_different_heights_never_meet(scene, pictures):
    board = scene("o#.", [("o", "#", "block")], o=Blueprint("o", char("o"), height=1, moves=[RIGHT]))
    assert pictures(board, 2) == [".o.", ".#o"]


def test_one_blocking_rule_among_several_is_enough(scene, pictures):
    assert pictures(scene(">#.", [(">", "#", "pass"), ("#", ">", "block"), (">", "#", "pass")])) == [">#."]


# 4. Blocking pairs never overlap


def test_only_the_drawn_cells_of_a_shape_collide(scene, pictures):
    board = scene("o..C./...../.....", [("o", "C", "block")], o=(1, 0), C=Blueprint("C", art(" #\n##")))
    assert pictures(board, 4)[-2:] == ["...o#/...##/....."] * 2


# 5. Passes


def test_nothing_tunnels_at_top_speed(scene, pictures):
    assert pictures(scene("o....#..", [("o", "#", "block")], o=(1000, 0))) == ["....o#.."]


def test_fast_things_meet_in_the_middle(scene, pictures):
    assert pictures(scene("a......b", [("a", "b", "block")], a=(50, 0), b=(-9, 0))) == ["...ab..."]


def test_a_pass_goes_across_before_it_goes_down(scene, pictures):
    rules = [("o", "#", "block")]
    assert pictures(scene("o./#.", rules, o=(1, 1))) == ["../#o"]
    assert pictures(scene("o#/..", rules, o=(1, 1))) == [".#/o."]


def test_x_first_spends_all_sideways_motion_before_falling(scene, pictures):
    piece = Blueprint("o", char("o"), moves=[movement("go", dx=2, dy=1)], x_first=True)
    assert pictures(scene("o../.#.", [("o", "#", "block")], o=piece)) == [".../.#o"]


# 6. Refusals


def test_a_train_moves_whole_and_stops_whole(scene, pictures):
    assert pictures(scene(">>>.#", [(">", ">", "block"), (">", "#", "block")]), 2) == [".>>>#", ".>>>#"]


def test_a_stack_falls_whole(scene, pictures):
    assert pictures(scene("v/v/./.", [("v", "v", "block")]), 3) == ["./v/v/.", "././v/v", "././v/v"]


def test_a_blocker_is_not_pushed(scene, pictures):
    assert pictures(scene("ab...", [("a", "b", "block")], a=(3, 0), b=(1, 0))) == [".ab.."]


def test_rivals_for_a_cell_are_both_refused_with_their_followers(scene, pictures):
    assert pictures(scene(">>.<", [(">", "<", "block"), (">", ">", "block")])) == [">>.<"]


def test_one_that_is_held_back_anyway_is_no_rival(scene, pictures):
    tall = Blueprint("T", rect(1, 2, "T"), moves=[movement("go", dx=-1)])
    assert pictures(scene(">.T/.#.", [(">", "T", "block"), ("T", "#", "block")], T=tall)) == [".>T/.#T"]


def test_a_refusal_ends_one_axis_for_the_tick_and_leaves_the_other(scene, pictures):
    assert pictures(scene("o#./.../...", [("o", "#", "block")], o=(2, 2))) == [".#./.../o.."]


def test_a_refusal_drops_the_fraction_on_its_own_axis_only(scene, pictures):
    board = scene("o#./.../...", [("o", "#", "block")], o=(0.75, 0.4))
    # The second tick is refused with half a cell to spare. Had that been kept, the third would go across.
    assert pictures(board, 2) == ["o#./.../...", "o#./.../..."]
    board.remove(*board.find("#"))
    assert pictures(board, 2) == [".../o../...", ".../.o./..."]


# 7. Hits


def test_each_refused_step_is_a_hit(scene, pictures, hits):
    board = scene(">.#", [(">", "#", "block")])
    seen = hits(board, ">", "#")
    assert pictures(board, 3) == [".>#"] * 3
    assert seen == [(2, (-1, 0)), (3, (-1, 0))]


def test_an_overlap_is_a_hit_only_when_it_starts(scene, pictures, hits):
    board = scene(">W...", W=Blueprint("W", rect(3, 1, "W")))
    seen = hits(board, "W", ">")
    assert pictures(board, 4)[-1] == ".WWW>"
    assert seen == [(1, (1, 0))]


@pytest.mark.parametrize(("before", "after"), [("><", "<>"), (">.<", ".<.")])
def test_swapping_places_or_meeting_in_a_cell_is_one_hit(scene, pictures, hits, before, after):
    board = scene(before)
    seen = hits(board, ">", "<")
    assert pictures(board) == [after]
    assert seen == [(1, (-1, 0))]


def test_following_close_behind_is_no_hit(scene, pictures, hits):
    board = scene(">>..")
    seen = hits(board, ">", ">")
    assert pictures(board, 2) == [".>>.", "..>>"]
    assert seen == []


def test_a_pair_that_meets_on_both_axes_makes_one_hit(scene, hits):
    board = scene("L./o./..", [("o", "L", "block")], o=(1, 1), L=Blueprint("L", art(" #\n #\n##")))
    seen = hits(board, "o", "L")
    board.step()
    assert seen == [(1, (-1, -1))]


# 8. Responses


def test_a_ball_turns_round_at_a_wall(scene, pictures):
    assert pictures(scene("o..#", [("o", "#", "bounce")], o=(1, 0)), 4) == [".o.#", "..o#", "..o#", ".o.#"]


def test_responses_run_in_the_order_of_their_rules(scene):
    log = []
    rules = [(">", tag, response("call", function=lambda hit, tag=tag: log.append(tag))) for tag in "ba"]
    scene(">a/>b", rules).step()
    assert log == ["b", "a"]


def test_a_removal_waits_for_the_end_of_the_pass(scene, pictures):
    alive = []
    look = response("call", function=lambda hit: alive.append(hit.second.alive))
    board = scene(">#<", [(">", "#", "block", "kill"), ("<", "#", "block", look)])
    assert pictures(board) == [">.<"]
    assert alive == [True]


def test_what_is_removed_in_one_pass_is_gone_for_the_next(scene, pictures):
    board = scene("a..#<", [("<", "#", "kill"), ("a", "#", "block")], a=(3, 0))
    board.find("<")[0].visible = False
    assert pictures(board) == ["...a."]


def test_a_response_cannot_move_anything(scene):
    shove = response("call", function=lambda hit: hit.board.move(hit.second, (1, 0)))
    with pytest.raises(AgeError, match="a response cannot move"):
        scene(">#.", [(">", "#", shove)]).step()


# 9. The order of adding


def test_of_two_that_meet_head_on_the_first_is_not_chosen_by_age(scene, pictures):
    for order in (1, -1):
        board = scene("...", [("x", "x", "kill")])
        for mark, x, dx in [(">", 0, 1), ("<", 2, -1)][::order]:
            board.add(Blueprint("x", char(mark), moves=[movement("go", dx=dx)]), (x, 0))
        assert pictures(board) == [".>."]


def test_interlocked_shapes_that_halt_together_make_the_same_hit_in_any_order(scene, pictures):
    combs = [(art("aaa\na a"), (0, 0)), (art(" b\nbbb"), (0, 1))]
    endings = set()
    for order in (1, -1) * 20:
        board = scene(".../.../...", [("comb", "comb", "block", "kill")])
        for shape, at in combs[::order]:
            board.add(Blueprint("comb", shape, moves=[RIGHT]), at)
        endings.update(pictures(board))
    assert len(endings) == 1


def test_the_older_parent_spawns_first(scene, pictures):
    def hen(mark, dx):
        return Blueprint(
            mark, char(mark), spawns=[spawn_rule("lay", child=Blueprint("egg", char(mark.lower())), offset=(dx, 0))]
        )

    assert pictures(scene("A.B", [("egg", "egg", "block")], A=hen("A", 1), B=hen("B", -1))) == ["AaB"]


# 10. Borders


@pytest.mark.parametrize(
    ("mark", "side", "normal"),
    [(">", "right", (-1, 0)), ("<", "left", (1, 0)), ("^", "top", (0, 1)), ("v", "bottom", (0, -1))],
)
def test_a_solid_border_is_a_hit_with_the_border_and_with_its_side(scene, pictures, hits, mark, side, normal):
    board = scene(mark)
    anywhere, there = hits(board, mark, "border"), hits(board, mark, f"border.{side}")
    assert pictures(board) == [mark]
    assert anywhere == there == [(1, normal)]


def test_a_solid_border_blocks_at_every_height_with_no_rule(scene, pictures):
    assert pictures(scene("o..", o=Blueprint("o", rect(2, 1, "o"), height=7, moves=[RIGHT])), 2) == [".oo", ".oo"]


def test_beyond_a_view_border_a_thing_lasts_five_ticks(scene, pictures):
    board = scene("o.", border="view", o=Blueprint("o", rect(2, 1, "o"), moves=[RIGHT]))
    (leaver,) = board.entities
    gone = []
    board.on("despawned", lambda event: gone.append(event.first))
    assert pictures(board, 6) == [".o", "..", "..", "..", "..", ".."]
    assert (leaver.alive, leaver.ticks_outside) == (True, 5)
    board.step()
    assert (leaver.alive, gone) == (False, [leaver])


def test_coming_back_starts_the_count_again(scene, pictures):
    board = scene("o", border="view")
    (rover,) = board.entities
    for _ in range(3):
        board.move(rover, (1, 0))
        assert pictures(board, 5) == ["."] * 5
        board.move(rover, (-1, 0))
        assert pictures(board) == ["o"]


def test_a_blueprint_can_opt_out_of_despawning(scene, pictures):
    board = scene(".", border="view")
    lurker = board.add(Blueprint("o", char("o"), despawns=False), (5, 0))
    pictures(board, 20)
    assert lurker.ticks_outside == 20
    board.move(lurker, (-5, 0))
    assert pictures(board) == ["o"]
    assert lurker.ticks_outside == 0


def test_the_player_never_leaves(scene, pictures):
    board = scene("P.", border="view", P=Blueprint("P", char("P"), moves=["steer", RIGHT]))
    assert pictures(board, actions=["right", None]) == [".P", ".P"]


# 11. Forms, adding and spawns


def grower(mark, form, **arguments):
    return Blueprint(mark, char(mark), moves=[movement("morph", forms=[form], **arguments)])


@pytest.mark.parametrize(("before", "after"), [(".o.#", ".oo#"), ("..o#", ".oo#"), (".#o#", ".#o#"), ("#..o", "#.oo")])
def test_a_new_form_takes_the_first_kick_that_fits_or_is_refused(scene, pictures, before, after):
    board = scene(before, [("o", "#", "block")], o=grower("o", rect(2, 1, "o"), kicks=[(0, 0), (-1, 0)]))
    assert pictures(board) == [after]


def test_forms_that_want_one_cell_are_both_refused(scene, pictures):
    board = scene("a.b", [("a", "b", "block")], a=grower("a", art("aa")), b=grower("b", art("bb"), kicks=[(-1, 0)]))
    assert pictures(board) == ["a.b"]


def test_growing_onto_a_non_blocker_is_a_hit(scene, pictures):
    assert pictures(scene("o*.", [("o", "*", "kill")], o=grower("o", art("oo")))) == ["oo."]


def test_adding_onto_a_blocker_is_an_error(scene, picture):
    board = scene("#.", [("o", "#", "block")])
    with pytest.raises(AgeError, match=r"cannot add 'o' at \(0, 0\).*<# at \(0, 0\)>"):
        board.add(Blueprint("o", char("o")), (0, 0))
    with pytest.raises(AgeError, match="border of the 2 by 1 board"):
        board.add(Blueprint("o", char("o")), (2, 0))
    assert picture(board) == "#."


def test_a_pair_that_overlaps_cannot_be_made_to_block(scene):
    board = scene(">#")
    board.step()
    with pytest.raises(AgeError, match="already overlaps"):
        board.collide(">", "#", "block")


HEN = Blueprint("H", char("H"), spawns=[spawn_rule("lay", child=Blueprint("o", char("o")), offset=(1, 0))])


def test_a_spawn_onto_a_blocker_is_skipped_with_an_event(scene, pictures):
    board = scene("H#", [("o", "#", "block")], H=HEN)
    blocked = []
    board.on("spawn_blocked", lambda event: blocked.append((event.first.tag, event.second.tag, event.data.tag)))
    assert pictures(board) == ["H#"]
    assert blocked == [("H", "#", "o")]


def test_a_spawn_that_its_own_parent_blocks_is_a_warning_unless_the_game_listens(scene, pictures, recwarn):
    sitter = Blueprint("H", char("H"), spawns=[spawn_rule("lay", child=Blueprint("o", char("o")), offset=(0, 0))])
    listening = scene("H.", [("o", "H", "block")], H=sitter)
    listening.on("spawn_blocked", lambda event: None)
    assert (pictures(listening), len(recwarn)) == (["H."], 0)
    with pytest.warns(Warning, match="'H' cannot spawn 'o' on top of itself"):
        assert pictures(scene("H.", [("o", "H", "block")], H=sitter)) == ["H."]


def test_a_spawn_onto_a_non_blocker_is_a_hit_in_that_tick(scene, pictures):
    assert pictures(scene("H#", [("#", "o", "kill")], H=HEN)) == ["H#"]


# 12. Cost


def lines_run(call):
    count = 0

    def trace(frame, event, argument):
        nonlocal count
        count += 1
        return trace

    previous = sys.gettrace()
    gc.disable()  # A collection would run finalisers and callbacks, and their lines would be counted.
    sys.settrace(trace)
    try:
        call()
    finally:
        sys.settrace(previous)
        gc.enable()
    return count


@pytest.mark.parametrize("row", [1, -9], ids=["in view", "out of view"])
def test_still_scenery_costs_nothing(scene, row):
    def cost(walls):
        board = scene(">" + "." * 59 + "/" + "." * 60, [(">", "#", "block")], border="view")
        for x in range(walls):
            board.add(Blueprint("#", char("#"), despawns=False), (x, row))
        board.step()
        board.frame()
        return lines_run(lambda: (board.step(), board.frame()))

    assert cost(60) == cost(1)


def test_an_unchanged_frame_is_not_drawn_again(scene):
    board = scene(">#", [(">", "#", "block")])
    before = board.frame()
    board.step()
    assert board.frame() is before
