"""The games' music is in key and in time, and each game makes the sounds that it should."""

import itertools
from array import array
from pathlib import Path

import pytest

import age_sound as sound
from age_core import Playthrough, Session
from age_game_maze import music as maze_music
from age_game_maze import sounds as maze_sounds
from age_game_shooter import music as shooter_music
from age_game_shooter import sounds as shooter_sounds
from age_game_sokoban import sounds as sokoban_sounds
from age_game_tetris import music as tetris_music
from age_game_tetris import sounds as tetris_sounds
from age_sound.mml import notes_of

EXAMPLES = Path(__file__).parents[1] / "examples"
NAMES = ["c", "c+", "d", "d+", "e", "f", "f+", "g", "g+", "a", "a+", "b"]

# The music, the notes of its key from the tonic up, its tempo, the beats in a bar, and the bars.
PIECES = {
    "tetris": (tetris_music.THEME, "d e f g a b c", 126, 4, 32),
    "flight": (shooter_music.FLIGHT, "e f+ g a b c d", 148, 4, 32),
    "battle": (shooter_music.BATTLE, "e f g a b c d", 168, 4, 16),
    "maze": (maze_music.THEME, "a b c d e f g g+", 150, 3, 40),
}
each_piece = pytest.mark.parametrize(("music", "key", "tempo", "beats", "bars"), PIECES.values(), ids=PIECES)


def pitched(music):
    return [voice for voice in music._source if voice.wave != "noise"]


def pitch_at(voice, seconds):
    ends = itertools.accumulate(note[1] for note in voice.notes)
    return next(note[0] for note, end in zip(voice.notes, ends, strict=True) if end > seconds + 1e-6)


@each_piece
def test_it_is_in_key_and_in_range_and_starts_on_the_tonic(music, key, tempo, beats, bars):
    melody, bass, *_ = voices = pitched(music)
    assert {NAMES[note[0] % 12] for voice in voices for note in voice.notes if note[0]} <= set(key.split())
    assert NAMES[bass.notes[0][0] % 12] == key.split()[0]
    tune = [note[0] for note in melody.notes if note[0]]
    assert 60 <= min(tune) <= max(tune) <= 84
    assert max(abs(one - next_one) for one, next_one in itertools.pairwise([*tune, tune[0]])) <= 12


@each_piece
def test_every_bar_is_full_and_the_voices_are_of_equal_length(music, key, tempo, beats, bars):
    for voice in music._source:
        written = [bar for bar in voice.score.split("|") if bar.strip()]
        assert len(written) == (1 if voice.wave == "noise" else bars)  # The drums are one bar, which repeats.
        for count in range(1, len(written) + 1):
            seconds = sum(note[1] for note in notes_of(" ".join(written[:count])))
            assert seconds == pytest.approx(count * beats * 60 / tempo), written[count - 1]


@each_piece
def test_no_two_voices_clash_at_the_start_of_a_bar(music, key, tempo, beats, bars):
    for bar in range(bars):
        together = filter(None, (pitch_at(voice, bar * beats * 60 / tempo) for voice in pitched(music)))
        intervals = {abs(one - other) % 12 for one, other in itertools.combinations(together, 2)}
        assert not intervals & {1, 2, 6, 10, 11}, f"bar {bar + 1}"


@each_piece
def test_it_leaves_room_for_sounds_and_goes_round_with_no_click(music, key, tempo, beats, bars):
    samples = array("h", music.wav()[44:])
    assert 6_000 < max(map(abs, samples)) < 16_000
    assert abs(samples[-1] - samples[0]) < 200


def heard(game, script):
    """The cues of each tick of a script in which `*` repeats a step."""
    cues = []
    for word in script.split():
        step, _, times = word.partition("*")
        for _ in range(int(times or 1)):
            if game.board.outcome is None:
                game.run(step)
                cues += [cue for cue in game.cues if isinstance(cue, sound.Clip)]
    return cues


