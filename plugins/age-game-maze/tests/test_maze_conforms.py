def test_the_game_conforms(conformance):
    conformance()
