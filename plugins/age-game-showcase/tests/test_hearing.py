import age_sound as sound


def test_the_scene_of_sounds_rings_plays_what_is_chosen_and_leaves_no_music_behind(visit):
    assert sound.tune("o4 g4", wave="triangle", decay=0.5) in visit("sounds", ".").cues
    assert sound.JUMP in visit("sounds", "right").cues
    tour = visit("sounds", "fire")
    assert any(cue.is_music and cue.seconds for cue in tour.cues)
    tour.run("next")
    assert sound.NO_MUSIC in tour.cues
