"""Each scene does what its caption says."""

import pytest


def places(tour, tag):
    return [(each.x, each.y) for each in tour.board.find(tag)]


def film(tour, ticks, look):
    seen = []
    for _ in range(ticks):
        tour.step()
        seen.append(look())
    return seen


def shown(tour, x, y):
    return tour.frame().lines[y + 1][x + 1]


def test_shapes_show_the_backdrop_only_through_gaps(visit):
    tour = visit("shapes", ".*5")
    dot, box, ring, _ = tour.board.find("sample")
    assert [shown(tour, each.x, each.y) for each in (dot, box, ring)] == ["@", "#", ":"]


def test_cycle_goes_round_each_list_of_forms(visit):
    tour = visit("cycle")
    entities = [tour.board.find(tag)[0] for tag in ("blinking", "rotating", "growing", "morphing")]
    forms = film(tour, 12, lambda: [each.shape for each in entities])
    assert [len(set(each)) for each in zip(*forms, strict=True)] == [2, 4, 4, 5]


def test_kicks_free_only_the_bar_that_has_them(visit):
    assert [bar.shape.width for bar in visit("kicks", ".*2").board.find("bar")] == [2, 10]


def test_straight_keeps_fractions(visit):
    assert [x - 11 for x, _ in places(visit("straight", ".*8"), "car")] == [2, 4, 8, 16, 32]


def test_gravity_stacks_crates_at_all_four_borders(visit):
    crates = places(visit("gravity", ".*17"), "crate")
    assert {(30, 0), (30, 2), (45, 18), (45, 16), (0, 9), (4, 9), (74, 9), (70, 9)} <= set(crates)


def test_accelerate_makes_an_arc_clear_of_the_top(visit):
    tour = visit("accelerate")
    rows = film(tour, 17, lambda: places(tour, "ball")[0][1])
    assert 0 < min(rows) < 5 < min(rows[0], rows[-1])


def test_aim_points_shots_at_the_saucer(visit):
    tour = visit("aim", ".*3")
    x, y = tour.board.find("saucer")[0].centre
    slopes = [(shot.velocity[0] / shot.velocity[1], (x - shot.x) / (y - shot.y)) for shot in tour.board.find("shot")]
    assert [flown == pytest.approx(wanted) for flown, wanted in slopes] == [True] * 3


def test_expire_puts_out_the_flames_in_turn(visit):
    tour = visit("expire")
    assert film(tour, 15, lambda: len(places(tour, "flame")))[1::3] == [5, 4, 3, 2, 1]


def test_combinations_add_up(visit):
    assert places(visit("combinations", ".*10"), "flier") == [(51, 1), (51, 6), (51, 11), (51, 16)]


def test_player_takes_one_step_a_press(visit):
    assert places(visit("player", "left up .*3"), "hero") == [(32, 16)]


def test_steer_keeps_going(visit):
    assert places(visit("steer", ".*2 up .*3"), "hero") == [(12, 6)]


def test_jump_reaches_a_coin_and_lands_on_its_ledge(visit):
    tour = visit("jump", ".*10 right fire . right*5 .*8")
    assert (places(tour, "hero")[0][1], len(places(tour, "coin"))) == (12, 2)


def test_solid_border_keeps_the_balls_in_and_counts_hits(visit):
    tour = visit("solid-border")
    for balls in film(tour, 60, lambda: places(tour, "ball")):
        assert [0 <= x < 78 and 0 <= y < 20 for x, y in balls] == [True] * 4
    assert "top" in tour.frame().lines[10]
    assert " 0" not in tour.frame().lines[10]


def test_view_border_shows_the_ticks_outside_and_the_despawn_count(visit):
    tour = visit("view-border", ".*10")
    assert len(places(tour, "rocket")) == 4
    tour.step()
    assert len(places(tour, "rocket")) == 3
    assert "ticks outside: 5" in str(tour.frame())
    tour.run(".*14")
    assert "Despawn count: 4" in str(tour.frame())
    assert places(tour, "rocket") == []


