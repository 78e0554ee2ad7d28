import age_sound as sound


def test_no_music_is_music_with_no_samples():
    assert sound.NO_MUSIC.is_music
    assert len(sound.NO_MUSIC.wav()) == 44
