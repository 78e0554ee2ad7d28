def test_every_behaviour_conforms(conformance):
    conformance()
