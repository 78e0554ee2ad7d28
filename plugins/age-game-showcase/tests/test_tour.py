import random
import re
import subprocess
import sys
from pathlib import Path

import pytest

from age_core import Blueprint, Registry, UsageError, movement
from age_game_showcase import signs
from age_game_showcase.scenes import SCENES

NAMES = [scene.name for scene in SCENES]
FEATURES = Path(__file__).parents[3] / "docs" / "features.md"


def test_next_and_back_go_round(visit):
    assert [visit("1", keys).game.report()["scene"] for keys in ("next", "next back", "back", "back next")] == [
        NAMES[1],
        NAMES[0],
        NAMES[-1],
        NAMES[0],
    ]


def test_a_scene_is_chosen_by_name_or_number(visit):
    assert visit("5").frame() == visit("Gravity").frame() != visit("6").frame()
    assert visit("on_action").game.report()["scene"] == "on-action"


@pytest.mark.parametrize("wrong", ["0", "99", "", "gravy"])
def test_a_wrong_scene_is_told_what_there_is(visit, wrong):
    with pytest.raises(UsageError, match=rf"no scene '{wrong}'.* 1 to {len(NAMES)}.*gravity"):
        visit(wrong)


@pytest.mark.parametrize("scene", SCENES, ids=NAMES)
def test_a_scene_fits_its_caption_moves_and_replays(visit, scene):
    tour = visit(scene.name)
    assert max(map(len, tour.game.status())) < 74
    first, frames = tour.board.entities, set()
    for _ in range(scene.ticks):
        frames.add(tour.frame())
        tour.step()
    assert len(frames) > 1
    assert not any(each.alive for each in first)
    assert [each.tag for each in tour.board.entities] == [each.tag for each in first]
    assert tour.doubts() == []


def test_a_scene_does_not_replay_while_it_is_being_played(visit):
    tour = visit("steer")
    [hero] = tour.board.find("hero")
    tour.run(".*30 up .*30")
    assert hero.alive


def test_it_is_practice_and_knows_every_tag_from_the_start(visit):
    tour = visit("1")
    known = tour.board.tags
    tour.run("fire .*20 ui.escape next " * len(NAMES))
    assert (tour.game.practice, tour.board.tags) == (True, known)


def test_the_scenes_are_not_imported_until_they_are_played():
    check = "import sys, age_game_showcase; sys.exit('age_game_showcase.scenes' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


@pytest.mark.parametrize(
    "swapped",
    [
        None,
        movement("player"),
        movement("straight", dx=-30, dy=7),
        movement("straight", dx=-1),
        movement("expire", ticks=1, destroy=True),
        movement("cycle", forms=["#", "#####\n#####"]),
        movement("aim", target="hero"),
    ],
    ids=lambda swapped: getattr(swapped, "name", "none"),
)
@pytest.mark.parametrize("share", [0.5, 1])
def test_the_tour_plays_on_with_other_movements(visit, monkeypatch, swapped, share):
    def modded(tag, shape, **rest):
        if random.Random(tag).random() < share:
            rest["moves"] = [swapped] if swapped else []
        return Blueprint(tag, shape, **rest)

    for module in {signs, *(sys.modules[scene.build.__module__] for scene in SCENES)}:
        monkeypatch.setattr(module, "Blueprint", modded)
    tour = visit("1", "left up .*12 right down next " * len(NAMES))
    assert (tour.board.outcome, tour.board.ticks) == (None, 17 * len(NAMES))


@pytest.mark.parametrize("seed", [0, 1, *(pytest.param(seed, marks=pytest.mark.soak) for seed in range(2, 20))])
def test_random_actions_raise_nothing_and_entities_stay_bounded(visit, seed):
    chooser = random.Random(seed)
    playable = {scene.name for scene in SCENES if scene.keys}
    tour = visit(str(seed + 1), seed=seed)
    for count in range(20_000):
        if tour.board.outcome:
            assert tour.game.report()["scene"] == "win-lose"
            tour = visit("every", seed=seed)
        # It lingers in the scenes that take keys, since only there can the actions make a difference.
        leaves = chooser.random() < (0.001 if tour.game.report()["scene"] in playable else 0.03)
        actions = ["next"] * 6 + ["back", "replay"] if leaves else ["left", "right", "up", "down", "fire", None]
        if tour.board.dialog:
            actions = ["ui.down", "ui.enter", "ui.escape"]
        tour.step(chooser.choice(actions))
        if count % 20 == 0:
            assert len(tour.board.entities) < (800 if tour.game.report()["scene"] == "fog" else 120)


@pytest.mark.skipif(not FEATURES.exists(), reason="the docs are not beside this copy of the package")
def test_the_table_of_features_has_every_scene_and_standard_behaviour():
    rows = [line.split("|")[1:3] for line in FEATURES.read_text().splitlines() if line.startswith("|")]
    features, scenes = (set(re.findall(r"`([^`]+)`", "".join(column))) for column in zip(*rows, strict=True))
    registry = Registry.discover()
    offers = [offer for kind in ("movement", "response", "spawn rule") for offer in registry.offers(kind)]
    assert scenes == set(NAMES)
    assert {offer.name for offer in offers if offer.distribution == "age-behaviours"} - features == set()
