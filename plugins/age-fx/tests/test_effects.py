"""Each effect, as a session shows it."""

import re

import pytest

import age_fx as fx
from age_core import AgeError, Blueprint, Control, Game, Playthrough, Registry, Session, Text, art, label, rect

PIECE = label("AB", colour="black on red")


class Stage:
    """A session of a game that calls `act(board)` at a key, which is pressed at time 0."""

    def __init__(self, act, scenery="", screen=(12, 3), camera=(0, 0)):
        class Play(Game):
            tick, size = None, (200, 50)
            controls = {"act": Control("a"), "pan": Control("d"), "undo": Control("u", undoes=True)}

            def setup(self, board):
                board.set_screen(*screen)
                board.camera = camera
                if scenery:
                    board.add(Blueprint("scenery", art(scenery) if isinstance(scenery, str) else scenery), camera)
                board.on_action("act", lambda _: act(board))
                board.on_action("pan", lambda _: setattr(board, "camera", (camera[0] + 2, camera[1] + 1)))

        self.session, self.now = Session(Play, registry=Registry()), 0
        self.session.advance(0)
        self.session.frame()
        self.session.feed("a", 0)

    def frame(self, time):
        """It is woken whenever it asks, as by a driver that is never late."""
        while (due := self.session.wake_at) is not None and due <= time + 1e-6:
            self.session.advance(due)
        frame = self.session.frame()
        assert self.session.warnings == []
        return frame

    def rows(self, time):
        return [row[1:-1].rstrip() for row in self.frame(time).rich_lines[1:-4]]

    def colours(self, time, y=0):
        return list(self.frame(time).rich_colours[y + 1][1:-1])


def showing(*effects, **how):
    def act(board):
        for effect in effects:
            board.cue(effect)

    return Stage(act, **how)


def marks(rows):
    return {(x, y) for y, row in enumerate(rows) for x, character in enumerate(row) if character != " "}


def test_a_burst_spreads_within_its_radius_and_goes_through_its_characters():
    stage = showing(fx.burst((20, 6), count=60, radius=10, characters="ab", seconds=1), screen=(41, 13))
    first, middle, late = stage.rows(0), stage.rows(0.5), stage.rows(0.8)
    assert all(abs(x - 20) <= 1 and abs(y - 6) <= 1 for x, y in marks(first))
    assert all((x - 20) ** 2 + (2 * (y - 6)) ** 2 <= 11**2 for x, y in marks(middle))
    assert {(x > 20, y > 6) for x, y in marks(middle)} == {(False, False), (False, True), (True, False), (True, True)}
    assert len(marks(middle)) > 40 > len(marks(late)) > 0
    assert (set("".join(first)), set("".join(late))) == ({" ", "a"}, {" ", "b"})
    assert (marks(stage.rows(1.1)), stage.session.wake_at) == (set(), None)


def test_a_burst_waits_for_its_delay_and_falls():
    stage = showing(fx.burst((3, 0), count=50, radius=0, fall=4, delay=1, seconds=1), screen=(8, 6))
    assert [marks(stage.rows(time)) for time in (0.9, 1.1, 1.5, 1.9)] == [set(), {(3, 0)}, {(3, 1)}, {(3, 3)}]


def test_particles_keep_the_paper_that_they_fly_over():
    stage = showing(fx.burst((1, 0), radius=0, colours="red"), scenery=rect(3, 1, "~", colour="cyan on blue"))
    assert stage.colours(0)[:3] == ["cyan on blue", "red on blue", "cyan on blue"]
    stage = showing(fx.burst((1, 0), radius=0, colours="red"), scenery=rect(3, 1, "█", colour="blue"))
    assert stage.colours(0)[:3] == ["blue", "red on blue", "blue"]


def test_an_entity_stands_for_its_centre_at_the_time():
    def act(board):
        (ship,) = board.find("scenery")
        board.cue(fx.rising_text("x", ship))
        board.move(ship, (6, 0))

    assert Stage(act, "<=>").rows(0)[0] == " x    <=>"