def test_heights_put_planes_between_mountains_and_clouds(visit):
    tour = visit("heights")
    board = tour.board

    def stacks():
        cells = [cell for plane in board.find("plane") for cell in plane.cells]
        return {tuple(each.tag for each in board.at(*cell)) for cell in cells}

    assert {("cloud", "plane"), ("plane", "backdrop")} <= set().union(*film(tour, 30, stacks))


def test_fog_lifts_round_the_player_and_closes_behind(visit):
    tour = visit("fog")
    assert [shown(tour, x, 10) for x in (6, 46)] == ["@", ":"]
    tour.run(".*20")
    assert [shown(tour, x, 10) for x in (6, 46)] == [":", "@"]


def test_camera_keeps_the_ship_in_the_middle(visit):
    tour = visit("camera", ".*30")
    assert (places(tour, "hero"), shown(tour, 41, 10)) == ([(150, 20)], "O")


def test_pass_goes_through_and_is_counted(visit):
    assert "Walls passed through: 5" in str(visit("pass", ".*20").frame())


def test_block_slides(visit):
    tour = visit("block", ".*10")
    assert (places(tour, "ball")[0], tour.board.find("ball")[0].velocity) == ((32, 6), (3, 1))


def test_stop_sticks(visit):
    assert [(dart.x, dart.velocity) for dart in visit("stop", ".*17").board.find("dart")] == [(58, (0, 0))] * 3


def test_bounce_rises_by_elasticity(visit):
    tour = visit("bounce", ".*9")
    rows = film(tour, 12, lambda: [places(tour, tag)[0][1] for tag in ("rubber", "leather", "clay")])
    rubber, leather, clay = map(min, zip(*rows, strict=True))
    assert rubber < leather < clay == 15


def test_damage_fells_the_towers_by_amount(visit):
    tour = visit("damage", ".*8")
    assert [tower.health for tower in tour.board.find("tower")] == [5, 4, 3]
    tour.run(".*18")
    assert places(tour, "tower") == []


def test_destroy_takes_whom_it_is_told(visit):
    tour = visit("destroy", ".*15")
    assert [len(places(tour, f"comet-{who}")) for who in ("first", "second", "both")] == [0, 1, 0]
    assert [y for _, y in places(tour, "brick")] == [3, 3, 3, 15, 15]


@pytest.mark.parametrize(("way", "outcome"), [("left", "win"), ("right", "loss")])
def test_win_and_lose_end_the_tour_only_once_armed(visit, way, outcome):
    assert visit("win-lose", f"{way}*9 .*200").board.outcome is None
    assert visit("win-lose", f"fire replay {way}*9").board.outcome is None
    assert visit("win-lose", f"fire {way}*9").board.outcome == outcome


def test_every_drips_at_its_period(visit):
    columns = [x for x, _ in places(visit("every", ".*10"), "drip")]
    assert [columns.count(x) for x in (12, 30, 48, 66)] == [10, 5, 3, 2]


def test_chance_rains_by_probability_and_seed(visit):
    tour = visit("chance")
    clouds = []
    tour.board.on("spawned", lambda event: clouds.append(event.second.x))
    tour.run(".*100")
    assert [clouds.count(x) / 500 for x in (6, 31, 56)] == pytest.approx([0.05, 0.25, 0.7], abs=0.06)
    assert places(visit("chance", ".*5", seed=1), "drip") != places(visit("chance", ".*5", seed=2), "drip")


def test_on_action_fires_and_cools_down(visit):
    assert [len(places(visit("on-action", keys), "shot")) for keys in (".*3", "fire*2", "fire*3")] == [0, 1, 2]


def test_on_destroy_leaves_sparks(visit):
    tour = visit("on-destroy")
    assert film(tour, 5, lambda: (len(places(tour, "firework")), len(places(tour, "spark"))))[-2:] == [(3, 0), (2, 8)]


def test_when_waters_only_the_flowers(visit):
    tour = visit("when")
    watered = {x + 1 for drips in film(tour, 33, lambda: places(tour, "drip")) for x, _ in drips}
    assert watered == {middle + off for middle in (15, 39, 61) for off in (-2, 0, 2)}


