from collections import deque

import pytest

from age_core import KeyEvent, Session, UsageError
from age_game_maze.layout import LEFT, ROWS, place
from age_game_maze.levels import Level
from age_game_maze.timing import SECOND

WAYS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
OPENING = ".*135"
COLUMNS = len(ROWS[0])


def tile(entity):
    return (entity.x - LEFT) // 2, entity.y


def neighbours(column, row):
    for action, (dx, dy) in WAYS.items():
        if ROWS[row + dy][(column + dx) % COLUMNS] not in "#-":
            yield action, ((column + dx) % COLUMNS, row + dy)


def spread(starts, allowed=lambda near, steps: True):
    """The steps to each tile, and the first action on the way."""
    found, queue = dict.fromkeys(starts, (0, None)), deque(starts)
    while queue:
        steps, first = found[here := queue.popleft()]
        for action, near in neighbours(*here):
            if near not in found and allowed(near, steps + 1):
                found[near] = steps + 1, first or action
                queue.append(near)
    return found


def careful(run):
    """Make for the nearest dot that can be reached well before any ghost; with none, for the furthest such tile."""
    board = run.board
    (me,) = board.find("player")
    if board.dialog or me.x % 2:
        return None
    danger = spread([tile(each) for each in board.find("ghost") if "~" not in str(each.shape.cells)])
    safe = spread([tile(me)], lambda near, steps: danger.get(near, (99,))[0] > steps + 1)
    dots = [safe[tile(each)] for each in board.find("dot") if tile(each) in safe]
    has_room = max(steps for steps, _ in safe.values()) > 9
    return (min(dots) if dots and has_room else max(safe.values()))[1]


def put(run, entity, column, row):
    x, y = place(column, row)
    assert run.board.move(entity, (x - entity.x, y - entity.y))


def state(run):
    return run.game.report()


@pytest.fixture
def run(playthrough):
    return playthrough("maze", OPENING)


def take_a_pellet(run):
    put(run, run.board.find("player")[0], 1, 15)
    run.step()


def test_the_title_and_ready_pass_by_themselves_within_five_seconds(playthrough):
    run = playthrough("maze")
    assert state(run)["dots"] == len(run.board.find("dot")) == 242
    assert "Hound" in str(run.frame())
    run.run(".*100")
    assert "READY!" in str(run.frame())
    run.run(".*35")
    assert run.board.dialog is None
    assert run.board.ticks * run.game.tick <= 5


def test_a_key_skips_the_title(playthrough):
    assert "READY!" in str(playthrough("maze", "ui.enter").frame())


@pytest.mark.parametrize("when", [30, 110], ids=["the title", "READY!"])
def test_a_direction_pressed_early_is_the_first_move(when):
    session = Session("maze")
    for tick in range(5 * SECOND):
        session.advance(tick / SECOND)
        if tick == when:
            session.feed(KeyEvent("press", "left"), tick / SECOND)
    assert session.recording().actions.startswith(f"{OPENING} left")
    assert session.playthrough.game.score > 0


def test_every_dot_can_be_reached_and_no_corridor_is_a_dead_end(run):
    reached = spread([tile(run.board.find("player")[0])])
    assert {tile(each) for each in run.board.find("dot")} <= reached.keys()
    assert all(len(list(neighbours(*each))) > 1 for each in reached)


def test_an_early_turn_is_taken_at_the_next_opening(run):
    run.run("left up .*10")
    assert tile(run.board.find("player")[0]) == (12, 12)
    assert (state(run)["score"], state(run)["dots"]) == (30, 239)


def test_doing_nothing_loses(run):
    run.run(".*3000")
    assert (run.board.outcome, state(run)["lives"], state(run)["score"]) == ("loss", 0, 0)


def test_a_scripted_player_clears_the_first_level(run):
    fruit = set()
    while state(run)["level"] == 1 and run.board.outcome is None and run.board.ticks < 9000:
        run.step(careful(run))
        fruit.update(run.board.find("fruit"))
    assert (state(run)["level"], state(run)["dots"], len(fruit)) == (2, 242, 2)
    assert state(run)["score"] >= 242 * 10 + 4 * 40


