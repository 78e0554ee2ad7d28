from age_core import Blueprint, art, bitmap, label, rect


def test_a_shape_can_be_drawn_over_another():
    whole = rect(3, 1, ".").overlaid(label("ab", colour="red"), bitmap([(1, 0, "c"), (-2, -1, "é")]))
    cells = ((0, 0, "a", "red"), (1, 0, "c", None), (2, 0, ".", None), (-2, -1, "é", None))
    assert (whole.cells, whole.width, whole.height) == (cells, 5, 2)
    assert whole == bitmap(cells)


def test_a_new_picture_with_the_old_outline_shows(board):
    panel = board.add(Blueprint("panel", art("abc")), (0, 0))
    board.frame()
    board.reshape(panel, panel.shape.overlaid(bitmap([(1, 0, "é", "red")])))
    assert board.frame().cells[1][1:4] == (("a", None, None), ("é", "red", None), ("c", None, None))
    assert board.frame().lines[1].startswith("|aec")


def test_footprints_tell_scenery_from_what_travels_and_follow_a_shape_that_grows(board):
    class Still:
        def step(self, me, tick):
            return 0, 0

    panel = board.add(Blueprint("panel", rect(2, 1, ".")), at=(3, 1))
    board.add(Blueprint("ball", label("o"), moves=[Still]), at=(0, 0))
    assert board.footprints() == [("ball", {(0, 0)}, 0, 0)]
    for width in (1, 3):
        version = board.scenery_versions()[0]
        board.reshape(panel, panel.shape.overlaid(rect(width, 1, "x")))
        assert board.footprints(0) == [("panel", {(x, 0) for x in range(max(2, width))}, 3, 1)]
        assert board.scenery_versions()[0] != version
