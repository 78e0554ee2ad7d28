"""The drawing layer, rich cells and their stand-ins, layers, and the screen's size."""

import dataclasses
import pickle

import pytest

from age_core import AgeError, Blueprint, Board, Frame, Game, Playthrough, Text, art, char, label, rect


def rich(board, rows, columns):
    return [line[1 : columns + 1] for line in board.frame().rich_lines[1 : rows + 1]]


def test_drawing_is_over_the_entities_and_collides_with_nothing(scene, pictures):
    board = scene(">....")
    board.on_draw(lambda screen: screen.text(2, 0, "ab"))
    assert pictures(board, 4) == [".>ab.", "..ab.", "..ab.", "..ab>"]


def test_drawing_ignores_the_camera_and_is_cut_off_at_the_edges(registry):
    board = Board(size=(200, 50), registry=registry)
    board.camera = (90, 9)

    def draw(screen):
        screen.text(-2, -1, "lost\nleft")
        screen.text(76, 19, "right\nlost")
        screen.shape(-1, 1, art("abc\n d"))
        screen.fill(-(10**9), 3, 10**9, 10**9, "x")
        screen.text(0, 5, screen.camera)

    board.on_draw(draw)
    assert rich(board, 6, 7) == ["ft     ", "bc     ", "d      ", " " * 7, " " * 7, "(90, 9)"]
    assert board.frame().lines[20:22] == ("|" + "ri".rjust(78) + "|", "+" + "-" * 78 + "+")


def test_a_box_is_blank_inside_and_has_stand_ins(board):
    board.add(Blueprint("wall", rect(9, 4, "#")), (0, 0))
    board.on_draw(lambda screen: screen.box(0, 0, 8, 3, "red", title="Hi"))
    assert rich(board, 3, 9) == ["┌─ Hi ─┐#", "│      │#", "└──────┘#"]
    assert [row[:9] for row in board.frame().play_area[:3]] == ["+- Hi -+#", "|      |#", "+------+#"]


def test_a_drawing_that_does_not_change_gives_the_same_frame(board):
    board.on_draw(lambda screen: screen.text(0, 0, board.ticks // 2))
    frames = [board.step() or board.frame() for _ in range(3)]
    assert (frames[0] is frames[1], frames[1] is frames[2]) == (False, True)
    board.clear()
    assert not any(row.strip() for row in board.frame().play_area)


def test_drawn_text_cannot_act_on_a_terminal_or_shift_a_row(board):
    board.on_draw(lambda screen: screen.text(0, 0, "\x1b[2J\x9b\t\r\u202e\u6f22e\u0301\ud800"))
    assert rich(board, 1, 11) == ["?[2J?  ??é?"]


@pytest.mark.parametrize(
    ("real", "stand_in"), [("╔═╦╗║╠╌┄╭", "+-++|+--+"), ("█▀▄░▓▌⣿", "#######"), ("éÅñßø", "eAnso"), ("←↑→↓♥Ж", "<^>v*?")]
)
def test_lines_hold_stand_ins_and_cells_the_real_thing(board, real, stand_in):
    board.add(Blueprint("sign", label(real, colour="#FF8000 on #000080")), (0, 0))
    frame = board.frame()
    assert (frame.play_area[0].rstrip(), frame.colours[1][1]) == (stand_in, "orange on blue")
    assert frame.cells[1][:2] == (("|", None, None), (real[0], "#FF8000", "#000080"))


@pytest.mark.parametrize(
    ("colour", "name"),
    [("#000000", "black"), ("#808080", "grey"), ("#88aaff", "bright_blue"), ("#206020 on #258525", "black on green")],
)
def test_a_colour_is_stood_in_for_by_its_hue_and_stays_readable(board, colour, name):
    board.add(Blueprint("sign", char("x", colour=colour)), (0, 0))
    assert board.frame().colours[1][1] == name


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: art("ab\nc\u6f22"), r"\(line 2, column 2\) is wide"),
        (lambda: label("e\u0301"), r"\(line 1, column 2\) is combining"),
        (lambda: art("a\x1b"), "is not printable"),
        (lambda: char("x", colour="#12345"), "written as #rrggbb"),
        (lambda: Blueprint("x", char("x"), data=[1]), "must be a dict"),
    ],
)
def test_what_a_cell_cannot_hold_is_refused_by_its_place(make, message):
    with pytest.raises(AgeError, match=message):
        make()


