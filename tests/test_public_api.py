"""Whatever has been public stays so."""

from scripts import snapshot


def test_nothing_public_has_been_removed_or_changed():
    assert snapshot.kept() - snapshot.facts() == set()


def test_everything_public_is_in_the_snapshot():
    assert snapshot.facts() - snapshot.kept() == set(), "if these are meant to be public, run `nox -s generate`"
