"""Whatever has been public stays so."""

from scripts import snapshot


def test_nothing_public_has_been_removed_or_changed():
    assert snapshot.released() - snapshot.facts() == set()


def test_what_is_new_is_listed_and_nothing_else():
    new = snapshot.facts() - snapshot.released()
    assert new == snapshot.unreleased(), "if this is meant, run `nox -s generate`"
