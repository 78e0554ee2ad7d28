import re

import pytest

from age_core import Registry, UsageError
from age_devkit.trying import try_out

INSTALLED = Registry.discover()
OFFERS = [offer for kind in ("movement", "response", "spawn rule") for offer in INSTALLED.offers(kind)]


@pytest.fixture
def trail(capsys):
    def run(call, ticks=20, kind=None, count=1):
        try_out(call, kind, ticks, count, 0, INSTALLED)
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize("offer", OFFERS, ids=lambda offer: offer.name)
def test_every_installed_behaviour_runs_bare(trail, offer):
    shown = trail(offer.qualified_name, 30, offer.kind)
    assert f"{offer.name}: " in shown
    if offer.kind == "spawn rule" and offer.distribution == "age-behaviours":
        assert "children 0" not in shown


def test_bare_straight_moves(trail):
    assert "....o" in trail("straight", 6)


def test_there_is_a_player_for_a_behaviour_to_look_for(age, install):
    install(
        "age-shadow",
        """
from age_core import hookimpl

class Shadow:
    def step(self, me, tick):
        (player,) = [e for e in tick.entities if any(hasattr(m, "player_controlled") for m in e.movements)]
        return (0, player.y - me.y)

@hookimpl
def age_movements():
    return {"shadow": Shadow}
""",
    )
    assert "at (36, 13)" in age("try", "shadow", "--ticks", "2").stdout


def test_arguments_are_read_as_a_mod_reads_them(trail):
    assert "at (30, 12)" in trail("straight:dx=-1,dy=1/2", 6)


def test_given_arguments_win_over_samples(trail):
    assert "children 6" in trail("every:ticks=2", 6, count=2)


def test_any_tag_can_be_a_target(trail):
    assert "X" in trail("aim:target=ship", 3)


def test_the_script_takes_the_action_that_a_movement_waits_for(trail):
    assert "at (36, 6)" in trail("jump:action=hop", 3)


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        ("stright", "On offer: .*straight"),
        ("straight:speed=1", "unknown argument 'speed'"),
        ("straight:dx=far", "dx"),
        ("straight:3", "ARGUMENT=VALUE"),
        ("dx=3", "ARGUMENT=VALUE"),
        ("every:ticks=0", "^spawn rule .*ticks must be at least 1"),
    ],
)
def test_a_wrong_call_is_refused(trail, call, reason):
    with pytest.raises(UsageError, match=reason):
        trail(call)


def test_with_no_terminal_it_points_to_ticks(age):
    refused = age("try", "straight")
    assert (refused.returncode, "--ticks" in refused.stderr) == (2, True)
    assert "tick 5" in age("try", "straight", "--ticks", "5").stdout


def test_bare_run_follows_the_arrows(trail):
    assert "at (44, 6)" in trail("run", 11)


def test_leap_rises_higher_when_it_is_held_than_when_it_is_tapped(trail):
    held, tapped = map(int, re.search(r"rose (\d+) then (\d+)", trail("leap", 45)).groups())
    assert held > tapped
