"""Discovery through real `.dist-info` folders."""

import pytest


def hook(name, answer):
    return f"@hookimpl\ndef {name}():\n    return {answer}\n"


GOOD = hook("age_movements", "{'extra': dict}")

BROKEN = {
    "missing-import": ("import no_such_module", {}, "No module named 'no_such_module'"),
    "bad-syntax": ("def (", {}, "SyntaxError"),
    "exits": ("raise SystemExit(3)", {}, "sys.exit(3)"),
    "hook-raises": (GOOD + hook("age_views", "1 / 0"), {}, "age_views raised ZeroDivisionError"),
    "misspelt": (GOOD + hook("age_gaems", "{}"), {}, "Did you mean 'age_games'?"),
    "unmarked": ("def age_games(): ...", {}, "@hookimpl"),
    "half-marked": (GOOD + "def age_games(): ...", {}, "age_games is not marked with @hookimpl"),
    "takes-argument": ("@hookimpl\ndef age_games(board): ...", {}, "board"),
    "returns-list": (hook("age_games", "[]"), {}, "returned a list"),
    "bad-name": (hook("age_games", "{'two words': Game}"), {}, "'two words'"),
    "bad-factory": (hook("age_games", "{'seven': 7}"), {}, "not a class or function"),
    "newer-name": ("from age_core import Hologram", {}, "newer API"),
    "newer-version": (GOOD, {"requires": ["age-core>=99"]}, "age-core>=99"),
    "malformed": (GOOD, {"entry_points": "[age]\nnonsense\n"}, "entry_points.txt"),
    "wrong-target": (GOOD, {"entry_points": "[age]\nplugin = nowhere\n"}, "nowhere"),
}


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_plugin_is_set_aside_whole_with_its_reason(age, name):
    source, metadata, reason = BROKEN[name]
    age.install(name, source, **metadata)

    listing = age("list", "--json").json

    [error] = [each["error"] for each in listing.pop("broken") if each["distribution"] == name]
    assert reason in error
    distributions = {each["distribution"] for kind in listing.values() for each in kind}
    assert "age-walk" in distributions
    assert name not in distributions


def test_the_rest_work_beside_every_broken_plugin_at_once(age):
    for name, (source, metadata, _) in BROKEN.items():
        age.install(name, source, **metadata)

    assert age("run", "walk", "--actions", "right", "--json").json["entities"][0]["x"] == 1
    set_aside = age("list").out.partition("Broken plugins")[2]
    assert all(f"\n  {name}: " in set_aside for name in BROKEN)
    age("run", "seven").assert_refused(2, "set aside", "age list")


@pytest.mark.parametrize("command", ["run", "play", "info"])
def test_a_game_that_is_not_one_names_its_distribution(age, command):
    age.install("muddled", hook("age_games", "{'number': int}"))

    age(command, "number").assert_refused(1, "muddled", "not a subclass of Game")


def test_a_hook_is_called_once_and_what_it_prints_stays_out_of_the_output(age):
    age.install("chatty", hook("age_movements", "print('called') or {'extra': dict}"))

    result = age("run", age.game("1 / 0"))

    assert result.out == ""
    assert result.err.splitlines().count("called") == 1


def test_neither_of_two_games_with_one_name_wins(age):
    age.install("rival", "class Walk(Game):\n    def setup(self, board): ...\n" + hook("age_games", "{'walk': Walk}"))

    age("run", "walk").assert_refused(2, "age-walk:walk or rival:walk")
    assert "age-walk:walk or rival:walk" in age("list").out
    assert age("run", "rival:walk", "--json").json["entities"] == []
    assert len(age("run", "age-walk:walk", "--json").json["entities"]) == 2


def test_a_rival_behaviour_changes_no_installed_game_but_a_file_must_choose(age):
    age.install("rival", hook("age_movements", "{'stroll': dict}"))

    assert age("run", "walk", "--actions", "right", "--json").json["entities"][0]["x"] == 1
    game = age.game("board.add(Blueprint('a', char('a'), moves=['stroll']), at=(0, 0))")
    age("run", game).assert_refused(1, "age-walk:stroll or rival:stroll")


def test_a_plugin_adds_a_command_but_replaces_none(age):
    source = '''
        class Greet:
            """Say hello."""

            def configure(self, parser):
                parser.add_argument("name")

            def run(self, arguments, registry):
                print("Hello,", arguments.name)
                return 3

        @hookimpl
        def age_commands():
            return {"greet": Greet, "list": Greet}
    '''
    age.install("polite", source)

    assert age("greet", "you") == age("polite:list", "you") == (3, "Hello, you\n", "")
    assert age("list").out.startswith("Games")
    assert "Say hello." in age().out


def test_a_built_in_command_is_no_offer_and_is_loaded_only_when_it_is_used(age):
    source = """
        import sys

        class Look:
            configure = id

            def run(self, arguments, registry):
                run_command(["list"])
                print(*(offer.name for offer in registry.offers("command") if offer.name in ("look", "list", "play")))
                print(*(name for name in ("list", "info", "scores") if f"age_core.cli.{name}_command" in sys.modules))

        age_commands = hookimpl(lambda: {"look": Look})
    """
    age.install("nosy", source)

    assert age("look").out.splitlines()[-2:] == ["look", "list"]


RIVAL = """
class Stroll:
    gives_way = {}

    def step(self, me, tick):
        return (0, 1)

age_movements = hookimpl(lambda: {{"stroll": Stroll}})
"""
STROLLER = 'board.add(Blueprint("me", char("@"), moves=["stroll"]), (0, 0))'


def test_a_name_that_gives_way_is_no_clash_and_can_still_be_reached(age):
    age.install("age-new", RIVAL.format(True))
    game = age.game(STROLLER)
    calls = [(), ("--move", "me=age-new:stroll")]
    assert [age("run", game, "--ticks", "3", "--json", *words).json["entities"][0]["y"] for words in calls] == [0, 3]
    assert "clashes" not in age("list").out


def test_in_a_replay_a_clash_goes_to_the_distribution_that_was_recorded(age):
    game = age.game(STROLLER)
    age("run", game, "--ticks", "3", "--move", "me=stroll", "--record", "r.json")
    age.install("age-new", RIVAL.format(False))
    age("run", game).assert_refused(1, "more than one distribution")
    assert age("replay", "r.json", "--verify", "--game", game).status == 0