def test_drawing_hides_the_ball_and_does_not_stop_it(visit):
    tour = visit("drawing", ".*7")
    assert (places(tour, "ball"), shown(tour, 25, 16)) == ([(25, 16)], shown(tour, 24, 16))
    assert "The ball is at 25, 16" in str(tour.frame())


def test_rich_cells_have_stand_ins(visit):
    frame = visit("rich-cells").frame()
    assert ("café" in frame.rich_lines[10], "cafe" in frame.lines[10]) == (True, True)
    assert len({ink for _, ink, _ in frame.cells[15][4:76]}) == 72


def test_paper_shows_through_until_it_is_turned_off_or_the_scene_is_left(visit):
    assert visit("paper").frame().cells[3][11] == ("\\", "bright_yellow", "#102060")
    assert not visit("paper", "fire").frame().cells[4][13][2]
    assert not visit("paper", "next").board.inherits_paper


def test_layers_show_one_car_and_both_hit(visit):
    tour = visit("layers", ".*10")
    assert [shown(tour, 34, y) for y in (5, 13)] == ["[", "~"]
    assert "Cars that hit: 2" in str(tour.frame())


def test_status_lines_go_from_green_to_red(visit):
    inks = [{ink for _, ink, _ in visit("status-lines", keys).frame().cells[22]} for keys in (".", ".*18")]
    assert [each & {"green", "red"} for each in inks] == [{"green"}, {"red"}]


def test_dialogs_stop_the_ball_and_the_answer_is_logged(visit):
    tour = visit("dialogs", "fire .*5 ui.enter .*5")
    assert places(tour, "ball") == [(4, 4)]
    tour.run('ui.line="Bo"')
    assert "Hello, Bo." in str(tour.frame())


def test_memory_outlasts_the_scene(visit):
    assert str(visit("memory", "fire*3 next back").frame()).count("(@)") == 3


def test_held_keys_run_and_leap_higher(visit):
    def top(word):
        tour = visit("held-keys", ".*8 fire+fire")
        return min(tour.run(word) or places(tour, "hero")[0][1] for _ in range(8))

    assert top(".+fire") < top(".") - 3
    assert places(visit("held-keys", ".+right*3 .*5"), "hero") == [(17, 16)]


def test_two_players_steer_one_each(visit):
    assert places(visit("two-players", "./up ."), "hero") == [(8, 7), (72, 11)]


def test_clicks_drop_a_crate_where_there_is_room(visit):
    assert places(visit("clicks", "click@77,19 click@77,19"), "crate")[1:] == [(74, 18)]


def test_push_moves_a_row_only_of_crates_and_the_first_turns_green(visit):
    tour = visit("push", ".*29")
    assert [[x for x, _ in places(tour, tag)] for tag in ("crate", "chest")] == [[56, 60, 64], [26, 30, 42]]
    assert [tour.frame().cells[5][x + 1][1] for x in (60, 64)] == ["orange", "green"]


def test_carry_leaves_one_rider_at_the_wall_and_stops_under_the_roof(visit):
    tour = visit("carry", ".*25")
    (left, fallen), lifted = places(tour, "rider")
    assert (left, fallen > 11, lifted, places(tour, "lift")) == (33, True, (67, 2), [(47, 11), (64, 5)])


def test_ledge_is_jumped_through_and_stood_on(visit):
    assert places(visit("ledge", ".*9"), "hero") == [(36, 13)]
    assert places(visit("ledge", ".*9 fire .*14"), "hero") == [(36, 5)]


def test_effects_cues_each_effect_as_its_name_is_lit(visit):
    tour = visit("effects")
    seen = film(tour, 24, lambda: [(type(cue).__name__.lower(), tour.frame().play_area[17]) for cue in tour.cues])
    lit = [f"[{name}]" in row.replace("_", "") for cues in seen for name, row in cues]
    assert lit == [True] * 8
