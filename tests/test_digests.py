"""Every tick of every stored recording looks as it did when the recording was stored."""

import pytest
from tests import digests

from age_core.timeline.copier.kinds import Uncopyable
from age_core.timeline.copier.snapshot import Snapshot
from age_game_maze import interludes
from age_game_tetris import well


def first_difference(recording):
    """The first tick that is not as it was, or None."""
    stored = digests.stored_digests(recording)
    pairs = zip(digests.digests(digests.replay_of(recording)), stored, strict=True)
    return next((tick for tick, (now, then) in enumerate(pairs) if now != then), None)


def cases(is_slow, mark):
    return [
        pytest.param(path, id=f"{path.parent.name}/{path.stem}", marks=[mark] if is_slow(path.stem) else [])
        for path in digests.recordings()
    ]


@pytest.mark.parametrize("recording", cases(lambda name: name.endswith("seed-2"), pytest.mark.ci))
def test_every_tick_is_as_it_was(recording):
    assert first_difference(recording) is None


# A snapshot in every tick of every recording takes minutes, so the rest are left to the soak.
QUICK = {"pig-seed-1", "sokoban-seed-1", "tetris-seed-1", "shooter-seed-1", "mines-seed-1", "words-seed-1"}
STORED = cases(lambda name: name not in QUICK, pytest.mark.soak)


@pytest.mark.parametrize("recording", STORED)
def test_it_is_the_same_if_every_tick_is_played_by_a_copy_of_the_last(recording):
    replay, stored = digests.replay_of(recording), digests.stored_digests(recording)
    for expected in stored[1:]:
        replay.playthrough = replay.playthrough.fork()
        replay.timeline = replay.playthrough._timeline
        replay.step()
        assert digests.digest(replay.frame()) == expected
    assert replay.finished
    assert replay.timeline.doubts == {}


@pytest.mark.parametrize("recording", STORED)
def test_it_is_the_same_with_no_snapshots(recording, monkeypatch):
    def refuse(*_):
        raise Uncopyable("snapshots are off")

    monkeypatch.setattr(Snapshot, "__init__", refuse)
    assert first_difference(recording) is None
    replay, stored = digests.replay_of(recording), digests.stored_digests(recording)
    replay.run()
    *_, halfway = replay.timeline.seek(replay.ticks // 2)
    assert digests.digest(halfway.frame()) == stored[replay.ticks // 2]


def test_every_game_example_and_mode_has_a_random_play():
    missing = [path.name for path, *_ in digests.random_plays() if not path.exists()]
    assert not missing, "run `python -m tests.digests`"


def test_a_change_to_the_wipe_of_a_line_in_tetris_is_caught(monkeypatch):
    monkeypatch.setitem(well._WIPE, 6, 12)
    assert first_difference(digests.STORED / "recordings/tetris-1.json") is not None


def test_a_change_to_one_colour_of_a_death_in_the_maze_is_caught(monkeypatch):
    *earlier, (last_picture, _) = interludes._FADING
    monkeypatch.setattr(interludes, "_FADING", (*earlier, (last_picture, "red")))
    assert first_difference(digests.STORED / "random-play/maze-seed-1.json") is not None
