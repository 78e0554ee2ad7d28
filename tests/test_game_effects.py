"""Each game shows its effects when it should."""

import pytest

from age_core import Session

KEYS = {"l": "left", "r": "right", "u": "up", "d": "down"}


def effects_in(session, keys, seconds):
    """Press a key every tenth of a second. Yield the kind of each effect, once the picture has changed."""
    keys, ticks, kinds = iter(keys), 0, []
    for tenth in range(seconds * 10):
        if key := next(keys, None):
            session.feed(key, tenth / 10)
        while True:
            play = session.playthrough
            if play.board.ticks > ticks:
                ticks = play.board.ticks
                kinds += [type(cue).__name__ for cue in play.cues if hasattr(cue, "draw")]
            if kinds and session.frame() != play.frame():
                yield from kinds
                kinds = []
            if session.wake_at is None or session.wake_at > (tenth + 1) / 10:
                break
            session.advance(session.wake_at)
    assert session.warnings == []


@pytest.mark.parametrize(
    ("game", "options", "keys", "seconds", "kinds"),
    [
        ("shooter", {}, ["space", *[None] * 80, "space"], 60, {"RisingText", "Burst", "Shake"}),
        ("maze", {}, ["enter"], 15, {"Burst"}),
        ("pig", {"players": "computer,computer", "goal": 30}, [], 60, {"Shake", "RisingText", "Burst"}),
        ("sokoban", {"level": 2}, [*map(KEYS.get, "drrrurdd"), *[None] * 20, "enter"], 4, {"Burst", "Wipe"}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_game_shows_its_effects(game, options, keys, seconds, kinds):
    session = Session(game, seed=1, options=options)
    session.advance(0)
    assert set(effects_in(session, keys, seconds)) == kinds


@pytest.mark.parametrize(("rows", "kinds"), [(0, []), (1, ["Burst"] * 2), (4, ["Burst", "Burst", "Shake"])])
def test_tetris_throws_sparks_for_a_line_and_shakes_only_for_four(rows, kinds, tmp_path):
    (field := tmp_path / "field.txt").write_text("#.........\n" + "#########.\n" * rows)
    session = Session("tetris", seed=1, options={"queue": "I", "field": str(field)})
    session.advance(0)
    assert list(effects_in(session, ["up", *["right", None] * 5, "space"], 2)) == kinds