def test_a_frame_made_without_cells_derives_them_and_one_with_them_keeps_them():
    plain = Frame(("ab",), ((None, "red on blue"),))
    assert plain.cells == ((("a", None, None), ("b", "red", "blue")),)
    given = Frame(("e",), ((None,),), cells=[[("é", "#010203", None)]])
    assert pickle.loads(pickle.dumps(given)) == given != Frame(("e",), ((None,),))
    assert dataclasses.replace(given, lines=("x",)).cells == ((("x", None, None),),)


def test_paper_shows_through_only_where_the_game_asks(board):
    board.add(Blueprint("grass", rect(3, 1, " ", colour="black on green"), height=-1), (0, 0))
    walker = board.add(Blueprint("walker", char("@", colour="red")), (0, 0))
    board.on_draw(lambda screen: screen.text(2, 0, "!"))
    assert board.frame().colours[1][1:4] == ("red", "black on green", None)
    board.inherits_paper = True
    assert board.frame().colours[1][1:4] == ("red on green", "black on green", "white on green")
    board.move(walker, (1, 0))
    assert board.frame().colours[1][1:3] == ("black on green", "red on green")


def test_a_layer_orders_drawing_within_a_height_and_changes_no_collision(scene, pictures, hits):
    board = scene("a<", a=Blueprint("a", char("a"), layer=1))
    seen = hits(board, "<", "a")
    assert (pictures(board), len(seen)) == (["a."], 1)


def test_each_entity_starts_with_its_own_copy_of_the_blueprints_data(board):
    blueprint = Blueprint("chest", char("$"), data={"holds": ["key"]})
    first, second = (board.add(blueprint, (x, 0)) for x in range(2))
    first.data["holds"].clear()
    assert second.data == blueprint.data == {"holds": ["key"]}


def test_status_and_said_text_keep_their_question_marks_and_can_have_colour(registry):
    class Mine(Game):
        def setup(self, board):
            board.say("Zoë \u6f22")

        def status(self):
            return [Text("Lives ", Text("♥", colour="#ff0000"), 3, colour="grey"), "[red]é"]

    frame = Playthrough(Mine, registry=registry).frame()
    assert ([line.rstrip() for line in frame.status], frame.said) == (["Lives ?3", "[red]?", "Zo? ?"], ("Zo? ?",))
    assert [line.rstrip() for line in frame.rich_lines[-3:]] == ["Lives ♥3", "[red]é", "Zoë ?"]
    assert frame.colours[22][5:9] == ("grey", "bright_red", "grey", None)


def test_the_screen_can_be_any_size_inside_the_same_frame(registry):
    board = Board(size=(30, 9), registry=registry)
    board.set_screen(4, 2)
    board.follow(board.add(Blueprint("me", char("@")), (20, 5)))
    board.say("status")
    assert board.frame().lines == ("+----+", "|    |", "|  @ |", "+----+", "status", "      ", "      ")
    for size, message in [((241, 9), "from 1 to 240"), ((9, 81), "from 1 to 80")]:
        with pytest.raises(AgeError, match=message):
            board.set_screen(*size)
    board.step()
    with pytest.raises(AgeError, match="too late"):
        board.set_screen(9, 9)


def test_subclasses_keep_the_names_that_they_had_first(board):
    @dataclasses.dataclass(frozen=True, eq=False)
    class Tile(Blueprint):
        layer: str = "ground"
        data = {"hp": 3}

    @dataclasses.dataclass(frozen=True, eq=False)
    class Stamped(Frame):
        stamp: int = 0

    tiles = [board.add(Tile("tile", char(mark)), (0, 0)) for mark in "ab"]
    assert (tiles[0].blueprint.layer, tiles[0].blueprint.data, tiles[0].data) == ("ground", {"hp": 3}, {})
    assert (board.frame().play_area[0][0], Stamped(("a",), ((None,),))) == ("b", Frame(("a",), ((None,),)))