@pytest.mark.parametrize(
    "effect", [fx.burst((60, 15), seconds=5), fx.rising_text("+10", (60, 16), rows=0, seconds=5)], ids=["burst", "text"]
)
def test_it_keeps_its_place_on_the_board_as_the_camera_moves(effect):
    stage = showing(effect, screen=(24, 12), camera=(48, 9))
    before = marks(stage.rows(1))
    stage.session.feed("d", 1)
    assert marks(stage.rows(1)) == {(x - 2, y - 1) for x, y in before} != set()


def test_text_rises_dims_and_stays_whole_at_the_side():
    stage = showing(fx.rising_text(Text("+", Text("100", colour="red")), (0, 2), rows=2, seconds=1))
    assert (stage.rows(0), stage.colours(0, y=2)[:2]) == (["", "", "+100"], ["bright_yellow", "red"])
    assert stage.rows(0.95) == ["+100", "", ""]
    assert stage.colours(0.95)[1] == "#801f1f"


def test_a_shake_moves_only_its_area_and_comes_to_rest():
    stage = showing(fx.shake(2, area=(52, 10, 6, 3), seconds=1), scenery="a  bc   d\n   ef", camera=(50, 10))
    assert stage.rows(0) == ["a    bc d", "     ef", ""]
    assert stage.rows(0.07) == ["a       d", "  c", "  f"]
    assert stage.rows(0.64) == ["a   bc  d", "    ef", ""]
    assert stage.rows(1.1) == ["a  bc   d", "   ef", ""]


def test_a_flash_tints_only_its_area_and_dies_away():
    flash = fx.flash("#ff0000", area=(51, 10, 1, 1), strength=1, seconds=1)
    stage = showing(flash, scenery=label("abc", colour="#0000ff"), camera=(50, 10))
    assert stage.colours(0)[:3] == ["#0000ff", "#ff0000 on #ff0000", "#0000ff"]
    assert stage.colours(0.5)[:3] == ["#0000ff", "#800080 on #800000", "#0000ff"]
    assert stage.colours(0.99)[:3] == ["#0000ff"] * 3


@pytest.mark.parametrize("effect", [fx.flash(seconds=0.1), fx.fade("white", seconds=0.1)], ids=["flash", "fade"])
def test_hammering_a_key_gives_under_three_flashes_a_second(effect):
    stage, lit = showing(effect), []
    for frame in range(1, 120):
        lit.append(stage.colours(frame / 30)[0] is not None)
        if frame % 5 == 0:
            stage.session.feed("a", frame / 30)
    assert 4 <= len(re.findall("1+", "".join(str(int(is_lit)) for is_lit in lit))) < 12


@pytest.mark.parametrize(
    ("easing", "columns"),
    [
        ("linear", [0, 4, 8, 12, 16]),
        ("in", [0, 1, 3, 7, 13]),
        ("out", [0, 7, 13, 17, 19]),
        ("in_out", [0, 2, 7, 13, 18]),
        ("bounce", [0, 2, 9, 20, 17]),
    ],
)
def test_a_slide_is_eased_and_hides_the_piece_that_has_already_arrived(easing, columns):
    slide = fx.slide(PIECE, (50, 10), (70, 10), easing=easing, seconds=1)
    stage = showing(slide, scenery=" " * 20 + "AB", screen=(24, 1), camera=(50, 10))
    assert [stage.rows(time / 5)[0] for time in range(5)] == [" " * x + "AB" for x in columns]


def test_a_piece_slides_over_the_place_of_one_that_was_cued_later():
    other, ground = label("CD"), label("..")
    slides = fx.slide(other, (2, 0), (8, 0), over=ground), fx.slide(PIECE, (0, 0), (2, 0), over=ground)
    assert showing(*slides, scenery="  AB    CD").rows(0)[0] == "ABCD    .."