def test_ghosts_scatter_and_chase_in_turn_and_turn_back_only_then(run):
    run.board.remove(run.board.find("player")[0])
    hound, changes, turns = run.board.find("ghost")[0], [], []
    for tick in range(1, 35 * SECOND):
        mode, (dx, dy) = state(run)["modes"][0], hound.data.get("heading", (9, 9))
        run.step()
        changes += [(tick / SECOND, state(run)["modes"][0])] * (state(run)["modes"][0] != mode)
        turns += [tick / SECOND] * (hound.data["heading"] == (-dx, -dy) != (0, 0))
    assert changes == [(7, "chase"), (27, "scatter"), (34, "chase")]
    assert turns == [7, 27, 34]
    assert all(ROWS[row][column] not in ":H-" for column, row in map(tile, run.board.find("ghost")))


def test_the_tunnel_wraps_and_slows_only_ghosts(run):
    (me,), hound = run.board.find("player"), run.board.find("ghost")[0]
    put(run, me, 3, 9)
    put(run, hound, 28, 9)
    hound.data["heading"] = (-1, 0)
    run.run("left .*19")
    assert [tile(me), tile(hound)] == [(27, 9), (26, 9)]


def test_frightened_ghosts_double_in_worth_and_go_home_as_eyes(run):
    take_a_pellet(run)
    assert (state(run)["score"], state(run)["modes"]) == (50, ["frightened"] * 4)
    gains = []
    for ghost in run.board.find("ghost"):
        before = state(run)["score"]
        put(run, ghost, 1, 15)
        run.run(".*11")
        gains.append(state(run)["score"] - before)
    assert (gains, len(run.board.find("eyes"))) == ([200, 400, 800, 1600], 4)
    run.run(".*90")
    assert state(run)["modes"] == ["scatter"] * 4
    run.run(".*60")
    assert all(ROWS[row][column] not in ":H-" for column, row in map(tile, run.board.find("ghost")))


def test_fright_wears_off(run):
    take_a_pellet(run)
    run.board.remove(run.board.find("player")[0])
    run.run(f".*{7 * SECOND}")
    assert state(run)["modes"] == ["scatter"] * 4


def test_a_pellet_saves_a_player_who_meets_a_ghost_on_it(run):
    put(run, run.board.find("ghost")[0], 1, 15)
    take_a_pellet(run)
    assert (state(run)["lives"], state(run)["score"]) == (3, 250)


def test_two_ghosts_at_once_cost_one_life_and_eaten_dots_stay_eaten(run):
    run.run("left .*7")
    for ghost in run.board.find("ghost")[:2]:
        put(run, ghost, 12, 13)
    run.run(".*60")
    assert (state(run)["lives"], state(run)["dots"], tile(run.board.find("player")[0])) == (2, 240, (14, 13))


def test_levels_quicken_and_ghosts_stay_slower_than_the_player():
    levels = [Level(number) for number in range(1, 30)]
    assert levels[0].ghost_speed < levels[1].ghost_speed < levels[8].ghost_speed
    assert all(each.ghost_speed < each.player_speed for each in levels)


def test_a_wrong_level_is_refused(playthrough):
    with pytest.raises(UsageError, match="level must be a whole number from 1 to 99"):
        playthrough("maze", options={"level": 0})


def test_a_mod_moves_the_ghosts_in_every_mode(playthrough):
    run = playthrough("maze", OPENING, mods=["move ghost=flee"])
    take_a_pellet(run)
    run.run(".*900")
    assert {type(each).__name__ for ghost in run.board.find("ghost") for each in ghost.movements} == {"Flee"}


def test_a_fork_is_a_copy_whose_ghosts_hunt_its_own_player(run, playthrough):
    run.run(".*200")
    fork = run.fork()
    run.run("left .*40 up .*200")
    fork.run("right .*240")
    assert fork.frame() == playthrough("maze", f"{OPENING} .*200 right .*240").frame() != run.frame()
    assert run.doubts() == fork.doubts() == []
