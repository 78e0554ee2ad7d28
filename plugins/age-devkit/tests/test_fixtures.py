import pytest

from age_core import AgeError, Blueprint, Control, Game, Input, char, movement


def test_the_commands_conform(conformance):
    conformance()


def test_the_entry_module_imports_nothing_heavy(python):
    loaded = python("-c", "import sys, age_devkit; print(*sys.modules)").stdout.split()
    assert [name for name in loaded if name.startswith(("age_devkit.", "pytest"))] == ["age_devkit.commands"]


@pytest.mark.parametrize("plugins", [["age_devkit"]])
def test_an_installed_plugin_that_is_not_named_is_absent(scene):
    with pytest.raises(AgeError, match="unknown movement 'gravity'"):
        scene("o", o={"moves": ["gravity"]})


def test_a_legend_takes_a_blueprint(scene, picture):
    board = scene("b./.#", b=Blueprint("ball", char("o")))
    assert (picture(board), board.tags) == ("o./.#", ["#", "ball"])


def test_a_legend_gives_entities_to_players_whose_inputs_move_them(scene, pictures):
    moves = [movement("run", right=(1, 0))]
    b = {"blueprint": Blueprint("b", char("b"), moves=moves), "player": 2}
    board = scene("a../b..", players=2, a={"moves": moves, "player": 1}, b=b)
    actions = [Input(held=["right"]), {2: Input(held=["right"])}, {1: "right", 2: "right"}]
    assert pictures(board, actions=actions) == [".a./b..", ".a./.b.", "..a/..b"]


def test_a_game_is_driven_by_actions(playthrough, picture):
    class Walk(Game):
        size = (4, 1)
        controls = {"go": Control("g")}

        def setup(self, board):
            board.add(Blueprint("me", char("@"), moves=[movement("player", go=(1, 0))]), at=(0, 0))

    assert picture(playthrough(Walk, "go . go").board) == "..@."


def test_failures_are_readable(pytester):
    pytester.syspathinsert()
    pytester.makepyfile(
        age_mute="""
        from age_core import hookimpl

        class Right:
            def step(self, me, tick):
                return (1, 0)

        @hookimpl
        def age_movements():
            return {"right": Right}
        """,
        test_mute="""
        import pytest

        @pytest.fixture
        def plugins():
            return ["age_mute"]

        def test_pictures(scene, pictures):
            assert pictures(scene("o../...", o={"moves": ["right"]}), 2) == [".o./...", ".../..o"]

        def test_conformance(conformance):
            conformance()
        """,
    )
    result = pytester.runpytest_subprocess()
    result.assert_outcomes(failed=2)
    result.stdout.fnmatch_lines(
        ["*picture 2 of 2 differs", "*expected *got *wrong", "* ... * ..o * ..^", "*'right': it has no summary*"]
    )