@pytest.mark.parametrize("effect", [fx.slide(PIECE, (0, 0), (4, 0)), fx.pop(PIECE, (4, 0), over=label(".."))])
def test_a_key_ends_a_slide_or_a_pop_and_acts(effect):
    stage = showing(effect, scenery="    AB\n    xy")
    assert stage.rows(0)[0] != "    AB"
    stage.session.feed("d", 0)
    assert (stage.rows(0), stage.session.wake_at) == (["  xy", "", ""], None)


def test_a_pop_grows_from_its_middle_and_swells():
    tile = rect(5, 3, "#", colour="black on red")
    stage = showing(fx.pop(tile, (1, 1), over=rect(5, 3, "."), delay=1, seconds=1), screen=(7, 5))
    assert stage.rows(0.5) == ["", " .....", " .....", " .....", ""]
    assert stage.rows(1.04) == ["", " .....", " ..#..", " .....", ""]
    assert stage.rows(1.8) == ["▄▄▄▄▄▄▄", " #####", " #####", " #####", "▀▀▀▀▀▀▀"]
    assert stage.colours(1.8, y=1)[0] == "red on red"


def change_of_scene(effect):
    def act(board):
        board.clear()
        board.add(Blueprint("new", art("ABCD\nEFGH", colour="#808080")), (0, 0))
        board.cue(effect)

    return Stage(act, art("abcd\nefgh", colour="#ff0000"), screen=(4, 2))


@pytest.mark.parametrize(
    ("direction", "push", "half_way"),
    [
        ("right", False, "ABcd EFgh"),
        ("left", False, "abCD efGH"),
        ("down", False, "ABCD efgh"),
        ("up", False, "abcd EFGH"),
        ("right", True, "CDab GHef"),
        ("left", True, "cdAB ghEF"),
        ("down", True, "EFGH abcd"),
        ("up", True, "efgh ABCD"),
    ],
)
def test_a_wipe_goes_from_the_old_scene_to_the_new(direction, push, half_way):
    stage = change_of_scene(fx.wipe(direction, push=push, seconds=1))
    assert [" ".join(stage.rows(time)) for time in (0, 0.5, 0.99)] == ["abcd efgh", half_way, "ABCD EFGH"]


@pytest.mark.parametrize(
    ("colour", "colours"),
    [
        (None, ["#ff0000", "#bf0000", None, "#606060"]),
        ("#0000ff", ["#ff0000", "#bf0040 on #000040", "#0000ff on #0000ff", "#6060a0 on #000040"]),
    ],
)
def test_a_fade_goes_out_and_comes_in(colour, colours):
    stage = change_of_scene(fx.fade(colour, seconds=8))
    seen = [(stage.rows(time)[0], stage.colours(time)[0]) for time in (0, 1, 4, 7)]
    assert seen == list(zip(["abcd", "abcd", "", "ABCD"], colours, strict=True))


EVERY_EFFECT = [
    fx.burst((0.5, 1.5), characters="█▒", radius=1000),
    fx.rising_text("漢\né" * 9, (0, 0), rows=-2),
    fx.shake(20),
    fx.shake(area=(-5, -5, 6, 7)),
    fx.shake(area=(100, 0, 6, 7)),
    fx.flash(area=(-9, 0, 3, 3)),
    fx.slide(PIECE, (-50, -50), (50, 50), delay=0.1),
    fx.pop(PIECE, (-1, 0), over=PIECE),
    fx.wipe("up", push=True),
    fx.fade("orange"),
]


@pytest.mark.parametrize("screen", [(1, 1), (7, 2)])
@pytest.mark.parametrize("effect", EVERY_EFFECT, ids=lambda effect: type(effect).__name__)
def test_it_draws_on_any_screen_and_leaves_nothing_behind(effect, screen):
    stage = showing(effect, scenery="x", screen=screen)
    for frame in range(30):
        assert {len(line) for line in stage.frame(frame / 30).rich_lines} == {screen[0] + 2}
    assert (stage.frame(1), stage.session.wake_at) == (stage.session.playthrough.frame(), None)