def test_tetris_sounds_only_the_moves_that_are_made():
    game, sounds = Playthrough("tetris", options={"queue": "TO"}), tetris_sounds
    assert tetris_music.THEME in game.cues
    assert heard(game, "cw ccw left*9") == [sounds.TURN] * 2 + [sounds.SHIFT] * 3
    assert heard(game, "hold hold cw drop") == [sounds.HOLD, sounds.SLAM]
    assert heard(game, "drop*100")[-1] == sound.LOSE


@pytest.mark.parametrize(("rival", "listeners"), [("human", {1, 2}), ("computer", {1})])
def test_in_versus_each_person_hears_their_own_well(rival, listeners):
    options = {"mode": "versus"} | ({"rival": rival} if rival == "computer" else {})
    session, told = Session("tetris", seed=1, options=options), []
    session.on_sound(lambda _, player: told.append(player))
    session.advance(0)
    while session.playthrough.game.report()["wells"][0]["pieces"] < 1:
        session.advance(session.wake_at)
    for _ in range(5):
        session.advance(session.wake_at)
    assert session.playthrough.game.report()["wells"][1]["pieces"] >= 1
    assert set(told) == listeners


def test_the_shooter_sounds_its_gun_its_hits_and_its_end_and_the_boss_has_its_own_music():
    game = Playthrough("shooter", seed=1)
    assert shooter_music.FLIGHT in game.cues
    assert heard(game, "fire .*11") == [shooter_sounds.SHOT] * 2
    rest = heard(game, ".*5000")
    assert {shooter_sounds.DESTROYED["enemy"], shooter_sounds.SHIELD_HIT, sound.HURT} <= set(rest)
    assert rest.count(sound.LOSE) == 1
    assert shooter_music.BATTLE in Playthrough("shooter", options={"wave": 6}).cues


def test_the_maze_stops_its_music_for_each_catch():
    game = Playthrough("maze", seed=1)
    cues = [*game.cues, *heard(game, ".*150 left .*5000")]
    assert set(maze_sounds.DOTS) <= set(cues)
    assert [cue for cue in cues if getattr(cue, "is_music", False)] == [maze_music.THEME, sound.NO_MUSIC] * 3
    assert cues[-2:] == [maze_sounds.CAUGHT, sound.LOSE]


def test_pig_sounds_every_move_and_the_end():
    game = Playthrough("pig", options={"players": "computer,optimal"})
    moves = iter(lambda: heard(game, "."), [])
    assert [*moves][-1] == [sound.WIN]


def test_sokoban_tells_a_step_from_a_push_and_a_wall(tmp_path):
    (pack := tmp_path / "pack.txt").write_text("########\n#@ $.  #\n#   $. #\n########\n")
    game, sounds = Playthrough("sokoban", options={"pack": str(pack)}), sokoban_sounds
    assert heard(game, "left right right") == [sounds.BLOCKED, sounds.STEP, sounds.PUSH, sounds.STORED]
    assert heard(game, "undo") == []
    assert heard(game, "right down right")[-2:] == [sounds.PUSH, sounds.SOLVED]


def test_the_examples_have_sounds():
    assert heard(Playthrough(EXAMPLES / "breakout.py", seed=1), ".*900")[-1] == sound.LOSE
    assert heard(Playthrough(EXAMPLES / "pong.py", seed=1), ".*900").count(sound.COIN) == 4
    platformer = Playthrough(EXAMPLES / "platformer.py")
    assert heard(platformer, ".*9 jump+jump .+jump*60 .+right*42") == [sound.JUMP, sound.COIN, sound.COIN]


def test_a_sound_that_is_first_named_in_mid_game_is_no_change_of_state_and_a_fork_is_silent(tmp_path):
    (file := tmp_path / "late.py").write_text(
        "import age_sound as sound\nfrom age_core import Game\n"
        "class Late(Game):\n    def setup(self, board):\n        board.after(2, lambda: board.cue(sound.DICE))"
    )
    before, session, told = dict(vars(sound)), Session(file), []
    session.on_sound(lambda cue, _: told.append(cue))
    session.advance(0)
    assert heard(session.playthrough.fork(), ".*5") == [sound.DICE]
    assert told == []
    while session.playthrough.board.ticks < 5:
        session.advance(session.wake_at)
    assert told == [sound.DICE]
    assert "DICE" not in before | vars(sound)