def test_effects_take_no_dice_and_copies_of_a_game_share_them():
    class Fireworks(Game):
        def setup(self, board):
            self.dice, self.effects = board.random.getstate(), [fx.burst((3, 3)), *EVERY_EFFECT]
            for effect in self.effects:
                board.cue(effect)

    play = Playthrough(Fireworks, registry=Registry())
    assert play.board.random.getstate() == play.game.dice
    assert all(ours is theirs for ours, theirs in zip(play.game.effects, play.fork().game.effects, strict=True))
    assert play.doubts() == []


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: fx.burst(3), "at must be an entity, or a pair"),
        (lambda: fx.burst((1, float("nan"))), "the y of at must be"),
        (lambda: fx.burst((1, 1), count=0), "count must be from 1 to 2,000"),
        (lambda: fx.burst((1, 1), radius="3"), "radius must be a number"),
        (lambda: fx.burst((1, 1), colours=[]), "colours must be a colour or a list"),
        (lambda: fx.burst((1, 1), colours=["red", "rde"]), "colours: .*Did you mean 'red'"),
        (lambda: fx.burst((1, 1), characters=""), "characters must be text"),
        (lambda: fx.burst((1, 1), characters="*漢"), "characters: .* is wide"),
        (lambda: fx.burst((1, 1), delay=-1), "delay must be a number from 0"),
        (lambda: fx.rising_text("x", (1, 1), colour=None), "colour must be one colour"),
        (lambda: fx.rising_text("x", (1, 1), rows=0.5), "rows must be a whole number"),
        (lambda: fx.shake(0), "strength must be from 1 to 20"),
        (lambda: fx.shake(area=(1, 2)), "area must be"),
        (lambda: fx.flash(area=(1, 2, 0, 1)), "the width of area"),
        (lambda: fx.flash("red on blue"), "colour must be one colour"),
        (lambda: fx.flash(seconds=0), "seconds must be a number from 0.01"),
        (lambda: fx.slide("AB", (0, 0), (1, 1)), "shape must be a Shape"),
        (lambda: fx.slide(PIECE, (0.5, 0), (1, 1)), "the x of start"),
        (lambda: fx.slide(PIECE, (0, 0), (1, 1), easing="fast"), "easing must be one of linear, in, out"),
        (lambda: fx.pop(PIECE, (0, 0), over=" "), "over must be a Shape"),
        (lambda: fx.wipe("north"), "direction must be one of left, right, up, down"),
        (lambda: fx.fade(3), "colour must be one colour"),
    ],
)
def test_a_wrong_argument_is_refused_at_the_call_by_name(mistake, message):
    with pytest.raises(AgeError, match=message):
        mistake()


class Demolition(Game):
    """Knock the crates down."""

    tick = None
    controls = {"hit": Control("space")}

    def setup(self, board):
        self.board = board
        for x in (20, 38, 56):
            board.add(Blueprint("crate", label("[##]", colour="orange")), (x, 10))
        board.on_action("hit", self.hit)

    def hit(self, event):
        crate, *others = self.board.find("crate")
        self.board.remove(crate)
        self.board.cue(fx.burst(crate))
        self.board.cue(fx.rising_text("+10", crate))
        if not others:
            self.board.cue(fx.shake())
            self.board.win()


def test_the_end_box_waits_for_the_last_burst():
    session = Session(Demolition, registry=Registry())
    session.advance(0)
    for now in (1, 2, 3):
        session.feed("space", now)
    assert (session.mode, "+10" in str(session.frame()), "again" in str(session.frame())) == ("ended", True, False)
    session.advance(4)
    assert "again" in str(session.frame())
